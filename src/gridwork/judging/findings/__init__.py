"""A finding says what is wrong with a program. Each module here looks for evidence of one sort."""

from enum import StrEnum
from typing import NamedTuple

from gridwork.core.messages import Message
from gridwork.judging.examiner import Trial
from gridwork.judging.protocol import Listing


class Kind(StrEnum):
    MEMORY_ERROR = "memory-error"
    LARGE_ARRAY = "large-array"
    OVERFLOW = "overflow"
    EXCEPTION = "exception"
    RECURSION = "recursion"
    STACK_LIMIT = "stack-limit"
    EXTRA_TEXT = "extra-text"
    FORMAT = "format"
    SPELLING = "spelling"
    TRANSPOSED = "transposed"
    SHIFTED = "shifted"
    FIXED_OUTPUT = "fixed-output"
    FILES = "files"
    WAITS_FOR_INPUT = "waits-for-input"
    TOO_SLOW = "too-slow"
    ENDLESS_LOOP = "endless-loop"
    UNSTEADY = "unsteady"
    ENCODING = "encoding"
    NOT_PORTABLE = "not-portable"
    KNOWN_MISTAKE = "known-mistake"
    REPAIR = "repair"
    SECOND_BUG = "second-bug"
    ANOTHER_FAILURE = "another-failure"


class Place(NamedTuple):
    """A line of the learner's source."""

    file: str
    line: int
    code: str


class Finding(NamedTuple):
    kind: Kind
    text: Message
    place: Place | None = None
    example: Trial | None = None  # an input of its own, apart from the counterexample
    fix: str = ""  # the lines that an edit removes and adds
    hint: int | None = None  # the number of the editorial's hint that helps


def place_at(listing: Listing | None, line: int) -> Place | None:
    if not listing or not 1 <= line <= len(listing.lines):
        return None
    return Place(listing.name, line, listing.lines[line - 1].strip())


def place_of(listing: Listing | None, text: str) -> Place | None:
    """Return the first line of the source that holds the text and is not a comment."""
    for number, line in enumerate(listing.lines if listing else [], 1):
        if text in line and not line.lstrip().startswith(("//", "# ")):
            return place_at(listing, number)
    return None
