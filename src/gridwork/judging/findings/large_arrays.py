"""Finding an array in a C, C++ or Pascal source that is larger than the memory limit."""

import ast
import operator
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import prod
from typing import NamedTuple

from gridwork.core.messages import Message, joined
from gridwork.formats.sources import bare_code
from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.findings import Finding, Kind, place_at
from gridwork.judging.protocol import C_FAMILY, PASCAL, CompileError, Listing, Program
from gridwork.judging.repair.edits import Edit, Slip, applied
from gridwork.judging.verdicts import Verdict

_BYTES = {
    2: "short smallint word",
    4: "int unsigned float integer longint cardinal longword single",
    8: "long double int64 qword real ll int64_t size_t extended",
}
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.LShift: lambda value, bits: value << min(bits, 64),
}
_CONSTANT = r"#\s*define\s+(\w+)[ \t]+(.+)|\b(\w+)\s*=\s*+([^;,=]+)[;,]"
_C_STATEMENT = r"(\b(?!return|else|delete|do\b)\w+|(?<!>)>)\s+(\w+\s*[\[,=][^;{}]*)"
_C_ARRAY = r"(?:^|,)\s*(\w+)\s*((?:\[[^\[\]]+\]\s*){1,9})"
_PASCAL_ARRAY = r"(?i)\b(\w+)\s*[:=]\s*((?:array\s*\[[^\]]{1,200}\]\s*of\s+){1,9})(\w+)"
_REFUSALS = (
    r"(?i)relocation (truncated|overflow|.*out of range)|too (large|big)|maximum object size"
    r"|must not exceed|exceeds|memory too small|while linking"
)
_SPARE = 5  # programs often count from 1, and keep a border


class _Side(NamedTuple):
    length: int
    span: tuple[int, int]  # where its upper bound is written


class _Array(NamedTuple):
    name: str
    sides: list[_Side]
    cell_bytes: int  # this is 1 for an unknown type, so a size is never overstated

    @property
    def megabytes(self) -> int:
        return prod(side.length for side in self.sides) * self.cell_bytes >> 20


def refused_array(output: str, listing: Listing | None, limit: int) -> Finding | None:
    """Name the array that the compiler or the linker has refused for its size."""
    arrays = _too_large(listing, limit) if listing and re.search(_REFUSALS, output) else []
    return _finding(arrays[0], listing, limit) if arrays and listing else None


def failing_array(examiner: Examiner, program: Program, failure: Trial) -> Finding | None:
    """Name an array if the program runs to its end once that array is just large enough."""
    listing, limits = program.listing(), examiner.limits
    if not (listing and (arrays := _too_large(listing, limits.megabytes))):
        return None
    edits = [
        Edit(*side.span, str(enough), Slip.SMALL_ARRAY)
        for one in arrays
        for enough in [_SPARE + (max(failure.case.shape) if one.sides[1:] else failure.case.cells)]
        for side in one.sides
        if side.length > enough
    ]
    if smaller := program.edited(applied(listing.text, edits)):
        with suppress(CompileError), smaller.prepared(limits) as runnable:
            trial = Examiner(examiner.problem, runnable, limits, examiner.files).ask(failure.test)
            if trial.verdict in (Verdict.AC, Verdict.WA):
                return _finding(arrays[0], listing, limits.megabytes)
    return None


def _finding(array: _Array, listing: Listing, limit: int) -> Finding:
    text = Message(
        "The array {name}, of size {shape}, takes at least {megabytes:,} MB, "
        "but the limit is {limit} MB. Take its size from the statement's limits.",
        name=array.name,
        shape=joined([side.length for side in array.sides], "×"),
        megabytes=array.megabytes,
        limit=limit,
    )
    line = listing.text.count("\n", 0, array.sides[0].span[0]) + 1
    return Finding(Kind.LARGE_ARRAY, text, place_at(listing, line))


def _too_large(listing: Listing, limit: int) -> list[_Array]:
    """Return the arrays that pass the limit, the largest first."""
    arrays = _arrays(listing) if listing.suffix in (*PASCAL, *C_FAMILY) else []
    return sorted((one for one in arrays if one.megabytes > limit), key=lambda one: -one.megabytes)


def _arrays(listing: Listing) -> Iterator[_Array]:
    """Yield the arrays whose sizes are written with numbers and constants."""
    is_pascal, constants = listing.suffix in PASCAL, dict[str, int]()
    code = bare_code(listing.text, is_pascal)

    def value(text: str) -> int:
        return _value(text.lower() if is_pascal else text, constants)

    for macro, body, name, text in re.findall(_CONSTANT, code.lower() if is_pascal else code):
        with suppress(ValueError):
            constants.setdefault(macro or name, min(value(body or text), 2**64))
    bounds = re.compile(r"([^\[,.]+)\.\.([^\],]+)" if is_pascal else r"\[()([^\]]+)")
    for name, cell, start, end in _declarations(code, is_pascal):
        size = next((size for size, names in _BYTES.items() if cell.lower() in names.split()), 1)
        with suppress(ValueError):
            sides = [
                _Side(value(one[2]) - value(one[1] or "0") + is_pascal, one.span(2))
                for one in bounds.finditer(code, start, end)
            ]
            yield _Array(name, sides, size)


def _declarations(code: str, is_pascal: bool) -> Iterator[tuple[str, str, int, int]]:
    """Yield each array's name, its elements' type, and where its bounds start and end."""
    if is_pascal:
        yield from ((one[1], one[3], *one.span(2)) for one in re.finditer(_PASCAL_ARRAY, code))
        return
    for statement in re.finditer(_C_STATEMENT, code):
        start = statement.start(2)
        for one in re.finditer(_C_ARRAY, statement[2]):
            yield one[1], statement[1], start + one.start(2), start + one.end(2)


def _value(text: str, constants: dict[str, int]) -> int:
    """Evaluate a constant expression, or raise ValueError."""

    def evaluated(node: ast.expr) -> int:
        match node:
            case ast.Constant(int() | float() as number) if number < 2**64:
                return int(number)
            case ast.Name(name) if name in constants:
                return constants[name]
            case ast.UnaryOp(ast.USub(), operand):
                return -evaluated(operand)
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](evaluated(left), evaluated(right))
        raise ValueError(text)

    plain = re.sub(r"(?i)\(\s*int\s*\)|\bint\b|(?<=\d)(?:u?ll?\b|')", "", text[:200]).strip()
    try:
        with warnings.catch_warnings(action="ignore"):
            return evaluated(ast.parse(plain, mode="eval").body)
    except (SyntaxError, ZeroDivisionError):
        raise ValueError(text) from None
