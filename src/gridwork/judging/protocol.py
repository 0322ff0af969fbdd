"""What the judge needs from a runner, which builds a program and runs it on an input.

A runner may answer at once or, as a browser must, later.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager
from enum import Enum, StrEnum, auto
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple, Protocol

from gridwork.core.waiting import Later, T
from gridwork.formats.text import abridged
from gridwork.judging.crashes import Crash
from gridwork.judging.diagnostics import Diagnostic, read_diagnostics

OUTPUT_MEGABYTES = 32
KEPT_BYTES = 4096  # how much is kept of an output that has no end
VARIANT_VARIABLE = "GRIDWORK_VARIANT"
SECONDS_RANGE, MEGABYTES_RANGE = (0.01, 3600), (16, 65536)  # the limits that a user may choose


class Limits(NamedTuple):
    seconds: float
    megabytes: int

    def replaced(self, seconds: float | None, megabytes: int | None) -> "Limits":
        return Limits(seconds or self.seconds, megabytes or self.megabytes)

    @property
    def wall_seconds(self) -> float:
        """The limit on working and waiting together. Queueing for a busy CPU does not count."""
        return 2 * self.seconds + 1


class Cap(Enum):
    """What a sandbox limits besides time and memory, and how much of it is allowed."""

    PROCESSES = 64
    FILE_MEGABYTES = 256


class Usage(NamedTuple):
    code: int  # the exit code, or minus the number of the signal that ended the program
    seconds: float  # CPU time, child processes included
    megabytes: float
    stalled: bool = False  # the program was stopped for waiting too long
    stderr: bytes = b""  # only the start and the end of a long text
    stack_cap: float | None = None  # in MB, if the system refused a stack as large as the limit
    cap: Cap | None = None  # set if the program was stopped for passing it


class Run(NamedTuple):
    usage: Usage
    output: bytes
    overflowed: bool = False  # the output passed its limit, so `output` is only its start
    missing_file: str | None = None  # the name of the output file, if the program did not write it
    written: tuple[str, ...] = ()  # the names of the other files that it made in its folder
    crash: Crash | None = None  # set if it has crashed, and the runner can tell why
    doubt: "Unsupported | None" = None  # set if a failure of this run may be the runner's doing
    is_warm: bool = False  # see Runnable.warmed


class Files(NamedTuple):
    """The names of the files that a program uses instead of its standard streams."""

    input: str | None = None
    output: str | None = None


class Listing(NamedTuple):
    """A program's file name and source text, from which findings quote."""

    name: str
    lines: list[str]
    suffix: str  # its language's usual one

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


class Hazard(NamedTuple):
    """A word or a text in a source, by which an edited copy could reach outside its folder."""

    file: str
    line: int
    text: str


class Runnable(Protocol):
    """A program that has been built. A runner has to implement only `run`."""

    overlap: int = 0  # how many runs it can start ahead, and still time each one fairly

    def run(self, text: bytes, limits: Limits) -> Later[Run]: ...

    def foresee(self, text: bytes, limits: Limits) -> None:
        """Learn that this run will probably be asked for."""
        return

    def ahead(self, items: Iterable[T], start: Callable[[T], None]) -> Iterator[T]:
        """Yield the items, calling `start` on each one as far ahead as runs may overlap."""
        waiting = deque[T]()
        for item in items:
            start(item)
            waiting.append(item)
            if len(waiting) > self.overlap:
                yield waiting.popleft()
        yield from waiting

    def with_files(self, files: Files) -> "Runnable":
        return self

    def warmed(self) -> "Runnable":
        """Return the program with a quicker start, which in rare ways differs from a real one."""
        return self

    def with_variant(self, number: int) -> "Runnable":
        """Return the program given a number, as its argument and in VARIANT_VARIABLE."""
        return self

    def run_each(
        self, texts: Iterable[bytes], limits: Limits, variants: Iterable[int] = ()
    ) -> Generator[Later[Run], None, None]:
        """Yield a run for each input, in order. Runs may overlap, so their times are unreliable."""
        jobs = zip(texts, chain(map(self.with_variant, variants), repeat(self)), strict=False)
        foreseen = self.ahead(jobs, lambda job: job[1].foresee(job[0], limits))
        return (program.run(text, limits) for text, program in foreseen)

    def warnings(self) -> list[Diagnostic]:
        return []

    def file_names(self) -> list[str]:
        """Return the names of the files among which each run starts."""
        return []


class Program(Protocol):
    """A program to judge. A runner has to implement only `prepared`."""

    def prepared(self, limits: Limits) -> Later[AbstractContextManager[Runnable]]:
        """Build the program, or raise CompileError. Leaving the context removes the build."""

    def listing(self) -> Listing | None:
        return None

    def contents(self) -> list[bytes]:
        """Return the program's own files, in which the judge looks for names of input files."""
        return []

    def has_checks(self) -> bool:
        """Return whether the language has a build that stops at a bad index or an overflow."""
        return False

    def with_checks(self) -> "Program":
        raise Unsupported(Lack.CHECKS)

    def edited(self, text: str, will_run: bool = True) -> "Program":
        """Return the program with another text in its source, unless running it could do harm."""
        raise Unsupported(Lack.SOURCES)

    def other(self, path: Path) -> "Program":
        """Return the program in another source file."""
        raise Unsupported(Lack.SOURCES)


class CompileError(Exception):
    """The program does not compile. The only argument is the compiler's message."""

    tool = ""  # the compiler's name, such as fpc, if the runner knows it

    def __init__(self, message: str, file: str = "") -> None:
        super().__init__(abridged(message))
        self.diagnostics = read_diagnostics(message, file)
        self.errors = [one for one in self.diagnostics if one.severity == "error"]


class Lack(StrEnum):
    SOURCES = auto()  # the runner cannot build another source
    CHECKS = auto()
    CONFINEMENT = auto()
    TOOL = auto()  # it cannot run one of a problem's own programs; `name` says why
    LIBRARY = auto()  # a browser lacks this and the following ones
    WIDTH = auto()  # 64 bits for a size or a long
    OVERLOADS = auto()  # a long that is another type than long long
    ORDER = auto()  # GCC's order of evaluating arguments
    SPEED = auto()  # long double in hardware
    INITIALIZER = auto()  # GCC's initial values for an array whose size is a variable
    STACK = auto()
    MEMORY = auto()


class Unsupported(Exception):
    """This runner cannot do what was asked, which is no fault of the program."""

    def __init__(
        self, lack: Lack, hazard: Hazard | None = None, line: int | None = None, name: str = ""
    ) -> None:
        """`line` and `name` tell where the program needs what the runner lacks, and what it is."""
        self.lack, self.hazard, self.line, self.name = lack, hazard, line, name
