"""Screening tries thousands of edits cheaply, and offers the few that deserve a real run.

Each screen takes the original program's trials, with the counterexample first and then the small
cases. An edit is kept if it passes the counterexample and all that the original passed.
"""

import json
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import islice, repeat

from gridwork.core.waiting import ready
from gridwork.diagnosis import script
from gridwork.diagnosis.repair.coverage import Coverage
from gridwork.diagnosis.repair.edit_runner import RUNS_PER_HANG, EditRunner
from gridwork.diagnosis.repair.edits import Edit, affordable, likeliest_first
from gridwork.diagnosis.repair.lexing import Code
from gridwork.diagnosis.repair.python_edits import python_edits
from gridwork.diagnosis.repair.schema import OUT_OF_STEPS, Schema
from gridwork.diagnosis.repair.token_edits import TokenEditor
from gridwork.diagnosis.repair.tracing import trace_python, trace_schema
from gridwork.diagnosis.repair.units import Unit, find_units
from gridwork.errors import ProblemFault
from gridwork.formats.text import decode
from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.protocol import CompileError, Files
from gridwork.judging.tests import Suite
from gridwork.judging.verdicts import Verdict
from gridwork.packages.model import Comparison

_MOST_PYTHON_EDITS, _MOST_SCHEMA_EDITS = 5000, 1500
_EDITS_PER_SCRIPT, _VARIANTS_AT_ONCE = 200, 20
_MOST_CHECKED_CASES, _MOST_PHRASES = 40, 4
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
    phrases = (line for one in trials for line in decode(one.expected).splitlines()[:1])
    answers = sorted({one for one in phrases if one[:1].isalpha()})[:_MOST_PHRASES]
    async with runner.built(script("try_edits.py")) as tester:
        runner.coverages.append(coverage := await trace_python(tester, source, trials))
        edits = list(islice(python_edits(source, coverage, answers), _MOST_PYTHON_EDITS))
        tried = partial(_try_python, runner, tester, source)
        if all(not one.test.rules or one.test.rules.comparison == Comparison() for one in trials):

            async def counted(edit: Edit, reply: bytes) -> None:
                await offer([edit], int(reply))

            return await tried(edits, trials, False, counted)
        # Checking an output may take a run, so most edits are ruled out on the counterexample.
        check, promising = _Outputs(runner.examiner.suite, trials), list[Edit]()

        async def sifted(edit: Edit, reply: bytes) -> None:
            if await check.still_failing(json.loads(reply)) is not None:
                promising.append(edit)

        async def checked(edit: Edit, reply: bytes) -> None:
            if (failing := await check.still_failing(json.loads(reply))) is not None:
                await offer([edit], failing)

        await tried(edits, trials[:1], True, sifted)
        await tried(promising, trials[:_MOST_CHECKED_CASES], True, checked)


async def _try_python(
    runner: EditRunner,
    tester: Examiner,
    source: str,
    edits: list[Edit],
    trials: list[Trial],
    shows: bool,
    on_reply: Callable[[Edit, bytes], Awaitable[None]],
) -> None:
    """Run try_edits.py, and pass on its reply about each edit that it has not ruled out."""
    cases = [(decode(one.input), decode(one.expected), *_demands(one, trials)) for one in trials]
    batches = [edits[at : at + _EDITS_PER_SCRIPT] for at in range(0, len(edits), _EDITS_PER_SCRIPT)]
    program, done = tester.program.with_files(Files()).warmed(), 0
    shared = {"source": source, "cases": cases, "shows": shows}
    while batches:
        requests = ({**shared, "edits": [edit[:3] for edit in batch]} for batch in batches)
        texts, unfinished = (json.dumps(request).encode() for request in requests), []
        with closing(program.run_each(texts, tester.limits)) as runs:
            for batch, run in zip(batches, runs, strict=True):
                replies = (await ready(run)).output.split(b"\n")[:-1]
                runner.spend(len(replies) + RUNS_PER_HANG * (len(replies) < len(batch)))
                runner.observer.on_progress(done := done + len(replies), len(edits))
                for edit, reply in zip(batch, replies, strict=False):
                    if re.fullmatch(rb"\[.*\]\s*" if shows else rb"\d+\s*", reply):
                        await on_reply(edit, reply)
                if rest := batch[len(replies) + 1 :]:  # the edit before these passed a limit
                    unfinished.append(rest)
        batches = unfinished


