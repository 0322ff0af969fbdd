"""Running a copy of a program so as to see which of its lines run on each input."""

import ast
import json
import re
from itertools import repeat

from gridwork.core.waiting import ready
from gridwork.diagnosis.repair.coverage import Coverage
from gridwork.diagnosis.repair.schema import OUT_OF_STEPS, REACHED, TRACING, Schema
from gridwork.formats.languages import python_tree
from gridwork.formats.text import decode
from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.protocol import Files

_WHOLE_ERRORS = 1 << 14  # a runner may cut out the middle of a longer standard error


async def trace_python(tester: Examiner, source: str, trials: list[Trial]) -> Coverage:
    """`tester` runs try_edits.py."""
    request = {"source": source, "traced": [decode(one.input) for one in trials]}
    program = tester.program.with_files(Files()).warmed()
    run = await ready(program.run(json.dumps(request).encode(), tester.limits))
    statements, runs = _statements(source), list[tuple[Trial, set[int] | None]]()
    for trial, reply in zip(trials, run.output.split(b"\n")[:-1], strict=False):
        if not re.fullmatch(rb"\[(true|false), (true|false), \[[\d, ]*\]\]\s*", reply):
            break
        has_ended, is_stopped, lines = json.loads(reply)
        is_alike = is_stopped != trial.has_ended and has_ended != bool(trial.run.usage.code)
        whole = {one for line in lines for one in statements.get(line, [line])}
        runs.append((trial, whole if is_alike else None))
    return Coverage(runs)


def _statements(source: str) -> dict[int, range]:
    """Give each line all the lines of its statement, or of its block's header."""
    spans, tree = dict[int, range](), python_tree(source)
    for node in ast.walk(tree) if tree else ():
        if isinstance(node, ast.stmt):
            parts = (one for one in ast.iter_child_nodes(node) if isinstance(one, ast.expr))
            last = max((one.end_lineno or 0 for one in parts), default=node.lineno)
            spans |= dict.fromkeys(lines := range(node.lineno, last + 1), lines)
    return spans


async def trace_schema(built: Examiner, schema: Schema, trials: list[Trial]) -> Coverage:
    tests, tracing = [one.test for one in trials], repeat(TRACING)
    again = await built.ask_each(tests, 1, lambda one: not one.has_ended, tracing)
    runs = []
    for old, new in zip(trials, again, strict=False):
        errors, has_ended = (
            new.run.usage.stderr,
            new.has_ended and new.run.usage.code != OUT_OF_STEPS,
        )
        is_alike = new.verdict == old.verdict if has_ended else not old.has_ended
        numbers = map(int, re.findall(rf"{REACHED}(\d{{1,6}})".encode(), errors))
        lines = schema.lines_of(numbers) if is_alike and len(errors) < _WHOLE_ERRORS else None
        runs.append((old, lines))
    return Coverage(runs)
