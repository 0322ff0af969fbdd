"""An executable is a built program, which can be run on inputs in its workspace."""

import os
import re
import sys
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event

from gridwork.judging.protocol import VARIANT_VARIABLE, CompileError, Files, Limits, Run, Runnable
from gridwork.running.backend import Request, is_overflowing
from gridwork.running.threads import THREADS, finished, open_pool
from gridwork.running.workspace import Workspace


@dataclass
class Executable(Runnable):
    workspace: Workspace
    command: list[str]
    folder: Path
    files: Files
    stack_megabytes: int
    variant: str = ""

    def __post_init__(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self._touched = self._last_touched()

    def _last_touched(self) -> int | None:
        return self.folder.stat().st_mtime_ns if self.folder.exists() else None

    def with_files(self, files: Files) -> "Executable":
        return replace(self, files=files)

    def with_variant(self, number: int) -> "Executable":
        return replace(self, command=[*self.command, str(number)], variant=str(number))

    def warnings(self) -> str:
        return self.workspace.warnings

    def file_names(self) -> list[str]:
        return sorted(path.name for path in self.folder.glob("*") if path.is_file())

    def run_each(self, texts: Iterable[bytes], limits: Limits) -> Generator[Run, None, None]:
        # Parallel runs share one folder, so a program that makes files there has to run alone.
        if THREADS == 1 or any(self.files) or self._last_touched() != self._touched:
            yield from super().run_each(texts, limits)
            return
        stop = Event()

        def run(text: bytes) -> Run:
            with self.workspace.for_thread(stop) as own:
                return replace(self, workspace=own).run(text, limits)

        with open_pool(stop) as pool:
            started = deque[Future[Run]]()
            for text in texts:  # each waiting run may hold a long output, so few are started
                started.append(pool.submit(run, text))
                if len(started) > THREADS:
                    yield finished(started.popleft()).result()
            while started:
                yield finished(started.popleft()).result()

    def run(self, text: bytes, limits: Limits) -> Run:
        workspace, files = self.workspace, self.files
        stdin, stdout = workspace.folder / "stdin", workspace.folder / "stdout"
        source = self.folder / files.input if files.input else stdin
        result = self.folder / files.output if files.output else stdout
        self.folder.mkdir(parents=True, exist_ok=True)  # the last run may have removed it
        for path in stdin, source, result:
            path.unlink(missing_ok=True)
        source.write_bytes(text)
        outputs = stdout, result
        usage = workspace.run(
            Request(
                self.command,
                self.folder,
                Path(os.devnull) if files.input else stdin,
                stdout,
                limits,
                {VARIANT_VARIABLE: self.variant} if self.variant else {},
                outputs=outputs,
                stack_megabytes=self.stack_megabytes,
            )
        )
        if files.input:
            source.unlink(missing_ok=True)
        errors = self._with_lines(usage.stderr) if workspace.addr2line else usage.stderr
        usage = usage._replace(stderr=workspace.copies.with_original_paths(errors))
        workspace.check_copies(usage)
        if any(map(is_overflowing, outputs)):
            return Run(usage, b"", overflowed=True)
        if result.is_symlink() or not result.is_file():  # a link could lead out of a sandbox
            return Run(usage, b"", missing_file=result.name)
        return Run(usage, result.read_bytes())

    def _with_lines(self, errors: bytes) -> bytes:
        """Add the source lines of the addresses that include/checks.c has printed."""
        if calls := re.search(rb"gridwork-calls:([ 0-9a-f]+)", errors):
            section = ["-j", ".text"] if sys.platform == "win32" else []
            words = *section, "-e", os.path.basename(self.command[0]), *calls[1].decode().split()
            with suppress(CompileError):
                command = [str(self.workspace.addr2line), *words]
                return errors + self.workspace.compile(command, self.workspace.built).encode()
        return errors
