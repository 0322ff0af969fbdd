"""Small changes to one expression of a Python program, each given as the expression's new text."""

import ast
import re
from ast import unparse
from collections.abc import Iterator
from copy import copy
from typing import Any

from gridwork.diagnosis.repair.edits import LARGE_NUMBER, Slip, partner_pairs

Variant = tuple[str, Slip]

_ORDERINGS = ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq
_OTHER_COMPARISONS: dict[type, tuple[type, ...]] = {
    **dict.fromkeys(_ORDERINGS, _ORDERINGS),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.Eq, ast.IsNot),
    ast.IsNot: (ast.NotEq, ast.Is),
}
_OTHER_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add, ast.Pow),
    ast.Div: (ast.FloorDiv,),
    ast.FloorDiv: (ast.Mod,),
    ast.Mod: (ast.FloorDiv,),
    ast.BitXor: (ast.Pow,),
}
_OTHER_FUNCTIONS = {
    "min": "max",
    "max": "min",
    "any": "all",
    "all": "any",
    "float": "int",
    "str": "int",
    "append": "extend",
    "extend": "append",
    "pop": "popleft",
    "popleft": "pop",
    "set": "list",
}
_VALUES = ast.Name, ast.Subscript, ast.Call, ast.BinOp, ast.Attribute


def variants(node: ast.expr, parent: ast.AST) -> Iterator[Variant]:
    yield from _of_operators(node)
    yield from _of_constants(node)
    yield from _of_calls(node)
    yield from _of_order(node)
    is_callee = isinstance(parent, ast.Call) and node is parent.func
    is_stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    if isinstance(node, _VALUES) and not (is_callee or is_stored or isinstance(parent, ast.Expr)):
        yield from _of_values(node, parent)


def swaps(text: str) -> Iterator[Variant]:
    """Yield the text with two partner names exchanged, or with one of them used for both."""
    for a, b in partner_pairs(re.findall(r"[^\W\d]\w*", text)):
        pieces = re.split(r"(\w+)", text)
        for change in {a: b, b: a}, {a: b}, {b: a}:
            yield "".join(change.get(piece, piece) for piece in pieces), Slip.PARTNER


def _with(node: ast.AST, **fields: Any) -> str:
    """Return the text of the node with these fields replaced."""
    changed = copy(node)
    vars(changed).update(fields)
    return unparse(changed)


def _of_operators(node: ast.expr) -> Iterator[Variant]:
    match node:
        case ast.Compare(left, operators, rights):
            for at, operator in enumerate(operators):
                for other in _OTHER_COMPARISONS[type(operator)]:
                    changed = [*operators[:at], other(), *operators[at + 1 :]]
                    yield _with(node, ops=changed), Slip.COMPARISON
            if len(rights) == 1:
                sides = [ast.Call(ast.Name("abs"), [side], []) for side in (left, *rights)]
                yield _with(node, left=sides[0], comparators=sides[1:]), Slip.SIGN
        case ast.BoolOp(joint, parts):
            other = ast.Or if isinstance(joint, ast.And) else ast.And
            yield _with(node, op=other()), Slip.CONDITION
            for at, part in enumerate(parts):
                before, after = parts[:at], parts[at + 1 :]
                yield _with(node, values=before + after), Slip.CONDITION
                if isinstance(part, ast.BoolOp):  # the brackets may be missing or misplaced
                    first, *rest = part.values
                    *most, last = part.values
                    for inner in (
                        [ast.BoolOp(joint, [*before, first, *after]), *rest],
                        [
                            *most,
                            ast.BoolOp(joint, [*before, last, *after]),
                        ],
                    ):
                        yield _with(part, values=inner), Slip.CONDITION
        case ast.UnaryOp(sign, operand):
            yield unparse(operand), Slip.CONDITION if isinstance(sign, ast.Not) else Slip.SIGN
        case ast.BinOp(left, operation, right):
            for other in _OTHER_OPERATORS.get(type(operation), ()):
                is_sign = {other, type(operation)} == {ast.Add, ast.Sub}
                yield _with(node, op=other()), Slip.SIGN if is_sign else Slip.OPERATION
            if unparse(right) == "1":
                yield unparse(left), Slip.OFF_BY_ONE
            if isinstance(operation, ast.Sub):
                yield _with(node, left=right, right=left), Slip.SIGN
            if isinstance(right, ast.BinOp):  # as in low + high // 2
                yield _with(right, left=ast.BinOp(left, operation, right.left)), Slip.OPERATION
            if isinstance(operation, ast.Mult) and isinstance(left, ast.List) and left.elts:
                rows = f"[{unparse(left.elts[0])} for _ in range({unparse(right)})]"
                yield rows, Slip.SHARED_ROWS


