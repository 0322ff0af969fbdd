"""Telling a source's language from its name or its text, and taking the code out of a notebook."""

import ast
import json
import re
import warnings
from pathlib import PurePath

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats.text import as_utf8, decode

# The first suffix of each language is its usual one.
SUFFIXES = {
    "Python": (".py", ".pyw", ".py3", ".ipynb"),
    "C++": (".cpp", ".cc", ".cxx", ".c++"),
    "C": (".c",),
    "Pascal": (".pas", ".dpr", ".pp", ".lpr"),
    "Java": (".java",),
    "C#": (".cs",),
    "Kotlin": (".kt",),
    "Rust": (".rs",),
    "Go": (".go",),
    "JavaScript": (".js", ".mjs", ".cjs"),
}
HEADER_SUFFIXES = ".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".tpp"

# Python would read a source in the encoding that such a comment names.
_CODING = re.compile(rb"\A((?:[ \t]*(?:#.*)?\r?\n)?[ \t]*#.*coding[:=][ \t]*)[-\w.]+")

# A text that matches one of these is offered to that language's compilers, in this order.
_SIGNS = {
    "C++": r"^[ \t]*#\s*include\s*[<\"]",
    "C": r"^[ \t]*#\s*include\s*[<\"]",
    "Pascal": r"(?i)\bend\s*\.\s*(?:\Z|[{/])",
    "C#": r"\bConsole\.(?:Read|Write)|^using System",
    "Java": r"\bvoid\s+main\s*\(\s*String",
    "Kotlin": r"\bfun\s+main\s*\(",
    "Rust": r"\bfn\s+main\s*\(",
    "Go": r"^package main\b",
    "JavaScript": r"\bconsole\.log\(|\bprocess\.stdout\b",
    "Python": r"\bprint\s*\(|\.write\(|\binput\(",
}


def languages_named(path: PurePath) -> list[str]:
    """Return the languages that a file's suffix stands for, the likeliest first."""
    if path.suffix.lower() == ".txt":  # Notepad adds this to a.cpp
        path = PurePath(path.stem)
    if path.suffix == ".C":  # this means C++ on Unix, and C on Windows
        return ["C++", "C"]
    return [name for name, suffixes in SUFFIXES.items() if path.suffix.lower() in suffixes]


def has_suffix(path: PurePath) -> bool:
    """Return whether a name ends in a real suffix. The name "I. Ivanov" does not."""
    return bool(re.fullmatch(r"\.[A-Za-z0-9+_]+", path.suffix))


def bare_name(path: PurePath) -> str:
    """Return a file's name without its suffix, and without the .txt that Notepad adds to that."""
    if path.suffix.lower() == ".txt" and languages_named(path):
        path = path.with_suffix("")
    return path.stem if has_suffix(path) else path.name


def may_be_source(path: PurePath) -> bool:
    return bool(languages_named(path)) or path.suffix.lower() == ".txt" or not has_suffix(path)


def languages_in(path: PurePath, data: bytes) -> list[str]:
    """Return a source's possible languages. Its text counts only if its name does not tell."""
    if (
        (named := languages_named(path))
        or not may_be_source(path)
        or "\0" in (text := decode(data))
    ):
        return named
    return [name for name, sign in _SIGNS.items() if re.search(sign, text, re.MULTILINE)]


def source_code(path: PurePath, data: bytes) -> bytes:
    """Return a source as its compiler gets it: in UTF-8 and, for a notebook, only its code."""
    if not path.name.lower().removesuffix(".txt").endswith(".ipynb"):
        return _CODING.sub(rb"\1utf-8", as_utf8(data))
    try:
        cells = [one for one in json.loads(decode(data))["cells"] if one["cell_type"] == "code"]
        return "".join(_plain_python("".join(one["source"])) + "\n" for one in cells).encode()
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(Message("{name} is damaged, or is no notebook", name=path.name)) from None


def _plain_python(cell: str) -> str:
    """Turn a cell's commands for Jupyter, such as %time and !pip, into comments."""
    return cell if python_tree(cell) else re.sub(r"(?m)^([ \t]*)(?=[%!])", r"\1pass  # ", cell)


def python_tree(source: str) -> ast.Module | None:
    """Return a Python source's syntax tree, or None if this Python cannot parse it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
