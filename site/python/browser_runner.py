"""The judge's runner in a browser. It hands each build and run to a JavaScript runner."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from dialect import Attempt, build_as_gcc, doubt_about
from pyodide.ffi import to_js

from gridwork.diagnosis.detectors.large_arrays import too_large
from gridwork.diagnosis.findings import place_of
from gridwork.judging.crashes import Crash, Fault, read_crash
from gridwork.judging.diagnostics import Diagnostic, read_diagnostics
from gridwork.judging.protocol import (
    KEPT_BYTES,
    OUTPUT_MEGABYTES,
    VARIANT_VARIABLE,
    CompileError,
    Files,
    Lack,
    Limits,
    Listing,
    Program,
    Run,
    Runnable,
    Unsupported,
    Usage,
)

_CAREFUL_SECONDS = 0.3  # a sample this long shows how much of the processor the page gets
_MOST_REPEATS = 3
_STEADY = 1.25  # a slowdown that has grown by more than this was measured at a quieter time


@dataclass
class Browser:
    """One language's runner during one judging."""

    runner: Any  # has the methods that judge-client.js offers
    overlap: int
    limits: Sequence[Limits]  # a run that passes one of these gives the verdict
    slowdown: float = 1  # how many times slower than a usual judge it runs the language
    attempt: Attempt | None = None  # how the program's own text has been built
    builds: dict[object, "_Built"] = field(default_factory=dict)  # of that text

    async def measure(self, seconds: float = 0) -> None:
        """Measure the slowdown, once every run has ended."""
        self.slowdown = max(self.slowdown, await self.runner.slowdown(seconds))


@dataclass(frozen=True)
class BrowserProgram(Program):
    browser: Browser
    name: str
    text: str
    checked: bool = False
    is_edited: bool = False

    async def prepared(self, limits: Limits) -> AbstractContextManager[Runnable]:
        builds, key = self.browser.builds, (self.checked, limits.megabytes)
        if not builds:
            await self.browser.measure()
        if self.is_edited or key not in builds:
            built = await self.built(limits)
            return nullcontext(built if self.is_edited else builds.setdefault(key, built))
        return nullcontext(builds[key])

    async def built(self, limits: Limits) -> "_Built":
        browser, source = self.browser, {"name": self.name, "checked": self.checked}

        async def build(attempt: Attempt) -> Any:
            headers = {"includesAll": attempt.includes_all, "standard": attempt.standard}
            whole = {**source, **headers, "text": attempt.text, "megabytes": limits.megabytes}
            return await browser.runner.build(to_js(whole))

        doubt = None
        if self.has_checks():
            built, attempt = await build_as_gcc(build, self.name, self.text, browser.attempt)
            browser.attempt = browser.attempt or attempt
            doubt = None if self.is_edited else doubt_about(attempt)
        else:
            built = await build(Attempt(self.text, False))
        if built.number:
            return _Built(self, built, doubt)
        raise Unsupported(Lack.CHECKS) if self.checked else CompileError(built.messages, self.name)

    def listing(self) -> Listing:
        return Listing(self.name, self.text.split("\n"), Path(self.name).suffix)

    def contents(self) -> list[bytes]:
        return [self.text.encode(errors="replace")]

    def has_checks(self) -> bool:
        return self.name.endswith(".cpp")

    def with_checks(self) -> "BrowserProgram":
        return replace(self, checked=True)

    def edited(self, text: str, will_run: bool = True) -> Program:
        return replace(self, text=text, is_edited=True)

    def other(self, path: Path) -> Program:
        if path.suffix != Path(self.name).suffix:  # its compiler may not have been fetched
            raise Unsupported(Lack.SOURCES)
        browser = replace(self.browser, attempt=None)
        return BrowserProgram(browser, path.name, path.read_text("utf-8"), is_edited=True)


