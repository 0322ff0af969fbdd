"""All that the judge needs of a problem: its tests as bytes, and a way to check an output."""

from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from math import prod
from typing import Protocol

from gridwork.core.contract import Ability, Case, Group, Problem
from gridwork.core.messages import Message
from gridwork.core.waiting import Later
from gridwork.formats.projects import ProjectFile
from gridwork.formats.reading import read_case
from gridwork.judging.protocol import Files, Limits
from gridwork.judging.verdicts import Reason, Verdict, compare, count_tokens
from gridwork.packages.model import ALL_OR_NOTHING, Rules

SHORT_SIZE = 400  # an input of up to this many values is quick to run and to read
TINY_SIDE, TINY_SIZE, SMALL_NUMBER = 6, 36, 200
BYTES_PER_VALUE = 10  # a long word counts as several values
RANDOM_CASES = 150


class Store(Protocol):
    """A place that keeps data between judgings. It may forget data, but must never alter it."""

    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, data: bytes) -> None: ...


class Assumed(StrEnum):
    """A limit that a problem does not give."""

    TIME = auto()
    DERIVED_TIME = auto()  # from its accepted solutions
    MEMORY = auto()


@dataclass
class Test:
    input: bytes
    expected: bytes
    name: str = ""
    group: int | None = None  # the group that loses its points if this test fails
    is_sample: bool = False
    problem: Problem | None = None  # set if the input is a grid problem's
    family: str | None = None  # the generator that made it
    points: float = 0  # its own, in a group that is split
    rules: Rules | None = None  # set if it is a package's
    is_random: bool = False
    has_answer: bool = True  # the site cannot answer a pupil's own input to a coach's problem

    @cached_property
    def case(self) -> Case:
        assert self.problem, "only a detector that needs grids may ask for them"
        return read_case(self.input, self.problem.layout)

    @cached_property
    def size(self) -> int:
        """The number of cells in a grid problem's input, and else the number of values."""
        if self.problem:
            return prod(map(int, self.input[:50].split()[:2]))
        return max(count_tokens(self.input), len(self.input) // BYTES_PER_VALUE)

    @property
    def is_short(self) -> bool:
        return (bool(self.problem) or len(self.input) < 20 * SHORT_SIZE) and self.size <= SHORT_SIZE

    @property
    def is_small(self) -> bool:
        """Whether even a literal solution finishes it at once: few values, and no large ones."""
        if self.size > TINY_SIZE:
            return False
        numbers = (word.lstrip(b"-") for word in self.input.split())
        return not any(one.isdigit() and int(one[:9]) > SMALL_NUMBER for one in numbers)

    @property
    def is_phrase(self) -> bool:
        return bool(self.problem and self.problem.is_phrase(self.expected))

    @property
    def has_checker(self) -> bool:
        return bool(self.rules and not self.rules.comparison)

    @property
    def label(self) -> Message:
        if self.name:
            return Message("test {name}", name=self.name)
        return Message(
            "the input “{text}”",
            text=" / ".join(self.input[:200].decode(errors="replace").splitlines()),
        )


class Suite:
    """A problem's tests. Each ability that a subclass adds lets the diagnosis say more."""

    name = ""
    problem: Problem | None = None
    abilities: frozenset[Ability] = frozenset()
    files: Files | None = None  # those that the problem names instead of the streams
    assumed: Set[Assumed] = frozenset()
    model_outlines: Set[str] = frozenset()  # the site has these instead of the solutions
    is_patient = False  # its random cases are not stopped when they take long

    def __init__(
        self, tests: Sequence[Test], limits: Limits, groups: tuple[Group, ...] = ALL_OR_NOTHING
    ) -> None:
        self._tests, self.limits, self.groups = tests, limits, groups

    def title(self, language: str) -> str:
        return self.name

    @cached_property
    def version(self) -> str:
        """A text that changes with any of the problem's own files, outside this package."""
        return ""

    def models(self) -> list[ProjectFile]:
        """Return the sources of the accepted solutions."""
        return []

    def __len__(self) -> int:
        return len(self._tests)

    def index(self) -> list[tuple[str, bool]]:
        """Return each test's name, and whether it is a sample."""
        return [(test.name, test.is_sample) for test in self._tests]

    def test(self, index: int) -> Test:
        return self._tests[index]

    def samples(self) -> list[Test]:
        return [self.test(at) for at, (_, is_sample) in enumerate(self.index()) if is_sample]

    def tests(self, is_wanted: Callable[[int | None], bool] = lambda _: True) -> Iterator[Test]:
        """Yield the tests, asking `is_wanted` about each one's group when it is next."""
        return (test for test in self._tests if is_wanted(test.group))

    def tests_up_to(self, size: int) -> list[Test]:
        return [test for test in self._tests if test.size <= size]

    def from_smallest(self, most_bytes: int) -> Iterator[Test]:
        fitting = (test for test in self._tests if len(test.input) <= most_bytes)
        return iter(sorted(fitting, key=lambda test: len(test.input)))

    def check(self, test: Test, output: bytes) -> Later[tuple[Verdict, Reason]]:
        return compare(test.expected, output, test.is_phrase)

    def confirm(self, test: Test) -> None:
        """A program has failed this test. Raise ProblemFault if the test itself is at fault."""

    def random_cases(self, with_small_numbers: bool = False) -> list[Test]:
        """Return random inputs with their answers, if the problem can make them."""
        return []

    def random_batches(self) -> tuple[int, Iterator[list[Test]]]:
        """Return how many random cases a judging runs, and those cases."""
        cases = self.random_cases()
        return len(cases), iter([cases])

    def own_input(self, text: bytes, name: str, tell: Callable[[str], None]) -> Test:
        """Return a user's input with its answer, and `tell` any remarks on it."""
        raise NotImplementedError

    def are_valid(self, texts: Sequence[bytes], like: Test) -> list[bool]:
        """Ask the validators whether these inputs could stand in a test's place."""
        raise NotImplementedError

    def with_answers(self, texts: Sequence[bytes], like: Test) -> list[Test | None]:
        """Ask the solution. An input that it cannot answer gives None."""
        raise NotImplementedError

    def preparing(self) -> AbstractContextManager[None]:
        """Make tests ahead of need, for as long as the block runs."""
        return nullcontext()
