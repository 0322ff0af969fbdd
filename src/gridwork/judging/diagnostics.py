"""A compiler's messages as structure. Every runner reads its compilers' output through this."""

import re
from typing import Literal, NamedTuple

from gridwork.formats.text import abridged

_PLACED = re.compile(r"(\[\d+,\d+\] [^:]+|.+?(?::\d+(?::\d+)?(?=:)|\(\d+(?:,\d+)?\))):? +(.*)")
_ERROR = re.compile(r"(?i)(?:error|fatal)\b[^:(]{0,12}:|undefined reference")
_WARNING = re.compile(r"(?i)\bwarning\b[^:]{0,12}:|\[-W(?!error)")
_NOTE = re.compile(r"(?i)note:|hint:|help:")


class Diagnostic(NamedTuple):
    severity: Literal["error", "warning", "note"]
    text: str
    place: str = ""  # the file, line and column, as the compiler wrote them
    line: int | None = None  # set if the place is in the program's own source


def read_diagnostics(output: str, file: str) -> list[Diagnostic]:
    """Read what a compiler has printed about the source with this name."""
    output = abridged(output)
    # Indented lines only echo the source.
    found = [_diagnostic(line, file) for line in output.splitlines() if line[:1].strip()]
    errors = [one for one in found if one.severity == "error"]
    if errors and not any(one.place for one in found) and (lines := own_lines(output, file)):
        # Python, Node and Rust give the place on a line of its own.
        found[found.index(errors[0])] = errors[0]._replace(line=lines[0])
    return found


def _diagnostic(line: str, file: str) -> Diagnostic:
    place, text = match.groups() if (match := _PLACED.fullmatch(line)) else ("", line)
    number = next(iter(own_lines(place, file)), None)
    if _WARNING.search(text):
        return Diagnostic("warning", text, place, number)
    is_error = not _NOTE.match(text) if place else _ERROR.search(text)
    return Diagnostic("error" if is_error else "note", text, place, number)


def own_lines(text: str, file: str) -> tuple[int, ...]:
    """Return the lines of this file that a message or a stack trace names, the innermost first."""
    name = rf"(?<![\w.-]){re.escape(file)}"
    lines = re.findall(rf'{name}", line (\d+)', text)[::-1]  # Python lists the innermost last
    # The .NET Framework translates the word "line" that follows the colon.
    lines += re.findall(rf"{name}(?::|:[^\d\s:]+ |, [Ll]ine |\()(\d+)", text)
    lines += re.findall(rf"(?:line |^\[)(\d+)(?: of |,\d+\] ).*{name}", text)
    return tuple(int(line[:9]) for line in lines if file)
