"""Decode a user's file, and reduce its separators to spaces and line feeds."""

import re
import unicodedata
from functools import cache
from itertools import chain

import webencodings

CHUNK = 1 << 18
LONGEST_TOKEN = 1 << 16
_LINE_EDGE = 500
_LINE_ENDS = "\x85\u2028\u2029"
# These count as spaces: CSV delimiters and quotes, backticks, Ctrl-Z and other ASCII whitespace.
_SEPARATORS = b',;"`\x1a\t\v\f\x1c\x1d\x1e\x1f'
TOKEN = re.compile(rb"[^ \n]{1,%d}" % LONGEST_TOKEN)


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
    """Return a file that a person has saved, perhaps on Russian Windows, as plain UTF-8."""
    if data.isascii():
        return data
    from bs4.dammit import UnicodeDammit  # slow to import

    return (UnicodeDammit(data, user_encodings=["utf-8", "cp1251"]).unicode_markup or "").encode()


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
    starts = range(0, len(text), CHUNK)  # a chunk stays in the cache for all the searches
    if any(text.find(byte, start, start + CHUNK) >= 0 for start in starts for byte in _SEPARATORS):
        return text.translate(bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS)))
    return text


def line_number(data: bytes, offset: int) -> int:
    return data.count(b"\n", 0, offset) + 1


def line_at(data: bytes, offset: int) -> bytes:
    end = data.find(b"\n", offset)
    return data[data.rfind(b"\n", 0, offset) + 1 : len(data) if end < 0 else end]


def shortened(text: bytes) -> str:
    return text[:40].decode(errors="replace") + ("..." if len(text) > 40 else "")
