"""The command's process: start-up, dispatch and exit codes."""

import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import NoReturn

from gridwork.arguments import parse
from gridwork.errors import InputError


def run() -> NoReturn:
    gc.disable()  # imports make no garbage worth the search
    signal.signal(signal.SIGTERM, _leave)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, _leave)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        code = _dispatch()
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = 130
    except BrokenPipeError:
        code = 141
    except InputError as error:
        code = _fail(str(error))
    except MemoryError:
        code = _fail("out of memory")
    except OSError as error:
        code = _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    # Every file is closed by now, and tearing NumPy down would cost as much as a small solve.
    os._exit(code)


def _dispatch() -> int:
    args = parse(sys.argv[1:])
    _start_numpy()
    bytes(16 << 20)  # once it has freed this, glibc reuses memory instead of mapping it afresh
    command = import_module(f"gridwork.commands.{args.command}")
    gc.freeze()
    gc.enable()
    code: int = command.run(args)
    return code


def _start_numpy() -> None:
    """Skip the thread pool for linear algebra, which nothing here uses."""
    setting = "OPENBLAS_NUM_THREADS"
    if setting not in os.environ:
        os.environ[setting] = "1"
        import_module("numpy")
        del os.environ[setting]  # judged programs get the user's own environment


def _leave(number: int, frame: object) -> NoReturn:
    raise SystemExit(128 + number)  # unwinds, so that drafts and child processes are removed


def _fail(message: str) -> int:
    print(f"gridwork: error: {message}", file=sys.stderr, flush=True)
    return 2
