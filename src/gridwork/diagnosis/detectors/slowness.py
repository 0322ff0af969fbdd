"""Explaining a run that had to be stopped: the program is idle, stuck, or merely slow."""

import json
from collections.abc import Iterator
from contextlib import suppress

from gridwork.diagnosis import script
from gridwork.diagnosis.evidence import Evidence
from gridwork.diagnosis.findings import Finding, Role, fact, place_at
from gridwork.diagnosis.timing import CELLS
from gridwork.judging.examiner import Trial
from gridwork.judging.protocol import CompileError, Unsupported
from gridwork.judging.verdicts import Cause, Verdict

_TINY_CASES = 24
_SLOWDOWN = 15  # timing each line can make a run this many times slower
_MOST_SECONDS = 3
_LEAST_SHARE = 0.15
_MOST_LINES = 3


def idle(evidence: Evidence) -> Iterator[Finding]:
    if evidence.trial.reason == Cause.WAITING:
        yield Finding("waits-for-input", [fact("idle")])


def unfinished(evidence: Evidence) -> Iterator[Finding]:
    """Say what was seen of a run that was stopped on a tiny input. It might have ended later."""
    trial = evidence.trial
    is_telling = trial.test.is_small and trial.verdict != Verdict.MLE and trial.limits.seconds >= 1
    if evidence.is_unexplained and (evidence.is_reduced or is_telling):
        seen = fact(trial.verdict, seconds=trial.limits.seconds)
        if not trial.test.problem:  # how much work even a tiny input takes is not known
            if trial.test.is_small and trial.verdict != Verdict.MLE:
                yield Finding("endless-loop", [seen, fact("loop-or-method")], role=Role.SYMPTOM)
        elif trial.test.is_small and trial.verdict == Verdict.MLE:
            yield Finding("endless-loop", [seen, fact("large-or-growing")], role=Role.CAUSE)
        elif trial.test.is_small:
            yield Finding("endless-loop", [seen, fact("follow-by-hand")], role=Role.CAUSE)
        else:
            yield Finding("too-slow", [seen, fact("large-numbers")], role=Role.SYMPTOM)


async def too_slow(evidence: Evidence) -> list[Finding]:
    problem = evidence.suite.problem
    facts, is_fine = [fact("right-but-slow" if problem else "passes-smaller")], False
    if not (evidence.is_unexplained and evidence.timing):
        has_passed_group = evidence.result.score and not (evidence.found or evidence.is_reduced)
        return [Finding("too-slow", facts)] if has_passed_group and problem else []
    growth, studied = evidence.timing
    if growth:
        facts.append(fact("growth", growth=growth))
        if growth.quantity == CELLS and growth.power == 1:
            # The program must also be quick on tiny grids whose numbers are huge.
            cases = evidence.suite.random_cases()[:_TINY_CASES]
            is_fine = len(await evidence.examiner.survey(cases)) == len(cases)
        if is_fine:
            facts.append(fact("fine-growth"))
            facts += [fact("problem", text=problem.tuning)] if problem and problem.tuning else []
    hot = await _hot_lines(evidence, studied) if studied else []
    for at, (line, share) in enumerate(hot):
        facts.append(fact("warm-line" if at else "hot-line", line=line, percent=round(100 * share)))
    place = place_at(evidence.listing, hot[0][0] if hot else None)
    if is_fine or not problem:
        return [Finding("too-slow", facts, place)]
    number, topic = problem.groups[(evidence.trial.test.group or 1) - 1].hint
    if topic:
        facts.append(fact("hint-topic", number=number, topic=topic))
    return [Finding("too-slow", facts, place, hint=number)]


async def _hot_lines(evidence: Evidence, trials: list[Trial]) -> list[tuple[int, float]]:
    """Time each line of a Python program on the longest trial that is quick to time."""
    if not evidence.listing or evidence.listing.suffix != ".py":
        return []
    # The script prints no report if it is stopped.
    with suppress(CompileError, Unsupported, ValueError, IndexError):
        timed = evidence.program.edited(f"{script('time_lines.py')}main({evidence.listing.text!a})")
        async with evidence.examiner.built(timed) as examiner:
            for trial in trials:
                again = await examiner.ask(trial.test, 1 + _SLOWDOWN * trial.run.usage.seconds)
                slowdown = again.run.usage.seconds / trial.run.usage.seconds
                if slowdown * trials[-1].run.usage.seconds > _MOST_SECONDS:
                    break
        if again.verdict == trial.verdict:
            seconds = json.loads(again.run.usage.stderr.splitlines()[-1])
            shares = [(int(line), one / sum(seconds.values())) for line, one in seconds.items()]
            first, *rest = sorted(shares, key=lambda pair: -pair[1])[:_MOST_LINES]
            return [first, *(one for one in rest if one[1] >= _LEAST_SHARE)]
    return []
