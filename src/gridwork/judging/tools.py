"""A tool is one of a problem's own programs: a checker, a validator, a generator or a solution."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from gridwork.core.messages import Message
from gridwork.core.waiting import Later, ready
from gridwork.errors import ProblemFault
from gridwork.formats.text import decode
from gridwork.judging.protocol import CompileError, Lack, Limits, Run, Unsupported
from gridwork.packages.model import Code
from gridwork.packages.programs import foreign, sources_of

TOOL_LIMITS = Limits(seconds=60, megabytes=2048)

_QUOTED_CHARACTERS = 200


class Call(NamedTuple):
    input: bytes = b""
    arguments: Sequence[str] = ()
    files: Mapping[str, bytes] = {}  # these lie in the folder in which it runs
    result: str | None = None  # the file that is taken for its output, instead of the stream


class Tool(Protocol):
    def call_each(self, calls: Sequence[Call]) -> Later[list[Run]]:
        """Make the calls, perhaps in parallel, each within TOOL_LIMITS."""


class Toolbox(Protocol):
    def built(self, name: str, files: dict[str, bytes]) -> Later[Tool]:
        """Build a tool. Raise CompileError, or Unsupported if its compiler is missing."""


class Tools:
    """Builds each of a package's programs once, when it is first called."""

    def __init__(self, toolbox: Toolbox, constants: dict[str, str]) -> None:
        self._toolbox, self._constants = toolbox, constants
        self._built: dict[tuple[str, str], Tool | Unsupported | ProblemFault] = {}

    async def call_each(self, code: Code, calls: Sequence[Call]) -> list[Run]:
        """Raise ProblemFault if it does not compile, and Unsupported if it cannot run here."""
        if (key := (code.path, code.main)) not in self._built:
            self._built[key] = await self._build(code)
        if isinstance(tool := self._built[key], Exception):
            raise tool
        return await ready(tool.call_each(calls))

    async def _build(self, code: Code) -> Tool | Unsupported | ProblemFault:
        if code.foreign:
            return Unsupported(Lack.TOOL, name=foreign(code))
        try:
            return await ready(self._toolbox.built(*sources_of(code, self._constants)))
        except Unsupported as lack:
            return lack
        except CompileError as error:
            first = next(iter(error.errors or error.diagnostics), None)
            text = f"{first.place}: {first.text}" if first and first.place else str(error)
            return ProblemFault(
                Message("{path} does not compile: {error}", path=code.path, error=quoted(text))
            )


def quoted(text: str) -> str:
    line = " ".join(text.split())
    return line[:_QUOTED_CHARACTERS] + ("…" if line[_QUOTED_CHARACTERS:] else "")


def is_stopped(run: Run) -> bool:
    """Return whether a tool has passed a limit."""
    usage, (seconds, megabytes) = run.usage, TOOL_LIMITS
    is_greedy = usage.seconds > seconds or usage.megabytes > megabytes
    return is_greedy or usage.stalled or run.overflowed or usage.cap is not None


def ending(run: Run) -> str:
    """Say how a tool has ended, in its own last words if it has any."""
    if is_stopped(run):
        return Message("it took too much time, memory or output")
    if run.crash and run.crash.error and run.crash.lines:
        return Message("line {line}: {error}", line=run.crash.lines[0], error=run.crash.error)
    if run.missing_file and not run.usage.code:
        return Message("the program did not write {name}", name=run.missing_file)
    said = decode(run.usage.stderr).strip() or decode(run.output[:1000]).strip()
    return quoted(said.rpartition("\n")[2]) or Message("exit code {code}", code=run.usage.code)


def failed(code: Code, test: str, cause: str) -> ProblemFault:
    return ProblemFault(
        Message(
            "the problem's {path} fails on {test}: {cause}", path=code.path, test=test, cause=cause
        )
    )
