"""One run of a program, under limits of time, memory and output."""

import marshal
import os
import resource
import select
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from gridwork.errors import InputError

OUTPUT_MEGABYTES = 32

_POLL_SECONDS = 0.01
_POLLS_PER_SCAN = 5  # finding children means reading the whole process table
_OUT_OF_MEMORY = (
    b"MemoryError",  # Python, and Java's OutOfMemoryError
    b"std::bad_alloc",
    b"JavaScript heap out of memory",
    b"runtime: out of memory",  # Go
    b"memory allocation of",  # Rust
)


class Limits(NamedTuple):
    seconds: float
    megabytes: int

    @property
    def wall_seconds(self) -> float:
        return 2 * self.seconds + 1


class Run(NamedTuple):
    verdict: str | None  # None if the program ended well, whatever it printed
    detail: str
    seconds: float
    megabytes: float
    output: bytes
    stderr: bytes


class Runner:
    """Programs run in `work`; the files that feed and catch their streams lie beside it."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.work = scratch / "work"
        self.work.mkdir()
        self._launcher = subprocess.Popen(
            [sys.executable, "-IS", Path(__file__).with_name("launcher.py")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,  # Ctrl-C must not reach it before it has cleaned up
            env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        )
        assert self._launcher.stdin and self._launcher.stdout
        self._requests, self._replies = self._launcher.stdin, self._launcher.stdout

    def close(self) -> None:
        self._requests.close()
        self._launcher.wait()
        self._replies.close()

    def build(self, command: list[str], folder: Path) -> tuple[bool, bytes]:
        """Whether a compiler succeeded, and all that it printed."""
        log, limits = self.scratch / "log", Limits(seconds=60, megabytes=4096)
        streams = os.devnull, str(log), ""
        code, *_ = self._launch(command, folder, streams, limits, limits.wall_seconds)
        stopped = b"\nThe compiler was stopped." if code < 0 else b""
        return code == 0, log.read_bytes() + stopped

    def run(
        self,
        command: list[str],
        text: bytes,
        limits: Limits,
        files: list[str] | None = None,
        patience: float = float("inf"),
    ) -> Run:
        """`files` names the input and output files of a program that does not use the streams."""
        stdin, stdout, stderr = (self.scratch / name for name in ("stdin", "stdout", "stderr"))
        source, result = (self.work / name for name in files) if files else (stdin, stdout)
        self.work.mkdir(exist_ok=True)  # the last run may have removed it
        for path in source, result:
            path.unlink(missing_ok=True)
        source.write_bytes(text)
        streams = os.devnull if files else str(stdin), str(stdout), str(stderr)
        wall = min(limits.wall_seconds, patience)
        code, seconds, megabytes, late = self._launch(
            command, self.work, streams, limits, wall, (stdout, result)
        )
        errors = stderr.read_bytes()

        verdict, detail = None, ""
        if _longer(OUTPUT_MEGABYTES << 20, stdout, result):
            verdict, detail = "OLE", f"more than {OUTPUT_MEGABYTES} MB of output"
        elif (late or seconds > limits.seconds) and _longer(2**16 + 16 * len(text), result):
            verdict, detail = "OLE", "far too much output, and still printing at the time limit"
        elif megabytes > limits.megabytes:
            verdict, detail = "MLE", f"more than {limits.megabytes} MB, recursion's stack included"
        elif seconds > limits.seconds:
            verdict, detail = "TLE", f"more than {limits.seconds:g} s of CPU time"
        elif late:
            verdict, detail = "TLE", f"still running after {wall:g} s: asleep or waiting?"
        elif code and any(sign in errors for sign in _OUT_OF_MEMORY):
            verdict, detail = "MLE", "an allocation failed"
        elif code:
            verdict, detail = "RE", f"exit code {code}" if code > 0 else _signal_name(-code)
            if not files and (b"FileNotFound" in errors or b"No such file" in errors):
                detail += "; a program that reads a file needs --files IN OUT"
        elif not result.is_file():
            detail = f"the program did not write {result.name}"
        output = result.read_bytes() if verdict != "OLE" and result.is_file() else b""
        return Run(verdict, detail, seconds, megabytes, output, errors)

    def _launch(
        self,
        command: list[str],
        folder: Path,
        streams: tuple[str, str, str],
        limits: Limits,
        wall: float,
        outputs: tuple[Path, ...] = (),
    ) -> tuple[int, float, float, bool]:
        """The exit code, CPU seconds, peak megabytes, and whether the wall clock ran out."""
        rlimits = {
            # Only a judged program, which has outputs, gets a judge's stack.
            resource.RLIMIT_STACK: (limits.megabytes if outputs else 8) << 20,
            # Roomy, since a compiler's large arrays go to files too; `outputs` are watched.
            resource.RLIMIT_FSIZE: 1 << 30,
            resource.RLIMIT_CORE: 0,
        }
        self._requests.write(marshal.dumps((command, str(folder), *streams, rlimits, wall)))
        pid = int(self._reply()[0])
        if pid < 0:
            raise InputError(f"cannot start {command[0]}: {os.strerror(-pid)}")
        tree: set[psutil.Process] = set()
        seconds, peak, polls = 0.0, 0, 0
        while not select.select([self._replies], [], [], _POLL_SECONDS)[0]:
            polls += 1
            if polls % _POLLS_PER_SCAN == 0:
                with suppress(psutil.Error):
                    tree = set(psutil.Process(self._launcher.pid).children(recursive=True)) | {
                        process for process in tree if process.is_running()
                    }
            used, resident = _usage(tree)
            seconds, peak = max(seconds, used), max(peak, resident)
            over = seconds > limits.seconds or peak > limits.megabytes << 20
            if over or _longer(OUTPUT_MEGABYTES << 20, *outputs):
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(pid, signal.SIGKILL)
        code, final_seconds, final_peak, late = self._reply()
        for process in tree:  # where the launcher cannot adopt strays, these are the ones seen
            with suppress(psutil.Error):
                process.kill()
        seconds, peak = max(seconds, float(final_seconds)), max(peak, int(final_peak))
        return int(code), seconds, peak / 2**20, late == b"1"

    def _reply(self) -> list[bytes]:
        if words := self._replies.readline().split():
            return words
        raise OSError("the process that starts programs for the judge was killed")


def _usage(tree: set[psutil.Process]) -> tuple[float, int]:
    seconds, resident = 0.0, 0
    for process in tree:
        with suppress(psutil.Error):
            times = process.cpu_times()
            seconds += times.user + times.system
            resident += process.memory_info().rss
    return seconds, resident


def _longer(size: int, *paths: Path) -> bool:
    for path in paths:
        with suppress(FileNotFoundError):
            if path.stat().st_size > size:
                return True
    return False


def _signal_name(number: int) -> str:
    name = signal.Signals(number).name if number in list(signal.Signals) else str(number)
    return f"signal {name} ({signal.strsignal(number)})"
