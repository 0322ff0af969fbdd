"""An input's layout and limits, and a jury's strict check of them.

This file also runs alone, as a package's validator: standard library and Python 3.8 only.
"""

from __future__ import annotations

import io
import re
from typing import NamedTuple, Sequence

_NUMBER = rb"(?:0|[1-9][0-9]{0,18})"
_LINE = re.compile(_NUMBER + rb"(?: " + _NUMBER + rb")*\n")


class Field(NamedTuple):
    """A header number. A textual `high` is another field's name, or "cells-1"."""

    name: str
    low: int
    high: int | str


class Values(NamedTuple):
    """A grid of numbers 0..high or, without `high`, a permutation of 1..cells."""

    name: str
    high: int | None = None

    def bounds(self, cells: int) -> tuple[int, int]:
        return (1, cells) if self.high is None else (0, self.high)


class Layout(NamedTuple):
    """One header line, which starts with the rows and columns, then grids of that shape."""

    header: tuple[Field, ...]
    grids: tuple[Values, ...]
    cells: tuple[int, int] | None = None

    def header_fault(self, numbers: Sequence[int]) -> str | None:
        """The first limit that a header, or its first few numbers, breaks."""
        cells = numbers[0] * numbers[1]
        known = {"cells-1": cells - 1}
        for field, value in zip(self.header, numbers):
            high = known[field.high] if isinstance(field.high, str) else field.high
            if not field.low <= value <= high:
                return f"{field.name} = {value} is outside {field.low}..{high}"
            known[field.name] = value
        if self.cells and not self.cells[0] <= cells <= self.cells[1]:
            return f"the number of cells, {cells}, is outside {self.cells[0]}..{self.cells[1]}"
        return None


class Invalid(Exception):
    """The input breaks the statement."""


def _flaw(line: bytes) -> str:
    if line.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")):
        return "a byte-order mark"
    if b"\r" in line:
        return "a carriage return; lines must end with a line feed alone"
    if not line.strip():
        return "a blank line"
    for token in line.rstrip(b"\n").split(b" "):
        shown = repr(token[:30].decode(errors="replace"))
        if not token:
            return "an extra space"
        if b"\t" in token:
            return "a tab; numbers must be one space apart"
        if not token.isdigit():
            return f"{shown} is not a non-negative integer"
        if not re.fullmatch(_NUMBER, token):
            return f"{shown} " + ("has a leading zero" if token[:1] == b"0" else "is too large")
    return "no newline at the end"


def _read_line(stream: io.BytesIO, count: int) -> list[int]:
    longest = 40 * count + 1000
    line = stream.readline(longest)
    if not line:
        raise Invalid(f"expected {count} numbers, but the input ends")
    if len(line) == longest:
        raise Invalid(f"the line is far too long for {count} numbers")
    if not _LINE.fullmatch(line):
        raise Invalid(_flaw(line))
    numbers = list(map(int, line.split()))
    if len(numbers) != count:
        raise Invalid(f"expected {count} numbers, found {len(numbers)}")
    return numbers


def strict_fault(data: bytes, layout: Layout) -> str | None:
    """The line and cause of the input's first departure from the statement, if there is one."""
    stream = io.BytesIO(data)
    line = 1
    try:
        header = _read_line(stream, len(layout.header))
        fault = layout.header_fault(header)
        if fault:
            raise Invalid(fault)
        rows, columns = header[:2]
        for grid in layout.grids:
            name, distinct = grid.name, grid.high is None
            low, high = grid.bounds(rows * columns)
            line_of = [0] * (high + 1 if distinct else 0)
            for _ in range(rows):
                line += 1
                for value in _read_line(stream, columns):
                    if not low <= value <= high:
                        raise Invalid(f"{name} {value} is outside {low}..{high}")
                    if distinct:
                        if line_of[value]:
                            raise Invalid(f"{name} {value} is repeated from line {line_of[value]}")
                        line_of[value] = line
        line += 1
        if stream.read(1):
            raise Invalid("the input should have ended before this line")
    except Invalid as error:
        return f"line {line}: {error}"
    return None
