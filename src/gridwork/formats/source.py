"""Reading a program's source as tokens. Pygments knows each language's comments and strings."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from pygments import token as types
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name

# A lexer reads on to the end each time that it meets an opening without a closing. These closings
# and a limit on the signs that it does not know keep its time proportional to the text.
_CLOSINGS = '\n*/ *) } )" """ \'\'\' `\n'
_MOST_ERRORS = 100
_OPENING_LENGTH = 4000
_LEXERS = {".pas": "pascal", ".kt": "kotlin"}  # the others go by their suffixes


class Sort(Enum):
    WORD = auto()  # a keyword
    NAME = auto()
    NUMBER = auto()
    STRING = auto()  # with its prefix and its quotation marks
    DIRECTIVE = auto()  # a whole line for the preprocessor, or Pascal's {$...}
    SIGN = auto()


class Token(NamedTuple):
    sort: Sort
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


_SORTS = {
    types.Comment.Preproc: Sort.DIRECTIVE,
    types.Comment.PreprocFile: Sort.DIRECTIVE,
    types.Comment: None,
    types.String.Doc: None,
    types.String: Sort.STRING,
    types.Number: Sort.NUMBER,
    types.Keyword: Sort.WORD,
    types.Operator.Word: Sort.WORD,
    types.Name: Sort.NAME,
}


@lru_cache(maxsize=4)  # several detectors read the same source
def tokens(source: str, suffix: str) -> Sequence[Token]:
    """Split a source into tokens, without spaces and comments. `suffix` names the language."""
    spans: list[tuple[Sort, int, int]] = []
    for sort, start, end in _pieces(source, suffix):
        if spans and (last := spans[-1])[0] == sort and _goes_on(source, sort, last[2], start):
            start = spans.pop()[1]
        spans.append((sort, start, end))
    return [Token(sort, source[start:end].rstrip(), start) for sort, start, end in spans]


def _goes_on(source: str, sort: Sort, end: int, start: int) -> bool:
    """Return whether a piece belongs to the one before: a lexer splits strings and directives."""
    if sort == Sort.DIRECTIVE:
        has_ended = source[end - 1] == "\n" and source[end - 2] != "\\"
        return not (has_ended or (source[start] in "#{" and "\n" in source[end:start]))
    return sort == Sort.STRING and start == end


def _pieces(source: str, suffix: str) -> Iterator[tuple[Sort, int, int]]:
    errors, end = 0, 0
    for _, kind, text in _lexer(suffix).get_tokens_unprocessed(source + _CLOSINGS):
        start, end = end, min(end + len(text), len(source))
        errors += kind is types.Error
        if start == len(source) or errors > _MOST_ERRORS:
            return
        sort = _sort(kind) or (Sort.DIRECTIVE if text.startswith("{$") else None)
        if sort and text and (sort in (Sort.STRING, Sort.DIRECTIVE) or text.strip("\\ \t\r\n")):
            yield sort, start, end


@cache
def _sort(kind: tuple[str, ...]) -> Sort | None:
    return next((sort for wide, sort in _SORTS.items() if kind[: len(wide)] == wide), Sort.SIGN)


@cache
def _lexer(suffix: str) -> Lexer:
    return get_lexer_by_name(_LEXERS.get(suffix, suffix[1:]))


def masked(source: str, suffix: str, fillers: dict[Sort, str]) -> str:
    """Blank the comments, and fill the tokens of these sorts. Offsets and lines stay the same."""
    pieces, done = list[str](), 0
    for token in tokens(source, suffix):
        pieces.append(re.sub(".", " ", source[done : token.start]))
        filler, done = fillers.get(token.sort), token.end
        pieces.append(re.sub(".", filler, token.text) if filler else token.text)
    return "".join(pieces)


def with_directives_opened(found: Sequence[Token], suffix: str) -> Iterator[Token]:
    """Yield the tokens, and after each directive of C or C++ the tokens inside it."""
    for token in found:
        yield token
        if token.sort == Sort.DIRECTIVE and not included(token) and token.text.startswith("#"):
            # Kept in the cache, a few directives would push the whole source out of it.
            inner = tokens.__wrapped__(token.text.replace("#", " "), suffix)
            yield from (one._replace(start=token.start + one.start) for one in inner)


def opens_with_everything(source: str) -> bool:
    """Return whether only system headers precede bits/stdc++.h, so that it may as well be first."""
    found = tokens(source[:_OPENING_LENGTH], ".cpp") if "bits/stdc++.h" in source else []
    opening = takewhile(lambda one: included(one) and "<" in one.text, found)
    return "bits/stdc++.h" in map(included, opening)


def included(directive: Token) -> str | None:
    """Return the file that a directive of C, C++ or Pascal includes."""
    match = re.match(
        r"""(?i)(?:#\s*include\b\s*[<"]?|\{\$i(?:nclude)?\s+'?)([^>"'}]+)""", directive.text
    )
    return match[1].strip() if match and directive.sort == Sort.DIRECTIVE else None
