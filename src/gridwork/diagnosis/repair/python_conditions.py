"""Small changes to a condition of a Python program, each given as the condition's new text."""

import ast
import re
from ast import unparse
from collections.abc import Iterator
from itertools import combinations

from gridwork.diagnosis.repair.edits import Slip
from gridwork.diagnosis.repair.python_expressions import Variant, altered, operand, renamed
from gridwork.diagnosis.repair.python_formulas import Scope

_ORDERINGS = ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq
_OTHER_COMPARISONS: dict[type, tuple[type, ...]] = {
    **dict.fromkeys(_ORDERINGS, _ORDERINGS),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.Eq, ast.IsNot),
    ast.IsNot: (ast.NotEq, ast.Is),
}
_STRICTNESS: dict[type, type] = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_MOST_NAMES = 4


def conditions(node: ast.expr, parent: ast.AST, scope: Scope) -> Iterator[Variant]:
    yield from _of_parts(node)
    if node is getattr(parent, "test", None):
        yield f"not {operand(node)}", Slip.CONDITION
        yield from ((text, Slip.CASE) for text in _with_another_case(node, scope))


def _with_another_case(node: ast.expr, scope: Scope) -> Iterator[str]:
    """Yield the condition joined with an edge case of one of its variables, or with its mirror."""
    text = unparse(node)
    words = dict.fromkeys(re.findall(r"\w+", text))
    names = [one for one in words if one in scope.scalars][:_MOST_NAMES]
    has_or = isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or)
    both = operand(node) if has_or else text
    for name in names:
        for edge in "01":
            yield from (f"{text} or {name} == {edge}", f"{both} and {name} != {edge}")
        yield f"{both} and {name} > 0"
        for other in scope.scalars if len(names) == 1 else ():
            mirror = renamed(text, {name: other})
            yield from (f"{text} or {mirror}", f"{both} and {mirror}")
    for a, b in combinations(names, 2):
        yield f"{text} or {renamed(text, {a: b, b: a})}"
    yield from (f"{both} and {name}" for name in scope.scalars)


def _of_parts(node: ast.expr) -> Iterator[Variant]:
    match node:
        case ast.Compare(left, operators, rights):
            for at, operator in enumerate(operators):
                for other in _OTHER_COMPARISONS[type(operator)]:
                    changed = [*operators[:at], other(), *operators[at + 1 :]]
                    yield altered(node, ops=changed), Slip.COMPARISON
            yield unparse(_with_other_strictness(node)), Slip.COMPARISON
            if isinstance(operators[0], ast.Lt | ast.LtE):  # it may have no lower bound
                yield from (
                    (f"{low} {unparse(node)}", Slip.CASE) for low in ("0 <=", "0 <", "1 <=")
                )
            if len(rights) == 1:
                yield altered(node, left=rights[0], comparators=[left]), Slip.COMPARISON
                for name, slip in ("abs", Slip.SIGN), ("int", Slip.TEXT):
                    sides = [ast.Call(ast.Name(name), [side], []) for side in (left, *rights)]
                    yield altered(node, left=sides[0], comparators=sides[1:]), slip
                match left, rights[0]:
                    case ast.Call(ast.Name("abs"), [a]), ast.Call(ast.Name("abs"), [b]):
                        yield altered(node, left=a, comparators=[b]), Slip.SIGN
        case ast.BoolOp(joint, parts):
            other = ast.Or if isinstance(joint, ast.And) else ast.And
            yield altered(node, op=other()), Slip.CONDITION
            yield altered(node, values=[*map(_with_other_strictness, parts)]), Slip.COMPARISON
            if isinstance(lead := parts[0], ast.Compare):  # as in x == 1 or 2
                whole = (
                    one if isinstance(one, ast.Compare) else ast.Compare(lead.left, lead.ops, [one])
                    for one in parts
                )
                yield altered(node, values=[*whole]), Slip.CONDITION
            for at, part in enumerate(parts):
                before, after = parts[:at], parts[at + 1 :]
                yield altered(node, values=before + after), Slip.CONDITION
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
                        yield altered(part, values=inner), Slip.CONDITION
        case ast.UnaryOp(sign, bare):
            yield unparse(bare), Slip.CONDITION if isinstance(sign, ast.Not) else Slip.SIGN


def _with_other_strictness(node: ast.expr) -> ast.expr:
    if not isinstance(node, ast.Compare):
        return node
    others = [_STRICTNESS.get(type(one), type(one))() for one in node.ops]
    return ast.Compare(node.left, others, node.comparators)
