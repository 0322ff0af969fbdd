"""Running a trusted Python solution inside this process, a hundred times faster than outside."""

import builtins
import io
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn

from gridwork.judging.crashes import read_crash
from gridwork.judging.protocol import Limits, Program, Run, Runnable, Usage


class InProcess(Program, Runnable):
    """A script that gets its own `print`, `input` and `sys`. No limit is enforced on it."""

    def __init__(self, path: Path) -> None:
        self._code = compile(path.read_bytes(), path, "exec")

    def prepared(self, limits: Limits) -> AbstractContextManager[Runnable]:
        return nullcontext(self)

    def run(self, text: bytes, limits: Limits) -> Run:
        stdin, stdout = io.TextIOWrapper(io.BytesIO(text)), io.StringIO()
        system = SimpleNamespace(stdin=stdin, stdout=stdout, exit=_exit)

        def load(name: str, *rest: Any) -> object:
            return system if name == "sys" else __import__(name, *rest)

        own = {"__import__": load, "input": stdin.readline, "print": partial(print, file=stdout)}
        own |= {"exit": _exit, "quit": _exit}  # the real ones close this process's standard input
        usage = Usage(0, 0, 0)
        try:
            exec(self._code, {"__name__": "__main__", "__builtins__": vars(builtins) | own})
        except (Exception, SystemExit) as error:
            usage = Usage(
                exit_code(error), 0, 0, stderr=f"{type(error).__name__}: {error}".encode()
            )
        return Run(
            usage, stdout.getvalue().encode(), crash=read_crash(usage.code, usage.stderr, "")
        )


def exit_code(error: BaseException) -> int:
    """Return the exit code of a Python process that ends with this exception."""
    code = error.code if isinstance(error, SystemExit) else 1
    return code if isinstance(code, int) else int(code is not None)


def _exit(code: object = None) -> NoReturn:
    raise SystemExit(code)
