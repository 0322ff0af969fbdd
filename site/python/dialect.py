"""Building C++ as g++ on Linux would read it, although the site's clang and library differ.

An error that g++ might not give has a remedy, or else is an obstacle, which is no verdict.
"""

import re
from collections.abc import Awaitable, Callable
from itertools import takewhile
from typing import Any, NamedTuple

from widening import widened, with_name_changed, with_overloads_apart

from gridwork.formats.source import Sort, included, masked, opens_with_everything, tokens
from gridwork.judging.diagnostics import Diagnostic, own_lines, read_diagnostics
from gridwork.judging.protocol import Lack, Unsupported

_MOST_ATTEMPTS = 5
# Each is searched for in the first error. Its group, if it has one, is the name of what is lacking.
_OBSTACLES = (
    (Lack.STACK, r"^error: .*(?:call stack|too much recursion)"),
    (Lack.STACK, r"note: constexpr evaluation exceeded maximum depth"),
    (Lack.MEMORY, r"^error: (?:out of memory|alloc|bad_alloc)|array is too large|memory too"),
    (Lack.WIDTH, r"note: .*deduced conflicting types.*'(?:unsigned )?long'"),
    (Lack.LIBRARY, r"'((?:ext|bits|tr[12]|debug|parallel|experimental|sys|linux)/.*)' file not"),
    (Lack.LIBRARY, r"'(stdfloat|generator|stacktrace|spanstream|(?:execinfo|quadmath|cpuid)\.h)'"),
    (Lack.LIBRARY, r"'(\w+intrin\.h)' file not found|/(setjmp)\.h:"),
    (Lack.LIBRARY, r"'(__gnu_\w+(?:::\w+)?|__builtin_ia32_\w+|_mm\d*_\w+|__m\d+\w*|c?rope)\b"),
    (Lack.LIBRARY, r"(?:identifier|named) '(_[A-Z_]\w+)'|symbol: (?:__wrap_)?p(thread)_"),
    (Lack.LIBRARY, r"constraint .* in (asm)|unknown register name .* in (asm)|<inline (asm)>"),
    (Lack.LIBRARY, r"^program\.ll:|error in backend|precompiled|signature mismatch"),
    (Lack.INITIALIZER, r"variable-sized object may not be initialized"),
)
_CLASH = r"(?:reference to|redefinition of) '(\w+)' (?:is ambiguous|as different kind)"
_UNKNOWN_NAME = (
    r"undeclared identifier|unknown type name|undefined template"
    r"|no (template|type|member) named '\w+'( in namespace|$|;)"
)
# Two calls that are alike and take nothing are there for their effects, as in f(read(), read()).
_REPEATED_CALL = r"\([^(){};]*?(?<![\w.>])(\w+(?:<[\w ]+>)?\(\))[^(){};]*,[^(){};]*?(?<![\w.>])\1"
# Zero bytes may not be a valid container, so a declaration with a template is left alone.
_ZEROED_ARRAY = r"(?i)(\w+)((?:\s*\[[^\]]+\])+)\s*=?\s*\{[\s{]*(?:0|0LL|false)?(?:\s*\})+"
_ZEROING = r"\1\2, *__zeroed_\1 = (__builtin_memset(\1, 0, sizeof \1), nullptr)"


class Attempt(NamedTuple):
    text: str
    includes_all: bool  # whether bits/stdc++.h comes first
    standard: str = ""  # the flag of an older one
    merged_line: int | None = None  # where overloads for long and long long do different things


class _Failure(NamedTuple):
    attempt: Attempt
    built: Any
    errors: list[tuple[int, str]]


async def build_as_gcc(
    build: Callable[[Attempt], Awaitable[Any]], name: str, text: str, like: Attempt | None = None
) -> tuple[Any, Attempt]:
    """Return the runner's build and what has made it. `like` has built this source's original."""
    text = text.removeprefix("\ufeff")
    attempt = like._replace(text=text) if like else Attempt(text, opens_with_everything(text))
    failures = list[_Failure]()
    while len(failures) < _MOST_ATTEMPTS and attempt not in (one.attempt for one in failures):
        built = await build(attempt._replace(text=widened(attempt.text)))
        if built.number:
            return built, attempt
        failures.append(_Failure(attempt, built, _errors(built, name)))
        attempt = _remedied(attempt, read_diagnostics(built.messages, name), is_first=not like)
    attempt, built, errors = min(failures, key=lambda one: len(one.errors))
    if like:
        return failures[-1].built, attempt
    _check_obstacles(built.messages, name, attempt.text)
    if widened(attempt.text) != attempt.text:  # an error has to quote the pupil's own text
        plain = await build(attempt)
        _check_obstacles(plain.messages, name, attempt.text)
        plain_errors = set(_errors(plain, name))
        if plain.number or (errors and plain_errors.isdisjoint(errors)):
            raise Unsupported(Lack.WIDTH, line=errors[0][0] if errors else None)
        built = plain if plain_errors.issubset(errors) else built
    return built, attempt


