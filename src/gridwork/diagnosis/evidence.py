"""The evidence is all that detectors may look at. Gathering it finds the smallest failing input."""

import time
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cached_property

from gridwork.core.contract import Ability, Problem
from gridwork.diagnosis.findings import Finding, Role
from gridwork.diagnosis.reducer import BUDGET_RUNS, Reducer, is_repeatable
from gridwork.diagnosis.report import Observer
from gridwork.diagnosis.smallest import smallest_failure
from gridwork.diagnosis.text_reducer import TextReducer
from gridwork.diagnosis.timing import Timing, measure, slowest_passed
from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.judge import Options
from gridwork.judging.protocol import KEPT_BYTES, Limits, Program
from gridwork.judging.result import TIME_CAP_SECONDS, Result, Stage
from gridwork.judging.tests import SHORT_SIZE, Suite, Test
from gridwork.judging.verdicts import Cause, Verdict

HANG_SECONDS = 2  # no right program runs this long on a small case
NEW_INPUTS = frozenset({Ability.GRIDS, Ability.SOLVER, Ability.GENERATORS})

_SURVEY_CASES = 24  # how many small cases are run to find faults that repeat
_QUICK_RUNS = 60  # below the highest ceiling, reducing and surveying each stop after this many


class Cost(IntEnum):
    """What a step of the diagnosis may take. A caller sets a ceiling."""

    NOTHING = auto()  # it reads the runs that have been made
    BUILD = auto()  # one more build, and a run or two
    SURVEY = auto()  # dozens of runs
    SEARCH = auto()  # hundreds of runs, and several builds


