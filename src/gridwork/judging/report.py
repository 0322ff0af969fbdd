"""The report holds what a judging has found, and an observer follows the judging as it runs."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from gridwork.core.messages import Message
from gridwork.judging.examiner import Trial
from gridwork.judging.findings import Finding
from gridwork.judging.protocol import Hazard, Limits, Run
from gridwork.judging.scoring import GroupResult
from gridwork.judging.verdicts import Reason, Verdict

RANDOM_CASES = 150  # how many tiny random cases run after the suite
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


class Shown(NamedTuple):
    """A run that the report shows in full."""

    trial: Trial
    why: Message | None = None  # the rule that a wrong answer breaks


@dataclass
class Report:
    verdict: Verdict = Verdict.AC
    compiler_output: str = ""  # set if the verdict is CE
    tests: list[TestResult] = field(default_factory=list)
    random_cases: int = 0  # how many passed
    first_trial: Trial | None = None  # the first run: its input, answer, output and verdict
    failure: Trial | None = None  # the first trial that failed
    is_partial: bool = False  # only chosen tests were run, not the whole suite
    shown: list[Shown] = field(default_factory=list)  # the chosen tests, or a failed sample
    counterexample: Trial | None = None
    is_reduced: bool = False  # the reducer has finished with the counterexample
    why: Message | None = None  # the rule that the counterexample's output breaks
    findings: list[Finding] = field(default_factory=list)
    cut_short: set[Stage] = field(default_factory=set)  # the stages that the time cap stopped
    unchecked: bool = False  # the sanitizers were wanted, but the compiler has none
    checks_stopped: bool = False  # a run with the sanitizers did not finish
    hides_fix: bool = False  # an edit has worked, but it was not asked for
    hazard: Hazard | None = None  # why the search for a line was skipped
    groups: list[GroupResult] | None = None  # set if points were asked for

    @property
    def score(self) -> int | None:
        return None if self.groups is None else sum(group.score for group in self.groups)


class Observer:
    """Receives news while a judging runs. A subclass overrides the methods that it needs."""

    def on_stage(self, stage: Stage) -> None:
        """The judge has started this stage."""

    def on_progress(self, done: int, total: int) -> None:
        """The judge has finished this many runs of the current stage."""

    def on_update(self, report: Report) -> None:
        """The report has gained a test, a reduced counterexample, a reason or a finding."""
