"""Finding the files of a problem's own programs, and reading them."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from gridwork.core.messages import Message
from gridwork.errors import ProblemFault
from gridwork.formats.languages import HEADER_SUFFIXES, bare_name, languages_named
from gridwork.formats.projects import ProjectFile
from gridwork.packages.model import Code
from gridwork.packages.nodes import Node
from gridwork.packages.settings import with_constants

SCRIPTS = "build", "run"
_CHECKTESTDATA = ".ctd"
_PYTHON_2 = re.compile(rb"#!.*python2")
_MOST_BYTES = 4 << 20  # a larger file beside a source is a build of it
_ENTRY_POINTS = "main", "__main__"


def is_source(file: Node) -> bool:
    path = PurePosixPath(file.name)
    return not file.is_folder and (path.suffix == _CHECKTESTDATA or bool(languages_named(path)))


def is_header(file: Node) -> bool:
    return not file.is_folder and file.name.lower().endswith(HEADER_SUFFIXES)


def program(node: Node, shared: Iterable[Node] = ()) -> Code:
    """Return the program in a file or a folder. It gets the `shared` files that it mentions."""
    if node.is_folder:
        files = {one.path[len(node.path) + 1 :]: one for one in node.files()}
        files = {name: one for name, one in files.items() if one.size <= _MOST_BYTES}
        main = SCRIPTS[-1] if files.keys() & {*SCRIPTS} else _entry_point(files)
    else:
        main, text = node.name, node.read().lower() if is_source(node) else b""
        files = {
            one.name: one
            for one in shared
            if is_header(one) or (is_source(one) and stem(one).encode() in text)
        } | {main: node}
    if main in SCRIPTS and node.is_folder:
        return Code(node.path, main, files)
    if main not in files or not is_source(files[main]):
        suffix = PurePosixPath(main or next(iter(files), "")).suffix
        return Code(node.path, main, files, suffix or "?")
    return Code(node.path, main, files, "Python 2" if _PYTHON_2.match(files[main].text()) else "")


def foreign(code: Code) -> Message:
    return Message(
        "{path} is in a language that gridwork does not run ({language})",
        path=code.path,
        language=code.foreign,
    )


def stem(file: Node) -> str:
    return bare_name(PurePosixPath(file.name)).casefold()


def _entry_point(files: dict[str, Node]) -> str:
    sources = [name for name, one in files.items() if is_source(one)]

    def rank(name: str) -> tuple[bool, bool]:
        is_runnable = ProjectFile(PurePosixPath(name), files[name].read()).is_runnable
        return not is_runnable, stem(files[name]) not in _ENTRY_POINTS

    return min(sources, key=rank, default="")


def _safe(path: str) -> str:
    """A name from a zip may hold signs that Windows refuses, or reads as a drive."""
    return re.sub(r'[\0-\x1f:*?"<>|\\]', "_", path)


def sources_of(code: Code, constants: dict[str, str]) -> tuple[str, dict[str, bytes]]:
    """Return the name of the file to build, and all the files, as a compiler should get them."""
    files = {
        _safe(name): with_constants(one.text() if name in SCRIPTS else one.read(), constants)
        for name, one in code.files.items()
    }
    if not code.main.endswith(_CHECKTESTDATA):
        return _safe(code.main), files
    from checktestdata.parser import ParserException, parse  # slow to import
    from checktestdata.tokenizer import tokenize

    try:
        script: str = parse(tokenize(files[_safe(code.main)])).python_code(standalone=True)
    except ParserException as error:
        raise ProblemFault(
            Message("{path} does not compile: {error}", path=code.path, error=error)
        ) from None
    return "validator.py", {"validator.py": script.encode()}
