"""The temporary folder in which one program is built and run."""

import copy
import errno
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from threading import Event

from gridwork.core.messages import Message
from gridwork.errors import InputError, MachineFault
from gridwork.formats.text import decode
from gridwork.judging.protocol import CompileError, Limits, Usage
from gridwork.running import confinement
from gridwork.running.backend import Backend, Request
from gridwork.running.cache import DiskCache
from gridwork.running.copies import Copies
from gridwork.running.gate import Gate
from gridwork.running.headers import Headers
from gridwork.running.sandbox import Sandbox, as_outside
from gridwork.wording.errors import described

_COMPILER_LIMITS = Limits(seconds=120, megabytes=4096)
_COMPILER_ROOM = 16 << 20  # a compiler that met a full disk has since removed its files
# The user's own settings of these would change a verdict. Python takes an empty one for unset.
_PYTHON_SWITCHES = [
    f"PYTHON{name}" for name in ("UNBUFFERED", "OPTIMIZE", "INSPECT", "WARNINGS", "SAFEPATH")
]
_RUN_ROOM = 1 << 20
_FULL = errno.ENOSPC, errno.EDQUOT
_SHORTAGES = errno.ENOMEM, errno.EAGAIN, errno.EMFILE, errno.ENFILE, errno.EFBIG


class CompilerStopped(CompileError):
    """The compiler passed its limits, so no other standard or mode is worth trying."""


@dataclass(frozen=True)
class Host:
    """The resources that all the judgings of one command share."""

    cancelled: Event = field(default_factory=Event)  # set it to end any build or run at once
    headers: Headers = field(default_factory=lambda: Headers(DiskCache()))
    sandbox: Sandbox | None = None
    gate: Gate | None = None  # set if several programs are judged at once

    def precompile(self) -> None:
        """Make the headers that builds have missed. Without a gate, do it between judgings."""
        if self.headers.missing:
            with open_workspace(replace(self, sandbox=None)) as workspace:
                self.headers.make(workspace.compile)


