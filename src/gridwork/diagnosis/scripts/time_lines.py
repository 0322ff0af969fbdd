"""Times each line of a Python program, and prints a JSON object of the seconds by line number.

The judge adds a line to this script that calls `main` with the program's text, and runs the
result as it runs the program. The report goes to standard error, after all that the program wrote.
"""

from __future__ import annotations

import json
import sys
import threading
from time import perf_counter
from types import FrameType
from typing import Any

seconds: dict[int, float] = {}
line, since = 0, perf_counter()


def trace(frame: FrameType, event: str, _: object) -> Any:
    """Charge the time since the last event to the line that was running, leaving out this call."""
    global line, since
    now = perf_counter()
    if frame.f_code.co_filename != "program":
        return None
    seconds[line] = seconds.get(line, 0) + now - since
    line = (frame.f_back or frame).f_lineno if event == "return" else frame.f_lineno
    since = perf_counter()
    return trace


def main(source: str) -> None:
    code = compile(source, "program", "exec")
    for name, method in ("start", lambda thread: thread.run()), ("join", lambda *_: None):
        setattr(threading.Thread, name, method)
    try:
        sys.settrace(trace)
        exec(code, {"__name__": "__main__"})
    finally:
        sys.settrace(None)
        seconds.pop(0, None)
        print(f"\n{json.dumps(seconds)}", file=sys.__stderr__)