def _of_constants(node: ast.expr) -> Iterator[Variant]:
    match node:
        case ast.Constant(bool(value)):
            yield str(not value), Slip.CONSTANT
        case ast.Constant(int(value) | float(value)):
            yield from ((str(value + step), Slip.OFF_BY_ONE) for step in (1, -1))
            yield str(-value), Slip.SIGN
            if value >= LARGE_NUMBER:
                yield "10**18", Slip.CONSTANT
        case ast.BinOp(ast.Constant(), ast.Pow(), ast.Constant()):
            yield "10**18", Slip.CONSTANT


def _of_calls(node: ast.expr) -> Iterator[Variant]:
    match node:
        case ast.Name(name) if name in _OTHER_FUNCTIONS:
            yield _OTHER_FUNCTIONS[name], Slip.OPERATION
        case ast.Attribute(_, name) if name in _OTHER_FUNCTIONS:
            yield _with(node, attr=_OTHER_FUNCTIONS[name]), Slip.OPERATION
        case ast.Call(function, arguments, keywords):
            name = unparse(function).rpartition(".")[2]
            for dropped in keywords:
                yield _with(node, keywords=[k for k in keywords if k is not dropped]), Slip.ORDER
            if name in ("sort", "sorted"):
                backwards = ast.keyword("reverse", ast.Constant(True))
                yield _with(node, keywords=[*keywords, backwards]), Slip.ORDER
            if name == "split":
                yield f"list(map(int, {unparse(node)}))", Slip.TEXT
            if name == "map":
                yield f"list({unparse(node)})", Slip.OPERATION
            if name == "pop":
                yield _with(node, args=[] if arguments else [ast.Constant(0)]), Slip.ORDER
            if len(arguments) == 1:
                yield unparse(arguments[0]), Slip.OPERATION
            if len(arguments) == 1 and name == "sorted":
                distinct = ast.Call(ast.Name("set"), arguments, [])
                yield _with(node, args=[distinct]), Slip.OPERATION


def _of_order(node: ast.expr) -> Iterator[Variant]:
    """Yield the node with two neighbouring arguments, items or partner names exchanged."""
    field = "args" if isinstance(node, ast.Call) else "elts"
    items = getattr(node, field, []) if isinstance(node, ast.Call | ast.Tuple | ast.List) else []
    for at in range(len(items) - 1):
        exchanged = [*items[:at], items[at + 1], items[at], *items[at + 2 :]]
        yield _with(node, **{field: exchanged}), Slip.ORDER
    yield from swaps(unparse(node))


def _of_values(node: ast.expr, parent: ast.AST) -> Iterator[Variant]:
    text = unparse(node)
    atom = f"({text})" if isinstance(node, ast.BinOp) else text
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
    if is_walked or isinstance(parent, ast.Assign):
        yield f"sorted({text})", Slip.ORDER
        yield f"{atom}[::-1]", Slip.ORDER
    if isinstance(parent, ast.Assign):
        yield f"[row.copy() for row in {text}]", Slip.COPY
