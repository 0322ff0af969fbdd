"""The result of a judging, and an observer that follows the judging as it runs."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from gridwork.judging.examiner import Trial
from gridwork.judging.protocol import CompileError, Files, Limits, Run, Unsupported
from gridwork.judging.scoring import GroupResult, total
from gridwork.judging.tests import Suite
from gridwork.judging.verdicts import Reason, Verdict

LAST_FAILURE = "last-counterexample"  # the test name of the previous judging's failing input
TIME_CAP_SECONDS = 120  # the random cases, and the reducer, each stop after this long


class Stage(Enum):
    COMPILING = auto()
    TESTS = auto()
    RANDOM_CASES = auto()
    REDUCING = auto()
    DIAGNOSING = auto()
    CHECKING = auto()  # running with the sanitizers
    REPAIRING = auto()  # trying small edits of the source
    TIMING = auto()  # measuring how a slow program's time grows, and where it goes


class TestResult(NamedTuple):
    name: str
    verdict: Verdict
    reason: Reason
    limits: Limits
    run: Run  # without its output and standard error, which can be large

    @classmethod
    def of(cls, trial: Trial) -> "TestResult":
        run = trial.run._replace(output=b"", usage=trial.run.usage._replace(stderr=b""))
        return cls(trial.test.name, trial.verdict, trial.reason, trial.limits, run)

    @property
    def seconds(self) -> float:
        return round(self.run.usage.seconds, 3)

    @property
    def memory_mb(self) -> float:
        return round(self.run.usage.megabytes, 1)


@dataclass
class Result:
    verdict: Verdict = Verdict.AC
    compile_error: CompileError | None = None
    tests: list[TestResult] = field(default_factory=list)
    random_cases: int = 0  # how many passed
    is_partial: bool = False  # only chosen tests were run, not the whole suite
    trials: list[Trial] = field(default_factory=list)  # of all the chosen tests, or else the first
    failure: Trial | None = None  # the first trial that failed
    counterexample: Trial | None = None  # the first with a wrong answer or a crash
    is_checked: bool = False  # only the build with sanitizers has failed
    files: Files | None = None  # those that the program is seen to use instead of its streams
    cut_short: set[Stage] = field(default_factory=set)  # the stages that took too long
    lacks: list[Unsupported] = field(default_factory=list)  # what the runner could not do
    groups: list[GroupResult] | None = None  # set if points were asked for
    suite: Suite = field(default_factory=lambda: Suite([], Limits(0, 0)))

    @property
    def score(self) -> float | None:
        return None if self.groups is None else total(self.groups)


class Observer:
    """Receives news while a judging runs. A subclass overrides the methods that it needs."""

    def on_stage(self, stage: Stage) -> None:
        """The judge has started this stage."""

    def on_progress(self, done: int, total: int) -> None:
        """The judge has finished this many runs of the current stage."""

    def on_test(self, test: TestResult) -> None:
        """The judge has run one more test of the suite."""