class _Outputs:
    """Checks edited programs' outputs by the problem's own rule, each distinct one once."""

    def __init__(self, suite: Suite, trials: list[Trial]) -> None:
        self._suite, self._trials = suite, trials
        self._passes: dict[tuple[int, str | None], bool] = {}

    async def still_failing(self, outputs: list[str | None]) -> int | None:
        failing = 0
        for at, (old, output) in enumerate(zip(self._trials, outputs, strict=False)):
            if output is not None and (at, output) not in self._passes:
                with suppress(ProblemFault):  # a checker may choke on what an edit prints
                    verdict, _ = await ready(self._suite.check(old.test, output.encode()))
                    self._passes[at, output] = verdict == Verdict.AC
            if not self._passes.setdefault((at, output), False):
                if _demands(old, self._trials)[0]:
                    return None
                failing += 1
        return failing


async def screen_schema(runner: EditRunner, code: Code, trials: list[Trial], offer: Offer) -> None:
    editor = TokenEditor(code)
    units: dict[Edit, Unit] = {}

    def all_edits() -> Iterator[Edit]:
        for unit in find_units(code):
            for edit in editor.edits(unit):
                units[edit] = unit
                yield edit

    likeliest = likeliest_first(code.source, affordable(all_edits()), Coverage())
    edits = list(islice(likeliest, _MOST_SCHEMA_EDITS))
    by_unit: dict[Unit, list[Edit]] = {}
    for edit in edits:
        by_unit.setdefault(units[edit], []).append(edit)
    schema = Schema(code, by_unit)
    for _ in range(_MOST_BUILDS if edits else 0):
        try:
            async with runner.built(schema.source()) as built:
                runner.coverages.append(coverage := await trace_schema(built, schema, trials))
                compiled = (edit for edit in edits if edit in schema.numbers)
                felt = (one for one in compiled if coverage.is_reached(one.line(code.source)))
                edits = list(likeliest_first(code.source, felt, coverage))
                numbered = {schema.numbers[edit]: edit for edit in edits}
                await _try_variants(runner, built, numbered, trials, offer)
            return
        except CompileError as error:
            if not schema.drop_blamed(error):
                return


async def _try_variants(
    runner: EditRunner, built: Examiner, edits: dict[int, Edit], trials: list[Trial], offer: Offer
) -> None:
    """Most edits fail the counterexample, so several are tried on it at once."""
    numbers, test, trials = list(edits), trials[0].test, list(trials)
    seconds = min(0.1 + 10 * max(one.run.usage.seconds for one in trials), 0.5)
    for done in range(0, len(numbers), _VARIANTS_AT_ONCE):
        runner.observer.on_progress(done, len(numbers))
        batch = numbers[done : done + _VARIANTS_AT_ONCE]
        runs = await built.ask_each([test] * len(batch), seconds, variants=batch)
        for number, first in zip(batch, runs, strict=True):
            _spend_on(runner, first)
            if first.has_failed:
                continue
            if (
                failing := await _still_failing(runner, built, number, trials, seconds)
            ) is not None:
                await offer([edits[number]], failing)


def _is_slow(trial: Trial) -> bool:
    return trial.run.usage.code == OUT_OF_STEPS or not trial.has_ended


def _spend_on(runner: EditRunner, trial: Trial) -> None:
    runner.spend(RUNS_PER_HANG if not trial.has_ended else _RUNS_PER_LONG if _is_slow(trial) else 1)


async def _still_failing(
    runner: EditRunner, built: Examiner, number: int, trials: list[Trial], seconds: float
) -> int | None:
    """Count the other failures that an edit leaves, or return None as soon as it is ruled out."""
    demands, failing = (_demands(old, trials) for old in trials[1:]), list[bool]()

    def is_last(new: Trial) -> bool:
        _spend_on(runner, new)
        is_required, may_be_slow = next(demands)
        if _is_slow(new) and may_be_slow:  # only slower ones follow
            return True
        failing.extend([is_required] if new.has_failed else [])
        return new.has_failed and is_required

    runs = await built.ask_each([one.test for one in trials[1:]], seconds, is_last, repeat(number))
    if any(failing) and runs[-1].test.is_small:  # it may rule out the next edit too
        trials.insert(1, trials.pop(len(runs)))
    return None if any(failing) else len(failing)
