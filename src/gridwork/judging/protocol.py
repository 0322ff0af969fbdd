"""What the judge needs from a runner, which builds a program and runs it on an input."""

from collections.abc import Generator, Iterable
from contextlib import AbstractContextManager
from enum import Enum
from pathlib import Path
from typing import NamedTuple, Protocol

from gridwork.formats.languages import SUFFIXES
from gridwork.formats.text import abridged, decode

OUTPUT_MEGABYTES = 32
VARIANT_VARIABLE = "GRIDWORK_VARIANT"
SECONDS_RANGE, MEGABYTES_RANGE = (0.01, 3600), (16, 65536)  # the limits that a user may choose

PYTHON, PASCAL, CPP = (SUFFIXES[name] for name in ("Python", "Pascal", "C++"))
C_FAMILY = *CPP, ".c"


class Limits(NamedTuple):
    seconds: float
    megabytes: int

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

    @property
    def errors(self) -> str:
        """The standard error as text that is safe to search."""
        return abridged(decode(self.stderr))


class Run(NamedTuple):
    usage: Usage
    output: bytes
    overflowed: bool = False  # the output passed its limit, so `output` is empty
    missing_file: str | None = None  # the name of the output file, if the program did not write it
    written: tuple[str, ...] = ()  # the names of the other files that it made in its folder


class Files(NamedTuple):
    """The names of the files that a program uses instead of its standard streams."""

    input: str | None = None
    output: str | None = None


class Listing(NamedTuple):
    """A program's file name and source text, from which findings quote."""

    name: str
    lines: list[str]
    language: str = ""  # its language's usual suffix, if the runner knows it

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def suffix(self) -> str:
        return self.language or Path(self.name).suffix.lower()


class Hazard(NamedTuple):
    """A word or a text in a source, by which an edited copy could reach outside its folder."""

    file: str
    line: int
    text: str


class Runnable(Protocol):
    """A program that has been built. A runner has to implement only `run`."""

    def run(self, text: bytes, limits: Limits) -> Run: ...

    def with_files(self, files: Files) -> "Runnable":
        return self

    def with_variant(self, number: int) -> "Runnable":
        """Return the program given a number, as its argument and in VARIANT_VARIABLE."""
        return self

    def run_each(self, texts: Iterable[bytes], limits: Limits) -> Generator[Run, None, None]:
        """Yield a run for each input, in order. Runs may overlap, so their times are unreliable."""
        return (self.run(text, limits) for text in texts)

    def warnings(self) -> str:
        """Return the warnings that the compiler printed."""
        return ""

    def file_names(self) -> list[str]:
        """Return the names of the files among which each run starts."""
        return []


class Program(Protocol):
    """A program to judge. A runner has to implement only `prepared`."""

    def prepared(self, limits: Limits) -> AbstractContextManager[Runnable]:
        """Build the program, or raise CompileError. Leaving the context removes the build."""

    def listing(self) -> Listing | None:
        return None

    def contents(self) -> list[bytes]:
        """Return the program's own files, in which the judge looks for names of input files."""
        return []

    def with_checks(self) -> "Program | None":
        """Return a build that stops at a bad index or an overflow, if the language has one."""
        return None

    def edited(self, text: str) -> "Program | None":
        """Return the program with another text in its source, if that can be run harmlessly."""
        return None

    def hazard(self) -> Hazard | None:
        """Return what keeps this runner from running edited copies, which it cannot confine."""
        return None

    def for_source(self, path: Path) -> "Program | None":
        """Return the program in another source file, if this runner can compile sources."""
        return None


class CompileError(Exception):
    """The program does not compile. The only argument is the compiler's message."""

    tool = ""  # the compiler's name, such as fpc, if the runner knows it

    def __init__(self, message: str) -> None:
        super().__init__(abridged(message))
