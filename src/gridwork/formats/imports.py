"""Finding the modules, headers and units that a source asks for, and the files that hold them."""

import ast
from collections.abc import Iterator
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from gridwork.formats.languages import HEADER_SUFFIXES, SUFFIXES, python_tree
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
        needs_suffix = file.suffix.lower() in (*SUFFIXES["C++"], ".c", *HEADER_SUFFIXES)
        return PurePath(wanted).name in (file.name.lower(), None if needs_suffix else stem)


def imports(source: str, suffix: str) -> Iterator[Import]:
    """Yield the imports of a source. `suffix` names the language."""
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
        elif suffix == ".rs" and at and found[at - 1].text == "mod":
            yield Import(token.text, line)
        elif suffix == ".js" and token.sort == Sort.STRING and token.text[1:].startswith("."):
            yield Import(token.text[1:-1], line)


def _python_imports(source: str) -> Iterator[Import]:
    for node in ast.walk(tree) if (tree := python_tree(source)) else ():
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = getattr(node, "module", None)
            for alias in node.names:
                yield Import(f"{package}.{alias.name}" if package else alias.name, node.lineno)
