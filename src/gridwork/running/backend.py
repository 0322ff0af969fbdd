"""What the back ends for POSIX and Windows share: their interface, and when to stop a program."""

import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple, Protocol

from gridwork.core.messages import Message
from gridwork.errors import MachineFault
from gridwork.judging.protocol import OUTPUT_MEGABYTES, Cap, Limits, Usage

POLL_SECONDS = 0.01

_MOST_SLOWDOWN = 50


class Request(NamedTuple):
    command: list[str]
    folder: Path
    stdin: Path
    stdout: Path
    limits: Limits
    environment: Mapping[str, str] = {}  # added to the user's variables
    outputs: tuple[Path, ...] = ()  # the files to which the output limit applies
    stack_megabytes: int = 8
    cancelled: tuple[Event, ...] = ()  # setting any of these events ends the run
    capped: tuple[Path, ...] = ()  # the folders that it can write; if given, the caps apply
    confined_to: Path | None = None  # if given, see confinement.py
    extra_input: Path | None = None  # a file to open as descriptor 3
    prepare: Callable[[], None] | None = None  # called before each try, as a run may be repeated
    is_warm: bool = False  # it runs a Python file, and may do so in a fork of an interpreter


class Backend(Protocol):
    def run(self, request: Request) -> Usage:
        """Run a command under limits, and leave none of its processes running."""

    def close(self) -> None: ...

    def warmed(self, request: Request) -> "Backend | None":
        """Return a back end that forks this Python program from one interpreter, if it can."""
        return None

    def plain_name(self, folder: Path) -> str:
        """Return the folder's path in a form that old compilers accept."""
        return str(folder)


class Cancelled(Exception):
    """A run was ended because one of its request's events was set."""


def is_overflowing(output: Path) -> bool:
    try:
        return output.stat().st_size > OUTPUT_MEGABYTES << 20
    except OSError:
        return False


def _holds_more_than(folders: tuple[Path, ...], most: int) -> bool:
    """Add up the folders' bytes. An empty file counts too, so this stops after few enough."""
    waiting = list(map(str, folders))
    while waiting and most >= 0:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if (most := most - max(entry.stat(follow_symlinks=False).st_size, 1 << 16)) < 0:
                    break
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
    return most < 0


class Sample(NamedTuple):
    """What a program and its child processes are using at one moment."""

    seconds: float
    megabytes: float
    wants_cpu: bool = False  # the program is ready to run, even if it is queueing
    processes: int = 1


class Meter:
    def __init__(self, request: Request) -> None:
        self._request, self._waited = request, 0.0
        self._started = self._polled = time.monotonic()
        self.seconds, self.megabytes, self.stalled = 0.0, 0.0, False
        self.cap: Cap | None = None
        self._check_cancelled()

    def check_caps(self, processes: int = 0) -> None:
        if not (folders := self._request.capped):
            return
        if processes > Cap.PROCESSES.value:
            self.cap = Cap.PROCESSES
        elif not self.cap and _holds_more_than(folders, Cap.FILE_MEGABYTES.value << 20):
            self.cap = Cap.FILE_MEGABYTES

    def _check_cancelled(self) -> None:
        if any(event.is_set() for event in self._request.cancelled):
            raise Cancelled

    def is_past_a_limit(self, sample: Sample) -> bool:
        """Record a sample, taken every POLL_SECONDS, and return whether to stop the program."""
        limits, now = self._request.limits, time.monotonic()
        self._check_cancelled()
        if sample.seconds <= self.seconds and not sample.wants_cpu:
            self._waited += now - self._polled
        self._polled = now
        self.seconds = max(self.seconds, sample.seconds)
        self.megabytes = max(self.megabytes, sample.megabytes)
        self.stalled = self.seconds + self._waited > limits.wall_seconds
        if now - self._started > _MOST_SLOWDOWN * limits.wall_seconds and not self.stalled:
            raise MachineFault(
                Message("this computer is too busy to time a program; try again later")
            )
        self.check_caps(sample.processes)
        return (
            self.stalled
            or self.cap is not None
            or self.seconds > limits.seconds
            or self.megabytes > limits.megabytes
            or any(map(is_overflowing, self._request.outputs))
        )
