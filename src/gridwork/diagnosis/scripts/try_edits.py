"""Tries many edits of a Python program in one process, which is much quicker than a run for each.

The judge runs this script as it runs the program: with the same Python, limits and isolation.
Standard input is JSON with the `source`, its `edits`, and `cases`. A case is an input, its answer,
whether an edit must pass it, and whether an edit may be slow on it. For each edit the script prints
a line: "-" if it fails a case that it must pass, or else how many of the other cases it fails.
If only the judge can check an output, `shows` is true, and the line is JSON with all the outputs.
If the request has `traced` inputs instead, each gets a line of JSON: whether the program ended
well, whether it was stopped, and the lines that ran.
"""

from __future__ import annotations

import atexit
import builtins
import io
import json
import os
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Any

MOST_STEPS = 300_000  # lines executed; more than this on a small input counts as a failure
LEAST_STEPS = 10_000


class OutOfSteps(BaseException):
    """This is no Exception, so that the program's own handlers let it pass."""


class Input(io.BytesIO):
    def fileno(self) -> int:
        return 0


class Output(io.BytesIO):
    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Keep the contents readable after the program has closed its file."""


@contextmanager
def replaced(module: Any, **values: object) -> Iterator[None]:
    real = {name: getattr(module, name) for name in values}
    vars(module).update(values)
    try:
        yield
    finally:
        vars(module).update(real)


@contextmanager
def as_a_process(stdin: Any, stdout: Any) -> Iterator[None]:
    """Give a program these streams, also under the names that quick input and output use."""
    last_calls: list[Any] = []
    stdin.mode, stdout.mode = "r", "w"
    streams = {"stdin": stdin, "stdout": stdout, "__stdin__": stdin, "__stdout__": stdout}
    streams["stderr"] = io.StringIO()
    calls = {
        "read": lambda _, size: stdin.buffer.read(size),
        "write": lambda file, data: stdout.buffer.write(data) if file == 1 else len(data),
        "fstat": lambda _: SimpleNamespace(st_size=len(stdin.buffer.getvalue())),
        "_exit": sys.exit,
    }

    def register(call: Any, *arguments: object) -> Any:
        last_calls.append(partial(call, *arguments))
        return call

    with replaced(sys, **streams), replaced(os, **calls), replaced(atexit, register=register):
        try:
            yield
        finally:
            for call in reversed(last_calls):
                call()
            sys.stdout.flush()


def execute(
    code: Any, text: str, most_steps: int, lines: set[int] | None = None
) -> tuple[bytes | None, int]:
    """Return what the code prints, or None if it fails, and the steps that it took."""
    printed, steps = Output(), 0
    stdout = io.TextIOWrapper(printed, "utf-8", write_through=True)

    def open_file(_name: object, mode: str = "r", *_: object, **__: object) -> Any:
        if "r" not in mode:
            return printed if "b" in mode else stdout
        data = Input(text.encode())
        return data if "b" in mode else io.TextIOWrapper(data, "utf-8")

    def count(*_: object) -> Any:
        nonlocal steps
        steps += 1
        if steps > most_steps:
            raise OutOfSteps
        return count

    def note(frame: Any, event: str, _: object) -> Any:
        if lines is not None and event == "line" and frame.f_code.co_filename == "program":
            lines.add(frame.f_lineno)
        return count() and note

    names = {"__name__": "__main__", "__builtins__": {**vars(builtins), "open": open_file}}
    has_ended = False
    with suppress(BaseException), as_a_process(open_file(0), stdout):
        try:
            sys.settrace(count if lines is None else note)
            exec(code, names)
            has_ended = True
        except SystemExit as error:
            has_ended = not error.code
        finally:
            sys.settrace(None)
    return (printed.getvalue() if has_ended else None), steps


def traces(request: dict[str, Any]) -> Iterator[str]:
    code = compile(request["source"], "program", "exec")
    for text in request["traced"]:
        lines: set[int] = set()
        output, steps = execute(code, text, MOST_STEPS // 5, lines)
        yield json.dumps([output is not None, steps > MOST_STEPS // 5, sorted(lines)])


def results(request: dict[str, Any]) -> Iterator[int | str]:
    source, cases = request["source"], request["cases"]
    original, required = compile(source, "program", "exec"), [one for one in cases if one[2]]

    @lru_cache(maxsize=None)
    def allowed_steps(text: str) -> int:
        """An edit may take many times the original's steps, but not any number."""
        output, steps = execute(original, text, MOST_STEPS // 10)
        return min(LEAST_STEPS + 20 * steps if output is not None else MOST_STEPS // 5, MOST_STEPS)

    def fails(code: Any, text: str, answer: str, _: bool, may_be_slow: bool) -> bool:
        output, steps = execute(code, text, allowed_steps(text))
        is_excused = may_be_slow and steps > allowed_steps(text)
        return (output is None or output.split() != answer.encode().split()) and not is_excused

    def shown(code: Any, text: str, answer: str, _: bool, may_be_slow: bool) -> str | None:
        output, steps = execute(code, text, allowed_steps(text))
        if may_be_slow and steps > allowed_steps(text):
            return answer
        is_sane = output is not None and len(output) < 4 * len(answer) + 1000
        return (output or b"").decode(errors="replace") if is_sane else None

    # After the counterexample comes the case that ruled out the last edit: it may do so again.
    for start, end, text in request["edits"]:
        try:
            code = compile(source[:start] + text + source[end:], "program", "exec")
        except SyntaxError:
            code = None
        if code and request["shows"]:
            yield json.dumps([shown(code, *case) for case in cases])
        elif not code:
            yield "-"
        elif refuting := next((case for case in required if fails(code, *case)), None):
            required[1:] = sorted(required[1:], key=lambda case: case is not refuting)
            yield "-"
        else:
            yield sum(fails(code, *case) for case in cases if not case[2])


def main() -> None:
    request, replies = json.loads(sys.stdin.buffer.read()), sys.stdout
    warnings.simplefilter("ignore")
    # Contestants start a thread only to get a larger stack, and steps are counted on this one.
    for name, method in ("start", lambda thread: thread.run()), ("join", lambda *_: None):
        setattr(threading.Thread, name, method)
    for result in traces(request) if "traced" in request else results(request):
        print(result, file=replies, flush=True)
    os._exit(0)  # an edit may have left something behind that makes a normal exit fail


main()