@dataclass
class Evidence:
    suite: Suite
    program: Program
    limits: Limits
    options: Options
    result: Result
    ceiling: Cost
    observer: Observer
    examiner: Examiner = field(init=False)  # unless the verdict is CE
    original: Trial = field(init=False)  # the failure before it was reduced, if there is one
    trial: Trial = field(init=False)  # the failure to explain, if there is one
    is_reduced: bool = False
    is_final: bool = False  # `trial` is the smallest failure that could be found, reduced or not
    timing: Timing | None = None  # set if the program has proved right but slow
    survey: list[Trial] = field(default_factory=list)  # after a wrong answer, some small cases
    found: list[Finding] = field(default_factory=list)  # by the detectors so far

    def __post_init__(self) -> None:
        result, self.listing = self.result, self.program.listing()
        self.is_steady, self.cut_short = not result.is_checked, set(result.cut_short)
        if failure := result.counterexample or result.failure:
            self.trial = self.original = failure

    @property
    def verdict(self) -> Verdict:
        """The verdict of `trial`. A program that ran out of time may prove to be wrong as well."""
        return self.trial.verdict if self.result.failure else self.result.verdict

    @cached_property
    def problem(self) -> Problem:
        assert self.suite.problem, "the detector's row must name the abilities it needs"
        return self.suite.problem

    @property
    def is_open(self) -> bool:
        """Whether the program has failed on a test, and no cure is known yet."""
        is_limited = self.result.failure and self.trial.run.usage.cap  # that is the whole cause
        is_cured = any(one.role == Role.CURE for one in self.found)
        return bool(self.result.failure) and not (is_limited or is_cured)

    @property
    def is_unexplained(self) -> bool:
        return self.is_open and not any(one.role == Role.CAUSE for one in self.found)

    async def reduce(self) -> None:
        """Replace `trial` with the smallest failure that can be found, if one can."""
        abilities, failure = self.suite.abilities, self.trial
        if self.ceiling < Cost.SURVEY:
            return
        if not abilities >= {*NEW_INPUTS, Ability.SHRINKER}:
            return await self._reduce_without_grids()
        if not (found := failure if failure.has_ended else await self._small_failure()):
            return
        self.trial = self.original = found
        if found.verdict == Verdict.MLE and not await self._ever_fits_in_memory():
            return
        self.observer.on_stage(Stage.REDUCING)
        runs = BUDGET_RUNS if self.ceiling == Cost.SEARCH else _QUICK_RUNS
        reducer = Reducer(self.examiner, found, TIME_CAP_SECONDS, runs)
        trial = await self._settled(await reducer.reduce(), failure)
        if reducer.cut_short:
            self.cut_short.add(Stage.REDUCING)
        if trial.verdict == Verdict.TLE:  # the reducer allowed less time than a verdict needs
            again = await self.examiner.ask(trial.test, self._ample_seconds)
            trial = again if again.verdict == Verdict.TLE else found
        if not trial.has_ended:
            trial = trial._replace(run=trial.run._replace(output=trial.run.output[:KEPT_BYTES]))
        self.trial, self.is_reduced, self.is_final = trial, True, True

    async def _reduce_without_grids(self) -> None:
        """Find the smallest test or generated case that fails, and reduce that as a text."""
        self.observer.on_stage(Stage.REDUCING)
        runs = BUDGET_RUNS if self.ceiling == Cost.SEARCH else _QUICK_RUNS
        failure = self.trial
        passed = [one for one in self.result.tests if one.verdict == Verdict.AC]
        self.trial = await smallest_failure(
            self.examiner, self.trial, {one.name for one in passed}, runs
        )
        self.original = self.original if self.original.is_wrong else self.trial
        self.is_final, self.is_reduced = True, self.trial.has_ended or self.trial.test.is_small
        if self.trial.reason == Cause.CPU_LIMIT and passed and not self.is_reduced:
            self.timing = await slowest_passed(self.examiner, passed)
        if self.trial.is_wrong and self.suite.abilities >= {Ability.SOLVER, Ability.VALIDATOR}:
            reducer = TextReducer(self.examiner, self.trial, TIME_CAP_SECONDS, runs)
            self.trial = await reducer.reduce()
            self.cut_short |= {Stage.REDUCING} if reducer.cut_short else set()
        self.trial = await self._settled(self.trial, failure)

    async def _settled(self, reduced: Trial, failure: Trial) -> Trial:
        again = await self.examiner.settled(reduced)
        return again if again.has_failed else failure

    async def repeat(self) -> None:
        """Run a wrong program again: on the same input, and on some small ones."""
        if self.ceiling >= Cost.SURVEY and self.trial.is_wrong and self.is_steady:
            self.is_steady = await is_repeatable(self.examiner, self.trial)
            if self.verdict == Verdict.WA:
                cases = self._survey_cases()[:_SURVEY_CASES]
                self.survey = [self.original, *await self.examiner.survey(cases)]

    def _survey_cases(self) -> list[Test]:
        if (suite := self.suite).problem:
            return suite.random_cases(with_small_numbers=True)
        return [
            one for one in (*suite.tests_up_to(SHORT_SIZE), *suite.random_cases()) if one.is_short
        ]

    async def short_trials(self) -> list[Trial]:
        """Return the runs on short inputs, on which mistakes and repairs are checked."""
        suite, most = self.suite, None if self.ceiling == Cost.SEARCH else _QUICK_RUNS
        if self.trial.has_ended or self.trial.test.is_small:
            await self.examiner.survey(suite.random_cases(with_small_numbers=True)[:most])
        if self.trial.has_ended or not suite.problem:
            await self.examiner.survey(suite.tests_up_to(SHORT_SIZE))
        return list(self.examiner.short_trials.values())

    @property
    def _ample_seconds(self) -> int:
        return round(HANG_SECONDS + 3 * self.examiner.start_up)

    async def _small_failure(self) -> Trial | None:
        """Find out whether a program that passed a limit is also wrong, is stuck, or is slow."""
        failure, deadline = self.trial, time.monotonic() + TIME_CAP_SECONDS
        if self.ceiling < Cost.SEARCH or failure.reason == Cause.WAITING:
            return None
        if failure.test.is_small and failure.limits.seconds >= HANG_SECONDS:
            return failure
        *_, last = await self.examiner.ask_each(
            self.suite.random_cases(with_small_numbers=True),
            self._ample_seconds,
            until=lambda one: one.has_failed or time.monotonic() > deadline,
        )
        if last.has_failed:
            return last
        if time.monotonic() > deadline:
            self.cut_short.add(Stage.RANDOM_CASES)
        elif failure.verdict == Verdict.TLE:
            self.observer.on_stage(Stage.TIMING)
            outcome = await measure(self.examiner, self.problem, failure.test)
            if isinstance(outcome, Trial):  # the time does not grow, but jumps
                return outcome
            self.timing = outcome
        return None

    async def _ever_fits_in_memory(self) -> bool:
        """Return whether some small case needs little memory, which rules out oversized arrays."""
        most = self.examiner.limits.megabytes / 2
        for test in self.suite.random_cases(with_small_numbers=True)[:_SURVEY_CASES]:
            if (await self.examiner.probe(test)).run.usage.megabytes < most:
                return True
        return False
