"""Every detector, in the order in which they run, with when it applies and what it costs."""

from collections.abc import Callable, Iterable, Set
from typing import NamedTuple

from gridwork.core.contract import Ability
from gridwork.core.waiting import Later
from gridwork.diagnosis.detectors import (
    any_form,
    compiling,
    crashes,
    form,
    habits,
    large_arrays,
    mistakes,
    overflow,
    repairs,
    slowness,
    syntax,
)
from gridwork.diagnosis.evidence import NEW_INPUTS, Cost, Evidence
from gridwork.diagnosis.findings import Finding
from gridwork.judging.verdicts import Verdict

Condition = Callable[[Evidence], object]


class Detector(NamedTuple):
    find: Callable[[Evidence], Later[Iterable[Finding]]]
    applies: Condition
    cost: Cost = Cost.NOTHING
    needs: Set[Ability] = frozenset()


def after(*verdicts: Verdict) -> Condition:
    """The program has failed in one of these ways, and no cure is known yet."""
    return lambda evidence: evidence.is_open and evidence.verdict in verdicts


def refused(evidence: Evidence) -> bool:
    return evidence.verdict == Verdict.CE and not evidence.found


def is_built(evidence: Evidence) -> bool:
    return evidence.verdict != Verdict.CE


def unexplained(evidence: Evidence) -> bool:
    """The program is wrong in the same way at every run, and no cause is known yet."""
    return evidence.is_unexplained and evidence.trial.is_wrong and evidence.is_steady


def wrong_without_grids(evidence: Evidence) -> bool:
    return not evidence.suite.problem and bool(after(Verdict.WA)(evidence))


def needs_checks(evidence: Evidence) -> bool:
    """Run-time checks are the likeliest way to the cause, or the user has asked for them."""
    is_suspect = evidence.verdict == Verdict.RE or not evidence.is_steady
    return evidence.is_open and (is_suspect or evidence.options.sanitize)


def may_need_checks(evidence: Evidence) -> bool:
    is_slow = evidence.verdict == Verdict.TLE and not evidence.is_reduced
    return evidence.is_open and not (is_slow or needs_checks(evidence))


def repairable(evidence: Evidence) -> bool:
    """An edit can hide an unsteady failure by luck, unless a line is suspected already."""
    is_suspected = any(found.place for found in evidence.found)
    return evidence.is_open and (evidence.is_steady or is_suspected)


_STOPPED = Verdict.TLE, Verdict.MLE, Verdict.OLE
_GRIDS = {Ability.GRIDS}
DETECTORS = [
    Detector(large_arrays.refused_array, refused),
    Detector(compiling.foreign_habits, refused),
    Detector(syntax.first_error, refused, Cost.BUILD),
    Detector(habits.named_files, lambda evidence: evidence.suite.files and evidence.is_open),
    Detector(habits.files, lambda evidence: evidence.result.files),
    Detector(large_arrays.failing_array, after(Verdict.RE, Verdict.MLE), Cost.BUILD),
    Detector(slowness.idle, after(Verdict.TLE)),
    Detector(syntax.unknown_name, after(Verdict.RE)),
    Detector(crashes.crash, after(Verdict.RE)),
    Detector(form.wrong_form, after(Verdict.WA), needs=_GRIDS),
    Detector(any_form.wrong_form, wrong_without_grids),
    Detector(crashes.checked_build, needs_checks, Cost.BUILD),
    Detector(crashes.checked_build, may_need_checks, Cost.SEARCH),
    Detector(slowness.unfinished, after(*_STOPPED)),
    Detector(overflow.overflow, unexplained, Cost.SURVEY),
    Detector(mistakes.known_mistakes, unexplained, Cost.SURVEY, {*NEW_INPUTS, Ability.MISTAKES}),
    Detector(repairs.repairs, repairable, Cost.SEARCH),
    Detector(slowness.too_slow, after(Verdict.TLE)),
    Detector(compiling.warned_line, after(Verdict.WA, Verdict.RE, *_STOPPED), Cost.SURVEY),
    Detector(crashes.another_failure, after(Verdict.WA, Verdict.RE)),
    Detector(crashes.unsteady, after(Verdict.WA, Verdict.RE)),
    Detector(form.fixed_output, after(Verdict.WA)),
    Detector(any_form.extra_lines, after(Verdict.WA)),
    Detector(habits.short_integers, lambda evidence: evidence.verdict == Verdict.AC, Cost.SEARCH),
    Detector(habits.removed_function, is_built),
    Detector(habits.wrong_formats, is_built),
]
