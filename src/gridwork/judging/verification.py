"""Checking a package: its tests must be valid, and each solution must get its filed verdict."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple

from gridwork.core.waiting import completed
from gridwork.judging.examiner import Examiner
from gridwork.judging.jury import as_input, batches
from gridwork.judging.protocol import CompileError, Runnable
from gridwork.judging.result import TestResult
from gridwork.judging.scoring import Scoring, rounded, total
from gridwork.judging.verdicts import Verdict
from gridwork.judging.with_jury import JuriedSuite
from gridwork.packages.model import Code, Filing, Rules


class Outcome(NamedTuple):
    is_as_filed: bool
    verdict: Verdict
    deciding: TestResult | None = None  # the test that has given the verdict
    slowest: float = 0
    score: float | None = None  # set if the filing is about points
    error: CompileError | None = None


def invalid_tests(suite: JuriedSuite, validator: Code) -> Iterator[tuple[str, str]]:
    """Yield the name of each test that a validator refuses, and its cause."""
    by_rules = defaultdict[Rules, list[int]](list)
    for at, test in enumerate(suite.package.tests):
        by_rules[Rules(validator_words=test.rules.validator_words)].append(at)
    for rules, places in by_rules.items():
        for batch in batches([suite.package.tests[at] for at in places]):
            texts = [as_input(test.input.text()) for test in batch]
            causes = suite.jury.objections(texts, rules, validator)
            yield from (
                (one.name, cause) for one, cause in zip(batch, causes, strict=True) if cause
            )


def outcome_of(
    suite: JuriedSuite, build: AbstractContextManager[Runnable], filing: Filing
) -> Outcome:
    try:
        with build as runnable:
            return _judged(Examiner(suite, runnable, suite.limits, suite.files), filing)
    except CompileError as error:
        return Outcome(False, Verdict.CE, error=error)


def _judged(examiner: Examiner, filing: Filing) -> Outcome:
    """Run the tests until one gets a verdict that settles the filing."""
    suite, slowest = examiner.suite, 0.0
    scoring, first = Scoring(suite.groups), None
    known = dict[int, TestResult]()  # groups often repeat each other's tests
    for test in suite.tests(lambda group: not (filing.is_partial and scoring.is_lost(group))):
        if (key := hash((test.input, test.expected, test.rules and test.rules[:2]))) not in known:
            known[key] = TestResult.of(completed(examiner.ask(test)))
        result = known[key]._replace(name=test.name)
        scoring.note(test, result.verdict)
        slowest = max(slowest, result.seconds)
        if result.verdict == Verdict.AC:
            continue
        first = first or result
        is_permitted = result.verdict in filing.permitted
        if not is_permitted or (result.verdict in filing.required and not filing.is_partial):
            return Outcome(is_permitted, result.verdict, result, slowest)
    verdict = first.verdict if first else Verdict.AC
    if not filing.is_partial:
        return Outcome(not filing.required or "AC" in filing.required, verdict, first, slowest)
    score, most = total(scoring.results()), rounded(sum(group.points for group in suite.groups))
    return Outcome(0 < score < most, verdict, first, slowest, score)
