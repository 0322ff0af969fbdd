"""Finding what could let an edited copy reach outside its folder, where nothing can confine it.

A source is harmless if it uses only the libraries listed here and its own files, names none of
their calls that reach the system, and holds no text that could be a path out of its folder.
No edit adds a name or a text, so its copies are harmless too. This guards against accidents: a
program that means harm needs no edit to do it.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path, PurePath

from gridwork.formats.imports import imports
from gridwork.formats.languages import python_tree, source_code
from gridwork.formats.source import Sort, tokens, with_directives_opened
from gridwork.formats.text import decode
from gridwork.judging.protocol import Hazard

_PYTHON_MODULES = """__future__ abc array atexit bisect cmath collections contextlib copy
    dataclasses datetime decimal enum fileinput fractions functools gc graphlib heapq io itertools
    json math numbers numpy operator os pathlib pprint queue random re resource statistics
    string struct sys threading time traceback types typing warnings"""
_HEADERS = r"""[a-z_]+|(bits/(stdc|extc)\+\+|assert|conio|ctype|float|immintrin|inttypes|iso646
    |limits|locale|malloc|math|memory|std[a-z]+|string|time|wchar)\.h|ext/[\w/.]+"""
_UNITS = "system crt math sysutils strutils dateutils classes types generics collections defaults"
_SAFE_IN_OS = "read write fstat path exists isfile join dirname basename abspath name linesep _exit"
# These reach the system, or a path that is not written in the source.
_PYTHON_CALLS = """exec eval __import__ __builtins__ globals vars getattr modules breakpoint system
    popen home expanduser environ getenv parents executable ctypeslib"""
_C_CALLS = r"""_?w?(system|popen|v?fork|exec[lv]p?e?|(posix_)?spawn\w*|chdir|getenv|kill|syscall
    |socket|daemon|tmpnam)|asm|__asm\w*|filesystem|environ"""
_PASCAL_CALLS = r"""asm|external|chdir|setcurrentdir|executeprocess|exec|execute|system\w+
    |get(environment|user|temp|appconfig)\w*|expandfilename|directoryseparator|pathdelim"""
_PATH = re.compile(r"^[/\\~][\w./\\$~]|^[A-Za-z]:[/\\]|\.\.[/\\]|[/\\]\.\.")
_PIECE_OF_PATH = re.compile(r"[/\\~]|\.\.")
_USES_FILES = re.compile(r"(?i)open|fstream|assign|path|unlink|rename")
# These only wait for a key or clear the screen, so an edited copy does without them.
_CONSOLE_CALL = re.compile(
    r'(?i)\b(?:std::)?system *\( *"(?:pause|cls|clear|chcp \d+)(?: *> *nul)?" *\)'
)


def without_console_calls(source: str, suffix: str) -> str:
    return _CONSOLE_CALL.sub("(0)", source) if suffix in (".c", ".cpp") else source


def find_hazard(path: Path, suffix: str, companions: list[Path]) -> Hazard | None:
    """Return the first hazard in a source, or in those of its companions that it asks for."""
    files = [path]
    for file in files:
        source = without_console_calls(decode(source_code(file, file.read_bytes())), suffix)
        found = list(_in_python(source) if suffix == ".py" else _in_tokens(source, suffix))
        for wanted in imports(source, suffix):
            own = [one for one in companions if wanted.is_met_by(one)]
            files += (one for one in own if one not in files)
            is_own = own and ".." not in PurePath(wanted.name).parts
            if not (is_own or _is_listed(wanted.name, suffix)):
                found.append((wanted.line, wanted.name))
        if found:
            return Hazard(file.name, *min(found))
    return None


def _is_listed(library: str, suffix: str) -> bool:
    if suffix == ".py":
        return library.partition(".")[0] in _PYTHON_MODULES.split()
    if suffix == ".pas":
        return set(library.lower().split(".")) <= set(_UNITS.split())
    return bool(re.fullmatch(_HEADERS, library, re.VERBOSE))


def _is_path(text: str, source: str) -> bool:
    return bool(
        _PATH.search(text) or (_PIECE_OF_PATH.fullmatch(text) and _USES_FILES.search(source))
    )


def _in_tokens(source: str, suffix: str) -> Iterator[tuple[int, str]]:
    calls = re.compile(*((_PASCAL_CALLS, re.X | re.I) if suffix == ".pas" else (_C_CALLS, re.X)))
    for sort, text, start in with_directives_opened(tokens(source, suffix), suffix):
        if sort == Sort.STRING:
            if suffix != ".pas" and not text.startswith("R"):  # only a double backslash is one
                text = re.sub(r"\\(.)", lambda one: "\\" if one[1] == "\\" else " ", text)
            is_hazard = _is_path(re.sub(r"""^\w*["']\(?|\)?["']$""", "", text), source)
        else:
            is_hazard = bool(calls.fullmatch(text))
        if is_hazard:
            yield source.count("\n", 0, start) + 1, text


def _in_python(source: str) -> Iterator[tuple[int, str]]:
    nodes = list(ast.walk(tree)) if (tree := python_tree(source)) else []
    if not tree:  # it may be written for a newer Python
        yield 1, source.partition("\n")[0]
    system = {"os"} | {
        node.asname or node.name
        for node in nodes
        if isinstance(node, ast.alias) and node.name.partition(".")[0] == "os"
    }
    remarks = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        match node:
            case ast.Constant(str() | bytes() as value) if node not in remarks:
                text = value if isinstance(value, str) else decode(value)
                names = [text] if _is_path(text, source) else []
            case ast.ImportFrom("os" | "os.path", aliases):
                names = [one.name for one in aliases if one.name not in _SAFE_IN_OS.split()]
            case ast.Attribute(ast.Name(owner), name) if owner in system:
                names = [] if name in _SAFE_IN_OS.split() else [f"{owner}.{name}"]
            case ast.Name(name) | ast.Attribute(_, name) | ast.alias(name):
                names = [name] if name in _PYTHON_CALLS.split() else []
            case _:
                continue
        yield from ((node.lineno, name) for name in names)
