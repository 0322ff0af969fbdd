"""Finding the smallest failing input among those that a problem has, or that it generates."""

from collections.abc import Iterable, Set

from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.tests import Test

_MOST_STOPPED = 2  # each run that has to be stopped takes the whole time limit


async def smallest_failure(
    examiner: Examiner, failure: Trial, passed: Set[str], runs: int
) -> Trial:
    """Return a failure that is no larger. A wrong answer or a crash is kept before a slow run."""
    suite = examiner.suite
    tests = (one for one in suite.from_smallest(len(failure.input) - 1) if one.name not in passed)
    failure = await _first_failure(examiner, failure, tests, runs)
    suite.confirm(failure.test)
    cases = {one.input: one for kind in (False, True) for one in suite.random_cases(kind)}
    smaller = (one for one in cases.values() if len(one.input) < len(failure.input))
    return await _first_failure(
        examiner, failure, sorted(smaller, key=lambda one: len(one.input)), runs
    )


async def _first_failure(
    examiner: Examiner, known: Trial, tests: Iterable[Test], runs: int
) -> Trial:
    stopped = 0
    for test, _ in zip(tests, range(runs), strict=False):
        trial = examiner.short_trials.get(test.input)
        trial = (
            trial._replace(test=test)
            if trial and trial.test.rules == test.rules
            else await examiner.ask(test)
        )
        if trial.is_wrong or (trial.has_failed and not known.is_wrong):
            return trial
        if (stopped := stopped + trial.has_failed) == _MOST_STOPPED:
            break
    return known
