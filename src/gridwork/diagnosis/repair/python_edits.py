"""All the small edits of a Python program: of its expressions, its names and its statements."""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, combinations, pairwise

from gridwork.diagnosis.repair.coverage import Coverage
from gridwork.diagnosis.repair.edits import (
    Edit,
    Slip,
    affordable,
    applied,
    are_partners,
    likeliest_first,
)
from gridwork.diagnosis.repair.python_blocks import Blocks
from gridwork.diagnosis.repair.python_conditions import conditions
from gridwork.diagnosis.repair.python_expressions import swaps, variants
from gridwork.diagnosis.repair.python_formulas import Scope, formulas, scope_of
from gridwork.formats.languages import python_tree

_BINDS_TIGHTLY = ast.BinOp, ast.UnaryOp, ast.Attribute, ast.Starred
_REPEATED = Slip.OFF_BY_ONE, Slip.SIGN, Slip.NAME, Slip.PARTNER, Slip.LITERAL
_MOST_PRINTS = 8
# Each pattern is matched at the start of a statement.
_REWRITES = (
    (r"if\b", "elif", Slip.FLOW),
    (r"elif\b", "if", Slip.FLOW),
    (r"if\b", "while", Slip.FLOW),
    (r"while\b", "if", Slip.FLOW),
    (r"break\b", "continue", Slip.FLOW),
    (r"continue\b|return$", "break", Slip.FLOW),
    (r"return$", "continue", Slip.FLOW),
    (r"break\b|continue\b", "return", Slip.FLOW),
    (r"break\b|continue\b|return$", "exit()", Slip.FLOW),
    (r"(exit|quit)$", r"\1()", Slip.FLOW),
    (r"([\w.\[\]]+\.\w+)$", r"\1()", Slip.OPERATION),
    (r"sorted\(([\w\[\]]+)", r"\1 = sorted(\1", Slip.OPERATION),
    (r"([\w\[\]]+) *= *(\1\.sort\()", r"\2", Slip.OPERATION),
    (r"([\w\[\]]+)\.\w+\(", r"\1 = \g<0>", Slip.OPERATION),
    (r"([\w\[\]]+ *(?:[-+*%]|//|>>|<<))(?![=*])", r"\1=", Slip.OPERATION),
    (r"elif\b.*:$", "else:", Slip.CONDITION),
    (r"([^=\n]+)==", r"\1=", Slip.OPERATION),
    (r"([^=\n]+)[-+]=", r"\1=", Slip.OPERATION),
    (r"([^=\n]+)\+=", r"\1*=", Slip.OPERATION),
    (r"([^=\n]+)\*=", r"\1+=", Slip.OPERATION),
    (r"([^=\n]+[^/])/=", r"\1//=", Slip.OPERATION),
    (r"([^=\n]+)-=", r"\1+=", Slip.SIGN),
    (r"([^=\n]+)\+=", r"\1-=", Slip.SIGN),
    (r"([^=\n]*[^=\s]) *=", r"\1 +=", Slip.OVERWRITTEN),
    (r"([^=\n]*[^=\s]) *=", r"\1 -=", Slip.OVERWRITTEN),
    (r"(\w+) *=", r"\1 &=", Slip.OVERWRITTEN),
    (r"(\w+) *=", r"\1 |=", Slip.OVERWRITTEN),
)


def python_edits(
    source: str, coverage: Coverage | None = None, answers: Iterable[str] = ()
) -> Iterator[Edit]:
    """Return the edits, likeliest first. Some of them may not compile."""
    coverage = coverage or Coverage()
    with suppress(RecursionError):
        if tree := python_tree(source):  # this Python may not be the program's own
            editor = _Editor(source, tree, coverage)
            edits = chain(editor.without_prints(tree), editor.edits(tree, scope_of(tree, answers)))
            return likeliest_first(source, list(affordable(edits)), coverage)
    return iter(())


