"""Screening tries thousands of edits cheaply, and offers the few that deserve a real run.

Each screen takes the original program's trials, with the counterexample first and then the small
cases. An edit is kept if it passes the counterexample and all that the original passed.
"""

import json
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from itertools import islice

from gridwork.core.waiting import ready
from gridwork.diagnosis import script
from gridwork.diagnosis.repair.edit_runner import RUNS_PER_HANG, EditRunner
from gridwork.diagnosis.repair.edits import Edit, affordable, likeliest_first
from gridwork.diagnosis.repair.lexing import Code
from gridwork.diagnosis.repair.python_edits import python_edits
from gridwork.diagnosis.repair.schema import OUT_OF_STEPS, Schema
from gridwork.diagnosis.repair.token_edits import TokenEditor
from gridwork.diagnosis.repair.units import Unit, find_units
from gridwork.formats.text import decode
from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.protocol import CompileError, Files

_MOST_PYTHON_EDITS, _MOST_SCHEMA_EDITS = 4000, 1500
_EDITS_PER_SCRIPT = 200
_RUNS_PER_LONG = 10  # a run that uses up all its steps counts as this many
_MOST_BUILDS = 8  # each failed build shows more of the edits that do not compile

# This is given edits that have passed a screen, and how many of the failures they leave.
Offer = Callable[[list[Edit], int], Awaitable[None]]


def _demands(trial: Trial, trials: list[Trial]) -> tuple[bool, bool]:
    """Return whether an edit must pass this trial's input, and whether it may be slow on it."""
    is_first = trial is trials[0]
    may_be_slow = not (is_first or trial.test.is_small)
    return is_first or not trial.has_failed, may_be_slow


async def screen_python(runner: EditRunner, source: str, trials: list[Trial], offer: Offer) -> None:
    edits = list(islice(python_edits(source), _MOST_PYTHON_EDITS))
    cases = [(decode(one.input), decode(one.expected), *_demands(one, trials)) for one in trials]
    batches = [edits[at : at + _EDITS_PER_SCRIPT] for at in range(0, len(edits), _EDITS_PER_SCRIPT)]
    done = 0
    async with runner.built(script("try_edits.py")) as tester:
        program = tester.program.with_files(Files())
        while batches:
            requests = (
                {"source": source, "cases": cases, "edits": [e[:3] for e in b]} for b in batches
            )
            texts, unfinished = (json.dumps(request).encode() for request in requests), []
            with closing(program.run_each(texts, tester.limits)) as runs:
                for batch, run in zip(batches, runs, strict=True):
                    replies = (await ready(run)).output.split(b"\n")[:-1]
                    runner.spend(len(replies) + RUNS_PER_HANG * (len(replies) < len(batch)))
                    runner.observer.on_progress(done := done + len(replies), len(edits))
                    for edit, reply in zip(batch, replies, strict=False):
                        if reply.strip().isdigit():
                            await offer([edit], int(reply))
                    if rest := batch[len(replies) + 1 :]:  # the edit before these passed a limit
                        unfinished.append(rest)
            batches = unfinished


async def screen_schema(runner: EditRunner, code: Code, trials: list[Trial], offer: Offer) -> None:
    editor = TokenEditor(code)
    units: dict[Edit, Unit] = {}

    def all_edits() -> Iterator[Edit]:
        for unit in find_units(code):
            for edit in editor.edits(unit):
                units[edit] = unit
                yield edit

    likeliest = likeliest_first(code.source, affordable(all_edits()))
    edits = list(islice(likeliest, _MOST_SCHEMA_EDITS))
    by_unit: dict[Unit, list[Edit]] = {}
    for edit in edits:
        by_unit.setdefault(units[edit], []).append(edit)
    schema = Schema(code, by_unit)
    for _ in range(_MOST_BUILDS if edits else 0):
        try:
            async with runner.built(schema.source()) as built:
                edits = [edit for edit in edits if edit in schema.numbers]
                for done, edit in enumerate(edits, 1):
                    runner.observer.on_progress(done, len(edits))
                    variant = built.program.with_variant(schema.numbers[edit])
                    edited = Examiner(built.suite, variant, built.limits)
                    if (failing := await _still_failing(runner, edited, trials)) is not None:
                        await offer([edit], failing)
            return
        except CompileError as error:
            if not schema.drop_blamed(error):
                return


async def _still_failing(runner: EditRunner, edited: Examiner, trials: list[Trial]) -> int | None:
    """Count the failures that an edit leaves, or return None as soon as it is ruled out."""
    failing = 0
    for old in trials:
        new, (is_required, may_be_slow) = await edited.ask(old.test, 0.5), _demands(old, trials)
        is_slow = new.run.usage.code == OUT_OF_STEPS or not new.has_ended
        runner.spend(RUNS_PER_HANG if not new.has_ended else _RUNS_PER_LONG if is_slow else 1)
        if is_slow and may_be_slow:  # only slower ones follow
            break
        if new.has_failed and is_required:
            return None
        failing += new.has_failed
    return failing