def doubt_about(attempt: Attempt) -> Unsupported | None:
    """Return what may make a program that has been built fail here, but not under g++."""
    code = masked(attempt.text, ".cpp", {Sort.STRING: " "})
    if match := re.search(_REPEATED_CALL, code):
        return Unsupported(Lack.ORDER, line=code.count("\n", 0, match.start(1)) + 1, name=match[1])
    return Unsupported(Lack.OVERLOADS, line=attempt.merged_line) if attempt.merged_line else None


def _errors(built: Any, name: str) -> list[tuple[int, str]]:
    """Return each error's line in the program's own source, and its words but for the types."""
    return [
        (line, re.sub(r" \(aka '.*?'\)|'[^']*(long|size_t|ptrdiff_t|strlen)[^']*'", "", match[1]))
        for text in re.split(r"(?m)^(?=\S.*\b(?:error|warning): )", built.messages)
        if (match := re.match(r".*?\berror: (.*)", text))
        for line in own_lines(text, name)[:1]
    ]


def _check_obstacles(messages: str, name: str, text: str) -> None:
    first = "".join(re.findall(r"(?m)^.*\berror: .*(?:\n(?!.*\berror: ).*)*", messages)[:1])
    headline = first.removeprefix("clang: ").partition("\n")[0]
    for lack, pattern in _OBSTACLES:
        if match := re.search(pattern, first if "note: " in pattern else headline):
            lacking = next(filter(None, match.groups()), "")
            # The linker names no line.
            uses = (one.start for one in tokens(text, ".cpp") if one.text == lacking)
            lines = *own_lines(first, name), *(text.count("\n", 0, at) + 1 for at in uses)
            raise Unsupported(lack, line=lines[0] if lines else None, name=lacking)


def _remedied(attempt: Attempt, found: list[Diagnostic], is_first: bool) -> Attempt:
    """Return the attempt with all that these errors call for."""
    text, includes_all, standard, merged_line = attempt
    for at, error in enumerate(found):
        if error.severity != "error":
            continue
        notes = list(takewhile(lambda one: one.severity == "note", found[at + 1 :]))
        if not error.line:  # the program's macros may have broken a header that follows them
            includes_all |= is_first and error.place.startswith("/usr/")
        elif match := re.search(_CLASH, error.text):
            if match[1].startswith("_") or _comes_unasked(text, notes):
                text = with_name_changed(text, match[1])
            elif "ambiguous" in error.text:
                standard = "-std=gnu++14"  # C++17 took names such as `size`
        elif re.search(r"invalid operands .*stream.* and '(un)?(signed )?char \*'", error.text):
            standard = standard or "-std=gnu++17"  # C++20 no longer has `cin >> s + 1`
        elif match := re.search(r"redefinition of '(\w+)", error.text):
            lines = {error.line, *(one.line for one in notes if one.line)}
            text, can_matter = with_overloads_apart(text, match[1], lines)
            merged_line = merged_line or (error.line if can_matter else None)
        elif "a type specifier is required" in error.text:
            text = _in_line(text, error.line, r"^\s*(?=main\s*\()", "signed ")
        elif "variable-sized object may not be initialized" in error.text:
            text = _in_line(text, error.line, _ZEROED_ARRAY, _ZEROING, unless=r">[^;]*\[")
        elif is_first and re.search(_UNKNOWN_NAME, error.text):
            includes_all = True  # GCC's headers include one another differently
    return Attempt(text, includes_all, standard, merged_line)


def _comes_unasked(text: str, notes: list[Diagnostic]) -> bool:
    """Return whether the notes are about a header that only this library has brought in."""
    asked = {(included(one) or "").removesuffix(".h") for one in tokens(text, ".cpp")}
    paths = (re.match(r"/usr/include/(?:c\+\+/v1|[\w-]+)/_*(\w+)", one.place) for one in notes)
    headers = {match[1] for match in paths if match}
    return bool(headers) and not asked & {"bits/stdc++", *headers, *(f"c{h}" for h in headers)}


def _in_line(text: str, number: int, pattern: str, replacement: str, unless: str = "(?!)") -> str:
    return "\n".join(
        re.sub(pattern, replacement, line) if at == number and not re.search(unless, line) else line
        for at, line in enumerate(text.split("\n"), 1)
    )
