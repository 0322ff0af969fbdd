"""Building C and C++ with GCC or Clang, in the newest standard that accepts the source."""

import re
import shutil
import sys
from functools import partial
from pathlib import Path

from gridwork.judging.protocol import CompileError
from gridwork.running import stacks
from gridwork.running.building import Build
from gridwork.running.headers import compiled
from gridwork.running.sandbox import OUR_HEADERS
from gridwork.running.workspace import CompilerStopped

# An optimised build would take five times as long. Of the debugging data, only lines are needed.
_DEBUG = "-O0", "-g1", "-D_GLIBCXX_DEBUG", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"
# The disabled checks would stop harmless code, or only slow the build.
_SANITIZERS = (
    "-fsanitize=address,undefined",
    "-fno-sanitize=shift-base,vla-bound,nonnull-attribute,vptr,alignment",
    "-fno-sanitize-recover=all",
)
# A container's own message names only its header, so a stack trace must follow the abort.
_SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:handle_sigill=1",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}
_OWN_CHECKS = (
    "-fsanitize=bounds,signed-integer-overflow,integer-divide-by-zero,return",
    "-finstrument-functions",
    *(["-no-pie"] if sys.platform == "linux" else []),  # addr2line needs fixed addresses
)
_WARNINGS = "-Wuninitialized", "-Wconversion", "-Wformat"  # only findings read these
_STANDARDS = [f"-std=gnu++{year}" for year in (23, 20, 17, 14, 11, 98)]
_SUPPORT = "gridwork-support"  # a folder for the files that the compiler needs from us


def c(build: Build) -> list[str]:
    standards = "", "-std=gnu11", "-std=gnu89"
    return build.in_first_dialect(standards, lambda flag: _built(build, ".c", *flag.split()))


def cpp(build: Build) -> list[str]:
    errors: list[CompileError] = []
    standards = [build.recipe.dialect] if build.recipe.dialect else _STANDARDS
    for standard in standards:
        if errors and standard == "-std=gnu++20":  # it accepts no more than C++23 did
            continue
        try:
            command = _built(build, ".cpp", standard, "-idirafter", str(OUR_HEADERS))
        except CompilerStopped:
            raise
        except CompileError as error:
            if standard == standards[-1]:
                errors.append(error)
            elif standard not in error.args[0].partition("\n")[0]:  # the compiler knows it
                if not errors and _is_wrong_in_any_standard(build, error):
                    raise
                errors.append(error)
        else:
            build.recipe.dialect = standard
            return command
    raise _clearest(errors)


def _is_wrong_in_any_standard(build: Build, error: CompileError) -> bool:
    """Return whether the oldest standard gives the same errors, so that no other need be tried."""
    if any(flag.startswith("-std=") for flag in build.settings.flags):
        return True
    if not (errors := _errors(error)):
        return any(re.search("ld returned|linker command failed", one.text) for one in error.errors)
    flags = "-fsyntax-only", "-idirafter", str(OUR_HEADERS), *build.defined("-DONLINE_JUDGE")
    try:
        build.compile(build.staged(".cpp", _line_directive(build)), _STANDARDS[-1], *flags)
    except CompileError as oldest:
        return errors.items() <= _errors(oldest).items()
    return False


def _errors(error: CompileError) -> dict[str, str]:
    """Return the text of the first error at each file, line and column."""
    return {
        one.place: one.text
        for one in reversed(error.errors)
        if one.place and one.text.startswith(("error", "fatal"))
    }


def _clearest(errors: list[CompileError]) -> CompileError:
    """Return the newest standard's errors, unless an older one has only some of the same."""
    best, *older = errors
    for error in older:
        best = error if _errors(error).keys() < _errors(best).keys() else best
    return best


def _line_directive(build: Build) -> str:
    name = re.sub(r'["\\\n]', "_", build.original.name)
    return f'#line 1 "{name}"\n'


def _built(build: Build, suffix: str, *flags: str) -> list[str]:
    flags += build.defined("-DONLINE_JUDGE")
    if not build.settings.checked:
        return _with_header(build, suffix, *flags, "-O2", *_WARNINGS)
    build.workspace.variables |= _SANITIZER_OPTIONS
    try:
        return _linked(build, suffix, *flags, *_DEBUG, *_SANITIZERS)
    except CompileError:  # MinGW has no library for the sanitizers, so ours takes its place
        shutil.copy(OUR_HEADERS / "checks.c", _support(build))
        (_support(build) / "libubsan.a").write_bytes(b"!<arch>\n")  # this is an empty library
        own = f"{_SUPPORT}/checks.c", f"-L{_SUPPORT}", *_OWN_CHECKS
        command = _linked(build, suffix, *flags, *_DEBUG, *own)
        build.workspace.addr2line = build.beside_tool("addr2line")
        return command


def _support(build: Build) -> Path:
    (folder := build.source.parent / _SUPPORT).mkdir(exist_ok=True)
    return folder


def _with_header(build: Build, suffix: str, *flags: str) -> list[str]:
    """Build with the precompiled header if there is one that works, and else without it."""
    workspace, text = build.workspace, build.source.read_bytes()
    headers, command = workspace.host.headers, (build.tool, *flags, *build.settings.flags)
    if header := headers.find(text, command):
        try:
            workspace.readable = [header, compiled(header)]
            plain = Path(workspace.backend.plain_name(header.parent), header.name)
            return _linked(build, suffix, *flags, "-include", str(plain))
        except CompileError as error:
            if any(one.line for one in error.diagnostics):
                raise  # the source itself is blamed
        finally:
            workspace.readable = []
    built = _linked(build, suffix, *flags)
    if header:
        headers.reject(command)
    else:
        headers.request(text, command)
    return built


def _linked(build: Build, suffix: str, *flags: str) -> list[str]:
    native = partial(
        build.native,
        suffix,
        *flags,
        *("-iquote", build.workspace.backend.plain_name(build.original.parent)),
        "-static" if sys.platform == "win32" else "-lm",  # MinGW's DLLs may not be on PATH
        *(f"-Wl,{word}" for word in stacks.linker_words(build.megabytes)),
        prefix=_line_directive(build),
    )
    try:
        return native()
    except CompileError as error:
        if "default-manifest.o" not in error.args[0]:
            raise
    # MinGW splits that file's path at any space, but leaves it out if its path is relative.
    (_support(build) / "default-manifest.o").touch()
    return native(f"-B{_SUPPORT}/")
