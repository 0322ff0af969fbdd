"""Parsing the numbers of a plain text, a chunk at a time."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from gridwork.core.grids import MAX_NUMBER, Grid
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats import digits
from gridwork.formats.text import CHUNK, LONGEST_TOKEN, TOKEN, line_number, shortened
from gridwork.formats.validator import on_line


def _chunks(data: bytes, start: int) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each chunk. Only a token too long for a number is ever split."""
    while start < len(data):
        token = TOKEN.match(data, start + CHUNK)
        end = min((token.end() if token else start + CHUNK) + 1, len(data))
        yield start, end
        start = end


def numbers_from(data: bytes, start: int) -> Iterator[tuple[Grid, Grid]]:
    """Yield batches of numbers, each with the count of its numbers before each line feed."""
    for begin, end in _chunks(data, start):
        spans = digits.Tokens(data[begin:end])
        numbers = digits.parse(spans)
        if numbers is None:
            tokens = TOKEN.finditer(data, begin, end)
            numbers = np.array([integer(data, token) for token in tokens], np.int64)
        yield numbers, spans.tokens_before_line_feeds()


def offset_of(data: bytes, start: int, index: int) -> int:
    """Return the offset of token number `index`, counting tokens from 0 at offset `start`."""
    for begin, end in _chunks(data, start):
        if (count := digits.Tokens(data[begin:end]).last.size) > index:
            return next(islice(TOKEN.finditer(data, begin), index, None)).start()
        index -= count
    return len(data)


def integer(data: bytes, token: re.Match[bytes]) -> int:
    text = token[0]
    unsigned = text[1:] if text.startswith((b"+", b"-")) else text
    value = int(unsigned.lstrip(b"0")[:20] or 0) if unsigned.isdigit() else None
    if value is None and (b"\0" in text or "\ufffd".encode() in text):
        cause = Message(
            "{text!r} is not an integer "
            "(is this a text file in UTF-8, or in UTF-16 with a byte-order mark?)",
            text=shortened(text),
        )
    elif value is None:
        cause = Message("{text!r} is not an integer", text=shortened(text))
    elif value and text.startswith(b"-"):
        cause = Message("{text!r} is negative", text=shortened(text))
    elif value > MAX_NUMBER or len(text) == LONGEST_TOKEN:
        cause = Message(
            "{text!r} is too large: it does not fit in a signed 64-bit integer (at most {most})",
            text=shortened(text),
            most=MAX_NUMBER,
        )
    else:
        return value
    raise InputError(on_line(line_number(data, token.start()), cause))
