"""Explaining a compiler's first error, and the characters that only look right."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from gridwork.diagnosis.detectors.form import LOOKALIKES
from gridwork.diagnosis.evidence import Evidence
from gridwork.diagnosis.findings import Finding, fact, place_at, place_of
from gridwork.formats.source import Sort, masked
from gridwork.formats.text import abridged
from gridwork.judging.crashes import Fault
from gridwork.judging.diagnostics import Diagnostic
from gridwork.judging.protocol import CompileError, Listing


class _Row(NamedTuple):
    """An error, known by the compiler's words and, where those are vague, by its line too."""

    sentence: str
    message: str  # its named groups are the sentence's values
    code: str = ""


_PYTHON = [
    _Row("missing-colon", "expected ':'", r"[^:\s]\s*$"),
    _Row("unclosed", r"'(?P<sign>.)' was never closed"),
    _Row("unopened", r"(?:unmatched|closing parenthesis) '(?P<sign>.)'"),
    _Row("open-string", "unterminated .*string|while scanning .*string"),
    _Row("needs-indent", "expected an indented block"),
    _Row("needless-indent", "unexpected indent"),
    _Row("odd-indent", "unindent does not match"),
    _Row("mixed-indent", "TabError"),
    _Row("assignment", "Maybe you meant '=='", r"^\s*(if|elif|while)\b.*[^=!<>:]=[^=]"),
    _Row("python-2", "Missing parentheses in call to 'print'"),
]
_C = [
    _Row("expected-sign", r"expected '(?P<sign>[])}])'"),
    _Row("open-string", "missing terminating"),
    _Row("assignment", "left operand of assignment|is not assignable", r"\b(if|while) *\("),
    _Row("undeclared-in-c", r"'(?P<name>\w+)' (?:was not declared|undeclared)"),
    _Row("undeclared-in-c", r"undeclared identifier '(?P<name>\w+)'"),
    _Row("no-less", r"'operator<' \(operand types are '(?:const )?(?P<name>\w+)' and"),
    _Row(
        "no-less", r"invalid operands .*'(?:const )?(?P<name>\w+)' and", r"\w*(sort|_element) *\("
    ),
]
_PASCAL = [
    _Row("before-else", '";" expected but "ELSE" found'),
    _Row("expected-sign", r'"(?P<sign>[])])" expected'),
    _Row("open-string", "String exceeds line"),
    _Row("undeclared", r'Identifier not found "(?P<name>\w+)"'),
    _Row("pascal-assignment", "Illegal expression", r"^\s*\w+(\[[^=]*\])?\s*=[^:]*$"),
]
_TABLES = {".py": _PYTHON, ".c": _C, ".cpp": _C, ".pas": _PASCAL}

_INSTANTIATION = r"required from|required by|requested here|[Ii]n (?:instantiation|substitution)"
_SEMICOLON = r"""expected (?:',' or )?';'|expected initializer|";" expected"""
_NEXT_TOKEN = r"""before '([^']+)'|but "(?:identifier )?([^"]+)" found"""
_UNDEFINED = r"undefined (?:reference to|symbol:) [`']?(\w+)\("


def first_error(evidence: Evidence) -> Iterator[Finding]:
    error, listing = evidence.result.compile_error, evidence.listing
    if error and listing and listing.suffix in _TABLES and (first := _first(error)):
        code = abridged(masked(listing.text, listing.suffix, {Sort.STRING: '"'})).split("\n")
        ways = _fence, _odd_character, _lookalike, _listed, _semicolon, _from_elsewhere
        yield from islice(chain.from_iterable(way(listing, code, first) for way in ways), 1)


def unknown_name(evidence: Evidence) -> Iterator[Finding]:
    """Python finds a name with a foreign letter only when it reaches that line."""
    crash, listing = evidence.trial.run.crash, evidence.listing
    if crash and crash.fault == Fault.NO_NAME and crash.lines and listing:
        code = masked(listing.text, listing.suffix, {Sort.STRING: '"'}).split("\n")
        yield from _lookalike(listing, code, Diagnostic("error", crash.error, "", crash.lines[0]))


