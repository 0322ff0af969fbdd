"""Building C++ as g++ on Linux would read it, although the site's clang and library differ.

An error that g++ might not give has a remedy, or else is an obstacle, which is no verdict.
"""

import re
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from widening import widened, with_name_changed, with_overload_apart

from gridwork.formats.source import opens_with_everything
from gridwork.judging.diagnostics import Diagnostic, own_lines, read_diagnostics
from gridwork.judging.protocol import Lack, Unsupported

_MOST_ATTEMPTS = 5
# Each is searched for in the first error. Its group, if it has one, is the name of what is lacking.
_OBSTACLES = (
    (Lack.STACK, r"^error: .*(?:call stack|too much recursion)"),
    (Lack.MEMORY, r"^error: (?:out of memory|alloc|bad_alloc)|array is too large|memory too"),
    (Lack.WIDTH, r"deduced conflicting types.*'(?:unsigned )?long'"),
    (Lack.LIBRARY, r"'((?:ext|bits|tr[12]|debug|parallel|experimental|sys|linux)/.*)' file not"),
    (Lack.LIBRARY, r"'(stdfloat|generator|stacktrace|spanstream|(?:execinfo|quadmath|cpuid)\.h)'"),
    (Lack.LIBRARY, r"'(\w+intrin\.h)' file not found|/(setjmp)\.h:"),
    (Lack.LIBRARY, r"'(__gnu_\w+(?:::\w+)?|__builtin_ia32_\w+|_mm\d*_\w+|__m\d+\w*|c?rope)\b"),
    (Lack.LIBRARY, r"(?:identifier|named) '(_[A-Z_]\w+)'|symbol: (?:__wrap_)?(pthread)_"),
    (Lack.LIBRARY, r"constraint .* in (asm)|unknown register name .* in (asm)|<inline (asm)>"),
    (Lack.LIBRARY, r"^program\.ll:|error in backend|precompiled"),
    (Lack.INITIALIZER, r"variable-sized object may not be initialized"),
)
_UNKNOWN_NAME = (
    r"undeclared identifier|unknown type name|undefined template"
    r"|no (template|type|member) named '\w+'( in namespace|$|;)"
)
# Zero bytes may not be a valid container, so a declaration with a template is left alone.
_ZEROED_ARRAY = r"(?i)(\w+)((?:\s*\[[^\]]+\])+)\s*=?\s*\{[\s{]*(?:0|0LL|false)?(?:\s*\})+"
_ZEROING = r"\1\2, *__zeroed_\1 = (__builtin_memset(\1, 0, sizeof \1), nullptr)"


class Attempt(NamedTuple):
    text: str
    includes_all: bool  # whether bits/stdc++.h comes first
    standard: str = ""  # the flag of an older one


class _Failure(NamedTuple):
    attempt: Attempt
    built: Any
    lines: list[int]  # one for each error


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
        failures.append(_Failure(attempt, built, _error_lines(built, name)))
        attempt = _remedied(attempt, read_diagnostics(built.messages, name), is_first=not like)
    attempt, built, lines = min(failures, key=lambda one: len(one.lines))
    if like:
        return failures[-1].built, attempt
    _check_obstacles(built.messages, name)
    if widened(attempt.text) != attempt.text:  # an error has to quote the pupil's own text
        plain = await build(attempt)
        plain_lines = set(_error_lines(plain, name))
        if plain.number or (lines and plain_lines.isdisjoint(lines)):
            raise Unsupported(Lack.WIDTH, line=min(lines, default=None))
        built = plain if plain_lines.issubset(lines) else built
    return built, attempt


def _error_lines(built: Any, name: str) -> list[int]:
    """Return the line of each error, or of the call that has led to it inside the library."""
    errors = re.split(r"(?m)^(?=\S.*\b(?:error|warning): )", built.messages)
    return [
        line
        for text in errors
        if "error: " in text.partition("\n")[0]
        for line in own_lines(text, name)[:1]
    ]


def _check_obstacles(messages: str, name: str) -> None:
    first = "".join(re.findall(r"(?m)^.*\berror: .*(?:\n(?!.*\berror: ).*)*", messages)[:1])
    headline = first.removeprefix("clang: ").partition("\n")[0]
    for lack, pattern in _OBSTACLES:
        if match := re.search(pattern, first if lack == Lack.WIDTH else headline):
            line = next(iter(own_lines(first, name) or own_lines(messages, name)), None)
            raise Unsupported(lack, line=line, name=next(filter(None, match.groups()), ""))


def _remedied(attempt: Attempt, found: list[Diagnostic], is_first: bool) -> Attempt:
    """Return the attempt with all that these errors call for."""
    text, includes_all, standard = attempt
    for error, note in zip(found, [*found[1:], None], strict=False):
        if error.severity != "error":
            continue
        if not error.line:  # the program's macros may have broken a header that follows them
            includes_all |= is_first and error.place.startswith("/usr/")
        elif match := re.search(r"reference to '(\w+)' is ambiguous", error.text):
            if match[1].startswith("_") or not opens_with_everything(text):
                text = with_name_changed(text, match[1])  # GCC's headers may not declare it
            else:
                standard = "-std=gnu++14"  # C++17 took names such as `size`
        elif re.search(r"invalid operands .*stream.* and '(un)?(signed )?char \*'", error.text):
            standard = standard or "-std=gnu++17"  # C++20 no longer has `cin >> s + 1`
        elif match := re.search(r"redefinition of '(\w+)", error.text):
            for line in filter(None, [error.line, note and note.line]):
                text = with_overload_apart(text, match[1], line)
        elif "a type specifier is required" in error.text:
            text = _in_line(text, error.line, r"^\s*(?=main\s*\()", "signed ")
        elif "variable-sized object may not be initialized" in error.text:
            text = _in_line(text, error.line, _ZEROED_ARRAY, _ZEROING, unless=r">[^;]*\[")
        elif is_first and re.search(_UNKNOWN_NAME, error.text):
            includes_all = True  # GCC's headers include one another differently
    return Attempt(text, includes_all, standard)


def _in_line(text: str, number: int, pattern: str, replacement: str, unless: str = "(?!)") -> str:
    return "\n".join(
        re.sub(pattern, replacement, line) if at == number and not re.search(unless, line) else line
        for at, line in enumerate(text.split("\n"), 1)
    )
