"""Changes to an expression of a Python program that bring in the program's other names."""

import ast
import re
from ast import unparse
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridwork.diagnosis.repair.edits import Slip, are_partners
from gridwork.diagnosis.repair.python_expressions import MODULI, VALUES, Variant, is_value, operand

_FUNCTIONS = ast.FunctionDef, ast.Lambda
_MOST_TEXTS, _LONGEST_TEXT = 12, 30


class Scope(NamedTuple):
    """What an edit may write at some place in the program."""

    variables: set[str]
    containers: set[str]  # the names that are indexed, walked or measured anywhere
    functions: set[str]
    moduli: set[str]
    texts: list[str]

    @property
    def scalars(self) -> list[str]:
        return sorted(self.variables - self.containers)

    @property
    def lists(self) -> list[str]:
        return sorted(self.variables & self.containers)

    def inside(self, node: ast.AST) -> "Scope":
        is_new = isinstance(node, _FUNCTIONS)
        return self._replace(variables=self.variables | set(_bound(node))) if is_new else self


def scope_of(tree: ast.Module, answers: Iterable[str]) -> Scope:
    """`answers` are the phrases that the problem's answers hold."""
    containers, functions, moduli, texts = set(), set(), set(), list(answers)
    for node in ast.walk(tree):
        match node:
            case (
                ast.Subscript(ast.Name(name))
                | ast.Attribute(ast.Name(name))
                | ast.Starred(ast.Name(name))
                | ast.For(_, ast.Name(name))
                | ast.comprehension(_, ast.Name(name))
                | ast.Call(ast.Name("len" | "sum" | "sorted"), [ast.Name(name)])
            ):
                containers.add(name)
            case ast.FunctionDef(name):
                functions.add(name)
            case ast.Assign([ast.Name(name)], ast.Constant() | ast.BinOp() as value):
                moduli |= {name} if name.lower() == "mod" or unparse(value) in MODULI else set()
            case ast.Constant(str(text)) if len(text) <= _LONGEST_TEXT:
                texts.append(text)
    return Scope(
        set(_bound(tree)), containers, functions, moduli, [*dict.fromkeys(texts)][:_MOST_TEXTS]
    )


def _bound(parent: ast.AST) -> Iterator[str]:
    """Yield the variables of a module or a function, without those of the functions inside it."""
    for node in ast.iter_child_nodes(parent):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) if name != "_":
                yield name
        yield from () if isinstance(node, _FUNCTIONS) else _bound(node)


def formulas(node: ast.expr, parent: ast.AST, scope: Scope) -> Iterator[Variant]:
    match node:
        case ast.Name(name) if name in scope.functions:
            yield from ((other, Slip.OPERATION) for other in sorted(scope.functions))
        case ast.Name(name) if name in scope.variables:
            yield from _of_name(name, is_value(node, parent), scope)
        case ast.Constant(str(text)):
            spellings = text.capitalize(), text.upper(), text.lower(), text.strip(), " ", ""
            yield from ((repr(one), Slip.CONSTANT) for one in (*spellings, *scope.texts))
        case ast.Constant(int() | float()) if not isinstance(parent, ast.List):
            others = *scope.scalars, *(f"len({name})" for name in scope.lists)
            yield from ((text, Slip.LITERAL) for text in others)
        case ast.Subscript(_, ast.Slice()):
            pass
        case ast.Subscript(_, index) if is_value(node, parent):
            yield from ((text, Slip.INDEX) for text in (unparse(index), f"{unparse(node)}[0]"))
    if isinstance(parent, ast.Call) and unparse(parent.func) == "print" and node in parent.args:
        yield from ((repr(text), Slip.LITERAL) for text in scope.texts)
        yield "-1", Slip.LITERAL
    if isinstance(parent, ast.Assign) and node is parent.value:
        yield from _of_assigned(node, parent.targets[0], scope)
    if isinstance(node, VALUES) and is_value(node, parent) and _is_whole(node, parent):
        yield from _of_whole(node, scope)


def _is_whole(node: ast.expr, parent: ast.AST) -> bool:
    """Return whether a value is a whole formula: one that is kept, passed, or compared."""
    is_number = not isinstance(node, ast.Call) or not re.search("input|range|list", unparse(node))
    owners = ast.Assign, ast.AugAssign, ast.Return, ast.Call, ast.Compare, ast.Subscript
    return is_number and isinstance(parent, owners)


def _of_name(name: str, is_read: bool, scope: Scope) -> Iterator[Variant]:
    for other in sorted(scope.variables):
        if (other in scope.containers) == (name in scope.containers):
            yield other, Slip.PARTNER if are_partners(other, name) else Slip.NAME
        else:
            yield other, Slip.INDEX
    if is_read and name in scope.containers:
        yield from ((f"{name}[{at}]", Slip.INDEX) for at in ("0", "-1", *scope.scalars))
        yield f"len({name})", Slip.INDEX
    elif is_read:
        yield from ((f"{other}[{name}]", Slip.INDEX) for other in scope.lists)
        yield from ((number, Slip.LITERAL) for number in "01")


def _of_assigned(value: ast.expr, target: ast.expr, scope: Scope) -> Iterator[Variant]:
    parts = value.elts if isinstance(value, ast.Tuple) else [value]
    if all(isinstance(part, ast.Constant) for part in parts):  # a start that is not the data's own
        yield from ((f"{name}[0]", Slip.LITERAL) for name in scope.lists)
        yield "int(input())", Slip.LITERAL
    elif isinstance(value, VALUES):
        for best in "max", "min":
            yield f"{best}({unparse(target)}, {unparse(value)})", Slip.OVERWRITTEN


def _of_whole(node: ast.expr, scope: Scope) -> Iterator[Variant]:
    text, tight = unparse(node), operand(node)
    if text in scope.containers:
        return
    yield from ((f"{tight} % {name}", Slip.REMAINDER) for name in sorted(scope.moduli))
    for changed in f"2 * {tight}", f"{tight} // 2", f"{tight} ** 2", f"max(0, {text})":
        yield changed, Slip.TERM
    for name in scope.scalars:
        yield from ((f"{text} {sign} {name}", Slip.TERM) for sign in "+-")
        yield from ((f"{tight} {sign} {name}", Slip.TERM) for sign in "*%")
