"""Splitting C, C++ and Pascal into tokens, which is all the parsing that their edits need."""

import re
from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from gridwork.formats.source import Sort, masked

_TEMPLATES = (
    r"vector|pair|tuple|array|deque|list|stack|bitset|get|greater|less|function|template"
    r"|\w*(?:set|map|queue|_cast|_limits)"
)
# The lexer has found the comments and the strings, but it splits operators and qualified names.
_C = re.compile(
    rf"(?:std::)?(?:{_TEMPLATES})\s*<[^;(){{}}=&|]{{0,300}}>"  # its brackets are not comparisons
    r"""|"+|\d[\w.']*|\w+(?:::\w+)*|\+\+|--|&&|\|\||<<|>>|->|[-+*/%<>=!&|^]=|\S"""
)
_PASCAL = re.compile(r'"+|\d+\.\d+|\w+|[:<>+-]=|<>|\.\.|\S')
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Token(NamedTuple):
    word: str  # in lower case for Pascal, which ignores case
    start: int
    end: int


class Code:
    """A source as tokens. A range of tokens is given by its first index and the one past it."""

    def __init__(self, source: str, suffix: str) -> None:
        self.source, self.suffix, self.is_pascal = source, suffix, suffix == ".pas"
        self.bare = masked(source, suffix, {Sort.STRING: '"', Sort.DIRECTIVE: " "})
        spans = (one.span() for one in (_PASCAL if self.is_pascal else _C).finditer(self.bare))
        words = source.lower() if self.is_pascal else source
        self.tokens = [Token(words[start:end], start, end) for start, end in spans]
        self.closers: dict[int, int] = {}  # for each opening bracket, the index of its partner
        opened: list[int] = []
        for at, token in enumerate(self.tokens):
            if token.word in _CLOSERS:
                opened.append(at)
            elif token.word in _CLOSERS.values() and opened:
                self.closers[opened.pop()] = at

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, at: int) -> str:
        return self.tokens[at].word if 0 <= at < len(self.tokens) else ""

    def index_at(self, offset: int) -> int:
        """Return the index of the first token that ends after this offset."""
        return bisect(self.tokens, offset, key=lambda token: token.end)

    def span(self, first: int, past: int) -> tuple[int, int]:
        return self.tokens[first].start, self.tokens[past - 1].end

    def text(self, first: int, past: int) -> str:
        return self.source[slice(*self.span(first, past))]

    def outer(self, first: int, past: int) -> Iterator[int]:
        """Yield the indices in a range, passing over all that is inside brackets."""
        while first < past:
            yield first
            first = self.closers.get(first, first) + 1

    def find(self, first: int, *words: str) -> int:
        """Return the index of the next of these words outside brackets, or else of the end."""
        return next((at for at in self.outer(first, len(self)) if self[at] in words), len(self))

    def split(self, first: int, past: int, *words: str) -> list[tuple[int, int]]:
        """Return the ranges between these words, where the words stand outside brackets."""
        cuts = [at for at in self.outer(first, past) if self[at] in words]
        return list(zip([first, *(at + 1 for at in cuts)], [*cuts, past], strict=True))
