"""The files of a project: which one needs which, and which ones can be run by themselves."""

import ast
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import PurePath
from typing import TypeVar

from gridwork.errors import InputError
from gridwork.formats.imports import Import, imports
from gridwork.formats.languages import (
    HEADER_SUFFIXES,
    SUFFIXES,
    languages_in,
    python_tree,
    source_code,
)
from gridwork.formats.source import Sort, tokens
from gridwork.formats.text import decode

T = TypeVar("T")

_DECLARATION = r"(?m)(?:\b(?:class|interface|enum|record|struct|object)|^fun)[ \t]+(\w+)"
_DEFINITIONS = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign
_WITHOUT_IMPORTS = "Java", "C#", "Kotlin"  # a file sees the others that are compiled with it


class ProjectFile:
    """A source, a header or a data file. Its text is read only as far as a question needs."""

    def __init__(self, path: PurePath, data: bytes) -> None:
        self.path, self.data = path, data
        self.language = next(iter(languages_in(path, data)), None)
        self.is_code = bool(self.language) or path.suffix.lower() in HEADER_SUFFIXES

    @cached_property
    def text(self) -> str:
        with suppress(InputError):  # a damaged notebook is named when it is judged
            return decode(source_code(self.path, self.data)) if self.is_code else ""
        return ""

    @property
    def suffix(self) -> str:
        return SUFFIXES[self.language or "C++"][0]

    @cached_property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", self.text.lower()))

    @property
    def handles(self) -> set[str]:
        """Words of which any source that uses this file must hold at least one."""
        return {handle(self.path, self.is_code), *map(str.lower, self._declared)}

    @cached_property
    def imports(self) -> list[Import]:
        return list(imports(self.text, self.suffix))

    @cached_property
    def _declared(self) -> set[str]:
        return set(re.findall(_DECLARATION, self.text) if self.language in _WITHOUT_IMPORTS else [])

    @cached_property
    def _names(self) -> list[str]:
        found = tokens(self.text, self.suffix)
        return [one.text for one in found if one.sort in (Sort.WORD, Sort.NAME)]

    @cached_property
    def is_runnable(self) -> bool:
        """Whether the file is more than definitions, as a header, a unit or a plain module is."""
        if self.language == "Python":
            tree = python_tree(self.text)
            return not tree or not all(map(_is_definition, tree.body))
        names = [name.lower() for name in self._names] if self.language else []
        if self.language == "Pascal":
            return names[:1] != ["unit"]
        if self.language == "JavaScript":
            return not {"export", "exports"} & set(names)
        return "main" in names

    def needs(self, other: "ProjectFile") -> bool:
        if not other.is_code:
            return other.path.name in self.text
        is_kin = other.language in (None, self.language) or not self.language
        return self.links(other) or (is_kin and self._imports(other))

    def links(self, other: "ProjectFile") -> bool:
        """Return whether another source has to be given to the compiler together with this one."""
        if self.language in _WITHOUT_IMPORTS and other.language == self.language:
            is_named = self.language == "Java" or (other._declared and other.is_runnable)
            offered = other._declared & {other.path.stem} if is_named else other._declared
            return any(name in self._names for name in offered - self._declared)
        if other.language in ("C", "C++") and self.suffix in (".c", ".cpp"):
            headers = (PurePath(one.name) for one in self.imports)
            has_header = any(one.suffix and one.stem == other.path.stem for one in headers)
            return has_header and not (self._imports(other) or other.is_runnable)
        return False

    def _imports(self, other: "ProjectFile") -> bool:
        return any(one.is_met_by(other.path) for one in self.imports)


def _is_definition(node: ast.stmt) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, _DEFINITIONS)


def handle(path: PurePath, is_code: bool) -> str:
    """Return a word of a file's name that a source must hold in order to use the file."""
    name = path.parent.name if path.stem == "__init__" else path.stem
    words = re.findall(r"\w+", name if is_code else path.suffix or name)
    return str(max(words, key=len, default="")).lower()


def reached(start: T, following: Callable[[T], Iterable[T]]) -> list[T]:
    """Return the files that follow from this one, directly or in turn."""
    found, seen = [start], {start}
    for file in found:
        for other in following(file):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found[1:]


def linked_sources(program: ProjectFile, others: list[ProjectFile]) -> list[PurePath]:
    """Return the sources that have to be compiled together with a program."""

    def needed(file: ProjectFile) -> Iterable[ProjectFile]:
        return (one for one in others if one.handles & file.words and file.needs(one))

    parts = reached(program, needed)
    return [one.path for one in parts if any(file.links(one) for file in (program, *parts))]
