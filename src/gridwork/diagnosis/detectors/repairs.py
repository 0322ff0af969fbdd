"""Finding the line of a slip by trying small edits, and telling one bug from two."""

from collections.abc import Iterator

from gridwork.diagnosis.evidence import HANG_SECONDS, Evidence
from gridwork.diagnosis.findings import Finding, Fix, Role, fact, place_at
from gridwork.diagnosis.repair.coverage import Coverage
from gridwork.diagnosis.repair.edit_runner import EditRunner, is_editable
from gridwork.diagnosis.repair.edits import Slip, difference
from gridwork.diagnosis.repair.search import RESIZING, Repair, Search
from gridwork.judging.examiner import Trial
from gridwork.judging.protocol import Listing
from gridwork.judging.result import Stage

_LEAST_TELLING = 30  # an edit can pass fewer inputs by luck, so its sort of slip is not named
_MOST_TEST_BYTES, _MOST_LINES = 4 << 20, 8


async def repairs(evidence: Evidence) -> list[Finding]:
    listing, failure, original = evidence.listing, evidence.trial, evidence.original
    # A number that has overflowed, or an array that is copied, can make a quick method slow.
    is_slow = evidence.timing and failure.limits.seconds >= HANG_SECONDS
    if not (
        listing and is_editable(listing) and (failure.has_ended or evidence.is_reduced or is_slow)
    ):
        return []
    evidence.program.edited("")  # this raises Unsupported before any time is spent
    evidence.observer.on_stage(Stage.REPAIRING)
    trials = {one.input: one for one in (*await evidence.short_trials(), original)}
    if not evidence.suite.problem:
        trials |= {one.input: one for one in await _longer_trials(evidence)}
    runner = EditRunner(evidence.examiner, evidence.program, listing, evidence.observer)
    found = await Search(runner, listing).repairs(failure, list(trials.values()))
    if not (found or any(one.place for one in evidence.found)) and runner.coverages:
        return list(_failing_lines(runner.coverages[0], listing))
    if len(found) < 2:
        return [_finding(one, listing, not one.remaining) for one in found]
    first, second = (_finding(one, listing, is_complete=False) for one in found)
    if first.place == second.place:  # each edit has only hidden a part of one bug
        return [_finding(found[0], listing, True, found[1].after)]
    between = Finding("second-bug", [fact("second-bug")], role=Role.CAUSE, example=found[1].failure)
    return [first, between, second]


def _failing_lines(coverage: Coverage, listing: Listing) -> Iterator[Finding]:
    if lines := coverage.only_on_failures():
        counts = {"failed": coverage.on_failed[lines[0]], "passed": coverage.passed}
        facts = [fact("only-on-failures", **counts)]
        facts += [fact("same-lines", lines=tuple(lines[1:_MOST_LINES]))] if lines[1:] else []
        yield Finding("failing-lines", facts, place_at(listing, lines[0]), Role.REMARK)


async def _longer_trials(evidence: Evidence) -> list[Trial]:
    """Run a package's other tests too, since its short ones may be too few to tell luck."""
    tests, room = [], _MOST_TEST_BYTES
    for test in evidence.suite.from_smallest(room):
        if (room := room - len(test.input) - len(test.expected)) < 0:
            break
        tests += [] if test.is_short else [test]
    trials = await evidence.examiner.ask_each(tests, until=lambda one: not one.has_ended)
    return [one for one in trials if one.has_ended]


def _finding(repair: Repair, listing: Listing, is_complete: bool, after: str = "") -> Finding:
    first, source = repair.edits[0], repair.before
    line, code = first.line(source), source.split("\n")[first.line(source) - 1].strip()
    # An earlier repair may have moved this line.
    same = [at for at, one in enumerate(listing.lines, 1) if one.strip() == code]
    place = place_at(listing, min(same, key=lambda at: abs(at - line), default=line))
    others = len({edit.line(source) for edit in repair.edits}) - 1
    fix = Fix(first.slip, difference(source, after or repair.after), others, is_complete)
    if not repair.failure.test.problem:
        fix = fix._replace(passed=repair.checked - len(repair.remaining))
    if fix.passed is not None and fix.passed < _LEAST_TELLING and first.slip not in RESIZING:
        return Finding("repair", [fact("look-here")], place, Role.CAUSE, fix)
    if first.slip == Slip.NARROW:
        return Finding("overflow", [fact(first.slip), fact("wider-type")], place, Role.CAUSE, fix)
    return Finding("repair", [fact(first.slip)], place, Role.CAUSE, fix)
