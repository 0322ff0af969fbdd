"""Explaining a compiler's first error, and the characters that only look right."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import accumulate, chain, islice

from gridwork.core.waiting import ready
from gridwork.diagnosis.detectors.form import LOOKALIKES
from gridwork.diagnosis.detectors.syntax_table import PYTHON_2_NAMES, TABLES
from gridwork.diagnosis.evidence import Evidence
from gridwork.diagnosis.findings import Finding, fact, place_at, place_of
from gridwork.formats.source import Sort, masked
from gridwork.formats.text import abridged
from gridwork.judging.crashes import Fault
from gridwork.judging.diagnostics import Diagnostic
from gridwork.judging.protocol import CompileError, Listing, Unsupported

_INSTANTIATION = r"required from|required by|requested here|[Ii]n (?:instantiation|substitution)"
_SEMICOLON = r"""expected (?:',' or )?';'|expected initializer|";" expected"""
_NEXT_TOKEN = r"""(?:or ';'|initializer) before '([^']+)'|but "(?:identifier )?([^"]+)" found"""
_LINE_ENDS = {"missing-colon": ":", "missing-semicolon": ";"}
_UNDEFINED = r"undefined (?:reference to|symbol:) [`']?(\w+)\("


async def first_error(evidence: Evidence) -> list[Finding]:
    error, listing = evidence.result.compile_error, evidence.listing
    if not (error and listing and listing.suffix in TABLES and (first := _first(error))):
        return []
    code = abridged(masked(listing.text, listing.suffix, {Sort.STRING: '"'})).split("\n")
    ways = _fence, _odd_character, _lookalike, _listed, _semicolon, _from_elsewhere
    for found in islice(chain.from_iterable(way(listing, code, first) for way in ways), 1):
        sign = _LINE_ENDS.get(str(found.evidence[0].name))
        if not sign or (found.place and await _mends(evidence, code, found.place.line, sign)):
            return [found]
    return await _extra_brace(evidence, code, first)


async def _extra_brace(evidence: Evidence, code: list[str], error: Diagnostic) -> list[Finding]:
    """A brace too many ends a function early, and the compiler blames whatever follows."""
    assert evidence.listing
    depths = list(accumulate(one.count("{") - one.count("}") for one in code))
    ends = [at for at, one in enumerate(code[: error.line or 0]) if "}" in one and depths[at] <= 0]
    if depths[-1] >= 0 or not ends:
        return []
    lines, at = [*evidence.listing.lines], ends[-1]
    column = code[at].rindex("}")
    lines[at] = lines[at][:column] + lines[at][column + 1 :]
    if await _error_in(evidence, lines):
        return []
    return [_found(evidence.listing, at + 1, "unopened" if depths[at] else "early-end", sign="}")]


async def _error_in(evidence: Evidence, lines: list[str]) -> Diagnostic | None:
    """Build a copy with these lines. Where that cannot be done, the error has no line or text."""
    unknown = Diagnostic("error", "", "", None)
    try:
        copy = evidence.program.edited("\n".join(lines), will_run=False)
        with await ready(copy.prepared(evidence.limits)):
            return None
    except Unsupported:
        return unknown
    except CompileError as error:
        return _first(error) or unknown


async def _mends(evidence: Evidence, code: list[str], number: int, sign: str) -> bool:
    """A compiler expects a colon or a semicolon after many slips, so see whether one helps."""
    assert evidence.listing
    lines, end = [*evidence.listing.lines], len(code[number - 1].rstrip())
    lines[number - 1] = lines[number - 1][:end] + sign + lines[number - 1][end:]
    if not (first := await _error_in(evidence, lines)):
        return True
    if not first.line:
        return bool(first.text)  # only the linker is left
    following = next((at for at, one in enumerate(code, 1) if at > number and one.strip()), 0)
    if re.search(f"{_SEMICOLON}|expected ':'", first.text):  # the next line may lack one too
        return _semicolon_line(code, first) > number
    return first.line > following


def unknown_name(evidence: Evidence) -> Iterator[Finding]:
    """Python finds a name that is from Python 2, or has a foreign letter, only as it runs."""
    crash, listing = evidence.trial.run.crash, evidence.listing
    if crash and crash.fault == Fault.NO_NAME and crash.lines and listing:
        code = masked(listing.text, listing.suffix, {Sort.STRING: '"'}).split("\n")
        yield from _lookalike(listing, code, Diagnostic("error", crash.error, "", crash.lines[0]))
        for old, new in PYTHON_2_NAMES.items():
            if f"name '{old}' is not" in crash.error:
                yield _found(listing, crash.lines[0], "python-2-name", wrong=old, right=new)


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
    line, after = _line(code, error.line), "\n".join(code[error.line :])
    for sentence, message, shape, right, rest in TABLES[listing.suffix] if error.line else ():
        said = re.search(message, error.text)
        if said and (seen := re.search(shape, line)) and re.search(rest, after):
            values = {**said.groupdict(), **seen.groupdict(), **({"right": right} if right else {})}
            yield _found(listing, error.line, sentence, **values)


def _semicolon(listing: Listing, code: list[str], error: Diagnostic) -> Iterator[Finding]:
    if error.line and re.search(_SEMICOLON, error.text):
        yield _found(listing, _semicolon_line(code, error), "missing-semicolon")


def _semicolon_line(code: list[str], error: Diagnostic) -> int:
    """Some compilers name the line of the word that follows the missing sign."""
    number, named = error.line or 0, re.search(_NEXT_TOKEN, error.text)
    if named and _line(code, number).strip().lower().startswith((named[1] or named[2]).lower()):
        return max((at for at, one in enumerate(code[: number - 1], 1) if one.strip()), default=0)
    return number


def _from_elsewhere(listing: Listing, _: list[str], error: Diagnostic) -> Iterator[Finding]:
    """Place an error that the linker has found, or one that lies inside a library's template."""
    if re.search(r"undefined (?:reference to|symbol:) [`']?(?:_*main|WinMain)", error.text):
        yield _found(listing, None, "no-main")
    elif (match := re.search(_UNDEFINED, error.text)) and (place := place_of(listing, match[1])):
        yield _found(listing, place.line, "no-body", name=match[1])
    elif error.line and error.place and listing.name not in error.place:
        yield _found(listing, error.line, "in-template")
