"""A whole judging: the suite, tiny random cases, then a counterexample and a hint."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from gridwork import suite
from gridwork.contract import Case
from gridwork.judge.hints import find_hint
from gridwork.judge.reducer import Reducer, is_repeatable
from gridwork.judge.trials import Examiner, Trial

RANDOM_CASES = 150
RANDOM_SECONDS = 4
UNSTEADY = (
    "The program answers differently on the same input: look for uninitialised memory, "
    "an index out of bounds, or randomness."
)


class TestResult(NamedTuple):
    name: str
    verdict: str
    seconds: float
    memory_mb: float


@dataclass
class Report:
    verdict: str = "AC"
    tests: list[TestResult] = field(default_factory=list)
    random_cases: int = 0  # how many passed
    failure: Trial | None = None  # the first
    counterexample: Trial | None = None
    hint: str | None = None


def examine(
    examiner: Examiner,
    tests: Iterable[tuple[str, Case]],
    keep_going: bool,
    on_progress: Callable[[str], None],
    on_result: Callable[[TestResult, str], None],
) -> Report:
    report = Report()

    def record(name: str, trial: Trial) -> None:
        run = trial.run
        result = TestResult(name, trial.verdict, round(run.seconds, 3), round(run.megabytes, 1))
        report.tests.append(result)
        on_result(result, trial.detail)
        if trial.verdict != "AC" and not report.failure:
            report.verdict, report.failure = trial.verdict, trial
        if trial.verdict in ("WA", "RE") and not report.counterexample:
            report.counterexample = trial

    for name, case in tests:
        on_progress(f"running {name}")
        record(name, examiner.attempt(case))
        if report.failure and not keep_going:
            break

    if not report.failure:
        on_progress("running tiny random cases")
        deadline = time.monotonic() + RANDOM_SECONDS
        for case in suite.tiny_cases(examiner.problem, RANDOM_CASES):
            trial = examiner.attempt(case)
            if trial.verdict != "AC":
                record(f"random-{report.random_cases + 1}", trial)
                break
            report.random_cases += 1
            if time.monotonic() > deadline:
                break

    if report.counterexample:
        on_progress("reducing the failing input")
        reduced = report.counterexample = Reducer(examiner, report.counterexample).reduce()
        report.hint = find_hint(examiner, reduced) if is_repeatable(examiner, reduced) else UNSTEADY
    return report
