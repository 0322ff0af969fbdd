"""Giving a C++ source's `long` and `size_t` the 64 bits that they have on Linux.

A browser's compiler has no switch for that, so this one difference is mended in the source, token
by token. No line moves. The library's side of it is in cpp/library.js.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, dropwhile, groupby, pairwise, takewhile

from gridwork.diagnosis.repair.edits import Edit, Slip, applied
from gridwork.formats.source import Sort, Token, tokens, with_directives_opened

_SPECIFIERS = {"long", "int", "double", "signed", "unsigned", "const", "volatile", "static"}
_LONGEST_HEAD = 200  # in tokens
_LONG_NUMBER = re.compile(r"(?i)(-?(?:[\d']+|0[xb][\da-f']+))(u?)l(u?)\b")
_NAMES = {
    "size_t": "__wide_size_t",
    "ssize_t": "__wide_ptrdiff_t",
    "ptrdiff_t": "__wide_ptrdiff_t",
    "strlen": "__wide_strlen",
    "to_ulong": "to_ullong",
    "SIZE_MAX": "(~0ULL)",
    "ULONG_MAX": "ULLONG_MAX",
    "__LONG_MAX__": "__LONG_LONG_MAX__",
    **{name: f"L{name}" for name in ("LONG_MAX", "LONG_MIN")},
    **{name: f"l{name}" for name in ("labs", "lround", "lroundl", "lrint")},
    **{name: f"{name}l" for name in ("stol", "stoul", "atol", "strtol", "strtoul")},
    **{
        f"__builtin_{name}l": f"__builtin_{name}ll"
        for name in ("popcount", "parity", "clz", "ctz", "ffs")
    },
}
# What each type becomes in an overload that must stay apart from the one for `long long`.
_NARROW = {
    "long": "__narrow_long",
    "int64_t": "__narrow_long",
    "size_t": "__SIZE_TYPE__",
    "uint64_t": "__SIZE_TYPE__",
}


def widened(source: str) -> str:
    found = _tokens(source)
    changes = dict.fromkeys(_single_longs(found), "long long")
    kept = set(_required_sizes(found))
    for token in found:
        if token.sort == Sort.NUMBER and (match := _LONG_NUMBER.match(source, token.start)):
            changes[token._replace(text=match[0])] = "".join(match.groups()) + "LL"
        elif token.text in _NAMES and token not in kept:
            changes[token] = _NAMES[token.text]
    return _replaced(source, changes)


def with_overloads_apart(source: str, name: str, lines: set[int]) -> tuple[str, bool]:
    """Keep `long` narrow in the signatures on these lines, which would else repeat one another.

    A program's own longs then go to the twin for `long long`. Return also whether that can matter.
    """
    found, changes, bodies = _tokens(source), dict[Token, str](), set[tuple[str, ...]]()
    longs = set(_single_longs(found))
    for at, token in enumerate(found):
        if token.text == name and source.count("\n", 0, token.start) + 1 in lines:
            signature = list(takewhile(lambda one: one.text not in ("{", ";", "}"), found[at:]))
            if body := _bracketed(found[at + len(signature) :], "{}"):
                types = (one for one in signature if one in longs or one.text != "long")
                changes |= {one: _NARROW[one.text] for one in types if one.text in _NARROW}
                bodies.add(tuple(one.text for one in body if one.text not in _SPECIFIERS))
    return _replaced(source, changes), len(bodies) > 1


def _bracketed(found: list[Token], pair: str) -> list[Token]:
    """Return the tokens up to the partner of the first one, if that opens this pair of brackets."""
    depths = accumulate((one.text == pair[0]) - (one.text == pair[1]) for one in found)
    return found[: len(list(takewhile(bool, depths)))]


def with_name_changed(source: str, name: str) -> str:
    """Rename a program's own thing, but not a member or a library's thing of the same name."""
    found = _tokens(source)
    foreign = (".", "->", "std::")
    own = (
        token
        for at, token in enumerate(found)
        if token.text == name
        and not "".join(one.text for one in found[max(at - 3, 0) : at]).endswith(foreign)
    )
    return _replaced(source, dict.fromkeys(own, f"own_{name}"))


def _replaced(source: str, changes: dict[Token, str]) -> str:
    edits = (Edit(token.start, token.end, text, Slip.NARROW) for token, text in changes.items())
    return applied(source, edits)


def _tokens(source: str) -> list[Token]:
    return list(with_directives_opened(tokens(source, ".cpp"), ".cpp"))


def _single_longs(found: list[Token]) -> Iterator[Token]:
    if any(re.match(r"#\s*define\s+long\b", one.text) for one in found):
        return  # the program has seen to it by itself
    for _, group in groupby(found, lambda token: token.text in _SPECIFIERS):
        words = [token for token in group if token.text in ("long", "double")]
        if [token.text for token in words] == ["long"]:
            yield words[0]


def _required_sizes(found: list[Token]) -> Iterator[Token]:
    """Yield each size_t that must be the real one: in template<...> and in operator new(...)."""
    for at, (token, following) in enumerate(pairwise(found)):
        if token.text == "template":
            inside = _bracketed(found[at + 1 : at + _LONGEST_HEAD], "<>")
        elif token.text == "operator" and re.match('new$|delete$|"', following.text):
            rest = dropwhile(lambda one: one.text != "(", found[at : at + _LONGEST_HEAD])
            inside = _bracketed(list(rest), "()")
        else:
            continue
        yield from (one for one in inside if one.text == "size_t")
