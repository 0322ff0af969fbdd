"""Runs a Python program many times, each in a fork of this interpreter: forking.py FILE SECONDS.

Standard input is JSON with each call's `arguments` and `input`. For each call the script prints a
line of JSON: the exit code, the CPU time, the output and the standard error. Texts are bytes, read
as Latin-1. The caller repeats a call in the usual way if it has any doubt about the result.
"""

from __future__ import annotations

import atexit
import gc
import json
import os
import re
import signal
import sys
import tempfile
import threading
import traceback
from types import CodeType, ModuleType
from typing import IO, NoReturn

# Importing these has no effect that a program could tell from importing them itself.
HARMLESS = "array bisect collections functools heapq itertools math random string typing"
MOST_BYTES = 1 << 20


def run(code: CodeType, arguments: list[str], streams: list[IO[bytes]]) -> NoReturn:
    """Become the program. A usual exit would take several times as long as a small run."""
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.argv, sys.path[0] = [code.co_filename, *arguments], os.path.dirname(code.co_filename)
    main, status = ModuleType("__main__"), 0
    sys.modules["__main__"], main.__file__ = main, code.co_filename
    try:
        exec(code, vars(main))
    except SystemExit as end:
        status = end.code if isinstance(end.code, int) else int(end.code is not None)
        if end.code is not None and not isinstance(end.code, int):
            print(end.code, file=sys.stderr)
    except BaseException:
        status = 1
        traceback.print_exc()
    vars(threading)["_shutdown"]()
    atexit._run_exitfuncs()
    vars(main).clear()  # this closes the files that the program has left open
    gc.collect()
    for text in sys.stdout, sys.stderr, sys.__stdout__:
        if text and not text.closed:
            text.flush()
    os._exit(status % 256)


def main() -> None:
    path, seconds = sys.argv[1], int(sys.argv[2])
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, path, "exec", dont_inherit=True)
    for module in set(re.findall(r"\w+", source.decode("latin-1"))) & set(HARMLESS.split()):
        __import__(module)
    calls = json.loads(sys.stdin.buffer.read())
    streams: list[IO[bytes]] = [tempfile.TemporaryFile(buffering=0) for _ in range(3)]  # noqa: SIM115
    getattr(gc, "freeze", gc.collect)()  # a fork then looks only through its own objects
    for call in calls:
        for stream, data in zip(streams, [call["input"], "", ""]):
            stream.seek(0)
            stream.truncate()
            os.pwrite(stream.fileno(), data.encode("latin-1"), 0)
        if not (child := os.fork()):
            try:
                signal.alarm(seconds)
                run(code, call["arguments"], streams)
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


main()