def _first(error: CompileError) -> Diagnostic | None:
    """Later errors may only follow from the first. One in a template gets the line that uses it."""
    own = (one for one in error.errors if not re.search(_INSTANTIATION, one.text))
    if not (first := next(own, None)):
        return None
    uses = (one.line for one in error.diagnostics if re.search(_INSTANTIATION, one.text))
    # Clang only warns of an open string, and then fails on what follows.
    same_line = (one.text for one in error.diagnostics if one.place and one.place == first.place)
    text = re.sub("[‘’]", "'", " ".join(islice(same_line, 3)) or first.text)
    return first._replace(text=text, line=first.line or next(filter(None, uses), None))


def _found(listing: Listing, line: int | None, sentence: str, **values: object) -> Finding:
    return Finding("syntax", [fact(sentence, **values)], place_at(listing, line))


def _line(code: list[str], number: int | None) -> str:
    return "".join(code[number - 1 : number]) if number else ""


def _fence(listing: Listing, _: list[str], error: Diagnostic) -> Iterator[Finding]:
    if _line(listing.lines, error.line).lstrip().startswith("```"):
        yield _found(listing, error.line, "fence")


def _odd_character(listing: Listing, code: list[str], error: Diagnostic) -> Iterator[Finding]:
    # The tokens leave out every sort of space, so the spaces are sought in the text itself.
    line, text = _line(code, error.line), _line(listing.lines, error.line)
    for shown, one in zip(line.rstrip(), text, strict=False):
        kind = unicodedata.category(one)
        if one.isascii() or shown == '"':
            continue
        if kind in ("Zs", "Cf"):
            yield _found(listing, error.line, "unseen-character", code=ord(one))
        elif shown == one and kind[0] in "PS":
            yield _found(listing, error.line, "typographic", sign=one)


def _lookalike(listing: Listing, code: list[str], error: Diagnostic) -> Iterator[Finding]:
    """Find a blamed name that is spelt elsewhere with letters of another alphabet."""
    blamed = re.search(r"'([^\W\d]\w*)'", error.text)
    names = blamed.groups() if blamed else re.findall(r"\w+", _line(code, error.line))
    places = {name: at for at, line in enumerate(code, 1) for name in re.findall(r"\w+", line)}
    for name in names:
        latin = name.translate(LOOKALIKES)
        twins = [one for one in places if one != name and one.translate(LOOKALIKES) == latin]
        is_mixed = latin != name and (twins or re.search("[A-Za-z]", name))
        if latin.isascii() and (is_mixed or twins):
            spelt, line = (name, error.line) if is_mixed else (twins[0], places[twins[0]])
            letters = " ".join(one for one in spelt if not one.isascii())
            yield _found(listing, line, "not-latin", spelt=spelt, letters=letters, answer=latin)


def _listed(listing: Listing, code: list[str], error: Diagnostic) -> Iterator[Finding]:
    for sentence, message, shape in _TABLES[listing.suffix] if error.line else ():
        if (match := re.search(message, error.text)) and re.search(shape, _line(code, error.line)):
            yield _found(listing, error.line, sentence, **match.groupdict())


def _semicolon(listing: Listing, code: list[str], error: Diagnostic) -> Iterator[Finding]:
    """A compiler expects one after any slip, so it is named only where a line ends without it."""
    if not ((number := error.line) and re.search(_SEMICOLON, error.text)):
        return
    named = re.search(_NEXT_TOKEN, error.text)
    start = _line(code, number).strip().lower()
    if named and start.startswith((named[1] or named[2]).lower()):
        number = max((at for at, one in enumerate(code[: number - 1], 1) if one.strip()), default=0)
    if re.search(r"[\w)\]\"+-]\s*$", _line(code, number)):
        yield _found(listing, number, "missing-semicolon")


def _from_elsewhere(listing: Listing, _: list[str], error: Diagnostic) -> Iterator[Finding]:
    """Place an error that the linker has found, or one that lies inside a library's template."""
    if (match := re.search(_UNDEFINED, error.text)) and (place := place_of(listing, match[1])):
        yield _found(listing, place.line, "no-body", name=match[1])
    elif error.line and error.place and listing.name not in error.place:
        yield _found(listing, error.line, "in-template")
