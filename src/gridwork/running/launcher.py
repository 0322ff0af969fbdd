"""A small process that starts programs for the judge, and cleans up after them.

A child's peak memory starts at its parent's, so this parent imports almost nothing. It answers
each marshalled request with the result, or with an errno; None stops the running program. When
its input closes, however the judge ended, it kills whatever is still running.

A warm launcher serves one Python program. It runs in that program's own interpreter, and each run
is a fork of it. Its first message is the CPU time that it took to start.
"""

from __future__ import annotations

import marshal
import os
import resource
import select
import signal
import sys
from types import CodeType

# A fork must find the standard streams as nobody has used them.
_REQUESTS, _REPLIES = open(0, "rb", closefd=False), open(1, "wb", closefd=False)  # noqa: SIM115
_MARSHAL_VERSION = 4  # the judge's Python may be older than the program's
_ENVIRONMENT = dict(os.environ)
_STDERR_HEAD, _STDERR_TAIL = 1 << 15, 1 << 18
_PR_SET_CHILD_SUBREAPER, _MOST_DESCRIPTORS = 36, 32
_IGNORED_HERE = signal.SIGPIPE, signal.SIGXFSZ


def _set_limits(limits: dict[int, int]) -> None:
    for kind, wanted in limits.items():  # soft limits: harmless here, and inherited
        hard = resource.getrlimit(kind)[1]
        soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        try:  # noqa: SIM105 (contextlib would add to every program's memory)
            resource.setrlimit(kind, (soft, hard))
        except ValueError:  # macOS may refuse a larger stack
            pass


def _start(
    command: list[str] | CodeType,
    environment: dict[str, str],
    files: list[str],
    stderr: int,
    jail: str,
) -> int:
    """Start a program with these files as its input, its output and perhaps descriptor 3."""
    stdin, stdout, extra = files
    opened = [(0, stdin, os.O_RDONLY), (1, stdout, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)]
    opened += [(3, extra, os.O_RDONLY)] if extra else []
    if jail or isinstance(command, CodeType):
        return _fork(command, environment, opened, stderr, jail)
    opening = [(os.POSIX_SPAWN_OPEN, *one, 0o600) for one in opened]
    return os.posix_spawn(
        command[0],
        command,
        environment,
        file_actions=[(os.POSIX_SPAWN_DUP2, stderr, 2), *opening],
        setpgroup=0,  # not setsid, which some builds of Python lack
        setsigdef=_IGNORED_HERE,
    )


def _fork(
    command: list[str] | CodeType,
    environment: dict[str, str],
    opened: list[tuple[int, str, int]],
    stderr: int,
    jail: str,
) -> int:
    """Do by hand what posix_spawn does, which can neither confine a child nor stay in Python."""
    confine = __import__("confinement").confine if jail else str
    if pid := os.fork():
        return pid
    try:
        os.setpgid(0, 0)
        os.dup2(stderr, 2)
        for number, path, flags in opened:
            os.dup2(os.open(path, flags, 0o600), number)
        confine(jail)
        if isinstance(command, CodeType):
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.closerange(3, _MOST_DESCRIPTORS)
            sys.path.pop()
            os.environ["PWD"] = environment["PWD"]
            sys.modules["forking"].become(command, [])
        else:
            for ignored in _IGNORED_HERE:
                signal.signal(ignored, signal.SIG_DFL)
            os.execve(command[0], command, environment)
    finally:
        os._exit(127)


def _kill(pid: int) -> None:
    try:
        os.kill(pid, signal.SIGKILL)
    except (ProcessLookupError, PermissionError):
        return


def _children() -> list[int]:
    """Return this process's children. On Linux they include the orphans that it has adopted."""
    children = []
    for name in filter(str.isdigit, os.listdir("/proc") if sys.platform == "linux" else []):
        try:
            with open(f"/proc/{name}/stat", "rb") as stat:
                if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                    children.append(int(name))
        except (OSError, IndexError):
            continue
    return children


def _clean_up(pid: int) -> list[resource.struct_rusage]:
    """Kill the program's process group and any process that left it. Return what they used."""
    _kill(-pid)
    usages = []
    try:
        while True:
            ended, _, usage = os.wait4(-1, os.WNOHANG)
            if not ended:
                for child in _children():
                    _kill(child)
                usage = os.wait4(-1, 0)[2]
            usages.append(usage)
    except ChildProcessError:
        return usages


def _wait(pid: int, wakeup: int, stderr: int) -> tuple[int, resource.struct_rusage, bytes]:
    """Wait for the program, draining its standard error so that a full pipe never blocks it."""
    errors = b""
    while True:
        ended, status, usage = os.wait4(pid, os.WNOHANG)
        ready = select.select([0, wakeup, stderr], [], [], 0 if ended else None)[0]
        if stderr in ready:
            errors += os.read(stderr, 1 << 16)
            if len(errors) > _STDERR_HEAD + _STDERR_TAIL:
                errors = errors[:_STDERR_HEAD] + b"\n...\n" + errors[-_STDERR_TAIL:]
        if ended:
            return status, usage, errors
        if wakeup in ready:
            os.read(wakeup, 4096)
        if 0 in ready:
            marshal.load(_REQUESTS)
            _kill(-pid)
            _kill(pid)


def _serve(wakeup: int, code: CodeType | None) -> int | tuple[int, float, int, bytes]:
    while not (request := marshal.load(_REQUESTS)):
        pass  # told to stop a program that had just ended
    command, folder, *files, jail, environment, limits = request
    _set_limits(limits)
    drain, source = os.pipe()
    try:
        os.chdir(folder)
        pid = _start(code or command, _ENVIRONMENT | environment, files, source, jail)
        try:
            status, usage, errors = _wait(pid, wakeup, drain)
        finally:
            others = _clean_up(pid)
    except OSError as error:
        return error.errno or 1
    finally:
        os.close(drain)
        os.close(source)
    usages = usage, *others
    peak = max(one.ru_maxrss for one in usages) * (1 if sys.platform == "darwin" else 1024)
    seconds = sum(one.ru_utime + one.ru_stime for one in usages)
    return os.waitstatus_to_exitcode(status), seconds, peak, errors


def _reply(message: float | tuple[int, float, int, bytes]) -> None:
    marshal.dump(message, _REPLIES, _MARSHAL_VERSION)
    _REPLIES.flush()


def _warmed(words: list[str]) -> CodeType:
    """Start again in the program's interpreter, since a stack's size is fixed at the start."""
    if len(words) > 1:
        stack, python, path = words
        _set_limits({resource.RLIMIT_STACK: int(stack)})
        os.execv(python, [python, __file__, path])
    if sys.implementation.name != "cpython" or sys.version_info < (3, 9):
        os._exit(1)
    sys.path[0] = os.path.join(os.path.dirname(__file__), "scripts")
    code: CodeType = __import__("forking").loaded(words[0])
    _reply(sum(resource.getrusage(resource.RUSAGE_SELF)[:2]))
    return code


def main() -> None:
    code = _warmed(sys.argv[1:]) if sys.argv[1:] else None
    sys.path.append(os.path.dirname(__file__))  # confinement.py lies there
    if sys.platform == "linux":  # adopt orphans, even those that start their own session
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    wakeup, alarm = os.pipe()
    os.set_blocking(alarm, False)
    signal.set_wakeup_fd(alarm, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    try:
        while True:
            _reply(_serve(wakeup, code))
    except (EOFError, BrokenPipeError):
        os._exit(0)  # a normal exit would try to flush the reply again


if __name__ == "__main__":
    main()
