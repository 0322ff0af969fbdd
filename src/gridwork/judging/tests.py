"""All that the judge needs of a problem: its tests as bytes, and a way to check an output."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from math import prod

from gridwork.core.contract import Ability, Case, Group, Problem
from gridwork.core.waiting import Later
from gridwork.formats.reading import read_case
from gridwork.judging.protocol import Limits
from gridwork.judging.verdicts import Reason, Verdict, compare, count_tokens

SHORT_SIZE = 400  # an input of up to this many values is quick to run and to read
TINY_SIDE, TINY_SIZE, SMALL_NUMBER = 6, 36, 200

_ONE_GROUP = (Group(100, {}),)


@dataclass
class Test:
    input: bytes
    expected: bytes
    name: str = ""
    group: int | None = None  # the group that loses its points if this test fails
    is_sample: bool = False
    problem: Problem | None = None  # set if the input is a grid problem's
    family: str | None = None  # the generator that made it

    @cached_property
    def case(self) -> Case:
        assert self.problem, "only a detector that needs grids may ask for them"
        return read_case(self.input, self.problem.layout)

    @cached_property
    def size(self) -> int:
        """The number of cells in a grid problem's input, and else the number of values."""
        sides = self.input[:50].split()[:2]
        return prod(map(int, sides)) if self.problem else count_tokens(self.input)

    @property
    def is_small(self) -> bool:
        """Whether even a literal solution finishes it at once: few values, and no large ones."""
        numbers = (word.lstrip(b"-") for word in self.input.split())
        large = (one for one in numbers if one.isdigit() and int(one[:9]) > SMALL_NUMBER)
        return self.size <= TINY_SIZE and not any(large)

    @property
    def is_phrase(self) -> bool:
        return bool(self.problem and self.problem.is_phrase(self.expected))


class Suite:
    """A problem's tests. Each ability that a subclass adds lets the diagnosis say more."""

    problem: Problem | None = None
    abilities: frozenset[Ability] = frozenset()

    def __init__(
        self, tests: Sequence[Test], limits: Limits, groups: tuple[Group, ...] = _ONE_GROUP
    ) -> None:
        self._tests, self.limits, self.groups = tests, limits, groups

    def __len__(self) -> int:
        return len(self._tests)

    def tests(self, is_wanted: Callable[[int | None], bool] = lambda _: True) -> Iterator[Test]:
        """Yield the tests, asking `is_wanted` about each one's group when it is next."""
        return (test for test in self._tests if is_wanted(test.group))

    def tests_up_to(self, size: int) -> list[Test]:
        return [test for test in self._tests if test.size <= size]

    def check(self, test: Test, output: bytes) -> Later[tuple[Verdict, Reason]]:
        return compare(test.expected, output, test.is_phrase)

    def random_cases(self, with_small_numbers: bool = False) -> list[Test]:
        """Return tiny random inputs with their answers, if the problem can make them."""
        return []

    def preparing(self) -> AbstractContextManager[None]:
        """Make tests ahead of need, for as long as the block runs."""
        return nullcontext()
