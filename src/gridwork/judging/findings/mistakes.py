"""Recognising a known mistake by comparing a program's outputs with a known wrong solution's.

A mistake is named only if it explains the counterexample's output, and if it accounts for nearly
all the program's other failures, alone or together with one more known mistake.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations
from typing import NamedTuple

from gridwork.errors import InputError
from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.inprocess import InProcess
from gridwork.judging.protocol import CompileError, Program
from gridwork.judging.verdicts import Verdict, tokens

_LEAST_SAME = 4  # agreeing on fewer wrong outputs than this could be chance
_LEAST_SHARED = 0.9  # the program must repeat this share of the known solution's failures
_LEAST_SHARED_IN_PAIR = 0.7  # two mistakes can cancel each other on some inputs
_MOST_UNEXPLAINED = 0.05  # this share of the program's failures may have another cause


class Mistake(NamedTuple):
    name: str  # the known wrong solution's file name
    trial: Trial  # a run of the program whose output this mistake explains
    explained: set[bytes]  # all the inputs on which it explains the output


class _Suspect(NamedTuple):
    """How a known wrong solution compares with the program. The sets hold inputs."""

    name: str
    failed: set[bytes]  # where the known solution fails
    shared: set[bytes]  # where the program fails too, with the same verdict
    same: set[bytes]  # where even their outputs are the same


def find_mistakes(examiner: Examiner, failure: Trial, program: Program | None) -> list[Mistake]:
    """Return the known mistake behind this failure, and a second one if the program has two.

    The program's runner builds the wrong solutions in C++. Without a program they are left out.
    """
    trials = {**examiner.small_trials, failure.input: failure}
    failed = {text for text, trial in trials.items() if trial.verdict != Verdict.AC}
    suspects = [
        one
        for one in _suspects(examiner, failure, list(trials.values()), program)
        if len(one.shared) >= _LEAST_SHARED_IN_PAIR * len(one.failed)
        and 2 * len(one.same) > len(one.shared)
    ]
    # A whole wrong grid is not repeated by chance, but a phrase or a crash may be.
    has_grid = failure.value_count == failure.test.cells and not failure.is_phrase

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
            (first, *second), *rivals = sorted(fitting, key=misses)
            if any(misses(one) == misses((first, *second)) and first not in one for one in rivals):
                return []
            return [
                Mistake(first.name, failure, first.same),
                *(
                    Mistake(one.name, trials[min(one.same - first.failed, key=_size)], one.same)
                    for one in second
                ),
            ]
    return []


def _size(text: bytes) -> tuple[int, bytes]:
    return len(text), text


def _suspects(
    examiner: Examiner, failure: Trial, trials: list[Trial], program: Program | None
) -> Iterator[_Suspect]:
    problem, limits = examiner.problem, examiner.limits
    is_large = failure.verdict == Verdict.WA and not examiner.magnitudes.is_light(failure.case)
    for source in problem.solutions("wrong_answer") + problem.solutions("run_time_error"):
        # The compiled solutions go wrong only on large inputs, and take seconds to build.
        compiled = program.for_source(source) if program and is_large else None
        if solution := InProcess(source) if source.suffix == ".py" else compiled:
            # This computer may be unable to build it.
            with suppress(InputError, CompileError), solution.prepared(limits) as runnable:
                yield _compared(source.name, Examiner(problem, runnable, limits), trials)


def _compared(name: str, known: Examiner, trials: list[Trial]) -> _Suspect:
    suspect = _Suspect(name, set(), set(), set())
    for ours, theirs in zip(trials, known.ask_each([one.test for one in trials]), strict=True):
        if theirs.verdict != Verdict.AC:
            suspect.failed.add(ours.input)
        if theirs.verdict == ours.verdict != Verdict.AC:
            suspect.shared.add(ours.input)
            if ours.verdict == Verdict.RE or _meaning(ours) == _meaning(theirs):
                suspect.same.add(ours.input)
    return suspect


def _meaning(trial: Trial) -> object:
    """Return an output's words. Where the answer is a phrase, all grids mean the same."""
    words = tokens(trial.run.output)
    is_grid = len(words) == trial.test.cells and all(map(str.isdigit, words))
    return "a grid" if trial.is_phrase and is_grid else words
