"""Read a case from a file as people save it, or raise an InputError that names the cause."""

import re
from collections.abc import Callable

from gridwork.core.contract import Case
from gridwork.core.layout import Layout
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats import text
from gridwork.formats.lines import Lines, read_header, shape_name
from gridwork.formats.numbers import numbers_from
from gridwork.formats.spreadsheets import Sheet, as_sheet

MAX_BYTES = 512 * 2**20

_HEAD_BYTES = 1 << 20

Note = Callable[[Message], None]


def read_case(raw: bytes, layout: Layout, note: Note = lambda _: None) -> Case:
    """Parse the input, and call `note` wherever the user may have meant something else."""
    if len(raw) > _HEAD_BYTES and not raw.isascii():
        _check_head(raw[:_HEAD_BYTES], layout)
    cells = text.normalised(raw)
    data = text.plain(cells)
    start = _first_line_of_numbers(data)
    _note_skipped_title(cells, data, start, note)
    has_delimiters = data != cells  # a file with only spaces skips the CSV checks
    sheet = as_sheet(cells, start) if has_delimiters else None
    if sheet and (fault := sheet.separator_fault()):
        if not sheet.has_only_tabs:
            raise InputError(fault)
        note(_read_in_order(fault))

    lines = Lines(data, start, layout)
    by_semicolons = None  # the lines, if semicolons separate the rows
    if has_delimiters and not sheet and b";" in cells:
        by_semicolons = Lines(text.plain(cells.replace(b";", b"\n")), start, layout)
    if lines.are_transposed() or (by_semicolons and by_semicolons.are_transposed()):
        raise InputError(
            Message(
                "the header says {said}, but the lines are {found}; "
                "are the first two numbers swapped?",
                said=shape_name(lines.rows, lines.columns),
                found=shape_name(lines.columns, lines.rows),
            )
        )
    if not lines.are_a_flat_list():
        _check_rows(lines, None if sheet and sheet.has_only_tabs else sheet, note)
    return Case(lines.grids, tuple(lines.header[2:]))


def _check_rows(lines: Lines, sheet: Sheet | None, note: Note) -> None:
    if bad := lines.first_bad_line():
        if sheet and (sheet.has_gaps() or not lines.hold_whole_rows()):
            raise InputError(sheet.row_fault(bad.offset, bad.wanted))
        note(_read_in_order(bad.message))
    elif sheet and (offset := sheet.shifted_row(lines.body_offset())):
        raise InputError(sheet.row_fault(offset, lines.columns))


def _read_in_order(cause: Message) -> Message:
    return Message("{cause}; the numbers were read in order, as a judge reads them", cause=cause)


def _check_head(head: bytes, layout: Layout) -> None:
    """Refuse a binary file before decoding all of it."""
    data = text.plain(text.normalised(head))
    start = _first_line_of_numbers(data)
    if start == len(data) and data.strip():
        read_header(data, start, layout)
    whole_tokens = data[: max(data.rfind(b" "), data.rfind(b"\n"), 0)]
    for _ in numbers_from(whole_tokens, start):
        pass


def _first_line_of_numbers(data: bytes) -> int:
    """Return the offset of the first line that starts with a number. Lines above it are titles."""
    number = rb" *+[-+]?[0-9]"
    if re.match(number, data):
        return 0
    match = re.search(b"\n" + number, data)
    return match.start() + 1 if match else len(data)


def _note_skipped_title(cells: bytes, data: bytes, start: int, note: Note) -> None:
    """Warn of a title that ends in a digit, since it may be the header with a word before it."""
    ends = re.compile(rb"(?m)[0-9] *+$").finditer(data, max(0, start - _HEAD_BYTES), start)
    for end in list(ends)[-1:]:
        title = text.shortened(text.line_at(cells, end.start()).strip())
        note(
            Message(
                "line {line}, {title!r}, was taken for a title and skipped",
                line=text.line_number(data, end.start()),
                title=title,
            )
        )
