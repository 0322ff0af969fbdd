"""Decode a user's file, reduce its separators to spaces and line feeds, and parse its numbers."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice

import numpy as np
import webencodings

from gridwork.core.grids import MAX_NUMBER, Grid
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats import digits
from gridwork.formats.validator import on_line

_CHUNK = 1 << 18
_LONGEST_TOKEN = 1 << 16
_LINE_EDGE = 500
_LINE_ENDS = "\x85\u2028\u2029"
# These count as spaces: CSV delimiters and quotes, backticks, Ctrl-Z and other ASCII whitespace.
_SEPARATORS = b',;"`\x1a\t\v\f\x1c\x1d\x1e\x1f'
TOKEN = re.compile(rb"[^ \n]{1,%d}" % _LONGEST_TOKEN)


def decode(data: bytes) -> str:
    return str(webencodings.decode(data, "utf-8")[0])


def abridged(text: str) -> str:
    """Cut the middle out of each long line, so that no search within a line can take long."""
    lines, longest = text.split("\n"), 2 * _LINE_EDGE
    if max(map(len, lines)) <= longest:
        return text  # a Message stays translatable
    return "\n".join(
        f"{line[:_LINE_EDGE]} … {line[-_LINE_EDGE:]}" if len(line) > longest else line
        for line in lines
    )


def as_utf8(data: bytes) -> bytes:
    """Return UTF-8 without a byte-order mark. Text in neither UTF-16 nor UTF-8 is unchanged."""
    errors = "replace" if b"\0" in data else "surrogateescape"
    text: str = webencodings.decode(data, "utf-8", errors)[0]
    return text.encode(errors="surrogateescape")


def normalised(raw: bytes) -> bytes:
    """Return the text in UTF-8, with line feeds as line ends and only ASCII spaces."""
    if not raw.isascii():
        spaces = _unusual_spaces()
        raw = spaces.sub(lambda one: "\n" if one[0] in _LINE_ENDS else " ", decode(raw)).encode()
    return raw.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in raw else raw


@cache
def _unusual_spaces() -> re.Pattern[str]:
    """Match non-ASCII spaces, and the invisible characters that come with text from web pages."""
    characters = map(chr, chain(range(0x80, 0x20000), range(0xE0000, 0xE0080)))
    spaces = (one for one in characters if one.isspace() or unicodedata.category(one) == "Cf")
    return re.compile(f"[{''.join(spaces)}]")


def plain(text: bytes) -> bytes:
    """Replace each separator in normalised text with a space, so that offsets stay the same."""
    starts = range(0, len(text), _CHUNK)  # a chunk stays in the cache for all the searches
    if any(text.find(byte, start, start + _CHUNK) >= 0 for start in starts for byte in _SEPARATORS):
        return text.translate(bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS)))
    return text


def line_number(data: bytes, offset: int) -> int:
    return data.count(b"\n", 0, offset) + 1


def line_at(data: bytes, offset: int) -> bytes:
    end = data.find(b"\n", offset)
    return data[data.rfind(b"\n", 0, offset) + 1 : len(data) if end < 0 else end]


def shortened(text: bytes) -> str:
    return text[:40].decode(errors="replace") + ("..." if len(text) > 40 else "")


def _chunks(data: bytes, start: int) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each chunk. Only a token too long for a number is ever split."""
    while start < len(data):
        token = TOKEN.match(data, start + _CHUNK)
        end = min((token.end() if token else start + _CHUNK) + 1, len(data))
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
    elif value > MAX_NUMBER or len(text) == _LONGEST_TOKEN:
        cause = Message(
            "{text!r} is too large: it does not fit in a signed 64-bit integer (at most {most})",
            text=shortened(text),
            most=MAX_NUMBER,
        )
    else:
        return value
    raise InputError(on_line(line_number(data, token.start()), cause))
