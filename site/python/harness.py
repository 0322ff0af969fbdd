"""Runs a pupil's Python program inside the program's worker, as `python main.py` would.

The worker restores the interpreter's whole memory before each run, so nothing here tidies up.
"""

import _functools
import _io
import array
import ast
import atexit
import bisect
import builtins
import functools
import gc
import json
import linecache
import os
import re
import signal
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module, reload
from types import CodeType, FrameType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, NoReturn

_WINDOWS_MODULES = {"msvcrt", "winreg", "winsound", "_winapi", "nt"}  # a judge lacks these too
# These errors come from a C integer that has 32 bits here, and 64 on a judge.
_TOO_WIDE = r"to C (ssize_t|size_t|long|unsigned long)$|sys\.maxsize|valid range for (prec|Em)"
_code: CodeType


def prepare(name: str, text: str) -> str:
    """Compile the program, and return its syntax error or else an empty text."""
    global _code
    linecache.cache[name] = len(text), None, text.splitlines(keepends=True), name
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, name)
            _code = compile(tree, name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        return "".join(traceback.format_exception_only(error)).strip()
    # Importing is slow here, so it is done once and not in each of hundreds of runs.
    for node in ast.walk(tree):
        modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for module in [node.module or ""] if isinstance(node, ast.ImportFrom) else modules:
            with suppress(Exception):
                import_module(module)
    gc.freeze()  # `_finish` then looks only through the objects that the program makes
    return ""


def run(is_wide: bool, words: list[str]) -> None:
    """Run the program on the files that are open as its standard streams, and exit."""
    for number, name in enumerate(["stdin", "stdout", "stderr"]):
        buffering = 1 if name == "stderr" else -1
        stream = open(number, "w" if number else "r", buffering, "utf-8", closefd=False)  # noqa: SIM115
        vars(sys).update({name: stream, f"__{name}__": stream})
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__, sys.argv[:] = _code.co_filename, [_code.co_filename, *words]
    if random := sys.modules.get("random"):
        random.seed()
    if is_wide:
        _widen()
    code = 0
    try:
        exec(_code, vars(main))
    except SystemExit as exit:
        code = exit.code if isinstance(exit.code, int) else int(exit.code is not None)
        if not isinstance(exit.code, int | None):
            print(exit.code, file=sys.stderr)
    except BaseException as error:
        _finish(_report(error))  # freeing a deep traceback would overflow the browser's stack
    _finish(code)


def _finish(code: int) -> NoReturn:
    """Flush every file that the program has left open, and exit."""
    atexit._run_exitfuncs()
    streams = [one for one in gc.get_objects() if isinstance(one, _io._IOBase)]
    for stream in sys.stdout, *streams:
        with suppress(Exception):
            stream.flush()
    os._exit(code % 256)


def _report(error: BaseException) -> int:
    """Print an uncaught exception, and return the exit code. Exit if the browser is its cause."""
    lines = list(traceback.walk_tb(error.__traceback__))
    module = (error.name or "").partition(".")[0] if isinstance(error, ImportError) else ""
    if module and module not in {*_WINDOWS_MODULES, *sys.modules}:
        give_up("library", module, lines)
    if isinstance(error, OSError) and "not supported" in str(error).lower():
        give_up("library", "", lines)
    if isinstance(error, RecursionError) and "Stack overflow" in str(error):
        give_up("stack", "", lines)
    if isinstance(error, OverflowError | ValueError) and re.search(_TOO_WIDE, str(error)):
        give_up("width", "", lines)
    frames = error.__traceback__
    if isinstance(error, OverflowError) and "index-sized" in str(error):
        error = MemoryError()  # with 64 bits the size would fit in an index, but not in the memory
    traceback.print_exception(type(error), error, frames and frames.tb_next, limit=-100)
    return 1


def give_up(lack: str, name: str = "", calls: Sequence[tuple[FrameType, int]] = ()) -> NoReturn:
    """Tell the worker what the browser lacks, and at which of the program's lines."""
    frames = calls[::-1] or traceback.walk_stack(sys._getframe())
    lines = (line for frame, line in frames if frame.f_code.co_filename == _code.co_filename)
    with open("/obstacle", "w") as file:
        json.dump({"lack": lack, "name": name, "line": next(lines, None)}, file)
    os._exit(1)


def _widen() -> None:
    """Let lengths and array("l") pass 32 bits. This slows a program, so it is done only on need."""
    narrow_len, narrow_array = len, array.array

    def wide_len(items: Any) -> int:
        if isinstance(items, range):
            return items.index(items[-1]) + 1 if items else 0
        is_own = isinstance(getattr(type(items), "__len__", None), FunctionType)
        return int(items.__len__()) if is_own else narrow_len(items)

    def wide_array(kind: Any, code: str, *rest: Any) -> Any:
        return narrow_array.__new__(kind, code.replace("l", "q").replace("L", "Q"), *rest)

    vars(builtins)["len"] = wide_len
    vars(array)["array"] = type("array", (narrow_array,), {"__new__": wide_array})
    vars(sys)["modules"]["_bisect"] = None  # the module then keeps its functions in Python
    reload(bisect)


def _start_at_once(thread: threading.Thread) -> None:
    """Run a thread to its end. Contestants start one only to get a larger stack."""
    try:
        thread.run()
    except SystemExit:
        pass
    except Exception as error:
        _report(error)


def _calibration() -> float:
    """Return the seconds taken by a fixed mix of the work that solutions do."""
    started = time.perf_counter()
    numbers = list(map(int, " ".join(str(n * 7919 % 10007) for n in range(5000)).split()))
    order, total = sorted(range(len(numbers)), key=numbers.__getitem__), 0
    for _ in range(4):
        for place, index in enumerate(order):
            if abs(index // 70 - place % 70) < numbers[index]:
                total += min(place, index)
    return time.perf_counter() - started


def calibration_seconds(least_seconds: float) -> float:
    """Return the mean time of the mix, which unlike a median counts the waits for a busy CPU."""
    _calibration()
    times = [_calibration() for _ in range(4)]
    while sum(times) < least_seconds:
        times.append(_calibration())
    return sum(times) / len(times)


def install() -> None:
    """Stand in for what contestants use but a browser lacks, and hide the browser's own modules."""
    for name, method in ("start", _start_at_once), ("join", lambda *_, **__: None):
        setattr(threading.Thread, name, method)
    # With one thread, nobody would end a wait.
    setattr(threading.Condition, "wait", lambda *_, **__: give_up("library", "thread"))  # noqa: B010
    # The C version of lru_cache recurses on the browser's small stack, and the Python one does not.
    delattr(_functools, "_lru_cache_wrapper")
    reload(functools)
    sys.maxsize = 2**63 - 1
    vars(threading)["stack_size"] = lambda size=0: 0
    vars(sys)["modules"]["resource"] = SimpleNamespace(
        RLIMIT_STACK=3,
        RLIM_INFINITY=-1,
        getrlimit=lambda kind: (-1, -1),
        setrlimit=lambda kind, limits: None,
    )
    signal.signal(signal.SIGALRM, lambda *_: os._exit(1))  # the worker sends it when time is up
    sys.meta_path[:] = [finder for finder in sys.meta_path if "JsFinder" not in repr(finder)]
    for name in "js", "pyodide_js":
        sys.modules.pop(name, None)
