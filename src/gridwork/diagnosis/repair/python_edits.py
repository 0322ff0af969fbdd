"""All the small edits of a Python program: of its expressions, its names and its statements."""

import ast
import builtins
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate, pairwise
from textwrap import indent

from gridwork.diagnosis.repair.edits import (
    Edit,
    Slip,
    affordable,
    are_partners,
    carried_pairs,
    likeliest_first,
)
from gridwork.diagnosis.repair.python_expressions import swaps, variants
from gridwork.formats.languages import python_tree

_BINDS_TIGHTLY = ast.BinOp, ast.UnaryOp, ast.Attribute, ast.Starred
_LOOPS = ast.For, ast.While
_RESET = r"\w+ = (?:0|True|False|\[\]|\{\}|set\(\))"
# Each pattern is matched at the start of a statement.
_REWRITES = (
    (r"if\b", "elif", Slip.FLOW),
    (r"elif\b", "if", Slip.FLOW),
    (r"if\b", "while", Slip.FLOW),
    (r"while\b", "if", Slip.FLOW),
    (r"break\b", "continue", Slip.FLOW),
    (r"continue\b|return$", "break", Slip.FLOW),
    (r"return$", "continue", Slip.FLOW),
    (r"(exit|quit)$", r"\1()", Slip.FLOW),
    (r"([\w.\[\]]+\.\w+)$", r"\1()", Slip.OPERATION),
    (r"sorted\(([\w\[\]]+)", r"\1 = sorted(\1", Slip.OPERATION),
    (r"([\w\[\]]+) *= *(\1\.sort\()", r"\2", Slip.OPERATION),
    (r"([^=\n]+)==", r"\1=", Slip.OPERATION),
    (r"([^=\n]+)[-+]=", r"\1=", Slip.OPERATION),
    (r"([^=\n]+)-=", r"\1+=", Slip.SIGN),
    (r"([^=\n]+)\+=", r"\1-=", Slip.SIGN),
    (r"([^=\n]*[^=\s]) *=", r"\1 +=", Slip.OVERWRITTEN),
    (r"([^=\n]*[^=\s]) *=", r"\1 -=", Slip.OVERWRITTEN),
    (r"(\w+) *=", r"\1 &=", Slip.OVERWRITTEN),
    (r"(\w+) *=", r"\1 |=", Slip.OVERWRITTEN),
)


def python_edits(source: str) -> Iterator[Edit]:
    """Return the edits, likeliest first. Some of them may not compile."""
    with suppress(RecursionError):
        if tree := python_tree(source):  # this Python may not be the program's own
            return likeliest_first(source, list(affordable(_Editor(source, tree).edits(tree))))
    return iter(())


class _Editor:
    def __init__(self, source: str, tree: ast.Module) -> None:
        self.source, self.lines = source, source.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        nodes = list(ast.walk(tree))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        self.variables = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        self.variables |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        owners = (one.value for one in nodes if isinstance(one, ast.Subscript | ast.Attribute))
        self.containers = {owner.id for owner in owners if isinstance(owner, ast.Name)}
        assignments = (ast.unparse(node) for node in nodes if isinstance(node, ast.Assign))
        self.updates = sorted({text for text in assignments if re.fullmatch(_RESET, text)})
        for pairs in carried_pairs(self.variables):
            self.updates.append(" = ".join(map(", ".join, zip(*pairs, strict=True))))

    def edits(self, parent: ast.AST) -> Iterator[Edit]:
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.JoinedStr):  # older Pythons misplace what is inside
                continue
            if isinstance(node, ast.expr):
                yield from self._of_expression(node, parent)
            elif isinstance(node, ast.stmt) and not isinstance(node, ast.Import | ast.ImportFrom):
                yield from self._of_statement(node)
            yield from self.edits(node)
        for block in getattr(parent, "body", None), getattr(parent, "orelse", None):
            if isinstance(block, list) and block and all(map(self._starts_its_line, block)):
                yield from self._of_block(block, parent)

    def _span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        """Return a node's offsets in the source. The parser counts columns in bytes."""
        ends = (node.lineno, node.col_offset), (node.end_lineno or 1, node.end_col_offset)
        start, end = (
            self.starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())
            for line, column in ends
        )
        return start, end

    def _starts_its_line(self, node: ast.stmt) -> bool:
        return not self.source[self.starts[node.lineno - 1] : self._span(node)[0]].strip()

    def _of_expression(self, node: ast.expr, parent: ast.AST) -> Iterator[Edit]:
        start, end = self._span(node)
        is_owner = isinstance(parent, ast.Subscript) and node is parent.value
        for text, slip in variants(node, parent):
            is_compound = re.search(r" [-+*/%]+ ", text) or isinstance(node, ast.BoolOp)
            needs_brackets = is_compound and (is_owner or isinstance(parent, _BINDS_TIGHTLY))
            yield Edit(start, end, f"({text})" if needs_brackets else text, slip)
        if isinstance(node, ast.Name) and node.id not in vars(builtins).keys() - self.variables:
            for name in sorted(self.variables):
                if (name in self.containers) == (node.id in self.containers):
                    is_partner = are_partners(name, node.id)
                    yield Edit(start, end, name, Slip.PARTNER if is_partner else Slip.NAME)

    def _of_statement(self, node: ast.stmt) -> Iterator[Edit]:
        start, end = self._span(node)
        text = self.source[start:end]
        first = text.partition("\n")[0]
        for pattern, replacement, slip in _REWRITES:
            if match := re.match(pattern, first):
                yield Edit(start, start + match.end(), match.expand(replacement), slip)
        for swapped, slip in swaps(first):
            yield Edit(start, start + len(first), swapped, slip)
        yield Edit(start, end, "pass", Slip.NEEDLESS)
        if isinstance(node, ast.Assign):  # the old value may have to be kept, as a second minimum
            target = ast.unparse(node.targets[0])
            for name in sorted(self.variables):
                for old in filter(partial(are_partners, name), re.findall(r"^\w+", target)):
                    kept = f"{name}{target.removeprefix(old)} = {target}; "
                    yield Edit(start, start, kept, Slip.MISSING)
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple):
            # A row and a column that were read may have to be counted from 0.
            for a, b in pairwise(map(ast.unparse, node.targets[0].elts)):
                yield Edit(end, end, f"; {a} -= 1; {b} -= 1", Slip.OFF_BY_ONE)

    def _of_block(self, block: list[ast.stmt], parent: ast.AST) -> Iterator[Edit]:
        last = block[-1]
        if isinstance(parent, ast.If):
            for ending in "break", "continue", "return", "raise SystemExit":
                end = self._span(last)[1]
                yield Edit(end, end, f"\n{self._margin(last)}{ending}", Slip.FLOW)
        for one in block if isinstance(parent, _LOOPS) else ():
            end = self._span(one)[1]
            for update in self.updates:
                yield Edit(end, end, f"\n{self._margin(one)}{update}", Slip.MISSING)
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
            loop = next((later for later in block[at + 1 :] if isinstance(later, _LOOPS)), None)
            if isinstance(one, ast.Assign) and loop:  # it may have to be done at every turn
                yield self._moved(one, loop.body[0].lineno, self._margin(loop.body[0]))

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
