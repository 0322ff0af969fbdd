"""Running a Python program in a fork of an interpreter, which saves starting one for each run.

The launcher imports this file. As a script, `forking.py FILE SECONDS`, it makes many calls of a
problem's own program inside one sandbox. Standard input is then JSON with each call's `arguments`
and `input`. For each call it prints a line of JSON: the exit code, the CPU time, the output and the
standard error. Texts are bytes, read as Latin-1. The caller repeats in the usual way a call that
gets no line.
"""

from __future__ import annotations

import atexit
import gc
import os
import signal
import sys
from types import CodeType, ModuleType

# Importing these has no effect that a program could tell from importing them itself.
HARMLESS = "array bisect collections copy functools heapq itertools math random string typing"
MOST_BYTES = 1 << 20


def loaded(path: str) -> CodeType:
    """Compile a program, and do ahead of it what every run would do."""
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    for module in set(code.co_names) & set(HARMLESS.split()):
        if not os.path.exists(os.path.join(os.path.dirname(path), f"{module}.py")):
            __import__(module)
    getattr(gc, "freeze", gc.collect)()  # a fork then looks only through its own objects
    return code


def become(code: CodeType, arguments: list[str]) -> None:
    """Run the program and exit. A usual exit would take several times as long as a small run."""
    sys.argv, sys.path[0] = [code.co_filename, *arguments], os.path.dirname(code.co_filename)
    main, status = ModuleType("__main__"), 0
    sys.modules["__main__"], main.__file__ = main, code.co_filename
    try:
        exec(code, vars(main))
    except SystemExit as end:
        status = end.code if isinstance(end.code, int) else int(end.code is not None)
        if end.code is not None and not isinstance(end.code, int):
            print(end.code, file=sys.stderr)
    except BaseException as error:
        status, calls = 1, error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(calls), calls)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for forget in vars(main).clear, gc.collect:  # these close the files that are left open
        for text in sys.stdout, sys.stderr, sys.__stdout__:
            if text is not None and not getattr(text, "closed", False):
                text.flush()
        # A program's own stream cannot work once its globals are gone.
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
        forget()
    os._exit(status % 256)


def main() -> None:
    import json
    import tempfile

    with open(0, "rb", closefd=False) as request:
        calls = json.load(request)
    streams = [tempfile.TemporaryFile(buffering=0) for _ in range(3)]  # noqa: SIM115
    code, seconds = loaded(sys.argv[1]), int(sys.argv[2])
    for call in calls:
        for stream, data in zip(streams, [call["input"], "", ""]):
            stream.seek(0)
            stream.truncate()
            os.pwrite(stream.fileno(), data.encode("latin-1"), 0)
        if not (child := os.fork()):
            try:
                signal.alarm(seconds)
                for number, stream in enumerate(streams):
                    os.dup2(stream.fileno(), number)
                become(code, call["arguments"])
            finally:
                os.kill(os.getpid(), signal.SIGKILL)
        _, status, usage = os.wait4(child, 0)
        sizes = [os.fstat(one.fileno()).st_size for one in streams[1:]]
        if not os.WIFEXITED(status) or max(sizes) > MOST_BYTES:
            break
        texts = [
            os.pread(one.fileno(), size, 0).decode("latin-1")
            for one, size in zip(streams[1:], sizes)
        ]
        print(
            json.dumps([os.WEXITSTATUS(status), usage.ru_utime + usage.ru_stime, *texts]),
            flush=True,
        )


if __name__ == "__main__":
    main()
