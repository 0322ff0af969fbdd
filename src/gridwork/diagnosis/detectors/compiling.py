"""Explaining what a compiler says: of another compiler's dialect, or of a line."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from gridwork.diagnosis.evidence import Evidence
from gridwork.diagnosis.findings import Finding, Role, fact, place_at, place_of
from gridwork.formats.imports import imports
from gridwork.formats.source import Sort, masked
from gridwork.formats.text import abridged
from gridwork.judging.diagnostics import Diagnostic
from gridwork.judging.protocol import CompileError, Listing

_SAFE = "scanf sscanf fscanf printf sprintf fprintf fopen freopen strcpy strcat strtok memcpy"
_REPLACEMENTS = {
    **{f"{name}_s": name for name in _SAFE.split()},
    "gets": "fgets",
    "gets_s": "fgets",
    "__int64": "long long",
    "__int32": "int",
    "_abs64": "llabs",
    "_atoi64": "atoll",
    "_itoa": "to_string",
    "itoa": "to_string",
    "__max": "max",
    "__min": "min",
    "__popcnt": "__builtin_popcount",
    "_countof": "std::size",
    "_tmain": "main",
    "_TCHAR": "char",
}
_NEEDLESS = (
    "windows.h Windows.h conio.h stdafx.h StdAfx.h pch.h tchar.h intrin.h io.h direct.h dos.h "
    "getch _getch _kbhit Sleep SetConsoleCP SetConsoleOutputCP"
)
# For each habit: a pattern for the compiler's error, and one for the line that it blames.
_HABITS = {
    "void-main": (r"main['’] must return ['‘]int", ""),
    "read-into-pointer": (r"^(?=.*char ?\*).*(operator>>|invalid operands)", r">>[^;>]*\+"),
    "windows-unit": (r"(?i)Can't find unit Windows\b", ""),
}
# Some compilers' own headers include these, so a program may have built without naming them.
_HEADERS = {
    "algorithm": "sort stable_sort reverse unique lower_bound upper_bound min_element max_element",
    "cstring": "strlen strcmp strcpy memset memcpy",
    "cmath": "sqrt pow floor ceil fabs",
    "climits": "INT_MAX INT_MIN LLONG_MAX LLONG_MIN",
    "cstdio": "scanf printf freopen puts",
    "cstdint": "int64_t uint64_t int32_t uint32_t",
    "numeric": "accumulate iota",
}
_UNDECLARED = (
    r"error: (?:['‘](\w+)['’] (?:was not declared|is not a member of .std|does not name)"
    r"|use of undeclared identifier '(\w+)')"
)
_CLASH = (
    r"error: (?:['‘][^'‘’]*?\b(\w+)(?: ?\[\d+\])*['’] redeclared as different"
    r"|(?:redefinition of|reference to) ['‘](\w+)['’] (?:as different kind|is ambiguous))"
)
_NEW_CSHARP = r'^namespace [\w.]+;|\$"|\bnew\(|\[\^\w|\bswitch\s*\{|\brecord\s|\bPriorityQueue<'
_PASCAL_ABC = (
    r"(?i)^\s*##|\bfor\s+var\b|\bforeach\b|\bvar\s[\w, ()]+:="
    r"|\bvar\s+\w+\s*:\s*\w+\s*:=|\bnew\s+\w+\s*[<\[]"
    r"|\bRead(ln)?(Integer|Int64|String|Real|Arr\w+|Matr\w+)\d?\b|\bPrint(ln)?\s*[(;]|\bloop\s.*\bdo\b"
    r"|\b(List|Dictionary|Queue|Stack|HashSet|SortedSet)\s*<|\barray\s*\[,\]|\bBigInteger\b"
    r"|(?:^|[\s;])\([^(),]+,[^()]+\)\s*:="
)
_PASCAL_NAMES = (
    r"(?i)\b(?:procedure|function|program)\s+(\w+)"
    r"|\b(\w+)(?=(?:\s*,\s*\w+){0,50}\s*(?:<[\w, ]+>\s*)?(?::(?!=)|=))"
)


def foreign_habits(evidence: Evidence) -> Iterator[Finding]:
    if (error := evidence.result.compile_error) and (listing := evidence.listing):
        if listing.suffix == ".pas" and error.tool != "pabcnetcclear":
            yield from islice(_pascal_abc(listing), 1)
        if listing.suffix == ".cs" and error.tool != "dotnet":
            yield from _new_csharp(listing, error.errors)
        if listing.suffix in (".c", ".cpp"):
            yield from _microsoft_names(listing, error)
            yield from islice(_taken_names(listing, error.diagnostics), 1)
        yield from _habits(listing, error.errors)
        if listing.suffix == ".cpp":
            yield from islice(_missing_headers(listing, error.errors), 1)


def warned_line(evidence: Evidence) -> Iterator[Finding]:
    """Find a warning about an unset variable, or about a function with no return."""
    if any(found.place and found.role == Role.SYMPTOM for found in evidence.found):
        return
    for warning in evidence.examiner.program.warnings():
        unset = re.search(r"['‘«](\w+)['’»].*\[-W[\w-]*uninitialized", warning.text)
        place = place_at(evidence.listing, warning.line)
        if place and (unset or "-Wreturn-type" in warning.text):
            seen = fact("warned-unset", name=unset[1]) if unset else fact("warned-return")
            yield Finding("memory-error", [seen], place, Role.SYMPTOM)
            return


def _microsoft_names(listing: Listing, error: CompileError) -> Iterator[Finding]:
    texts = (one.text.partition("; did you mean")[0] for one in error.errors)
    blamed = set(re.findall(r"\w+(?:\.h)?", " ".join(texts)))
    # A compiler stops at a missing header, so it has not seen the later habits.
    if error.tool != "cl" and any(name.endswith(".h") for name in blamed & {*_NEEDLESS.split()}):
        blamed |= {one.name for one in imports(listing.text, listing.suffix)}
        if place := place_of(listing, "void main"):
            yield Finding("not-portable", [fact("void-main")], place)
    for name in *_REPLACEMENTS, *_NEEDLESS.split():
        is_lacking = error.tool != "cl" or name in ("stdafx.h", "StdAfx.h", "pch.h", "gets")
        if is_lacking and name in blamed and (place := place_of(listing, name)):
            advice = "gets" if name == "gets" else "replace" if name in _REPLACEMENTS else "remove"
            seen = fact(advice, name=name, other=_REPLACEMENTS.get(name))
            yield Finding("not-portable", [seen], place)


def _habits(listing: Listing, errors: list[Diagnostic]) -> Iterator[Finding]:
    for name, (message, code) in _HABITS.items():
        places = (place_at(listing, one.line) for one in errors if re.search(message, one.text))
        if place := next((one for one in places if one and re.search(code, one.code)), None):
            yield Finding("not-portable", [fact(name)], place)


def _taken_names(listing: Listing, diagnostics: list[Diagnostic]) -> Iterator[Finding]:
    """Find a global that clashes with a name from a header, as y1 does with a Bessel function."""
    for at, error in enumerate(diagnostics):
        if error.line and (match := re.search(_CLASH, error.text)):
            notes = takewhile(
                lambda one: one.severity != "error", islice(diagnostics, at + 1, None)
            )
            if any(re.search(r"[/\\]include[/\\]", note.place) for note in notes):
                seen = fact("taken-name", name=match[1] or match[2])
                yield Finding("not-portable", [seen], place_at(listing, error.line))


def _missing_headers(listing: Listing, errors: list[Diagnostic]) -> Iterator[Finding]:
    included = set(re.findall(r"<(\w+)(?:\.h>|>|/)", listing.text))
    for error in errors:
        name = (match[1] or match[2]) if (match := re.search(_UNDECLARED, error.text)) else None
        for header, names in _HEADERS.items():
            if name in names.split() and not included & {header, header[1:], "bits"}:
                seen = fact("missing-header", name=name, header=header)
                yield Finding("not-portable", [seen], place_at(listing, error.line))


def _new_csharp(listing: Listing, errors: list[Diagnostic]) -> Iterator[Finding]:
    place = place_at(listing, next((one.line for one in errors if one.line), None))
    texts = "\n".join(one.text for one in errors)
    has_no_main = not re.search(r"\bMain\s*\(", listing.text) and "Console." in listing.text
    lacks_usings = re.search(r"CS0(?:103|246).*\W(Console|List|Math)\W", texts)
    is_new = re.search(r"CS1644|CS8026", texts) or (place and re.search(_NEW_CSHARP, place.code))
    if has_no_main or is_new or (lacks_usings and "using System" not in listing.text):
        yield Finding("not-portable", [fact("new-csharp")], place)


def _pascal_abc(listing: Listing) -> Iterator[Finding]:
    code = masked(listing.text, listing.suffix, {Sort.STRING: " "})
    # A program may give its own things the names that PascalABC.NET has built in.
    declared = {(routine or other).lower() for routine, other in re.findall(_PASCAL_NAMES, code)}
    code = re.sub(r"\w+", lambda word: "own" if word[0].lower() in declared else word[0], code)
    for number, line in enumerate(abridged(code).split("\n"), 1):
        if re.search(_PASCAL_ABC, line):
            yield Finding("not-portable", [fact("pascal-abc")], place_at(listing, number))