class _Editor:
    def __init__(self, source: str, tree: ast.Module, coverage: Coverage) -> None:
        self.source, self._blocks = source, Blocks(source, tree)
        self._span, self._is_reached = self._blocks.span, coverage.is_reached
        self._twins: dict[int, list[tuple[int, int]]] = {}

    def edits(self, parent: ast.AST, scope: Scope) -> Iterator[Edit]:
        """An edit of what has not run on the counterexample cannot mend it, so none is made."""
        scope = scope.inside(parent)
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.JoinedStr):  # older Pythons misplace what is inside
                continue
            if isinstance(node, ast.expr):
                if not self._is_reached(node.lineno):
                    continue
                yield from self._of_expression(node, parent, scope)
            elif isinstance(node, ast.stmt) and self._is_worth_editing(node):
                self._find_twins(node)
                yield from self._of_statement(node, scope)
            yield from self.edits(node, scope)
        header = [parent] if isinstance(parent, ast.If | ast.For | ast.While) else []
        for block in getattr(parent, "body", None), getattr(parent, "orelse", None):
            if isinstance(block, list) and block:
                is_reached = any(self._is_reached(one.lineno) for one in (*header, *block))
                yield from self._blocks.edits(block, parent, scope) if is_reached else ()

    def _is_worth_editing(self, node: ast.stmt) -> bool:
        is_branch = self.source.startswith("elif", self._span(node)[0])  # as an `if` it would run
        is_import = isinstance(node, ast.Import | ast.ImportFrom)
        return is_branch or (self._is_reached(node.lineno) and not is_import)

    def without_prints(self, tree: ast.Module) -> Iterator[Edit]:
        """Debugging prints are often left behind in twos."""
        statements = (self._span(node) for node in ast.walk(tree) if isinstance(node, ast.Expr))
        prints = sorted(span for span in statements if self.source.startswith("print(", span[0]))
        for (start, left), (right, end) in combinations(prints[:_MOST_PRINTS], 2):
            yield Edit(start, end, f"pass{self.source[left:right]}pass", Slip.NEEDLESS)

    def _of_expression(self, node: ast.expr, parent: ast.AST, scope: Scope) -> Iterator[Edit]:
        if isinstance(parent, ast.Expr) and isinstance(node, ast.Constant):
            return
        start, end = self._span(node)
        is_owner = isinstance(parent, ast.Subscript) and node is parent.value
        changes = formulas(node, parent, scope), conditions(node, parent, scope)
        twins = self._twins.get(id(node), [])
        for text, slip in chain(variants(node, parent), *changes):
            is_compound = re.search(r" [-+*/%<>&|^]+ ", text) or isinstance(node, ast.BoolOp)
            needs_brackets = is_compound and (is_owner or isinstance(parent, _BINDS_TIGHTLY))
            yield (edit := Edit(start, end, f"({text})" if needs_brackets else text, slip))
            if twins and slip in _REPEATED:
                yield self._combined([edit, *(Edit(*one, edit.text, slip) for one in twins)])

    def _find_twins(self, statement: ast.stmt) -> None:
        """Note where a statement repeats an expression, as its slip is then repeated too."""
        places: dict[str, list[ast.expr]] = {}
        parts = (one for one in ast.iter_child_nodes(statement) if isinstance(one, ast.expr))
        nodes = [*chain.from_iterable(map(ast.walk, parts))]
        for node in () if any(isinstance(one, ast.JoinedStr) for one in nodes) else nodes:
            if isinstance(node, ast.Name | ast.Constant | ast.BinOp | ast.Subscript):
                places.setdefault(self.source[slice(*self._span(node))], []).append(node)
        for first, *rest in places.values():
            self._twins[id(first)] = list(map(self._span, rest))

    def _combined(self, edits: list[Edit]) -> Edit:
        start, end = min(one.start for one in edits), max(one.end for one in edits)
        return Edit(start, end, applied(self.source[:end], edits)[start:], edits[0].slip)

    def _of_statement(self, node: ast.stmt, scope: Scope) -> Iterator[Edit]:
        start, end = self._span(node)
        text = self.source[start:end]
        first = text.partition("\n")[0]
        for pattern, replacement, slip in _REWRITES:
            if match := re.match(pattern, first):
                yield Edit(start, start + match.end(), match.expand(replacement), slip)
        for swapped, slip in swaps(first):
            yield Edit(start, start + len(first), swapped, slip)
        yield Edit(start, end, "pass", Slip.NEEDLESS)
        if isinstance(node, ast.Expr) and not text.startswith("print"):  # its value is lost
            yield Edit(start, end, f"print({text})", Slip.OUTPUT)
            yield Edit(start, start, "return ", Slip.FLOW)
        if isinstance(node, ast.AugAssign):
            total = ast.unparse(ast.BinOp(node.target, node.op, node.value))
            for name in sorted(scope.moduli):
                text = f"{ast.unparse(node.target)} = ({total}) % {name}"
                yield Edit(start, end, text, Slip.REMAINDER)
        if isinstance(node, ast.Assign):  # the old value may have to be kept, as a second minimum
            target = ast.unparse(node.targets[0])
            for name in sorted(scope.variables):
                for old in filter(partial(are_partners, name), re.findall(r"^\w+", target)):
                    kept = f"{name}{target.removeprefix(old)} = {target}; "
                    yield Edit(start, start, kept, Slip.MISSING)
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple):
            # A row and a column that were read may have to be counted from 0.
            for a, b in pairwise(map(ast.unparse, node.targets[0].elts)):
                yield Edit(end, end, f"; {a} -= 1; {b} -= 1", Slip.OFF_BY_ONE)
