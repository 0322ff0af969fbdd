"""Finding the modules, headers and units that a source asks for, and the files that hold them."""

import ast
import warnings
from collections.abc import Iterator
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from gridwork.formats.source import Sort, included, tokens

_LONGEST_USES = 200  # in tokens


class Import(NamedTuple):
    name: str  # as it is written: tools.grid, include/route.h, SysUtils
    line: int

    def is_met_by(self, file: PurePath) -> bool:
        """Return whether a file may be what is asked for, wherever it lies."""
        wanted, stem = self.name.lower().replace("\\", "/"), file.stem.lower()
        if file.suffix.lower() in (".py", ".pyw"):
            module = file.parent.name.lower() if stem == "__init__" else stem
            return module in wanted.split(".")
        return PurePath(wanted).name in (file.name.lower(), stem)


def python_tree(source: str) -> ast.Module | None:
    """Return a Python source's syntax tree, or None if this Python cannot parse it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def imports(source: str, suffix: str) -> Iterator[Import]:
    """Yield the imports of a source in Python, C, C++ or Pascal. `suffix` names the language."""
    if suffix == ".py":
        yield from _python_imports(source)
        return
    found, line, counted = tokens(source, suffix), 1, 0
    for at, token in enumerate(found):
        line, counted = line + source.count("\n", counted, token.start), token.start
        if name := included(token):
            yield Import(name, line)
        elif suffix == ".pas" and token.text.lower() == "uses":
            clause = takewhile(lambda one: one.text != ";", found[at + 1 : at + _LONGEST_USES])
            units = "".join(one.text for one in clause if one.sort != Sort.DIRECTIVE).split(",")
            yield from (Import(unit, line) for unit in units)


def _python_imports(source: str) -> Iterator[Import]:
    for node in ast.walk(tree) if (tree := python_tree(source)) else ():
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = getattr(node, "module", None)
            for alias in node.names:
                yield Import(f"{package}.{alias.name}" if package else alias.name, node.lineno)
