"""A problem's named tests and its tiny random cases, generated on demand.

Each test comes from a family, which is a generator of one sort of input.
"""

import re
from collections.abc import Iterator
from math import prod
from typing import NamedTuple
from zlib import crc32

from gridwork.core.contract import Case, Problem
from gridwork.core.messages import Message
from gridwork.core.randomness import Random
from gridwork.errors import InputError
from gridwork.formats.printing import format_answer, format_case
from gridwork.formats.reading import read_case
from gridwork.judging.tests import TINY_SIDE, TINY_SIZE, Test


class Generated(NamedTuple):
    name: str
    case: Case
    family: str | None = None
    group: int | None = None  # the group that loses its points if this test fails


class Planned(NamedTuple):
    """A test of the suite whose input may not have been generated yet."""

    name: str
    shape: tuple[int, int]
    group: int
    family: str | None  # None for a sample
    case: Case | None = None  # set if the test had to be generated to learn its group

    def make(self, problem: Problem) -> Generated:
        if self.family:
            case = self.case or generate(problem, self.family, self.shape)
        else:
            text, _ = problem.samples()[int(self.name.partition("-")[0]) - 1]
            case = read_case(text, problem.layout)
        return Generated(self.name, case, self.family, self.group)


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,18})[xXхХ×*]([0-9]{1,18})", text)
    if not match:
        raise InputError(Message("a size is rows x columns, such as 3x4, not {text!r}", text=text))
    return int(match[1]), int(match[2])


def generate(problem: Problem, family: str, shape: tuple[int, int], seed: int = 0) -> Case:
    families = problem.generators.families
    if family not in families:
        raise InputError(
            Message(
                "{name} has no family {family!r}; it has {families}",
                name=problem.name,
                family=family,
                families=", ".join(families),
            )
        )
    if fault := problem.layout.header_fault(shape):
        raise InputError(
            Message(
                "the statement does not allow {rows}x{columns}: {cause}",
                rows=shape[0],
                columns=shape[1],
                cause=fault,
            )
        )
    return families[family].make(Random(seed, crc32(family.encode()), *shape), shape)


def plan(problem: Problem) -> list[Planned]:
    """List the suite: the samples, which belong to group 1, then each group from small to large."""
    samples = [read_case(text, problem.layout) for text, _ in problem.samples()]
    generated = [
        _planned(problem, family, parse_size(size))
        for family, sizes in problem.generators.suite.items()
        for size in sizes.split()
    ]
    generated.sort(key=lambda test: (test.group, prod(test.shape)))
    planned = [*(Planned("sample", case.shape, 1, None) for case in samples), *generated]
    return [test._replace(name=f"{n:02}-{test.name}") for n, test in enumerate(planned, 1)]


def _planned(problem: Problem, family: str, shape: tuple[int, int]) -> Planned:
    case = None if problem.group_of(shape) else generate(problem, family, shape)
    group = problem.group_of(case.header if case else shape)
    assert group, "the last group must have no limits of its own"
    return Planned(f"{family}-{shape[0]}x{shape[1]}", shape, group, family, case)


def tests(problem: Problem) -> Iterator[Generated]:
    return (planned.make(problem) for planned in plan(problem))


def solve_case(problem: Problem, case: Case, name: str = "") -> Test:
    test = Test(format_case(case), format_answer(problem.solve(case)), name, problem=problem)
    test.case = case
    return test


def texts(problem: Problem) -> Iterator[tuple[str, bytes, bytes]]:
    """Yield each test's name, input and answer."""
    for test in tests(problem):
        solved = solve_case(problem, test.case)
        yield test.name, solved.input, solved.expected


def shapes_up_to(problem: Problem, cells: int) -> list[tuple[int, int]]:
    """Return the shapes of at most that many cells that the statement allows, smallest first."""
    shapes = [(r, c) for r in range(1, cells + 1) for c in range(1, cells // r + 1)]
    allowed = (shape for shape in shapes if not problem.layout.header_fault(shape))
    return sorted(allowed, key=lambda shape: shape[0] * shape[1])


def varied_case(problem: Problem, shape: tuple[int, int], rng: Random) -> Case:
    """Generate a case from the "random" family half the time, and otherwise from any family."""
    families = problem.generators.families
    return families[rng.choice(["random", rng.choice(list(families))])].make(rng, shape)


def tiny_cases(problem: Problem, count: int) -> Iterator[Case]:
    rng = Random(1)
    shapes = [shape for shape in shapes_up_to(problem, TINY_SIZE) if max(shape) <= TINY_SIDE]
    for _ in range(count):
        yield varied_case(problem, rng.choice(shapes), rng)
