"""Finding an array in a C, C++ or Pascal source that is larger than the memory limit."""

import ast
import operator
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import prod
from typing import NamedTuple

from gridwork.diagnosis.evidence import Evidence
from gridwork.diagnosis.findings import Finding, fact, place_at
from gridwork.diagnosis.repair.edits import Edit, Slip, applied
from gridwork.diagnosis.repair.resizing import SPARE, extent
from gridwork.formats.languages import python_tree
from gridwork.formats.source import Sort, masked
from gridwork.judging.protocol import CompileError, Listing, Unsupported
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


class _Side(NamedTuple):
    length: int
    span: tuple[int, int]  # where its upper bound is written


class _Array(NamedTuple):
    name: str
    line: int
    sides: list[_Side]
    cell_bytes: int  # this is 1 for an unknown type, so a size is never overstated

    @property
    def megabytes(self) -> int:
        return prod(side.length for side in self.sides) * self.cell_bytes >> 20


def refused_array(evidence: Evidence) -> list[Finding]:
    """Name the array that the compiler or the linker has refused for its size."""
    error = evidence.result.compile_error
    is_refused = error and any(re.search(_REFUSALS, one.text) for one in error.diagnostics)
    arrays = too_large(evidence.listing, evidence.limits.megabytes) if is_refused else []
    return [_finding(one, evidence) for one in arrays[:1]]


async def failing_array(evidence: Evidence) -> list[Finding]:
    """Name an array if the program runs to its end once that array is just large enough."""
    arrays = too_large(evidence.listing, evidence.limits.megabytes)
    if not (evidence.listing and arrays):
        return []
    test = evidence.trial.test
    side_needed, cells_needed = (max(test.case.shape), test.size) if test.problem else extent(test)
    edits = [
        Edit(*side.span, str(enough), Slip.SMALL_ARRAY)
        for one in arrays
        for enough in [SPARE + (side_needed if one.sides[1:] else cells_needed)]
        for side in one.sides
        if side.length > enough
    ]
    with suppress(CompileError, Unsupported):
        smaller = evidence.program.edited(applied(evidence.listing.text, edits))
        async with evidence.examiner.built(smaller) as examiner:
            if (await examiner.ask(test)).verdict in (Verdict.AC, Verdict.WA):
                return [_finding(arrays[0], evidence)]
    return []


def _finding(array: _Array, evidence: Evidence) -> Finding:
    shape, limit = [side.length for side in array.sides], evidence.limits.megabytes
    seen = fact("large-array", name=array.name, shape=shape, megabytes=array.megabytes, limit=limit)
    return Finding("large-array", [seen], place_at(evidence.listing, array.line))


def too_large(listing: Listing | None, limit: int) -> list[_Array]:
    """Return the arrays that pass a limit in megabytes, the largest first."""
    arrays = _arrays(listing) if listing and listing.suffix in (".pas", ".c", ".cpp") else []
    return sorted((one for one in arrays if one.megabytes > limit), key=lambda one: -one.megabytes)


def _arrays(listing: Listing) -> Iterator[_Array]:
    """Yield the arrays whose sizes are written with numbers and constants."""
    is_pascal, constants = listing.suffix == ".pas", dict[str, int]()
    code = masked(listing.text, listing.suffix, {Sort.STRING: " "})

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
            yield _Array(name, code.count("\n", 0, start) + 1, sides, size)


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
    match python_tree(plain):
        case ast.Module([ast.Expr(expression)]):
            with suppress(ZeroDivisionError):
                return evaluated(expression)
    raise ValueError(text)
