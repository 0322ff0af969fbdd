"""All that a tool may know about a problem. See docs/adding-a-problem.md.

A problem's parts are loaded on first use, so that printing a statement does not start NumPy.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable
from enum import Enum
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, Union

from gridwork.core.layout import Layout, outside
from gridwork.core.messages import Message
from gridwork.core.waiting import Later
from gridwork.errors import InputError

if TYPE_CHECKING:
    from gridwork.core.grids import Cell, Grid
    from gridwork.core.randomness import Random, Shape

Answer: TypeAlias = Union["Grid", str]  # a grid of the input's shape, or one line of text
Say = Callable[[str], str]  # puts a message into the reader's language


class Case(NamedTuple):
    """One input: its grids, and the header's numbers after the rows and columns."""

    grids: tuple[Grid, ...]
    params: tuple[int, ...] = ()

    @property
    def shape(self) -> tuple[int, int]:
        rows, columns = self.grids[0].shape
        return rows, columns

    @property
    def cells(self) -> int:
        return self.grids[0].size

    @property
    def header(self) -> tuple[int, ...]:
        return (*self.shape, *self.params)


# This runs the learner's program, and returns None if that gives no answer.
Ask = Callable[[Case], Awaitable[Answer | None]]


class Unfinished(Exception):
    """An `Ask` raises this if the program had to be stopped, which says nothing of its answer."""


class Family(NamedTuple):
    """A kind of input. `make` returns a valid case for any shape that the statement allows."""

    summary: Message
    make: Callable[[Random, Shape], Case]


class Generators(NamedTuple):
    """What a problem's `generators.py` defines as `GENERATORS`."""

    families: dict[str, Family]  # "random" is the default one
    suite: dict[str, str]  # for each family, the sizes of its tests: "2x3 100x100"


class Shrinker(NamedTuple):
    """What a problem's `shrinking.py` defines as `SHRINKER`: steps towards a smaller failure.

    A candidate that breaks a limit is passed over.
    """

    crop: Callable[[Case, Grid, Grid], Iterable[Case]]  # keep only these rows and columns
    simpler: Callable[[Case], Iterable[Case]]


class Explanation(NamedTuple):
    lines: list[Message]  # at most a screen or two, however large the case
    facts: Callable[[Say], dict[str, object]]  # for --json; cells are [row, column], from 1


class Explainer(NamedTuple):
    """What a problem's `explaining.py` defines as `EXPLAINER`."""

    explain: Callable[[Case, list[Cell]], Explanation]  # with the cells that were asked about
    page_data: Callable[[Case, Say], dict[str, object]]  # for view.js; arrays arrive as text
    why: Callable[[Case, Answer, Ask], Later[Message]]  # the rule that a wrong answer breaks


class Hint(NamedTuple):
    """One of the editorial's hints, and what it is about."""

    number: int = 1
    topic: Message | None = None


class Group(NamedTuple):
    """A group holds the tests that keep to tighter limits. It earns all its points or none."""

    points: float
    most: dict[str, int]  # by a header field's name, or "cells"; empty for the last group
    needs: tuple[int, ...] = ()  # the earlier groups that must pass too, counted from 1
    hint: Hint = Hint()  # the hint for a program that is too slow for this group
    is_split: bool = False  # instead, each test earns points of its own
    name: str = ""  # shown instead of its number


class Ability(Enum):
    """What a problem may have besides its tests, and the file in its folder that supplies it."""

    GRIDS = "__init__.py"
    SOLVER = "solver.py"
    GENERATORS = "generators.py"
    SHRINKER = "shrinking.py"
    REASONS = "explaining.py"
    MISTAKES = "mistakes.py"
    VIEW = "view.js"
    VALIDATOR = "validator.py"  # ours have a layout instead


class Problem(NamedTuple):
    folder: Path
    summary: Message
    difficulty: int  # problems are listed from the lowest number to the highest
    needs: Message  # what a learner should already know
    teaches: Message
    title: Message
    origin: Message  # pdflatex needs the English title and origin to have no Cyrillic
    uuid: str
    layout: Layout
    seconds: int
    megabytes: int
    original_limits: bool  # whether the time and memory limits are the original contest's
    groups: tuple[Group, ...] = (Group(100, {}),)
    phrases: tuple[str, ...] = ()  # the answers that are a line of text; any other is a grid
    aliases: tuple[str, ...] = ()  # other words for the problem in a file's name, in lower case
    tuning: Message | None = None  # what speeds up a program whose method is right

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def abilities(self) -> frozenset[Ability]:
        return frozenset(one for one in Ability if (self.folder / one.value).exists())

    def _part(self, module: str) -> ModuleType:
        return import_module(f"gridwork.problems.{self.name}.{module}")

    def solve(self, case: Case) -> Answer:
        """Return the right answer. Raise InputError for a case that makes no sense."""
        answer: Answer = self._part("solver").solve(case)
        return answer

    def is_phrase(self, answer: bytes) -> bool:
        """Return whether a printed right answer is one of the problem's phrases, not a grid."""
        return any(answer == f"{phrase}\n".encode() for phrase in self.phrases)

    @property
    def generators(self) -> Generators:
        generators: Generators = self._part("generators").GENERATORS
        return generators

    @property
    def shrinker(self) -> Shrinker:
        shrinker: Shrinker = self._part("shrinking").SHRINKER
        return shrinker

    @property
    def explainer(self) -> Explainer:
        explainer: Explainer = self._part("explaining").EXPLAINER
        return explainer

    @property
    def mistakes(self) -> dict[str, Message]:
        """The hint for each known wrong solution, keyed by that solution's file name."""
        hints: dict[str, Message] = self._part("mistakes").HINTS
        return hints

    def broken_limit(self, case: Case) -> Message | None:
        """Return the first limit of the statement that the case breaks. Repeats are not checked."""
        if fault := self.layout.header_fault(case.header):
            return fault
        for values, grid in zip(self.layout.grids, case.grids, strict=True):
            low, high = values.bounds(grid.size)
            for value in grid.min(), grid.max():
                if not low <= value <= high:
                    return outside(values.name, int(value), low, high)
        return None

    def group_of(self, header: tuple[int, ...]) -> int | None:
        """Return the first group whose limits a header keeps, or None if more of it is needed."""
        names = (field.name for field in self.layout.header)
        known = dict(zip(names, header, strict=False), cells=header[0] * header[1])
        for number, group in enumerate(self.groups, 1):
            if all(known[name] <= most for name, most in group.most.items() if name in known):
                return number if group.most.keys() <= known.keys() else None
        return None

    def samples(self) -> list[tuple[bytes, bytes]]:
        """Return the input and the answer of each example in the statement."""
        inputs = sorted(self.folder.glob("samples/*.in"))
        return [(path.read_bytes(), path.with_suffix(".out").read_bytes()) for path in inputs]

    def solutions(self, verdict: str) -> list[Path]:
        """Return the standalone programs in a verdict's folder, such as "accepted"."""
        return sorted(self.folder.glob(f"solutions/{verdict}/*.*"))

    def accepted(self, suffix: str) -> Path:
        for source in self.solutions("accepted"):
            if source.suffix == suffix:
                return source
        raise InputError(
            Message("{name} has no accepted {suffix} solution", name=self.name, suffix=suffix)
        )
