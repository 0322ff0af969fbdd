"""Small changes to one expression of a Python program, each given as the expression's new text."""

import ast
import re
from ast import unparse
from collections.abc import Iterator
from copy import copy
from typing import Any

from gridwork.diagnosis.repair.edits import LARGE_NUMBER, Slip, partner_pairs

Variant = tuple[str, Slip]

_OTHER_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add, ast.Mod),
    ast.Mult: (ast.Add, ast.Pow, ast.FloorDiv, ast.Mod),
    ast.Pow: (ast.Mult,),
    ast.Div: (ast.FloorDiv, ast.Mult),
    ast.FloorDiv: (ast.Mod, ast.Div, ast.Mult),
    ast.Mod: (ast.FloorDiv,),
    ast.BitXor: (ast.Pow, ast.BitOr),
    ast.BitAnd: (ast.BitOr, ast.Mod),
    ast.BitOr: (ast.BitAnd, ast.BitXor),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
}
# The functions of a group are taken for one another.
_FUNCTION_GROUPS = (
    *("min max", "any all", "int float str round", "floor ceil", "set list", "sum len"),
    *("append extend", "append appendleft", "pop popleft", "sort reverse", "remove discard"),
    *("bisect bisect_left bisect_right", "find rfind", "upper lower", "isupper islower"),
    *("keys values items", "permutations combinations", "startswith endswith"),
)
HUGE = "10**18"
_INFINITIES = (HUGE, Slip.CONSTANT), ("float('inf')", Slip.CONSTANT)
MODULI = "998244353", "10 ** 9 + 7", "1000000007"
VALUES = ast.Name, ast.Subscript, ast.Call, ast.BinOp, ast.Attribute


def variants(node: ast.expr, parent: ast.AST) -> Iterator[Variant]:
    yield from _of_arithmetic(node)
    yield from _of_constants(node)
    yield from _of_calls(node)
    yield from _of_ranges(node)
    yield from _of_printing(node)
    yield from _of_order(node)
    if isinstance(node, VALUES) and is_value(node, parent):
        yield from _of_values(node, parent)


def is_value(node: ast.expr, parent: ast.AST) -> bool:
    is_callee = isinstance(parent, ast.Call) and node is parent.func
    is_stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    return not (is_callee or is_stored or isinstance(parent, ast.Expr))


def operand(node: ast.expr) -> str:
    """Return a node's text, in brackets if an operator beside it could take it apart."""
    is_atom = isinstance(node, ast.Name | ast.Subscript | ast.Call | ast.Attribute | ast.Constant)
    return unparse(node) if is_atom else f"({unparse(node)})"


def swaps(text: str) -> Iterator[Variant]:
    """Yield the text with two partner names exchanged, or with one of them used for both."""
    for a, b in partner_pairs(re.findall(r"[^\W\d]\w*", text)):
        for change in {a: b, b: a}, {a: b}, {b: a}:
            yield renamed(text, change), Slip.PARTNER


def renamed(text: str, names: dict[str, str]) -> str:
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)


def altered(node: ast.AST, **fields: Any) -> str:
    """Return the text of the node with these fields replaced."""
    changed = copy(node)
    vars(changed).update(fields)
    return unparse(changed)


def _of_arithmetic(node: ast.expr) -> Iterator[Variant]:
    match node:
        case ast.Call(ast.Name("int"), [ast.BinOp(_, ast.Div()) as quotient]):
            yield altered(quotient, op=ast.FloorDiv()), Slip.OPERATION  # a float loses digits
        case ast.BinOp(left, operation, right):
            for other in _OTHER_OPERATORS.get(type(operation), ()):
                is_sign = {other, type(operation)} == {ast.Add, ast.Sub}
                yield altered(node, op=other()), Slip.SIGN if is_sign else Slip.OPERATION
            yield unparse(left), Slip.OFF_BY_ONE if unparse(right) == "1" else Slip.TERM
            yield unparse(right), Slip.TERM
            if isinstance(left, ast.BinOp):
                yield altered(left, right=ast.BinOp(left.right, operation, right)), Slip.OPERATION
            for part in node, left, right:  # a quotient may have to be rounded up
                if isinstance(part, ast.BinOp) and isinstance(part.op, ast.FloorDiv):
                    divisor = operand(part.right)
                    yield f"({unparse(part.left)} + {divisor} - 1) // {divisor}", Slip.OPERATION
            if isinstance(operation, ast.Sub | ast.Add):  # texts and lists are added in order
                slip = Slip.SIGN if isinstance(operation, ast.Sub) else Slip.TERM
                yield altered(node, left=right, right=left), slip
            if isinstance(right, ast.BinOp):  # as in low + high // 2
                yield altered(right, left=ast.BinOp(left, operation, right.left)), Slip.OPERATION
            if isinstance(operation, ast.Mult) and isinstance(left, ast.List) and left.elts:
                rows = f"[{unparse(left.elts[0])} for _ in range({unparse(right)})]"
                yield rows, Slip.SHARED_ROWS


