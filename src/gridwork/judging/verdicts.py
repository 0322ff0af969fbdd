"""The policy that turns a run and its output into a verdict, with the reason."""

import re
from codecs import BOM_UTF8
from enum import Enum, StrEnum, auto
from typing import NamedTuple

import numpy as np

from gridwork.core.grids import Cell
from gridwork.judging.crashes import Fault
from gridwork.judging.protocol import Cap, Limits, Run

SPACES = b" \t\n\v\f\r"
_CHUNK = 1 << 18
_QUOTED_TOKENS = 30


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"


class Cause(Enum):
    OUTPUT_LIMIT = auto()
    STILL_PRINTING = auto()
    MEMORY_LIMIT = auto()
    ALLOCATION = auto()
    CPU_LIMIT = auto()
    WAITING = auto()
    CRASH = auto()
    NO_FILE = auto()
    NO_OUTPUT = auto()
    SPACING = auto()
    LINE_BREAKS = auto()  # this and the next are only remarks: the verdict is AC
    UNCHECKED = auto()


class WrongCell(NamedTuple):
    cell: Cell
    got: str
    expected: str


class WrongToken(WrongCell):
    """The first wrong value of an answer that is no grid. Its `cell` is a line and a place."""


class Rejected(NamedTuple):
    """A problem's checker has refused the output, and has said this."""

    message: str


class WrongText(NamedTuple):
    """The output differs from an answer that is a phrase."""

    got: str
    expected: str


class WrongCount(NamedTuple):
    got: int
    expected: int


Reason = Cause | Cap | WrongCell | WrongText | WrongCount | Rejected | None


def failure_of(run: Run, limits: Limits, test_bytes: int) -> tuple[Verdict, Reason] | None:
    """Return the verdict of a run on a test of this size, unless that depends on its output."""
    usage = run.usage
    slow = usage.seconds > limits.seconds
    if usage.cap:
        return Verdict.RE if usage.cap == Cap.PROCESSES else Verdict.OLE, usage.cap
    if run.overflowed:
        return Verdict.OLE, Cause.OUTPUT_LIMIT
    if (slow or usage.stalled) and len(run.output) > 2**16 + 16 * test_bytes:
        return Verdict.OLE, Cause.STILL_PRINTING
    if usage.megabytes > limits.megabytes:
        return Verdict.MLE, Cause.MEMORY_LIMIT
    if slow or usage.stalled:
        return Verdict.TLE, Cause.CPU_LIMIT if slow else Cause.WAITING
    if run.crash and run.crash.fault == Fault.MEMORY:
        return Verdict.MLE, Cause.ALLOCATION
    if usage.code:
        return Verdict.RE, Cause.CRASH
    return (Verdict.WA, Cause.NO_FILE) if run.missing_file else None


def tokens(output: bytes) -> list[str]:
    """Split an output as judges' checkers do: at ASCII whitespace, after a byte-order mark."""
    return re.findall(r"(?a)\S+", output.decode("utf-8-sig", "replace"))


def single_spaced(output: bytes) -> bytes:
    """Return what outputs with the same `tokens` share, at a fraction of a list's memory."""
    text = output.removeprefix(BOM_UTF8).translate(bytes.maketrans(SPACES, b" " * len(SPACES)))
    while b"  " in text:
        text = text.replace(b"  ", b" ")
    return text.strip()


def count_tokens(output: bytes) -> int:
    """Return the number of `tokens` without making them, as there may be millions."""
    text = output.removeprefix(BOM_UTF8)
    count = len(text[:1].split())
    for start in range(0, len(text), _CHUNK):
        chunk = np.frombuffer(text[start : start + _CHUNK + 1], np.uint8)
        is_space = (chunk == ord(" ")) | ((chunk >= ord("\t")) & (chunk <= ord("\r")))
        count += int(np.count_nonzero(is_space[:-1] & ~is_space[1:]))
    return count


def token_lines(output: bytes) -> list[list[str]]:
    return [words for line in re.findall(rb"\S[^\r\n]*", output.strip()) if (words := tokens(line))]


def compare(expected: bytes, output: bytes, is_phrase: bool = False) -> tuple[Verdict, Reason]:
    # Splitting is slow, and most right outputs can be recognised without it.
    if output == expected or (
        len(output) < 2 * len(expected)
        and output.replace(b"\r\n", b"\n").replace(b" \n", b"\n") == expected
    ):
        return Verdict.AC, None
    wanted = expected.split()
    most = len(wanted) + _QUOTED_TOKENS  # an output may hold millions more
    got = output.removeprefix(BOM_UTF8).split(maxsplit=most)[:most]
    if got == wanted:
        same_lines = token_lines(output) == token_lines(expected)
        return Verdict.AC, None if same_lines else Cause.LINE_BREAKS
    if not got:
        return Verdict.WA, Cause.NO_OUTPUT
    if is_phrase:
        return Verdict.WA, WrongText(_text(*got[:_QUOTED_TOKENS]), _text(*wanted))
    words = iter(got)
    for row, line in enumerate(expected.splitlines()):
        for column, (right, actual) in enumerate(zip(line.split(), words, strict=False)):
            if right != actual:
                return Verdict.WA, WrongCell((row, column), _text(actual), _text(right))
    return Verdict.WA, WrongCount(count_tokens(output), len(wanted))


def _text(*words: bytes) -> str:
    return b" ".join(words).decode(errors="replace")
