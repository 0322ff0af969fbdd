"""Edits of a C, C++ or Pascal program's types, sizes and parameters, in groups by line."""

import re
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from itertools import groupby
from math import prod
from typing import TypeVar

from gridwork.diagnosis.repair.edits import Edit, Slip
from gridwork.diagnosis.repair.lexing import Code
from gridwork.judging.tests import TINY_SIDE, Test

T = TypeVar("T")

_C_INTEGER = (
    r"\b(?:unsigned|signed|short|long|int|u?int(?:8|16|32)_t)\b"
    r"(?:\s+(?:unsigned|short|long|int|char|double)\b)*+(?!\s+main\b)|\bfloat\b"
)
_PASCAL_INTEGERS = "integer", "longint", "smallint", "shortint", "word", "byte", "longword"
_PASCAL_SCALARS = *_PASCAL_INTEGERS, "int64", "boolean", "char", "real"
_BY_VALUE = re.compile(r"((?:vector|deque|set|map)\s*<[^&()]{0,200}?>|\bv[a-z]{1,3})\s+\w+\s*[,)]")
_INDICES = r"(?:\[[^][;=]*\]\s*(?:of\s+array\s*)?)+"
_MOST_SIDE = 3000
SPARE = 5  # programs often count from 1, and keep a border


def by_line(source: str, edits: Iterable[Edit]) -> list[list[Edit]]:
    return [list(group) for _, group in groupby(edits, lambda edit: edit.line(source))]


def whole(code: Code, groups: list[list[Edit]]) -> list[Edit]:
    """Return these groups' edits, followed by those that the program then needs to work."""
    edits = [edit for group in groups for edit in group]
    return [*edits, *_consequences(code, [edit for edit in edits if edit.slip == Slip.NARROW])]


def wider_types(code: Code) -> Iterator[Edit]:
    if code.is_pascal:
        yield from retyped(code, _PASCAL_INTEGERS, "int64")
        return
    if re.search(r"#\s*define\s+int\b", code.source):
        return
    for match in re.finditer(_C_INTEGER, code.bare):
        if not re.search(r"long\s+long|double", match[0]):
            yield Edit(*match.span(), "double" if match[0] == "float" else "long long", Slip.NARROW)


def retyped(code: Code, old: Sequence[str], new: str) -> Iterator[Edit]:
    return (Edit(start, end, new, Slip.NARROW) for word, start, end in code.tokens if word in old)


def _consequences(code: Code, widened: list[Edit]) -> Iterator[Edit]:
    """Yield what else must change in C and C++ with these types: formats, and min and max."""
    names = set()
    for edit in () if code.is_pascal else widened:
        first = code.index_at(edit.start)
        outer = code.outer(first, code.find(first, ";", ")", "{"))
        names |= {code[at] for at in outer if code[at + 1] in (",", ";", "[", "=", "(", ")")}
    for at, token in enumerate(code.tokens) if names else ():
        arguments = code.split(at + 2, code.closers.get(at + 1, at + 2), ",")
        uses = [bool(names & {code[one] for one in code.outer(*span)}) for span in arguments]
        if token.word in ("min", "max") and len(uses) == 2 and any(uses):
            yield Edit(token.end, token.end, "<long long>", Slip.NARROW)
        if token.word in ("scanf", "printf") and len(uses) > 1:
            start, end = code.span(*arguments[0])
            formats = re.compile(r"%\w*?[a-km-z]").finditer(code.source, start, end)
            for match, is_used in zip(formats, uses[1:], strict=False):
                if is_used and match[0][-1] in "dih":
                    yield Edit(*match.span(), "%lld", Slip.NARROW)


def extent(test: Test) -> tuple[int, int]:
    """Return how long a table's side, and a plain array, may have to be for a test's problem."""
    if test.problem:
        layout = test.problem.layout
        sides = [field.high for field in layout.header[:2] if isinstance(field.high, int)]
        return max(sides), layout.cells[1] if layout.cells else prod(sides)
    header = [int(one) for one in test.input[:100].split()[:3] if one.isdigit()]
    side = max((one for one in header if one <= _MOST_SIDE), default=TINY_SIDE)
    return side, max([len(test.input), *(one for one in header if one <= _MOST_SIDE**2)])


