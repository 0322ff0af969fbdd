"""The judge's runner in a browser. It hands each build and run to a JavaScript runner."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pyodide.ffi import to_js

from gridwork.judging.crashes import Crash, Fault, read_crash
from gridwork.judging.diagnostics import Diagnostic, read_diagnostics
from gridwork.judging.protocol import (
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


@dataclass(frozen=True)
class BrowserProgram(Program):
    runner: Any  # has the methods that judge-client.js offers
    name: str
    text: str
    slowdown: float  # how many times slower than a usual judge the browser runs this language
    checked: bool = False
    is_edited: bool = False

    async def prepared(self, limits: Limits) -> AbstractContextManager[Runnable]:
        source = {"name": self.name, "text": self.text, "checked": self.checked}
        built = await self.runner.build(to_js({**source, "megabytes": limits.megabytes}))
        self.check_support(built)
        if not built.number:
            raise (
                Unsupported(Lack.CHECKS)
                if self.checked
                else CompileError(built.messages, self.name)
            )
        return nullcontext(_Built(self, built))

    def check_support(self, outcome: Any) -> None:
        """An obstacle that an edited copy meets only rules that edit out."""
        if (obstacle := getattr(outcome, "obstacle", None)) and not self.is_edited:
            raise Unsupported(Lack(obstacle))

    def listing(self) -> Listing:
        return Listing(self.name, self.text.split("\n"), Path(self.name).suffix)

    def contents(self) -> list[bytes]:
        return [self.text.encode(errors="replace")]

    def has_checks(self) -> bool:
        return self.name.endswith(".cpp")

    def with_checks(self) -> Program:
        return replace(self, checked=True)

    def edited(self, text: str) -> Program:
        return replace(self, text=text, is_edited=True)

    def other(self, path: Path) -> Program:
        if path.suffix != Path(self.name).suffix:  # its compiler may not have been fetched
            raise Unsupported(Lack.SOURCES)
        return replace(self, name=path.name, text=path.read_text("utf-8"))


@dataclass
class _Built(Runnable):
    program: BrowserProgram
    built: Any  # a `Built` from runners/contract.js
    variant: int | None = None
    files: Files = field(default_factory=Files)

    def with_files(self, files: Files) -> Runnable:
        return replace(self, files=files)

    def with_variant(self, number: int) -> Runnable:
        return replace(self, variant=number)

    def warnings(self) -> list[Diagnostic]:
        return read_diagnostics(self.built.messages, self.program.name)

    async def run(self, text: bytes, limits: Limits) -> Run:
        """Run with the time limit multiplied by the slowdown, and divide the time by it."""
        program = self.program
        request = {
            "input": text,
            "seconds": limits.seconds * program.slowdown,
            "megabytes": limits.megabytes,
            "outputBytes": OUTPUT_MEGABYTES << 20,
            "inputFile": self.files.input,
            "outputFile": self.files.output,
            "variable": self.variant and f"{VARIANT_VARIABLE}={self.variant}",
        }
        result = await program.runner.run(self.built.number, to_js(request))
        program.check_support(result)
        seconds, errors = result.seconds / program.slowdown, result.stderr.to_bytes()
        usage = Usage(result.code, seconds, result.megabytes, stderr=errors)
        crash = read_crash(result.code, errors, program.name, program.checked)
        if trap := getattr(result, "trap", None):
            crash = crash or Crash(Fault[trap.fault] if trap.fault else None)
            crash = crash._replace(lines=crash.lines + tuple(trap.lines)) if any(crash) else None
        written = tuple(sorted(set(result.files) - set(self.files)))
        run = Run(usage, b"", result.overflowed, written=written, crash=crash)
        if not hasattr(result.output, "to_bytes"):
            return run._replace(missing_file=self.files.output)
        return run if result.overflowed else run._replace(output=result.output.to_bytes())
