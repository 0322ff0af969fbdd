"""Edits of a Python program's blocks: a statement is moved, indented otherwise, or added."""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate, pairwise, permutations
from textwrap import indent

from gridwork.diagnosis.repair.edits import Edit, Slip, carried_pairs
from gridwork.diagnosis.repair.python_formulas import Scope

_LOOPS = ast.For, ast.While
_RESET = r"[\w.]+ = (?:0|True|False|\[\]|\{\}|set\(\))"
_FARTHEST_MOVE = 6  # in lines


class Blocks:
    def __init__(self, source: str, tree: ast.Module) -> None:
        self.source, self.lines = source, source.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        statements = [one for one in ast.walk(tree) if isinstance(one, ast.stmt)]
        self._statements = {one.lineno: one for one in statements if self._starts_its_line(one)}
        assignments = (ast.unparse(one) for one in statements if isinstance(one, ast.Assign))
        self.resets = sorted({text for text in assignments if re.fullmatch(_RESET, text)})

    def edits(self, block: list[ast.stmt], parent: ast.AST, scope: Scope) -> Iterator[Edit]:
        if all(map(self._starts_its_line, block)):
            yield from self._moves(block, parent)
            yield from self._additions(block, parent, scope)

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        """Return a node's offsets in the source. The parser counts columns in bytes."""
        ends = (node.lineno, node.col_offset), (node.end_lineno or 1, node.end_col_offset)
        start, end = (
            self.starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())
            for line, column in ends
        )
        return start, end

    def _starts_its_line(self, node: ast.stmt) -> bool:
        return not self.source[self.starts[node.lineno - 1] : self.span(node)[0]].strip()

    def _moves(self, block: list[ast.stmt], parent: ast.AST) -> Iterator[Edit]:
        last = block[-1]
        if isinstance(parent, ast.If):
            for ending in "break", "continue", "return", "raise SystemExit":
                end = self.span(last)[1]
                yield Edit(end, end, f"\n{self._margin(last)}{ending}", Slip.FLOW)
        if isinstance(parent, ast.stmt) and len(block) > 1:
            for at in range(1, len(block)):
                yield self._indented(block[at], last, self._margin(parent))
            yield self._moved(block[0], parent.lineno, self._margin(parent))
        for one, following in pairwise(block):
            yield self._moved(following, one.lineno, self._margin(one))
            inner: ast.stmt = one
            while isinstance(inner, ast.For | ast.While | ast.If):
                inner = (inner.orelse or inner.body)[-1]
                yield self._indented(following, following, self._margin(inner))
        for at, one in enumerate(block):
            for later in self._near(one) if not hasattr(one, "body") else ():
                yield self._moved(one, later.lineno, self._margin(later))._replace(
                    slip=Slip.ELSEWHERE
                )
            loop = next((later for later in block[at + 1 :] if isinstance(later, _LOOPS)), None)
            if isinstance(one, ast.Assign) and loop:  # it may have to be done at every turn
                yield self._moved(one, loop.body[0].lineno, self._margin(loop.body[0]))

    def _additions(self, block: list[ast.stmt], parent: ast.AST, scope: Scope) -> Iterator[Edit]:
        """Yield a statement that may be missing, after each one of the block."""
        carried = (zip(*pairs, strict=True) for pairs in carried_pairs(scope.variables))
        updates = [*self.resets, *(" = ".join(map(", ".join, sides)) for sides in carried)]
        for one in reversed(block):  # where several places would do, the last is the usual one
            added = [(text, Slip.MISSING) for text in updates if isinstance(parent, _LOOPS)]
            changed = sorted(_changed_by(one) & scope.variables)
            for pair in permutations([one for one in changed if one in scope.containers][:3], 2):
                added.append(
                    (f"\n{self._margin(one)}".join(f"{a}.sort()" for a in pair), Slip.ORDER)
                )
            for name in changed:
                if name in scope.containers:
                    added.append((f"{name}.sort()", Slip.ORDER))
                else:
                    added += [(f"{name} %= {mod}", Slip.REMAINDER) for mod in sorted(scope.moduli)]
                    added += [(f"{name} {sign}= 1", Slip.MISSING) for sign in "+-"]
            end = self.span(one)[1]
            for text, slip in added:
                yield Edit(end, end, f"\n{self._margin(one)}{text}", slip)

    def _near(self, node: ast.stmt) -> Iterator[ast.stmt]:
        lines = range(node.lineno - _FARTHEST_MOVE, node.lineno + _FARTHEST_MOVE + 1)
        return (
            self._statements[at] for at in lines if at in self._statements and at != node.lineno
        )

    def _margin(self, node: ast.stmt) -> str:
        line = self.lines[node.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def _whole_lines(self, first: ast.stmt, last: ast.stmt, margin: str) -> tuple[int, int, str]:
        """Return the offsets of these statements' lines, and their text at another margin."""
        lines = self.lines[first.lineno - 1 : last.end_lineno]
        text = "".join(line.removeprefix(self._margin(first)) + "\n" for line in lines)
        return (
            self.starts[first.lineno - 1],
            self.starts[last.end_lineno or 1],
            indent(text, margin),
        )

    def _indented(self, first: ast.stmt, last: ast.stmt, margin: str) -> Edit:
        return Edit(*self._whole_lines(first, last, margin), Slip.BLOCK)

    def _moved(self, node: ast.stmt, before_line: int, margin: str) -> Edit:
        start, end, text = self._whole_lines(node, node, margin)
        to = self.starts[before_line - 1]
        if to <= start:
            return Edit(to, end, text + self.source[to:start], Slip.MISPLACED, blamed=start)
        return Edit(start, to, self.source[end:to] + text, Slip.MISPLACED)


def _changed_by(statement: ast.stmt) -> set[str]:
    names = set()
    for node in () if isinstance(statement, ast.FunctionDef) else ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.Attribute(ast.Name(name), "append"):
                names.add(name)
    return names