def larger_arrays(code: Code, test: Test) -> Iterator[Edit]:
    """Yield edits that raise the sizes of arrays, and the constants that they are made from."""
    side, cells = (one + SPARE for one in extent(test))
    number = r"(\d\d+|\d+e\d+)\b"
    inside = rf"\.\.\s*{number}" if code.is_pascal else rf"\[\s*{number}"
    named = rf"(?:\b\w+\s*=|#\s*define\s+\w+)\s*{number}"
    in_table: dict[str, bool] = {}  # for each word in square brackets, whether a table uses it
    for use in re.findall(_INDICES, code.source.lower()):
        is_table = use.count("[") > 1 or use.count("..") > 1
        in_table |= {
            word: is_table or in_table.get(word, False) for word in re.findall(r"\w+", use)
        }
    for match in re.finditer(f"{inside}|{named}", code.source):
        group = match.lastindex or 1
        name = (re.findall(r"\w+", match[0])[-2] if group == 2 else match[1]).lower()
        size = int(float(match[group]))
        larger = side if in_table.get(name) else cells if size < cells else 4 * cells
        if name in in_table and size < larger:
            yield Edit(*match.span(group), str(larger), Slip.SMALL_ARRAY)


def references(code: Code) -> Iterator[Edit]:
    """Yield edits that pass arrays and containers by reference, where they are now copied."""
    for at, close in sorted(code.closers.items()):
        if code.is_pascal and code[at] == "(" and code[at - 2] in ("function", "procedure"):
            for first, past in code.split(at + 1, close, ";"):
                is_scalar = code[past - 1] in _PASCAL_SCALARS
                if first < past and code[first] not in ("var", "const") and not is_scalar:
                    start = code.tokens[first].start
                    yield Edit(start, start, "var ", Slip.BY_VALUE)
        elif code[at] == "[" and code[at + 1] == "=":  # a lambda's capture
            yield Edit(*code.span(at + 1, at + 2), "&", Slip.BY_VALUE)
        elif code[at] == "(" and code[close + 1] in ("{", "const"):
            for match in _BY_VALUE.finditer(code.source, *code.span(at, close + 1)):
                yield Edit(match.end(1), match.end(1), "&", Slip.BY_VALUE)


def shared_items(code: Code) -> list[Edit]:
    """Return edits by which a loop or a function changes the values themselves, and not copies."""
    edits = [edit._replace(slip=Slip.CHANGED_COPY) for edit in references(code)]
    for at, close in () if code.is_pascal else code.closers.items():
        if code[at - 1] == "for" and len(parts := code.split(at + 1, close, ":", ";")) == 2:
            first, past = parts[0]
            if {"&", "&&", "const"}.isdisjoint(code[one] for one in range(first, past)):
                name = code.tokens[min(code.find(first, "["), past - 1)].start
                edits.append(Edit(name, name, "&", Slip.CHANGED_COPY))
    return sorted(edits)


async def needed(groups: list[T], works: Callable[[list[T]], Awaitable[bool | None]]) -> list[T]:
    """Given groups that work together, return few that still do. The first of them is necessary.

    This bisects for the shortest start of the list that works, so likely groups should come first.
    `works` returns None for a program that does not compile, which is no evidence against any
    line. The result is empty if there is evidence against none.
    """
    if len(groups) > 1 and await works(groups[:1]):
        return groups[:1]
    low, high = min(2, len(groups)), len(groups)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if await works(groups[:middle]) else (middle + 1, high)
    kept = groups[:high]
    if len(kept) == 1 or await works(kept[-1:]):
        return kept[-1:]
    for group in reversed(groups[:high]):
        rest = [one for one in kept if one is not group]
        if outcome := await works(rest):
            kept = rest
        elif outcome is False:
            return [group, *rest]
    return []
