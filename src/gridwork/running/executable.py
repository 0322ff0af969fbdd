"""An executable is a built program, which can be run on inputs in its workspace."""

import os
import re
import sys
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from contextlib import suppress
from copy import copy
from itertools import chain, islice, repeat
from pathlib import Path
from threading import Event

from gridwork.judging.crashes import read_crash
from gridwork.judging.diagnostics import Diagnostic, read_diagnostics
from gridwork.judging.protocol import (
    KEPT_BYTES,
    VARIANT_VARIABLE,
    CompileError,
    Files,
    Limits,
    Run,
    Runnable,
)
from gridwork.running.backend import Request, is_overflowing
from gridwork.running.snapshot import Snapshot, remove
from gridwork.running.threads import THREADS, finished, open_pool
from gridwork.running.workspace import Workspace


class Executable(Runnable):
    def __init__(
        self, workspace: Workspace, command: list[str], folder: Path, files: Files, megabytes: int
    ) -> None:
        """The program runs in `folder`, with a stack of that many megabytes."""
        self.workspace, self.command, self.folder = workspace, command, folder
        self._files, self._megabytes, self._variables = files, megabytes, dict[str, str]()
        folder.mkdir(parents=True, exist_ok=True)
        self._snapshot = Snapshot(workspace.copies.root, workspace.subfolder("backup"))
        self._names, self._touched = self._names_now(), folder.stat().st_mtime_ns
        self._is_alone = True  # no other run is using the folder
        self._is_warm = False

    def _changed(self, **fields: object) -> "Executable":
        changed = copy(self)
        vars(changed).update(fields)
        return changed

    def with_files(self, files: Files) -> "Executable":
        return self._changed(_files=files)

    def warmed(self) -> "Executable":
        """A fork in the sandbox could forge its own time and memory."""
        workspace = self.workspace
        return self._changed(_is_warm=workspace.is_forkable and not workspace.host.sandbox)

    def with_variant(self, number: int) -> "Executable":
        variables = {VARIANT_VARIABLE: str(number)}
        return self._changed(command=[*self.command, str(number)], _variables=variables)

    def warnings(self) -> list[Diagnostic]:
        found = read_diagnostics(self.workspace.warnings, self.workspace.source_name)
        return [one for one in found if one.severity == "warning"]

    def file_names(self) -> list[str]:
        return sorted(self._names)

    def _names_now(self) -> set[str]:
        with suppress(OSError):  # the program may have removed or closed its folder
            return {entry.name for entry in os.scandir(self.folder) if entry.is_file()}
        return set()

    def _makes_files(self) -> bool:
        return not self.folder.exists() or self.folder.stat().st_mtime_ns != self._touched

    def run_each(
        self, texts: Iterable[bytes], limits: Limits, variants: Iterable[int] = ()
    ) -> Generator[Run, None, None]:
        """Parallel runs share one folder. Once a file appears there, the rest run one by one."""
        jobs = zip(chain(map(self.with_variant, variants), repeat(self)), texts, strict=False)
        started, stop = deque[tuple[tuple[Executable, bytes], Future[Run]]](), Event()

        def run(program: Executable, text: bytes) -> Run:
            with self.workspace.for_thread(stop) as own:
                return program._changed(workspace=own, _is_alone=False).run(text, limits)

        if THREADS > 1 and not (any(self._files) or self._makes_files()):
            self._snapshot.restore()
            with open_pool(stop) as pool:
                while True:
                    # Each finished run may hold a long output, so only a few are started ahead.
                    for job in islice(jobs, THREADS + 1 - len(started)):
                        started.append((job, pool.submit(run, *job)))
                    if not started:
                        return
                    finished(started[0][1])
                    if self._makes_files():
                        break
                    yield started.popleft()[1].result()
        for program, text in chain((job for job, _ in started), jobs):
            yield program.run(text, limits)

    def run(self, text: bytes, limits: Limits) -> Run:
        workspace, files = self.workspace, self._files
        stdin, stdout = workspace.folder / "stdin", workspace.folder / "stdout"
        source = self.folder / files.input if files.input else stdin
        result = self.folder / files.output if files.output else stdout

        def prepare() -> None:
            if self._is_alone:
                self._snapshot.restore()
            temporary = workspace.subfolder("tmp")
            temporary.chmod(0o700)
            for path in source, stdout, result, *temporary.iterdir():
                remove(path)
            source.write_bytes(text)

        usage = workspace.run(
            Request(
                self.command,
                self.folder,
                Path(os.devnull) if files.input else stdin,
                stdout,
                limits,
                self._variables,
                outputs=(stdout, result),
                stack_megabytes=self._megabytes,
                prepare=prepare,
                is_warm=self._is_warm,
            )
        )
        errors = self._with_lines(usage.stderr) if workspace.addr2line else usage.stderr
        usage = usage._replace(stderr=workspace.copies.with_original_paths(errors))
        workspace.check_copies(usage)
        how = workspace.source_name, workspace.is_checked, bool(usage.stack_cap)
        written = tuple(sorted(self._names_now() - self._names - set(files)))
        run = Run(
            usage,
            b"",
            written=written,
            crash=read_crash(usage.code, usage.stderr, *how),
            is_warm=self._is_warm,
        )
        run = run._replace(overflowed=is_overflowing(stdout) or is_overflowing(result))
        with suppress(PermissionError):
            if result.is_file() and not result.is_symlink():  # a link could lead out of a sandbox
                with result.open("rb") as file:
                    return run._replace(output=file.read(KEPT_BYTES if run.overflowed else -1))
        return run._replace(missing_file=result.name)

    def _with_lines(self, errors: bytes) -> bytes:
        """Add the source lines of the addresses that include/checks.c has printed."""
        if calls := re.search(rb"gridwork-calls:([ 0-9a-f]+)", errors):
            section = ["-j", ".text"] if sys.platform == "win32" else []
            words = *section, "-e", os.path.basename(self.command[0]), *calls[1].decode().split()
            with suppress(CompileError):
                command = [str(self.workspace.addr2line), *words]
                return errors + self.workspace.compile(command, self.workspace.built).encode()
        return errors
