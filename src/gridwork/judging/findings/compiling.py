"""Explaining compile errors that come from a file's encoding or another compiler's dialect."""

import re
from collections.abc import Iterator
from itertools import islice

from gridwork.core.messages import Message
from gridwork.formats.sources import bare_code
from gridwork.formats.text import abridged
from gridwork.judging.findings import Finding, Kind, place_at, place_of
from gridwork.judging.findings.crashes import learners_line
from gridwork.judging.protocol import C_FAMILY, CPP, PASCAL, CompileError, Listing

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
_INT_MAIN = Message("Write int main instead of void main, and in it return 0; instead of return;")
# Each pattern matches the line of a compiler's message that holds the place.
_HABITS = {
    r"(?m)^.*main['’] must return ['‘]int": _INT_MAIN,
    r"(?m)^(?=.*error: )(?=.*char ?\*)(?>.*(?:operator>>|invalid operands)).*\n"
    r".*>>[^;>]*\+": Message(
        'Since C++20, cin cannot read into s + 1. Read into a string, or write scanf("%s", s + 1).'
    ),
    r"(?im)^.*Can't find unit Windows\b": Message(
        "The unit Windows exists only on Windows, and a solution does not need it: remove it."
    ),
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
    r"(?m)^.*error: (?:['‘](\w+)['’] (?:was not declared|is not a member of .std|does not name)"
    r"|use of undeclared identifier '(\w+)')"
)
_CLASH = (
    r"(?m)^.*error: (?:['‘][^'‘’\n]*?\b(?P<name>\w+)(?: ?\[\d+\])*['’] redeclared as different"
    r"|(?:redefinition of|reference to) ['‘](?P<other>\w+)['’] (?:as different kind|is ambiguous))"
    r".*(?P<notes>(?:\n(?!.*error: ).*)*)"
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


def read_compile_error(error: CompileError, listing: Listing | None) -> Iterator[Finding]:
    if not listing:
        return
    output = error.args[0]
    if listing.suffix in PASCAL and error.tool != "pabcnetcclear":
        yield from islice(_pascal_abc(listing), 1)
    if listing.suffix == ".cs" and error.tool != "dotnet":
        yield from _new_csharp(listing, output)
    unreadable = [number for number, line in enumerate(listing.lines, 1) if "\ufffd" in line]
    if unreadable and re.search(r"(?i)utf-?8|encoding|stray", output):
        text = Message(
            "The file is not in UTF-8; it may be in Windows-1251. "
            "Save it as UTF-8 (File, Save As, Encoding), or remove the letters that are not Latin."
        )
        yield Finding(Kind.ENCODING, text, place_at(listing, unreadable[0]))
    # Indented lines only echo the source, and a warning does not stop the build.
    errors = re.sub(r"(?m)^\s.*|^.*\bwarning\b.*|; did you mean.*", "", output)
    blamed = set(re.findall(r"\w+(?:\.h)?", errors))
    # GCC and Clang stop at a missing header. Visual Studio words this differently.
    stops_at_header = "fatal error: " in errors and not blamed.isdisjoint(_NEEDLESS.split())
    if stops_at_header:  # the compiler has not seen the later habits
        blamed |= set(re.findall(r"(?m)^[ \t]*#\s*include\s*[<\"](\w+\.h)", listing.text))
    for name in (*_REPLACEMENTS, *_NEEDLESS.split()) if listing.suffix in C_FAMILY else ():
        is_lacking = error.tool != "cl" or name in ("stdafx.h", "StdAfx.h", "pch.h", "gets")
        if is_lacking and name in blamed and (place := place_of(listing, name)):
            yield Finding(Kind.NOT_PORTABLE, _advice(name), place)
    if stops_at_header and (place := place_of(listing, "void main")):
        yield Finding(Kind.NOT_PORTABLE, _INT_MAIN, place)
    for pattern, advice in _HABITS.items():
        if (match := re.search(pattern, output)) and (place := learners_line(match[0], listing)):
            yield Finding(Kind.NOT_PORTABLE, advice, place)
    yield from islice(_taken_names(listing, output), 1)
    yield from islice(_missing_headers(listing, output), 1)


def read_link_warnings(warnings: str, listing: Listing | None) -> Finding | None:
    """Warn of `gets` in a program that has been built, as only an old standard allows it."""
    place = re.search(r"\Wgets\W+(function|is deprecated)", warnings) and place_of(listing, "gets")
    return Finding(Kind.NOT_PORTABLE, _advice("gets"), place) if place else None


def _taken_names(listing: Listing, output: str) -> Iterator[Finding]:
    """Find a global that clashes with a name from a header, as y1 does with a Bessel function."""
    for match in re.finditer(_CLASH, output):
        in_header = re.search(r"(?m)^\S.*[/\\]include[/\\].*: note", match["notes"])
        if in_header and (place := learners_line(match[0], listing)):
            text = Message(
                "The standard library already has the name {name}. Rename yours, say to my_{name}.",
                name=match["name"] or match["other"],
            )
            yield Finding(Kind.NOT_PORTABLE, text, place)


def _missing_headers(listing: Listing, output: str) -> Iterator[Finding]:
    included = set(re.findall(r"<(\w+)(?:\.h>|>|/)", listing.text))
    for match in re.finditer(_UNDECLARED, output) if listing.suffix in CPP else ():
        for header, names in _HEADERS.items():
            is_included = included & {header, header[1:], "bits"}
            if (name := match[1] or match[2]) in names.split() and not is_included:
                text = Message(
                    "{name} needs a header here: add #include <{header}> at the top.",
                    name=name,
                    header=header,
                )
                yield Finding(Kind.NOT_PORTABLE, text, learners_line(match[0], listing))


def _new_csharp(listing: Listing, output: str) -> Iterator[Finding]:
    place = learners_line(output, listing)
    has_no_main = not re.search(r"\bMain\s*\(", listing.text) and "Console." in listing.text
    lacks_usings = re.search(r"CS0(?:103|246).*\W(Console|List|Math)\W", output)
    is_new = re.search(r"CS1644|CS8026", output) or (place and re.search(_NEW_CSHARP, place.code))
    if has_no_main or is_new or (lacks_usings and "using System" not in listing.text):
        text = Message(
            "This program is in a newer C# than the installed compiler knows. "
            "Install the .NET SDK, and the judge will use it."
        )
        yield Finding(Kind.NOT_PORTABLE, text, place)


def _pascal_abc(listing: Listing) -> Iterator[Finding]:
    text = Message(
        "This is PascalABC.NET, which Free Pascal does not understand. Install PascalABC.NET, and "
        "the judge will use it. If it is installed, put the path of its pabcnetcclear.exe into "
        "the environment variable GRIDWORK_PASCAL."
    )
    code = bare_code(listing.text, is_pascal=True)
    # A program may give its own things the names that PascalABC.NET has built in.
    declared = {(routine or other).lower() for routine, other in re.findall(_PASCAL_NAMES, code)}
    code = re.sub(r"\w+", lambda word: "own" if word[0].lower() in declared else word[0], code)
    for number, line in enumerate(abridged(code).split("\n"), 1):
        if re.search(_PASCAL_ABC, line):
            yield Finding(Kind.NOT_PORTABLE, text, place_at(listing, number))


def _advice(name: str) -> Message:
    if name == "gets":
        return Message(
            "gets has been removed from C and C++, and a newer compiler refuses it. "
            "Write fgets(text, size, stdin) or cin.getline(text, size) instead."
        )
    if name in _REPLACEMENTS:
        return Message(
            "{name} is Microsoft's own, and this compiler lacks it: write {other} instead.",
            name=name,
            other=_REPLACEMENTS[name],
        )
    return Message(
        "{name} belongs to Windows or Visual Studio, and a solution does not need it: remove it.",
        name=name,
    )
