"""The back end for Linux and macOS."""

import marshal
import os
import resource
import select
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from gridwork.core.messages import Message
from gridwork.errors import MachineFault
from gridwork.judging.protocol import Usage
from gridwork.running.backend import POLL_SECONDS, Backend, Cancelled, Meter, Request, Sample

_POLLS_PER_SCAN = 5  # finding children means reading the whole process table


class PosixBackend(Backend):
    def __init__(self, warm: Request | None = None) -> None:
        """With `warm`, it runs only that request's Python program, in forks of one interpreter."""
        words = [str(warm.stack_megabytes << 20), *warm.command] if warm else []
        self._start_up = 0.0
        self._launcher = subprocess.Popen(
            [sys.executable, "-IS", Path(__file__).with_name("launcher.py"), *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if warm else None,
            env={**os.environ, **warm.environment} if warm else None,
            start_new_session=True,  # Ctrl-C must not reach it before it has cleaned up
        )
        assert self._launcher.stdin and self._launcher.stdout
        self._requests, self._replies = self._launcher.stdin, self._launcher.stdout

    def warmed(self, request: Request) -> Backend | None:
        warm = PosixBackend(request)
        with suppress(EOFError, ValueError, TypeError):  # its interpreter may be unfit for this
            warm._start_up = float(marshal.load(warm._replies))
            return warm
        warm.close()
        return None

    def close(self) -> None:
        with suppress(BrokenPipeError):
            self._requests.close()
        self._replies.close()
        self._launcher.wait()

    def run(self, request: Request) -> Usage:
        rlimits = {
            resource.RLIMIT_STACK: request.stack_megabytes << 20,
            # This is generous, because compilers write large files. Outputs have their own limit.
            resource.RLIMIT_FSIZE: 1 << 30,
            resource.RLIMIT_CORE: 0,
        }
        files = request.stdin, request.stdout, request.extra_input, request.confined_to
        paths = (path and str(path) for path in (request.folder, *files))
        meter, tree = Meter(request), _Tree(self._launcher.pid)
        try:
            self._send((request.command, *paths, dict(request.environment), rlimits))
            reply = self._await_reply(meter, tree)
        except (BrokenPipeError, EOFError):
            raise MachineFault(
                Message("the process that starts programs for the judge was killed")
            ) from None
        for process in tree.processes:  # outside Linux the launcher cannot kill orphans
            with suppress(psutil.Error):
                process.kill()
        if isinstance(reply, int):
            raise OSError(reply, os.strerror(reply), request.command[0])
        code, seconds, peak, stderr = reply
        megabytes = max(meter.megabytes, peak / 2**20)
        seconds = max(meter.seconds, seconds) + self._start_up
        meter.check_caps()
        return Usage(
            code, seconds, megabytes, meter.stalled, stderr, _stack_cap(request), meter.cap
        )

    def _send(self, message: Any) -> None:
        self._requests.write(marshal.dumps(message))
        self._requests.flush()

    def _await_reply(self, meter: Meter, tree: "_Tree") -> Any:
        try:
            while not select.select([self._replies], [], [], POLL_SECONDS)[0]:
                if meter.is_past_a_limit(tree.sample()):
                    self._send(None)
                    break
        except (Cancelled, MachineFault):  # leave the launcher ready for the next request
            self._send(None)
            marshal.load(self._replies)
            raise
        return marshal.load(self._replies)


def _stack_cap(request: Request) -> float | None:
    """Return the hard limit on the stack in MB, if it is too low. macOS's linker gets round it."""
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1] / 2**20
    return hard if sys.platform != "darwin" and 0 <= hard < request.stack_megabytes else None


class _Tree:
    """The launcher's descendants, which are the judged program and its children."""

    def __init__(self, launcher: int) -> None:
        self._launcher, self._polls = launcher, 0
        self.processes: set[psutil.Process] = set()

    def sample(self) -> Sample:
        self._polls += 1
        if self._polls % _POLLS_PER_SCAN == 0:
            with suppress(psutil.Error):
                found = psutil.Process(self._launcher).children(recursive=True)
                self.processes = {*found, *(one for one in self.processes if one.is_running())}
        seconds, resident = 0.0, 0
        for process in self.processes:
            with suppress(psutil.Error):
                times = process.cpu_times()
                seconds += times.user + times.system
                resident += process.memory_info().rss
        # The launcher counts too: a program waits for it to drain standard error.
        pids = *(one.pid for one in self.processes), self._launcher
        wants_cpu = not self.processes or any(map(_wants_cpu, pids))
        return Sample(seconds, resident / 2**20, wants_cpu, len(self.processes))


def _wants_cpu(pid: int) -> bool:
    """Return whether a process is ready to run, not asleep. On systems but Linux, return False."""
    if sys.platform != "linux":
        return False
    with suppress(psutil.Error):
        busy = psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP
        threads = psutil.Process(pid).threads()
        return any(psutil.Process(thread.id).status() in busy for thread in threads)
    return False
