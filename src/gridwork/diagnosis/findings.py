"""A finding is what has been checked about a program, as facts. Only `reports/` words it."""

from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from gridwork.diagnosis.repair.edits import Slip
from gridwork.formats.source import masked
from gridwork.judging.examiner import Trial
from gridwork.judging.protocol import Listing


class Role(IntEnum):
    """What a finding is worth, which decides its place in the report. See `ranked`."""

    CURE = auto()  # a cause that says what to do, so that the search can end
    CAUSE = auto()
    SYMPTOM = auto()  # it is dropped once a cause with a line is known
    LAST_RESORT = auto()  # it is dropped once anything else is known
    REMARK = auto()  # it holds whatever the cause is


class Fact(NamedTuple):
    name: str | Enum  # the key of its sentence in reports/findings.py
    values: dict[str, object]


def fact(name: str | Enum, /, **values: object) -> Fact:
    return Fact(name, values)


class Place(NamedTuple):
    """A line of the learner's source."""

    file: str
    line: int
    code: str


class Fix(NamedTuple):
    """An edit that has made the program pass."""

    slip: Slip
    difference: str  # the lines that it removes and adds
    other_lines: int  # how many it changes besides the finding's own
    is_complete: bool  # all the short inputs pass with it, and not only the counterexample
    passed: int | None = None  # the number of inputs that it has passed, where they may be few


class Finding(NamedTuple):
    kind: str  # docs/findings.md lists them
    evidence: Sequence[Fact]
    place: Place | None = None
    role: Role = Role.CURE
    fix: Fix | None = None
    example: Trial | None = None  # an input of its own, apart from the counterexample
    hint: int | None = None  # the number of the editorial's hint that helps
    suffix: str = ""  # that of the program's language, which advice names


def place_at(listing: Listing | None, line: int | None) -> Place | None:
    if not (listing and line and line <= len(listing.lines)):
        return None
    return Place(listing.name, line, listing.lines[line - 1].strip())


def place_of(listing: Listing | None, text: str) -> Place | None:
    """Return the first line of the source that holds the text outside a comment."""
    if not listing or text not in listing.text:
        return None
    before, is_found, _ = masked(listing.text, listing.suffix, {}).partition(text)
    return place_at(listing, before.count("\n") + 1) if is_found else None
