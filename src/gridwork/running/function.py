"""Running a Python function, from input text to output text, as a program to be judged."""

import inspect
import io
import linecache
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    contextmanager,
    nullcontext,
    redirect_stderr,
    redirect_stdout,
    suppress,
)
from pathlib import Path

from gridwork.formats.printing import shortened
from gridwork.judging.crashes import read_crash
from gridwork.judging.inprocess import exit_code
from gridwork.judging.protocol import Limits, Listing, Program, Run, Runnable, Usage


class _OutOfTime(BaseException):
    """This is no Exception, so that the function's own handlers let it pass."""


class Function(Program, Runnable):
    """The function runs in this process. What it prints counts as its standard error."""

    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function

    def prepared(self, limits: Limits) -> AbstractContextManager[Runnable]:
        return nullcontext(self)

    def listing(self) -> Listing | None:
        if not inspect.isfunction(function := inspect.unwrap(self._function)):
            return None
        file = function.__code__.co_filename
        return Listing(Path(file).name, "".join(linecache.getlines(file)).split("\n"), ".py")

    def run(self, text: bytes, limits: Limits) -> Run:
        printed, output, code, started = io.StringIO(), "", 0, time.process_time()
        least_seconds = 0.0
        try:
            with redirect_stdout(printed), redirect_stderr(printed), _cpu_limit(limits.seconds):
                returned = self._function(text.decode())
            if not isinstance(returned, str):
                raise TypeError("the function must return its output as a str, not print it")
            output = returned
        except _OutOfTime:  # the timer and the clock can disagree by a tick
            code, least_seconds = 1, limits.seconds + 0.01
        except (Exception, SystemExit) as error:
            code = exit_code(error)
            frames = error.__traceback__
            frames = (frames and frames.tb_next) or frames  # this method's own frame is no help
            traceback.print_exception(type(error), error, frames, file=printed)
        errors = shortened(printed.getvalue().encode(errors="replace"), 1 << 18)
        seconds = max(time.process_time() - started, least_seconds)
        crash = read_crash(code, errors, listing.name if (listing := self.listing()) else "")
        usage = Usage(code, seconds, 0, stderr=errors)
        return Run(usage, output.encode(errors="replace"), crash=crash)


@contextmanager
def _cpu_limit(seconds: float) -> Iterator[None]:
    """Interrupt the block after that much CPU time. Only a POSIX main thread has such a timer."""

    def interrupt(*_: object) -> None:
        raise _OutOfTime

    with ExitStack() as undo:
        if sys.platform != "win32":
            with suppress(ValueError):  # this is not the main thread
                undo.callback(
                    signal.signal, signal.SIGPROF, signal.signal(signal.SIGPROF, interrupt)
                )
                earlier = signal.setitimer(signal.ITIMER_PROF, seconds + 0.02, 0.1)
                undo.callback(signal.setitimer, signal.ITIMER_PROF, *earlier)
        yield
