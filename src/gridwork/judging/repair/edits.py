"""An edit replaces one piece of a source text. A slip is the sort of mistake that it undoes."""

from collections.abc import Iterable, Iterator
from difflib import unified_diff
from enum import Enum
from itertools import combinations
from textwrap import dedent
from typing import NamedTuple

from gridwork.core.messages import Message

COMPARISONS = "<", "<=", ">", ">="
LARGE_NUMBER = 10**4  # a constant this large may stand for infinity
_MOST_NAMES = 60  # no expression that is worth editing has more
_MOST_CHARACTERS, _CHARACTERS_PER_EDIT = 2_000_000, 10
_PAIRS = "r c", "h w", "l r", "row col", "rows cols", "row column", "first second"
_SIDES = [set(pair.split()) for pair in _PAIRS]


class Slip(Enum):
    """Edits are tried in this order, which puts the likelier and more telling slips first."""

    SHARED_ROWS = Message(
        "Multiplying a list that holds a list makes all its rows one and the same list."
    )
    COPY = Message("This list is changed while it is still in use, so a copy of it is needed.")
    TEXT = Message("Numbers that were read stay text until int() is applied to them.")
    BLOCK = Message("Check which statements belong inside the loop or the condition here.")
    COMPARISON = Message("Check the comparison in this line.")
    SIGN = Message("Check the signs in this line: a value can be negative, or go the other way.")
    OFF_BY_ONE = Message("A number, an index or a bound in this line is off by one.")
    PARTNER = Message("Two names are mixed up in this line, such as those for rows and columns.")
    OPERATION = Message("Check the operations and the functions in this line.")
    OVERWRITTEN = Message("This line overwrites a result that it should add to, or keep.")
    CONDITION = Message("Check how the parts of the condition in this line are joined.")
    ORDER = Message("Check the order of the values in this line, or the order of sorting.")
    CONSTANT = Message("Check the constants in this line against the statement.")
    FLOW = Message("Check where the program goes after this line, and whether it should stop.")
    MISPLACED = Message("This statement is in the wrong place.")
    NEEDLESS = Message("This statement does harm here.")
    MISSING = Message("A statement is missing near this line: a variable is not updated or reset.")
    NAME = Message("This line uses one variable where another is needed.")
    NARROW = Message("A type in this line is too small for the numbers that it has to hold.")
    SMALL_ARRAY = Message("A size in this line is too small for the statement's limits.")
    BY_VALUE = Message("A whole array is copied at every call here, and that takes the time.")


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


def likeliest_first(source: str, edits: Iterable[Edit]) -> Iterator[Edit]:
    """Sort edits by their slips, and drop those that change nothing or repeat another."""
    ranks, seen = {slip: rank for rank, slip in enumerate(Slip)}, {hash(source)}
    for edit in sorted(edits, key=lambda edit: ranks[edit.slip]):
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
