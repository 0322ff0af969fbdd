"""A whole judging runs the suite and then tiny random cases, and ends with a verdict."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from math import inf

from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.files import FileDetector
from gridwork.judging.protocol import Program, Unsupported
from gridwork.judging.result import TIME_CAP_SECONDS, Observer, Result, Stage, TestResult
from gridwork.judging.scoring import Scoring
from gridwork.judging.tests import Test

_CHECKED_SIZE = 3000  # debug containers check a whole heap at each step


@dataclass(frozen=True)
class Options:
    keep_going: bool = False  # run every test, even after a failure
    score: bool = False  # a failure ends only its group and the groups that need it
    sanitize: bool = False  # after a pass, run the short tests again with sanitizers
    follow_files: bool = True  # judge a program through the files that it is seen to use
    first: Test | None = None  # a test to run before the suite
    chosen: Sequence[Test] = ()  # tests to run and show instead of the suite


@dataclass
class Judging:
    """Judges a built program. Afterwards `examiner` runs it in the way in which it was judged."""

    examiner: Examiner
    program: Program
    options: Options
    observer: Observer
    result: Result = field(default_factory=Result)

    def __post_init__(self) -> None:
        self._scoring = Scoring(self.examiner.suite.groups)
        self.result.is_partial, self.result.suite = bool(self.options.chosen), self.examiner.suite

    async def run(self) -> Result:
        await self._run_tests()
        if not self.options.chosen:
            await self._run_random_cases()
        if self.options.sanitize and not self.result.failure:
            await self._run_checked()
        self.result.groups = self._scoring.results() if self.options.score else None
        return self.result

    def _is_wanted(self, group: int | None) -> bool:
        return not (self._scoring.is_lost(group) if self.options.score else self.result.failure)

    async def _run_tests(self) -> None:
        options, suite = self.options, self.examiner.suite
        self.observer.on_stage(Stage.TESTS)
        first = [options.first] if options.first else []

        def is_wanted(group: int | None) -> bool:
            return bool(options.chosen) or options.keep_going or self._is_wanted(group)

        def foresee(test: Test) -> None:
            self.examiner.program.foresee(test.input, self.examiner.limits)

        if not (options.chosen or first or len(suite)):  # it has only random cases
            for case in suite.random_cases()[:1]:
                await self._through_files(await self.examiner.ask(case))
        tests = options.chosen or chain(first, suite.tests(is_wanted))
        for done, test in enumerate(self.examiner.program.ahead(tests, foresee), 1):
            if is_wanted(test.group):
                is_warm = done > 1 and test.is_short and not options.chosen
                trial = await self.examiner.settled(await self.examiner.ask(test, None, is_warm))
                self._record(await self._through_files(trial) if done == 1 else trial)
            self.observer.on_progress(done, len(options.chosen) or len(first) + len(suite))

    async def _through_files(self, trial: Trial) -> Trial:
        """If the first trial's program turns out to use files, switch to them and run it again."""
        if (examiner := self.examiner).files:  # the problem itself names them
            return trial
        self.result.files = await FileDetector(examiner, self.program).detect(trial)
        if not (self.result.files and self.options.follow_files):
            return trial
        self.examiner = Examiner(
            examiner.suite, examiner.program, examiner.limits, self.result.files
        )
        return await self.examiner.ask(trial.test)

    async def _run_random_cases(self) -> None:
        """Run the random cases. Each counts for the first group whose limits it keeps."""
        result, suite = self.result, self.examiner.suite
        if not any(map(self._is_wanted, range(1, len(suite.groups) + 1))):
            return
        self.observer.on_stage(Stage.RANDOM_CASES)
        deadline = inf if suite.is_patient else time.monotonic() + TIME_CAP_SECONDS
        total, batches = suite.random_batches()

        def is_wanted(case: Test) -> bool:
            return self._is_wanted(case.group) and bool(case.group or not result.failure)

        def is_last(trial: Trial) -> bool:
            if trial.has_failed:
                return True
            if time.monotonic() > deadline:
                result.cut_short.add(Stage.RANDOM_CASES)
            else:
                result.random_cases += 1
                self.observer.on_progress(result.random_cases, total)
            return bool(result.cut_short)

        for waiting in batches:
            while waiting := list(filter(is_wanted, waiting)):
                trials = await self.examiner.ask_each(waiting, until=is_last)
                if trials[-1].has_failed:
                    last = await self.examiner.settled(trials[-1])
                    if is_last(last) and last.has_failed:
                        self._record(last)
                waiting = [] if result.cut_short else waiting[len(trials) :]
            if result.failure:
                return

    async def _run_checked(self) -> None:
        """Run the short tests again with sanitizers. Time and memory do not count in these runs."""
        self.observer.on_stage(Stage.CHECKING)
        suite = self.examiner.suite
        tests = self.options.chosen or [*suite.tests_up_to(_CHECKED_SIZE), *suite.random_cases()]
        try:
            async with self.examiner.built(self.program.with_checks(), checked=True) as checked:
                for done, test in enumerate(tests):
                    trial = await checked.ask(replace(test, name=f"{test.name}-sanitized"))
                    if trial.is_wrong:
                        self._record(trial)
                        self.result.is_checked = True
                        return
                    if not trial.has_ended:
                        self.result.cut_short.add(Stage.CHECKING)
                        if not done:  # a sanitizer can hang before the program starts
                            return
        except Unsupported as lack:
            self.result.lacks.append(lack)

    def _record(self, trial: Trial) -> None:
        result = self.result
        if trial.has_failed:
            result.suite.confirm(trial.test)
        result.tests.append(TestResult.of(trial))
        self._scoring.note(trial.test, trial.verdict)
        if result.is_partial or not result.trials:
            result.trials.append(trial)
        if trial.has_failed and not result.failure:
            result.verdict, result.failure = trial.verdict, trial
        if trial.is_wrong and not result.counterexample:
            result.counterexample = trial
        if not result.is_partial:
            self.observer.on_test(result.tests[-1])
