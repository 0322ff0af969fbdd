"""Read the header and the grids, and check that the lines match the header's shape."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from gridwork.core.grids import Grid, check_size
from gridwork.core.layout import Layout
from gridwork.core.messages import Message, Plural, joined
from gridwork.errors import InputError
from gridwork.formats import text
from gridwork.formats.numbers import integer, numbers_from, offset_of


class BadLine(NamedTuple):
    offset: int
    wanted: int  # how many numbers it should have held
    message: Message


def shape_name(rows: int, columns: int) -> Message:
    return Plural("{count} row of {columns}", "{count} rows of {columns}").of(rows, columns=columns)


def _header_names(layout: Layout) -> str:
    return " ".join(field.name for field in layout.header)


def read_header(data: bytes, start: int, layout: Layout) -> list[int]:
    size = len(layout.header)
    tokens = islice(text.TOKEN.finditer(data, start), size)
    header = [integer(data, token) for token in tokens]
    if not header:
        raise InputError(
            Message(
                "expected the header {names!r}, but found no line starting with a number",
                names=_header_names(layout),
            )
        )
    if len(header) < size:
        raise InputError(
            Message(
                "expected the header {names!r}, but found only {found} of its numbers",
                names=_header_names(layout),
                found=len(header),
            )
        )
    return header


class Lines:
    """The numbers of a text from its header on. A wrong count of numbers raises InputError."""

    def __init__(self, data: bytes, start: int, layout: Layout) -> None:
        self._data, self._start, self._layout = data, start, layout
        self.header = read_header(data, start, layout)
        self.rows, self.columns = self.header[:2]
        check_size(self.rows, self.columns)
        size = len(self.header)
        self._expected = size + len(layout.grids) * self.rows * self.columns
        numbers, self._ends, count = self._read_all()
        # These are the running counts of grid numbers, from the header's last line on.
        self._body_ends = self._ends[np.searchsorted(self._ends, size) :] - size
        if count != self._expected:
            raise InputError(self._count_fault(count))
        self.grids = tuple(numbers[size:].reshape(-1, self.rows, self.columns))

    def _read_all(self) -> tuple[Grid, Grid, int]:
        """Return the numbers, the running count after each non-blank line, and the total count."""
        numbers, ends, count, ended = np.empty(self._expected, np.int64), [], 0, 0
        for batch, before in numbers_from(self._data, self._start):
            before += count
            ends.append(before[np.diff(before, prepend=ended) > 0].astype(np.int32))
            ended = before[-1] if before.size else ended
            numbers[count : count + batch.size] = batch[: self._expected - count]
            count += batch.size
            if count > self._expected:
                break
        ends.append(np.array([count] if count > ended else [], np.int32))
        return numbers, np.concatenate(ends), count

    def body_offset(self) -> int:
        return offset_of(self._data, self._start, len(self.header))

    def _are_rows_of(self, length: int) -> bool:
        return bool(self._body_ends[0] == 0 and (np.diff(self._body_ends) == length).all())

    def are_transposed(self) -> bool:
        one_a_line = self._ends.size == self._expected
        return self.rows != self.columns and not one_a_line and self._are_rows_of(self.rows)

    def are_a_flat_list(self) -> bool:
        """Return whether the grids are all on one line, or have one number on each line."""
        return np.count_nonzero(self._body_ends) == 1 or self._are_rows_of(1)

    def hold_whole_rows(self) -> bool:
        past_header = self._ends - len(self.header)
        return bool(past_header[0] >= 0 and not (past_header % self.columns).any())

    def first_bad_line(self, split_header: bool = True) -> BadLine | None:
        """Return the first line of the wrong length. `split_header` lets the header span lines."""
        size, ends = len(self.header), self._ends
        is_whole = self._body_ends.size and self._body_ends[0] == 0
        if ends[0] != size and not (split_header and is_whole):
            return self._bad_line(0, int(ends[0]), size, header=True)
        lengths = np.diff(self._body_ends)
        for line in np.flatnonzero(lengths != self.columns)[:1]:
            if (index := int(self._body_ends[line]) + size) < self._expected:
                return self._bad_line(index, int(lengths[line]), self.columns, header=False)
        return None

    def _bad_line(self, index: int, found: int, wanted: int, header: bool) -> BadLine:
        offset = offset_of(self._data, self._start, index)
        line = text.line_number(self._data, offset)
        if header and found < wanted:
            sentence = Plural(
                "line {line} is too short for the header {names!r}: "
                "it has {found} of {count} number",
                "line {line} is too short for the header {names!r}: "
                "it has {found} of {count} numbers",
            )
        elif header:
            sentence = Plural(
                "line {line} is too long for the header {names!r}: it has more than {count} number",
                "line {line} is too long for the header {names!r}: "
                "it has more than {count} numbers",
            )
        elif found < wanted:
            sentence = Plural(
                "line {line} is too short for a row: it has {found} of {count} number",
                "line {line} is too short for a row: it has {found} of {count} numbers",
            )
        else:
            sentence = Plural(
                "line {line} is too long for a row: it has more than {count} number",
                "line {line} is too long for a row: it has more than {count} numbers",
            )
        message = sentence.of(wanted, line=line, found=found, names=_header_names(self._layout))
        return BadLine(offset, wanted, message)

    def _count_fault(self, count: int) -> Message:
        sizes = (grid.counted.of(self.rows * self.columns) for grid in self._layout.grids)
        expected = {"amounts": joined(sizes, " + "), "shape": shape_name(self.rows, self.columns)}
        causes = [bad.message] if (bad := self.first_bad_line(split_header=False)) else []
        if count > self._expected:
            extra = offset_of(self._data, self._start, self._expected)
            found = Message(
                "{amounts} expected ({shape}), but there are extra numbers from line {line}",
                line=text.line_number(self._data, extra),
                **expected,
            )
        else:
            count -= len(self.header)
            found = Message("{amounts} expected ({shape}), {found} found", found=count, **expected)
            last = text.line_number(self._data, len(self._data.rstrip()))
            causes = causes or [Message("the input ends after line {line}", line=last)]
        return joined([found, *causes], "; ")