def run_of(
    result: Any, seconds: float, name: str, output_file: str | None, is_checked: bool = False
) -> Run:
    """Read a `RunResult` of runners/contract.js."""
    errors = result.stderr.to_bytes()
    crash = read_crash(result.code, errors, name, is_checked)
    if (trap := getattr(result, "trap", None)) and (crash or trap.fault):
        crash = crash or Crash(Fault[trap.fault])
        crash = crash._replace(lines=crash.lines + tuple(trap.lines))
    usage = Usage(result.code, seconds, result.megabytes, stderr=errors)
    run = Run(usage, b"", result.overflowed, written=tuple(result.files), crash=crash)
    if not hasattr(result.output, "to_bytes"):
        return run._replace(missing_file=output_file)
    output = result.output.slice(0, KEPT_BYTES) if result.overflowed else result.output
    return run._replace(output=output.to_bytes())


@dataclass
class _Built(Runnable):
    program: BrowserProgram
    built: Any  # a `Built` from runners/contract.js
    doubt: Unsupported | None
    variant: int | None = None
    files: Files = field(default_factory=Files)

    def __post_init__(self) -> None:
        self.overlap = self.program.browser.overlap
        self._started: dict[tuple[bytes, Limits], tuple[Any, float]] = {}

    def with_files(self, files: Files) -> Runnable:
        return replace(self, files=files)

    def with_variant(self, number: int) -> Runnable:
        return replace(self, variant=number)

    def warnings(self) -> list[Diagnostic]:
        return read_diagnostics(self.built.messages, self.program.name)

    def foresee(self, text: bytes, limits: Limits) -> None:
        """Start a run, with its time limit multiplied by the slowdown."""
        if (text, limits) in self._started:
            return
        browser = self.program.browser
        request = {
            "input": text,
            "seconds": limits.seconds * browser.slowdown,
            "megabytes": limits.megabytes,
            "outputBytes": OUTPUT_MEGABYTES << 20,
            "inputFile": self.files.input,
            "outputFile": self.files.output,
            "variable": self.variant and f"{VARIANT_VARIABLE}={self.variant}",
        }
        result = browser.runner.run(self.built.number, to_js(request))
        self._started[text, limits] = result, browser.slowdown

    async def _result(self, text: bytes, limits: Limits) -> tuple[Any, float]:
        """Return the runner's result, and the seconds that a usual judge would have measured."""
        self.foresee(text, limits)
        promise, slowdown = self._started.pop((text, limits))
        result = await promise
        return result, result.seconds / slowdown

    async def _timed(self, text: bytes, limits: Limits) -> tuple[Any, float]:
        """A run that is too slow is repeated alone, until the computer's speed is steady."""
        program, browser = self.program, self.program.browser
        result, seconds = await self._result(text, limits)
        for repeats in range(_MOST_REPEATS):
            if seconds <= limits.seconds or limits not in browser.limits or program.is_edited:
                return result, seconds
            before = browser.slowdown
            await browser.measure(_CAREFUL_SECONDS)
            if repeats and browser.slowdown < _STEADY * before:
                break
            result, seconds = await self._result(text, limits)
        if seconds > limits.seconds and getattr(self.built, "hasQuads", False):
            place = place_of(program.listing(), "long double")
            raise Unsupported(Lack.SPEED, line=place and place.line)
        return result, seconds

    async def run(self, text: bytes, limits: Limits) -> Run:
        program = self.program
        result, seconds = await self._timed(text, limits)
        # An obstacle that an edited copy meets only rules that edit out.
        if getattr(result, "obstacle", None) and not program.is_edited:
            raise await self._located(result.obstacle.to_py(), text, limits)
        run = run_of(result, seconds, program.name, self.files.output, program.checked)
        line = None if program.is_edited else getattr(result, "doubt", None)
        doubt = Unsupported(Lack.WIDTH, line=line) if line else self.doubt
        return run._replace(written=tuple(sorted({*run.written} - {*self.files})), doubt=doubt)

    async def _located(self, obstacle: dict[str, Any], text: bytes, limits: Limits) -> Unsupported:
        """Return an obstacle with its line, which in C++ only a checked build knows."""
        program, lack, line = self.program, Lack(obstacle["lack"]), obstacle.get("line")
        if lack == Lack.MEMORY and (arrays := too_large(program.listing(), limits.megabytes)):
            line = arrays[0].line
        if not line and program.has_checks() and not program.checked:
            with suppress(Unsupported):
                result, _ = await (await program.with_checks().built(limits))._result(text, limits)
                line = getattr(getattr(result, "obstacle", None), "line", None)
        return Unsupported(lack, line=line, name=obstacle.get("name") or "")
