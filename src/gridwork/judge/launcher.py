"""A small process that starts programs for the judge, and cleans up after them.

A child's peak memory starts at its parent's, so this parent imports almost nothing. It reads
marshalled requests, and answers each with a line holding the pid (or minus the errno),
then one with the result. When its input closes, however the judge ended, it kills
whatever is still running.
"""

import marshal
import os
import resource
import select
import signal
import sys
import time

STDERR_TAIL = 4096
_PR_SET_CHILD_SUBREAPER = 36


def _start(command: list[str], stdin: str, stdout: str, stderr: int, limits: dict[int, int]) -> int:
    for kind, wanted in limits.items():  # soft limits: harmless here, and inherited
        hard = resource.getrlimit(kind)[1]
        soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        try:  # noqa: SIM105 (contextlib would add to every program's memory)
            resource.setrlimit(kind, (soft, hard))
        except ValueError:  # macOS may refuse a larger stack
            pass
    streams = [
        (os.POSIX_SPAWN_OPEN, 0, stdin, os.O_RDONLY, 0),
        (os.POSIX_SPAWN_OPEN, 1, stdout, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600),
        (os.POSIX_SPAWN_DUP2, stderr, 2),
    ]
    ignored_here = signal.SIGPIPE, signal.SIGXFSZ
    return os.posix_spawn(
        command[0], command, os.environ, file_actions=streams, setsid=True, setsigdef=ignored_here
    )


def _kill(pid: int) -> None:
    try:
        os.kill(pid, signal.SIGKILL)
    except (ProcessLookupError, PermissionError):
        return


def _children() -> list[int]:
    """This process's children. Only Linux hands it any but the one that it started."""
    children = []
    for name in filter(str.isdigit, os.listdir("/proc") if sys.platform == "linux" else []):
        try:
            with open(f"/proc/{name}/stat", "rb") as stat:
                if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                    children.append(int(name))
        except (OSError, IndexError):
            continue
    return children


def _clean_up(pid: int) -> float:
    """Kill the program's group and what escaped it. Returns the CPU time that they had used."""
    _kill(-pid)
    seconds = 0.0
    try:
        while True:
            ended, _, usage = os.wait4(-1, os.WNOHANG)
            if not ended:
                for child in _children():
                    _kill(child)
                usage = os.wait4(-1, 0)[2]
            seconds += usage.ru_utime + usage.ru_stime
    except ChildProcessError:
        return seconds


def _wait(
    pid: int, wakeup: int, stderr: int, deadline: float
) -> tuple[int, resource.struct_rusage, bytes]:
    """Standard error is drained as it comes, so that no amount of it can fail a program."""
    tail = b""
    while True:
        ended, status, usage = os.wait4(pid, os.WNOHANG)
        ready = select.select([0, wakeup, stderr], [], [], 0 if ended else 0.05)[0]
        if stderr in ready:
            tail = (tail + os.read(stderr, 1 << 16))[-STDERR_TAIL:]
        if ended:
            return status, usage, tail
        if wakeup in ready:
            os.read(wakeup, 4096)
        if 0 in ready:
            raise EOFError
        if time.monotonic() > deadline:
            _kill(-pid)


def _serve(wakeup: int) -> None:
    command, folder, stdin, stdout, stderr, limits, wall = marshal.load(sys.stdin.buffer)
    os.chdir(folder)
    drain, source = os.pipe()
    deadline = time.monotonic() + wall
    try:
        pid = _start(command, stdin, stdout, source if stderr else 1, limits)
    except OSError as error:
        os.write(1, b"%d\n" % -(error.errno or 1))
        raise EOFError from None
    try:
        os.write(1, b"%d\n" % pid)
        status, usage, tail = _wait(pid, wakeup, drain, deadline)
    finally:
        seconds = _clean_up(pid)
    os.close(drain)
    os.close(source)
    if stderr:
        with open(stderr, "wb") as file:
            file.write(tail)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    seconds += usage.ru_utime + usage.ru_stime
    code = os.waitstatus_to_exitcode(status)
    late = code == -signal.SIGKILL and time.monotonic() > deadline
    os.write(1, b"%d %f %d %d\n" % (code, seconds, peak, late))


def main() -> None:
    if sys.platform == "linux":  # adopt orphans, even those that start their own session
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    wakeup, alarm = os.pipe()
    os.set_blocking(alarm, False)
    signal.set_wakeup_fd(alarm, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    try:
        while True:
            _serve(wakeup)
    except (EOFError, BrokenPipeError):
        pass


if __name__ == "__main__":
    main()
