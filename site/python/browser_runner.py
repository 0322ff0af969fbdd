"""The judge's runner in a browser. It hands each build and run to a JavaScript runner."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pyodide.ffi import run_sync, to_js

from gridwork.judging.protocol import (
    OUTPUT_MEGABYTES,
    VARIANT_VARIABLE,
    CompileError,
    Files,
    Limits,
    Listing,
    Program,
    Run,
    Runnable,
    Usage,
)


class Obstacle(Exception):
    """The browser cannot do what a real judge could. The argument names what is lacking."""


@dataclass(frozen=True)
class BrowserProgram(Program):
    runner: Any  # a `Runner` from runners/contract.js
    name: str
    text: str
    slowdown: float  # how many times slower than a usual judge the browser runs this language
    checked: bool = False
    is_edited: bool = False  # an obstacle that an edit meets only rules that edit out

    @contextmanager
    def prepared(self, limits: Limits) -> Iterator[Runnable]:
        source = {"name": self.name, "text": self.text, "checked": self.checked}
        built = run_sync(self.runner.build(to_js({**source, "megabytes": limits.megabytes})))
        if (obstacle := getattr(built, "obstacle", None)) and not self.is_edited:
            raise Obstacle(obstacle)
        if not built.run:
            raise CompileError(built.messages)
        yield _Built(built, self.slowdown, self.is_edited)

    def listing(self) -> Listing:
        return Listing(self.name, self.text.split("\n"))

    def contents(self) -> list[bytes]:
        return [self.text.encode(errors="replace")]

    def with_checks(self) -> Program | None:
        return replace(self, checked=True) if self.name.endswith(".cpp") else None

    def edited(self, text: str) -> Program:
        return replace(self, text=text, is_edited=True)

    def for_source(self, path: Path) -> Program | None:
        if path.suffix != Path(self.name).suffix:  # its compiler may not have been fetched
            return None
        return replace(self, name=path.name, text=path.read_text("utf-8"))


@dataclass
class _Built(Runnable):
    built: Any  # a `Built` from runners/contract.js
    slowdown: float
    is_edited: bool
    variant: int | None = None
    files: Files = field(default_factory=Files)

    def with_files(self, files: Files) -> Runnable:
        return replace(self, files=files)

    def with_variant(self, number: int) -> Runnable:
        return replace(self, variant=number)

    def warnings(self) -> str:
        return str(self.built.messages)

    def run(self, text: bytes, limits: Limits) -> Run:
        """Run with the time limit multiplied by the slowdown, and divide the time by it."""
        request = {
            "input": text,
            "seconds": limits.seconds * self.slowdown,
            "megabytes": limits.megabytes,
            "outputBytes": OUTPUT_MEGABYTES << 20,
            "inputFile": self.files.input,
            "outputFile": self.files.output,
            "variable": self.variant and f"{VARIANT_VARIABLE}={self.variant}",
        }
        result = run_sync(self.built.run(to_js(request)))
        if (obstacle := getattr(result, "obstacle", None)) and not self.is_edited:
            raise Obstacle(obstacle)
        seconds, errors = result.seconds / self.slowdown, result.stderr.to_bytes()
        usage = Usage(result.code, seconds, result.megabytes, stderr=errors)
        written = tuple(sorted(set(result.files) - set(self.files)))
        run = Run(usage, b"", result.overflowed, written=written)
        if not hasattr(result.output, "to_bytes"):
            return run._replace(missing_file=self.files.output)
        return run if result.overflowed else run._replace(output=result.output.to_bytes())
