"""Explaining a crash: from the program's own report, or from a build with run-time checks."""

from collections.abc import Iterator

from gridwork.diagnosis.evidence import Evidence
from gridwork.diagnosis.findings import Finding, Role, fact, place_at
from gridwork.judging.crashes import Crash, Fault
from gridwork.judging.examiner import Trial
from gridwork.judging.protocol import Listing
from gridwork.judging.result import Stage
from gridwork.judging.verdicts import Verdict

_DEEP = Fault.STACK, Fault.PYTHON_RECURSION, Fault.CAPPED_STACK
_CHECKED_HANG = 1  # seconds; the bad index behind a hang comes early


def crash(evidence: Evidence) -> Iterator[Finding]:
    if found := evidence.trial.run.crash:
        yield finding_of(found, evidence.trial, evidence.listing)


async def checked_build(evidence: Evidence) -> list[Finding]:
    """Run the failing inputs again with sanitizers, or with a compiler's range checks."""
    if evidence.result.is_checked or not evidence.program.has_checks():
        return []
    evidence.observer.on_stage(Stage.CHECKING)
    async with evidence.examiner.built(evidence.program.with_checks(), checked=True) as checked:
        for trial in {one.input: one for one in (evidence.trial, evidence.original)}.values():
            again = await checked.ask(trial.test, None if trial.has_ended else _CHECKED_HANG)
            if not again.has_ended and trial.test.is_small:  # a larger input would hang as well
                if trial.has_ended:
                    evidence.cut_short.add(Stage.CHECKING)
                break
            if not ((found := again.run.crash) and found.lines):
                continue
            if found.fault in _DEEP and trial.verdict == Verdict.WA:  # checks need more stack
                continue
            finding = finding_of(found, again, evidence.listing)
            facts = [fact("rebuilt"), *finding.evidence] if found.error else [*finding.evidence]
            if trial.input != evidence.trial.input and trial.test.name:
                facts.append(fact("on-test", name=trial.test.name))
            return [finding._replace(evidence=facts)]
    return []


def finding_of(crash: Crash, trial: Trial, listing: Listing | None) -> Finding:
    fault, lines = crash.fault, crash.lines
    place = place_at(listing, lines[0] if lines else None)
    if fault == Fault.CAPPED_STACK:
        capped = fact(fault, megabytes=trial.run.usage.stack_cap)
        return Finding("stack-limit", [capped], role=Role.SYMPTOM)
    if fault and fault in _DEEP:
        call = place_at(listing, lines[1]) if lines[1:] else place  # the innermost is an accident
        if trial.test.is_small:
            return Finding("recursion", [fact("endless-recursion")], call, Role.SYMPTOM)
        return Finding("recursion", [fact(fault)], call)
    if fault == Fault.END_OF_INPUT:
        return Finding("waits-for-input", [fact(fault)], place)
    if fault == Fault.BAD_INDEX and crash.values.get("size") == "0":
        fault = Fault.EMPTY
    facts = [fact("stopped", error=crash.error.rstrip(".?"))] if crash.error else []
    if fault in (Fault.OVERFLOW, Fault.BAD_VALUE):
        advice = [] if "long" in crash.values.get("type", "") else [fact("wider-type")]
        return Finding("overflow", [*(facts or [fact(fault, **crash.values)]), *advice], place)
    facts += [fact(fault, **crash.values)] if fault else []
    if fault == Fault.WINDOWS_LIBRARY:
        return Finding("not-portable", facts, place)
    if crash.error or fault == Fault.DIVISION:
        return Finding("exception", facts, place, Role.SYMPTOM)
    role = Role.CURE if fault in (Fault.COMPARATOR, Fault.NO_RETURN) else Role.CAUSE
    return Finding("memory-error", facts, place, role)


def unsteady(evidence: Evidence) -> Iterator[Finding]:
    if not evidence.is_steady:
        yield Finding("unsteady", [fact("unsteady")], role=Role.LAST_RESORT)


def another_failure(evidence: Evidence) -> Iterator[Finding]:
    """Say so if reducing has changed where the program crashes, as it may then show another bug."""
    original, has_two = evidence.original, any(found.example for found in evidence.found)
    is_other = evidence.is_steady and _crash_site(evidence.trial) != _crash_site(original)
    if is_other and original.test.name and not has_two:
        other = fact("another-failure", name=original.test.name)
        yield Finding("another-failure", [other], role=Role.SYMPTOM)


def _crash_site(trial: Trial) -> object:
    if not (found := trial.run.crash):
        return None
    return "deep" if found.fault in _DEEP else found.lines[:1]  # any line may fill the stack
