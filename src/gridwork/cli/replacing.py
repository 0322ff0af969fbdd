"""Which existing files an output may replace: never a program, and for a page only our own."""

import re
from pathlib import Path

from gridwork import problems
from gridwork.core.files import PAGE_MARK
from gridwork.core.messages import Message
from gridwork.errors import InputError

_HEAD_BYTES = 1 << 16
EXECUTABLE_STARTS = b"#!", b"\x7fELF", b"MZ\x90", b"\xcf\xfa\xed\xfe"  # the last is macOS's


def check_page(path: Path) -> None:
    if (head := _head(path)) and PAGE_MARK.encode() not in head[:1000]:
        raise InputError(
            Message(
                "{path} is not marked as a page of gridwork's; give another name, or delete it",
                path=path,
            )
        )


def check_no_program(path: Path) -> None:
    if not _is_answer(head := _head(path)) and _may_be_a_program(path.resolve(), head):
        raise InputError(Message("{path} may be a program; give another name", path=path))


def _may_be_a_program(path: Path, head: bytes) -> bool:
    """Return whether a file is an executable, or a source in any language, ours or not."""
    from pygments.lexers import TextLexer, find_lexer_class_for_filename  # slow to import

    from gridwork.formats.languages import languages_in

    lexer = find_lexer_class_for_filename(path.name.lower().removesuffix(".txt"))
    is_named = lexer not in (None, TextLexer)
    return is_named or head.startswith(EXECUTABLE_STARTS) or bool(languages_in(path, head))


def _is_answer(head: bytes) -> bool:
    if re.fullmatch(rb"[0-9\s]*", head):
        return True
    return any(problems.load(name).is_phrase(head) for name in problems.names())


def _head(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)