def _of_constants(node: ast.expr) -> Iterator[Variant]:
    if isinstance(node, ast.Constant | ast.BinOp) and re.match(r"998\d{6}$|10.* 7$", unparse(node)):
        yield from ((one, Slip.CONSTANT) for one in MODULI[:2])
    match node:
        case ast.Constant(bool(value)):
            yield str(not value), Slip.CONSTANT
        case ast.Constant(int(value) | float(value)):
            yield from ((str(value + step), Slip.OFF_BY_ONE) for step in (1, -1))
            yield str(-value), Slip.SIGN
            others = value + 2, value - 2, 2 * value, 10 * value, 0
            yield from ((str(other), Slip.LITERAL) for other in others)
            yield from _INFINITIES if value >= LARGE_NUMBER else ()
        case ast.BinOp(ast.Constant(), ast.Pow() | ast.LShift(), ast.Constant()):
            yield from _INFINITIES
            yield f"2 * {operand(node)}", Slip.CONSTANT


def _of_calls(node: ast.expr) -> Iterator[Variant]:
    match node:
        case ast.Name(name):
            yield from ((other, Slip.OPERATION) for other in _functions_like(name))
        case ast.Attribute(_, name):
            yield from ((altered(node, attr=one), Slip.OPERATION) for one in _functions_like(name))
        case ast.Call(function, arguments, keywords):
            name = unparse(function).rpartition(".")[2]
            for dropped in keywords:
                yield altered(node, keywords=[k for k in keywords if k is not dropped]), Slip.ORDER
            if name in ("sort", "sorted"):
                backwards = ast.keyword("reverse", ast.Constant(True))
                yield altered(node, keywords=[*keywords, backwards]), Slip.ORDER
                by_value = ast.keyword("key", ast.Name("int"))
                yield altered(node, keywords=[*keywords, by_value]), Slip.TEXT
            if name == "split":
                numbers = f"map(int, {unparse(node)})"
                yield from ((text, Slip.TEXT) for text in (f"list({numbers})", numbers))
            if name == "map":
                yield f"list({unparse(node)})", Slip.OPERATION
            if name == "pop":
                yield altered(node, args=[] if arguments else [ast.Constant(0)]), Slip.ORDER
            if name in ("input", "readline"):
                yield from ((f"{unparse(node)}.{one}()", Slip.TEXT) for one in ("split", "rstrip"))
                yield altered(node, args=[]), Slip.OUTPUT
            if isinstance(function, ast.Attribute):
                yield unparse(function.value), Slip.OPERATION
            if len(arguments) == 1 and name != "print":
                yield unparse(arguments[0]), Slip.OPERATION
            for at, argument in enumerate(arguments if arguments[1:] else ()):
                slip = {"print": Slip.OUTPUT, "range": Slip.OFF_BY_ONE}.get(name, Slip.TERM)
                yield altered(node, args=arguments[:at] + arguments[at + 1 :]), slip
                yield from [(unparse(argument), slip)] if name in ("min", "max") else ()
            if len(arguments) == 1 and name == "sorted":
                distinct = ast.Call(ast.Name("set"), arguments, [])
                yield altered(node, args=[distinct]), Slip.OPERATION


def _functions_like(name: str) -> list[str]:
    return [one for group in map(str.split, _FUNCTION_GROUPS) if name in group for one in group]