class Workspace:
    def __init__(self, folder: Path, host: Host, exits: ExitStack) -> None:
        """The workspace's back ends stay open until `exits` is closed."""
        self.folder, self.host, self._exits = folder, host, exits
        self.backend = exits.enter_context(closing(_open_backend()))
        self._warm: dict[str, Backend | None] = {}  # by the program's file
        self._idle: list[Workspace] = []
        self._numbers = count()
        self.cancelled: tuple[Event, ...] = (host.cancelled,)
        self.source_name = ""  # the name by which messages know the program's own source
        self.warnings = ""  # printed by the last compiler that succeeded
        self.readable: list[Path] = []  # more files that the sandbox shows, read-only
        self.addr2line: str | None = None  # set if the program prints addresses instead of lines
        self.is_checked = False  # the program is built with run-time checks
        self.is_forkable = False  # the program's command is just an interpreter and a Python file
        self.confined_to: Path | None = None  # set once an edited copy has been built
        self.variables = {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONIOENCODING": "utf-8"}
        self.variables |= dict.fromkeys(_PYTHON_SWITCHES, "") | self._temporary_variables()
        self.copies = Copies(self.subfolder("copy"))
        self.built = self.subfolder("build")  # apart from the folder that the program runs in

    def _temporary_variables(self) -> dict[str, str]:
        """Point TMPDIR, TMP and TEMP into the workspace, so that a compiler leaves no files."""
        temporary = self.backend.plain_name(self.subfolder("tmp"))
        return dict.fromkeys(["TMPDIR", "TMP", "TEMP"], temporary)

    @contextmanager
    def for_thread(self, stop: Event) -> Iterator["Workspace"]:
        """Lend a workspace that shares these copies, and can run a program on another thread."""
        try:
            clone = self._idle.pop()  # starting a back end takes longer than a small run
        except IndexError:
            clone = copy.copy(self)
            clone.backend, clone._warm = self._exits.enter_context(closing(_open_backend())), {}
            clone.folder = self.subfolder(f"thread-{next(self._numbers)}")
            clone.variables = self.variables | clone._temporary_variables()
        clone.cancelled = *self.cancelled, stop
        try:
            yield clone
        finally:
            self._idle.append(clone)

    def run(self, request: Request) -> Usage:
        """Run a command. Raise MachineFault if this computer may have made it fail."""
        gate = self.host.gate
        with naming_faults():
            usage = gate.run(request, self._start) if gate else self._start(request)
        self._check_room(_COMPILER_ROOM if usage.code and not request.outputs else _RUN_ROOM)
        if self.host.sandbox and usage.code and usage.stderr.startswith(b"bwrap: "):
            self._check_sandbox(request)
        return usage

    def _check_sandbox(self, request: Request) -> None:
        """A program can print bubblewrap's words too, so see whether the sandbox runs anything."""
        if (usage := self._start(request._replace(command=["/usr/bin/env"]))).code:
            cause = decode(usage.stderr).strip()
            raise MachineFault(Message("the sandbox has failed: {cause}", cause=cause))
        if not os.access(program := request.command[0], os.X_OK):  # a disk may forbid programs
            raise MachineFault(described(PermissionError(errno.EACCES, "", program)))

    def _start(self, request: Request) -> Usage:
        if request.prepare:
            request.prepare()
        environment = {**self.variables, **request.environment, "PWD": str(request.folder)}
        request = request._replace(environment=environment, cancelled=self.cancelled)
        if not (sandbox := self.host.sandbox):
            backend = self._warmed(request) if request.is_warm else self.backend
            return backend.run(request._replace(confined_to=self.confined_to))
        if self.confined_to:  # bubblewrap could not start under Landlock, and does its work
            request = request._replace(extra_input=self.confined_to / "filter")
        readable = self.copies.root, self.built, *self.readable
        confined = sandbox.confined(request, readable, environment["TMPDIR"])
        return as_outside(self.backend.run(confined))

    def _warmed(self, request: Request) -> Backend:
        if (path := request.command[-1]) not in self._warm:
            warm = self.backend.warmed(request)
            self._warm[path] = warm and self._exits.enter_context(closing(warm))
        return self._warm[path] or self.backend

    def confine(self) -> None:
        """Keep all that runs from now on from other folders, new processes and the network."""
        self.confined_to = self.folder
        (self.folder / "filter").write_bytes(confinement.seccomp_filter())

    def _check_room(self, size: int) -> None:
        """Raise MachineFault if the disk is nearly full, so that no program is blamed for that."""
        with naming_faults():
            if shutil.disk_usage(self.folder).free < size:
                raise _no_space()
            (self.folder / "probe").write_bytes(bytes(1 << 14))  # a quota shows only in this way
            (self.folder / "probe").unlink()

    def subfolder(self, name: str) -> Path:
        (self.folder / name).mkdir(exist_ok=True)
        return self.folder / name

    def check_copies(self, usage: Usage) -> None:
        """Raise InputError if the program failed for want of a file that was too large to copy."""
        for line in decode(usage.stderr).splitlines() if usage.code else []:
            if re.search("No such file|not found|No module named|Cannot find module", line):
                for name in self.copies.left_out & set(re.findall(r"[\w.-]+", line)):
                    raise InputError(
                        Message(
                            "the program needs {name}, which is too large to copy to the temporary "
                            "folder; refer to it by its full path",
                            name=name,
                        )
                    )

    def compile(self, command: list[str], folder: Path) -> str:
        """Run a compiler and return its standard output, or raise CompileError."""
        log, limits = self.folder / "log", _COMPILER_LIMITS
        # A compiler inside an IDE finds its helpers and libraries only through PATH.
        path = {"PATH": os.pathsep.join([os.path.dirname(command[0]), *os.get_exec_path()])}
        usage = self.run(Request(command, folder, Path(os.devnull), log, limits, path))
        if not usage.code:
            self.warnings = decode(usage.stderr)
            return decode(log.read_bytes())
        is_greedy = usage.seconds > limits.seconds or usage.megabytes > limits.megabytes
        if usage.code == -9 and not (is_greedy or usage.stalled):
            raise MachineFault(
                Message("the compiler was killed: is this computer short of memory?")
            )
        if usage.code < 0:
            raise CompilerStopped(
                Message("The compiler was stopped: it took too much time or memory.")
            )
        output = self.copies.with_original_paths(log.read_bytes() + usage.stderr)
        raise CompileError(decode(output).strip(), self.source_name)


def _open_backend() -> Backend:
    """Return this system's back end. Each one imports modules that the other system lacks."""
    if sys.platform == "win32":
        from gridwork.running.windows import WindowsBackend

        return WindowsBackend()
    else:
        from gridwork.running.posix import PosixBackend

        return PosixBackend()


def temporary_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="gridwork-", ignore_cleanup_errors=True)


@contextmanager
def open_workspace(host: Host | None = None) -> Iterator[Workspace]:
    with naming_faults(), temporary_folder() as folder, ExitStack() as exits:
        yield Workspace(Path(folder).resolve(), host or Host(), exits)


@contextmanager
def naming_faults() -> Iterator[None]:
    """Turn the system's errors that are a shortage of something into MachineFault."""
    try:
        yield
    except OSError as error:
        if error.errno in _FULL:
            raise _no_space() from None
        if error.errno in _SHORTAGES:
            cause = Message("this computer cannot run programs now: {cause}", cause=error.strerror)
            raise MachineFault(cause) from None
        raise


def _no_space() -> MachineFault:
    return MachineFault(
        Message(
            "no space is left in the temporary folder {folder}, so there is no verdict; "
            "free some, or name another folder in TMPDIR",
            folder=tempfile.gettempdir(),
        )
    )
