"""Screening tries thousands of edits cheaply, and yields the few that deserve a real run.

Each screen takes the original program's trials, with the counterexample first and then the light
cases. An edit is kept if it passes the counterexample and all that the original passed.
"""

import json
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import islice
from typing import NamedTuple

from gridwork.judging import script
from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.protocol import CompileError, Files
from gridwork.judging.repair.edits import Edit, affordable, likeliest_first
from gridwork.judging.repair.lexing import Code
from gridwork.judging.repair.python_edits import python_edits
from gridwork.judging.repair.switching import OUT_OF_STEPS, Switch
from gridwork.judging.repair.token_edits import TokenEditor
from gridwork.judging.repair.units import Unit, find_units
from gridwork.judging.repair.workshop import RUNS_PER_HANG, Workshop
from gridwork.judging.verdicts import Verdict

_MOST_PYTHON_EDITS, _MOST_SWITCHED_EDITS = 4000, 1500
_EDITS_PER_SCRIPT = 200
_RUNS_PER_LONG = 10  # a run that uses up all its steps counts as this many
_MOST_BUILDS = 8  # each failed build shows more of the edits that do not compile


class Candidate(NamedTuple):
    edits: list[Edit]
    still_failing: int = 0  # how many of the original's failures the screen saw it repeat


def _demands(workshop: Workshop, trial: Trial, trials: list[Trial]) -> tuple[bool, bool]:
    """Return whether an edit must pass this trial's input, and whether it may be slow on it."""
    is_first = trial is trials[0]
    may_be_slow = not (is_first or workshop.examiner.magnitudes.is_light(trial.case))
    return is_first or trial.verdict == Verdict.AC, may_be_slow


def screen_python(workshop: Workshop, source: str, trials: list[Trial]) -> Iterator[Candidate]:
    edits = list(islice(python_edits(source), _MOST_PYTHON_EDITS))
    cases = [
        (one.input.decode(), one.expected.decode(), *_demands(workshop, one, trials))
        for one in trials
    ]
    batches = [edits[at : at + _EDITS_PER_SCRIPT] for at in range(0, len(edits), _EDITS_PER_SCRIPT)]
    done = 0
    with workshop.built(script("try_edits.py")) as tester:
        program = tester.program.with_files(Files())
        while batches:
            requests = (
                {"source": source, "cases": cases, "edits": [e[:3] for e in b]} for b in batches
            )
            texts, unfinished = (json.dumps(request).encode() for request in requests), []
            with closing(program.run_each(texts, tester.limits)) as runs:
                for batch, run in zip(batches, runs, strict=True):
                    replies = run.output.split(b"\n")[:-1]
                    workshop.spend(len(replies) + RUNS_PER_HANG * (len(replies) < len(batch)))
                    workshop.report_progress(done := done + len(replies), len(edits))
                    for edit, reply in zip(batch, replies, strict=False):
                        if reply.strip().isdigit():
                            yield Candidate([edit], int(reply))
                    if rest := batch[len(replies) + 1 :]:  # the edit before these passed a limit
                        unfinished.append(rest)
            batches = unfinished


def screen_switched(
    workshop: Workshop, code: Code, file: str, trials: list[Trial]
) -> Iterator[Candidate]:
    editor = TokenEditor(code)
    units: dict[Edit, Unit] = {}

    def all_edits() -> Iterator[Edit]:
        for unit in find_units(code):
            for edit in editor.edits(unit):
                units[edit] = unit
                yield edit

    likeliest = likeliest_first(code.source, affordable(all_edits()))
    edits = list(islice(likeliest, _MOST_SWITCHED_EDITS))
    by_unit: dict[Unit, list[Edit]] = {}
    for edit in edits:
        by_unit.setdefault(units[edit], []).append(edit)
    switch = Switch(code, by_unit)
    with ExitStack() as stack:
        for _ in range(_MOST_BUILDS * bool(edits)):
            try:
                built = stack.enter_context(workshop.built(switch.source()))
            except CompileError as error:
                if switch.drop_blamed(error.args[0], file):
                    continue
                return
            edits = [edit for edit in edits if edit in switch.numbers]
            for done, edit in enumerate(edits, 1):
                workshop.report_progress(done, len(edits))
                variant = built.program.with_variant(switch.numbers[edit])
                edited = Examiner(built.problem, variant, built.limits)
                if (failing := _still_failing(workshop, edited, trials)) is not None:
                    yield Candidate([edit], failing)
            return


def _still_failing(workshop: Workshop, edited: Examiner, trials: list[Trial]) -> int | None:
    """Count the failures that an edit leaves, or return None as soon as it is ruled out."""
    failing = 0
    for old in trials:
        new, (is_required, may_be_slow) = edited.ask(old.test, 0.5), _demands(workshop, old, trials)
        is_slow = new.run.usage.code == OUT_OF_STEPS or not new.has_ended
        workshop.spend(RUNS_PER_HANG if not new.has_ended else _RUNS_PER_LONG if is_slow else 1)
        if is_slow and may_be_slow:  # only slower ones follow
            break
        if new.verdict != Verdict.AC and is_required:
            return None
        failing += new.verdict != Verdict.AC
    return failing