def _of_ranges(node: ast.expr) -> Iterator[Variant]:
    """Yield a range or a slice that has another start, or that is shifted as a whole."""
    match node:
        case ast.Call(ast.Name("range"), [end]):
            for start, last in (1, unparse(end)), (1, _shifted(end, 1)):
                yield f"range({start}, {last})", Slip.OFF_BY_ONE
        case ast.Call(ast.Name("range"), [start, end]):
            for step in 1, -1:
                bounds = f"{_shifted(start, step)}, {_shifted(end, step)}".removeprefix("0, ")
                yield f"range({bounds})", Slip.OFF_BY_ONE
        case ast.Subscript(ast.Subscript(table, row), column) if not isinstance(column, ast.Slice):
            yield f"{operand(table)}[{unparse(column)}][{unparse(row)}]", Slip.PARTNER
        case ast.Subscript(whole, ast.UnaryOp() as place):
            yield f"{operand(whole)}[{unparse(place)}:]", Slip.INDEX
        case ast.Subscript(whole, ast.Slice(low, high) as part):
            if high and not low:
                yield f"{operand(whole)}[-{operand(high)}:]", Slip.ORDER
            yield unparse(whole), Slip.OFF_BY_ONE
            for cut in altered(part, lower=None), altered(part, upper=None):
                yield f"{operand(whole)}[{cut}]", Slip.OFF_BY_ONE
            for step in (1, -1) if low and high else ():
                moved = ":".join(_shifted(one, step) for one in (low, high) if one)
                yield f"{operand(whole)}[{moved}]", Slip.OFF_BY_ONE


def _shifted(node: ast.expr, step: int) -> str:
    match node:
        case ast.Constant(int(value)):
            return str(value + step)
        case ast.BinOp(rest, ast.Add() | ast.Sub() as sign, ast.Constant(int(value))):
            node, step = rest, step + (value if isinstance(sign, ast.Add) else -value)
    return f"{unparse(node)} {'-+'[step > 0]} {abs(step)}" if step else unparse(node)


def _of_printing(node: ast.expr) -> Iterator[Variant]:
    match node:
        case ast.Call(ast.Name("print"), [value], []):
            whole = value.value if isinstance(value, ast.Starred) else value
            text, items = unparse(whole), f"*{operand(whole)}"
            forms = text, items, f"''.join({text})", f"{items}, sep=''", f"{items}, sep='\\n'"
            yield from ((f"print({one})", Slip.OUTPUT) for one in (*forms, f"{text}, end=''"))


def _of_order(node: ast.expr) -> Iterator[Variant]:
    """Yield the node with two neighbouring arguments, items or partner names exchanged."""
    field = "args" if isinstance(node, ast.Call) else "elts"
    items = getattr(node, field, []) if isinstance(node, ast.Call | ast.Tuple | ast.List) else []
    for at in range(len(items) - 1):
        exchanged = [*items[:at], items[at + 1], items[at], *items[at + 2 :]]
        yield altered(node, **{field: exchanged}), Slip.ORDER
    if isinstance(node, ast.Tuple) and items[2:]:  # a sort compares the first item first
        yield altered(node, elts=[items[-1], *items[:-1]]), Slip.ORDER
    yield from swaps(unparse(node))
    for at in range(len(items) - 1):  # two coordinates often share a slip
        a, b = items[at : at + 2]
        both = [(_shifted(a, step), _shifted(b, step)) for step in (1, -1)]
        for texts in *both, (f"-{operand(a)}", f"-{operand(b)}"):
            changed = [*items[:at], *map(ast.Name, texts), *items[at + 2 :]]
            yield altered(node, **{field: changed}), Slip.TERM


def _of_values(node: ast.expr, parent: ast.AST) -> Iterator[Variant]:
    text = unparse(node)
    atom = operand(node)
    is_container = isinstance(parent, ast.Subscript | ast.Attribute) and node is parent.value
    is_walked = isinstance(parent, ast.For | ast.comprehension)
    is_kept = isinstance(parent, ast.Assign | ast.Call | ast.List | ast.Tuple)
    if not (is_container or is_walked):
        yield from ((f"{text} {sign} 1", Slip.OFF_BY_ONE) for sign in "+-")
        yield f"-{atom}", Slip.SIGN
        yield f"abs({text})", Slip.SIGN
        yield f"int({text})", Slip.TEXT
    if (is_walked or is_kept) and not isinstance(node, ast.BinOp):
        yield f"{text}.copy()", Slip.COPY
    if is_walked:
        yield f"reversed({text})", Slip.ORDER
    if is_walked or isinstance(parent, ast.Assign | ast.Starred):
        yield f"sorted({text})", Slip.ORDER
        yield f"{atom}[::-1]", Slip.ORDER
    if (is_walked or is_kept or isinstance(parent, ast.Starred)) and not is_container:
        yield from ((f"{atom}[{part}]", Slip.INDEX) for part in ("1:", ":-1"))
        yield f"set({text})", Slip.OPERATION
    if isinstance(parent, ast.Assign):
        yield f"[row.copy() for row in {text}]", Slip.COPY
