"""Recognising a known mistake by comparing a program's outputs with a known wrong solution's.

A mistake is named only if it explains the counterexample's output, and if it accounts for nearly
all the program's other failures, alone or together with one more known mistake.
"""

from contextlib import suppress
from itertools import permutations
from typing import NamedTuple

from gridwork.core.waiting import ready
from gridwork.diagnosis.evidence import Cost, Evidence
from gridwork.diagnosis.findings import Finding, Role, fact
from gridwork.errors import InputError
from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.inprocess import InProcess
from gridwork.judging.protocol import CompileError, Unsupported
from gridwork.judging.tests import SHORT_SIZE
from gridwork.judging.verdicts import Verdict, single_spaced

_LEAST_SAME = 4  # agreeing on fewer wrong outputs than this could be chance
_LEAST_SHARED = 0.9  # the program must repeat this share of the known solution's failures
_LEAST_SHARED_IN_PAIR = 0.7  # two mistakes can cancel each other on some inputs
_MOST_UNEXPLAINED = 0.05  # this share of the program's failures may have another cause


class _Suspect(NamedTuple):
    """How a known wrong solution compares with the program. The sets hold inputs."""

    name: str
    failed: set[bytes]  # where the known solution fails
    shared: set[bytes]  # where the program fails too, with the same verdict
    same: set[bytes]  # where even their outputs are the same


async def known_mistakes(evidence: Evidence) -> list[Finding]:
    """Return the known mistake behind the failure, and a second one if the program has two."""
    failure, hints = evidence.trial, evidence.problem.mistakes
    if evidence.ceiling == Cost.SEARCH or failure.test.size <= SHORT_SIZE:
        await evidence.short_trials()
    trials = {**evidence.examiner.short_trials, failure.input: failure}
    if not (group := _best_fit(failure, trials, await _suspects(evidence, [*trials.values()]))):
        return []
    first, *second = group
    found = [Finding("known-mistake", [fact("problem", text=hints[first.name])], role=Role.CAUSE)]
    for other in second:
        example = trials[min(other.same - first.failed, key=lambda text: (len(text), text))]
        found += (
            Finding("second-bug", [fact("second-bug")], role=Role.SYMPTOM, example=example),
            Finding("known-mistake", [fact("problem", text=hints[other.name])], role=Role.SYMPTOM),
        )
    return found


def _best_fit(
    failure: Trial, trials: dict[bytes, Trial], compared: list[_Suspect]
) -> tuple[_Suspect, ...]:
    failed = {text for text, trial in trials.items() if trial.has_failed}
    suspects = [
        one
        for one in compared
        if len(one.shared) >= _LEAST_SHARED_IN_PAIR * len(one.failed)
        and 2 * len(one.same) > len(one.shared)
    ]
    # A whole wrong grid is not repeated by chance, but a phrase or a crash may be.
    has_grid = failure.value_count == failure.test.size and not failure.test.is_phrase

    def is_enough(one: _Suspect, other: _Suspect | None = None) -> bool:
        is_exact = failure.verdict == Verdict.WA and has_grid and one.same == failed
        return is_exact or len(one.same - (other.shared if other else set())) >= _LEAST_SAME

    def misses(group: tuple[_Suspect, ...]) -> int:
        return len(failed ^ set().union(*(one.failed for one in group)))

    singles = [
        (one,)
        for one in suspects
        if is_enough(one) and len(one.shared) >= _LEAST_SHARED * len(one.failed)
    ]
    pairs = [(a, b) for a, b in permutations(suspects, 2) if is_enough(a, b) and is_enough(b, a)]
    for groups in singles, pairs:
        fitting: list[tuple[_Suspect, ...]] = [
            group
            for group in groups
            if failure.input in group[0].same
            and len(failed.difference(*(one.shared for one in group)))
            <= _MOST_UNEXPLAINED * len(failed)
        ]
        if fitting:
            best, *rivals = sorted(fitting, key=misses)
            is_tied = any(misses(one) == misses(best) and best[0] not in one for one in rivals)
            return () if is_tied else best
    return ()


async def _suspects(evidence: Evidence, trials: list[Trial]) -> list[_Suspect]:
    problem, examiner, suspects = evidence.problem, evidence.examiner, []
    # The compiled solutions go wrong only on large inputs, and take seconds to build.
    is_large = evidence.verdict == Verdict.WA and not evidence.trial.test.is_small
    for source in problem.solutions("wrong_answer") + problem.solutions("run_time_error"):
        if source.suffix == ".py" or (is_large and evidence.ceiling == Cost.SEARCH):
            with suppress(InputError, CompileError, Unsupported):  # there may be no compiler
                known = (
                    InProcess(source) if source.suffix == ".py" else evidence.program.other(source)
                )
                with await ready(known.prepared(examiner.limits)) as runnable:
                    theirs = Examiner(examiner.suite, runnable, examiner.limits)
                    runs = await theirs.ask_each([one.test for one in trials])
                suspects.append(_compared(source.name, trials, runs))
    return suspects


def _compared(name: str, trials: list[Trial], known: list[Trial]) -> _Suspect:
    suspect = _Suspect(name, set(), set(), set())
    for ours, theirs in zip(trials, known, strict=True):
        if theirs.verdict != Verdict.AC:
            suspect.failed.add(ours.input)
        if theirs.verdict == ours.verdict != Verdict.AC:
            suspect.shared.add(ours.input)
            if ours.verdict == Verdict.RE or _meaning(ours) == _meaning(theirs):
                suspect.same.add(ours.input)
    return suspect


def _meaning(trial: Trial) -> object:
    """Return an output's words. Where the answer is a phrase, all grids mean the same."""
    words, test = single_spaced(trial.run.output), trial.test
    if test.is_phrase and trial.value_count == test.size and words.replace(b" ", b"").isdigit():
        return "a grid"
    return words
