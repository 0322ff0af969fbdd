"""An edit replaces one piece of a source text. A slip is the sort of mistake that it undoes."""

import re
from collections.abc import Iterable, Iterator
from difflib import unified_diff
from enum import Enum, auto
from itertools import combinations
from textwrap import dedent
from typing import NamedTuple

from gridwork.diagnosis.repair.coverage import Coverage

COMPARISONS = "<", "<=", ">", ">="
LARGE_NUMBER = 10**4  # a constant this large may stand for infinity
_MOST_NAMES = 60  # no expression that is worth editing has more
_MOST_CHARACTERS, _CHARACTERS_PER_EDIT = 2_000_000, 10
_PAIRS = "r c", "h w", "l r", "row col", "rows cols", "row column", "first second"
_SIDES = [set(pair.split()) for pair in _PAIRS]

_READING = re.compile(r"(?i)\b(input|read(line|ln)?|scanf) *\(|\bcin *>>")


class Slip(Enum):
    """Edits are tried in this order, which puts the likelier and more telling slips first."""

    SHARED_ROWS = auto()
    COPY = auto()
    TEXT = auto()
    BLOCK = auto()
    OUTPUT = auto()
    COMPARISON = auto()
    SIGN = auto()
    OFF_BY_ONE = auto()
    PARTNER = auto()
    OPERATION = auto()
    OVERWRITTEN = auto()
    CONDITION = auto()
    ORDER = auto()
    CONSTANT = auto()
    FLOW = auto()
    MISPLACED = auto()
    NEEDLESS = auto()
    MISSING = auto()
    REMAINDER = auto()
    NAME = auto()
    LITERAL = auto()
    INDEX = auto()
    CASE = auto()
    TERM = auto()
    ELSEWHERE = auto()
    NARROW = auto()
    SMALL_ARRAY = auto()
    BY_VALUE = auto()
    CHANGED_COPY = auto()


# There are so many edits of these slips that one may mend a few inputs by chance.
BROAD = Slip.LITERAL, Slip.INDEX, Slip.CASE, Slip.TERM, Slip.ELSEWHERE


class Edit(NamedTuple):
    start: int
    end: int
    text: str
    slip: Slip
    blamed: int | None = None  # an offset in the line to look at, if that is not the first one

    def line(self, source: str) -> int:
        return source.count("\n", 0, self.start if self.blamed is None else self.blamed) + 1


def applied(source: str, edits: Iterable[Edit]) -> str:
    pieces, done = list[str](), len(source)
    for edit in sorted(edits, key=lambda edit: -edit.start):
        pieces += source[edit.end : done], edit.text
        done = edit.start
    return source[:done] + "".join(reversed(pieces))


def affordable(edits: Iterable[Edit]) -> Iterator[Edit]:
    """Yield edits up to a total size, since their number grows as the square of a source's."""
    size = 0
    for edit in edits:
        if (size := size + _CHARACTERS_PER_EDIT + len(edit.text)) > _MOST_CHARACTERS:
            return
        yield edit


def likeliest_first(source: str, edits: Iterable[Edit], coverage: Coverage) -> Iterator[Edit]:
    """Sort edits, and drop those that change nothing or repeat another."""
    ranks, seen = {slip: rank for rank, slip in enumerate(Slip)}, {hash(source)}
    lines = {edit: edit.line(source) for edit in edits}
    reading = {at for at, text in enumerate(source.split("\n"), 1) if _READING.search(text)}

    def rank(edit: Edit) -> tuple[object, ...]:
        """Changing a number as it is read can make up for a slip anywhere, so that comes last."""
        line = lines[edit]
        return edit.slip in BROAD, coverage.innocence(line), ranks[edit.slip], line in reading

    for edit in sorted(lines, key=rank):
        if (result := hash(applied(source, [edit]))) not in seen:
            seen.add(result)
            yield edit


def are_partners(one: str, other: str) -> bool:
    """Return whether two names look like a pair, as n and m do, or x1 and x2, or dr and dc."""
    if {one.lower(), other.lower()} in _SIDES:
        return True
    unlike = [(a, b) for a, b in zip(one.lower(), other.lower(), strict=False) if a != b]
    if len(one) != len(other) or len(unlike) != 1:
        return False
    ((a, b),) = unlike
    return abs(ord(a) - ord(b)) == 1 or {a, b} in _SIDES


def partner_pairs(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    return (
        pair for pair in combinations(sorted(set(names))[:_MOST_NAMES], 2) if are_partners(*pair)
    )


def carried_pairs(names: Iterable[str]) -> list[list[tuple[str, str]]]:
    """Return groups of names that may keep other names' earlier values, as px and py do x and y."""
    by_prefix: dict[str, list[tuple[str, str]]] = {}
    for kept in sorted(known := set(names)):
        for current in sorted(known.intersection(kept[at:] for at in range(1, len(kept)))):
            by_prefix.setdefault(kept.removesuffix(current), []).append((kept, current))
    return list(by_prefix.values())


def difference(before: str, after: str) -> str:
    """Return the lines that were removed, each after a minus, and those added, after a plus."""
    lines = list(unified_diff(before.split("\n"), after.split("\n"), n=0, lineterm=""))[2:]
    changed = [line for line in lines if line[0] != "@"]
    texts = dedent("\n".join(line[1:].rstrip() for line in changed)).split("\n")
    return "\n".join(f"{line[0]} {text}" for line, text in zip(changed, texts, strict=False))
