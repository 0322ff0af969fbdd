"""A whole judging runs the suite, then tiny random cases, and then diagnoses the first failure."""

import time
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from math import prod

from gridwork.core.contract import Problem
from gridwork.judging.cache import TestCache
from gridwork.judging.causes import Causes, with_checks
from gridwork.judging.diagnosis import Diagnosis
from gridwork.judging.examiner import SMALL_CELLS, Examiner, Trial
from gridwork.judging.findings.compiling import read_compile_error, read_link_warnings
from gridwork.judging.findings.files import FileDetector, files_finding
from gridwork.judging.findings.large_arrays import refused_array
from gridwork.judging.findings.short_integers import find_short_integers
from gridwork.judging.protocol import CompileError, Files, Limits, Program
from gridwork.judging.reasons import why_wrong
from gridwork.judging.report import (
    RANDOM_CASES,
    TIME_CAP_SECONDS,
    Observer,
    Report,
    Shown,
    Stage,
    TestResult,
)
from gridwork.judging.scoring import Scoring, uncompiled
from gridwork.judging.suite import SolvedCase
from gridwork.judging.verdicts import Verdict

_CHECKED_CELLS = 3000  # debug containers check a whole heap at each step
_WRONG = Verdict.WA, Verdict.RE


@dataclass(frozen=True)
class Options:
    keep_going: bool = False  # run every test, even after a failure
    score: bool = False  # a failure ends only its group and the groups that need it
    sanitize: bool = False  # after a pass, run the small tests again with sanitizers
    diagnose: bool = True  # reduce and explain a failure
    thorough: bool = (
        True  # also use the slow ways to a cause: edits, timing, and sanitizers after WA
    )
    show_fix: bool = False  # give the edit that repairs a line, and not only the line
    follow_files: bool = True  # judge a program through the files that it is seen to use
    first: SolvedCase | None = None  # a test to run before the suite
    chosen: Sequence[SolvedCase] = ()  # tests to run and show instead of the suite
    observer: Observer = field(default_factory=Observer)


def limits_for(
    problem: Problem, seconds: float | None = None, megabytes: int | None = None
) -> Limits:
    return Limits(seconds or problem.seconds, megabytes or problem.megabytes)


def judge(
    problem: Problem,
    program: Program,
    limits: Limits | None = None,
    options: Options | None = None,
    tests: TestCache | None = None,
) -> Report:
    """Judge a program, under the problem's limits unless others are given."""
    limits, options = limits or limits_for(problem), options or Options()
    tests = tests or TestCache(problem)
    with ExitStack() as stack:
        options.observer.on_stage(Stage.COMPILING)
        try:
            with nullcontext() if options.chosen else tests.generating_in_background():
                runnable = stack.enter_context(program.prepared(limits))
        except CompileError as error:
            report = Report(Verdict.CE, error.args[0], is_partial=bool(options.chosen))
            array = refused_array(error.args[0], program.listing(), limits.megabytes)
            report.findings += [array] if array else read_compile_error(error, program.listing())
            report.groups = uncompiled(problem.groups) if options.score else None
            options.observer.on_update(report)
            return report
        return _Judging(Examiner(problem, runnable, limits), program, options, tests).run()


class _Judging:
    def __init__(
        self, examiner: Examiner, program: Program, options: Options, tests: TestCache
    ) -> None:
        self.examiner, self.program, self.options, self.tests = examiner, program, options, tests
        self.observer, self.scoring = options.observer, Scoring(examiner.problem.groups)
        self.report = Report(is_partial=bool(options.chosen))
        self.detector, self.files = FileDetector(examiner, program), Files()

    def run(self) -> Report:
        report, options = self.report, self.options
        self._run_tests()
        if not options.chosen:
            self._run_random_cases()
        report.groups = self.scoring.results() if options.score else None
        if report.failure and options.diagnose and not self._lacks_files:
            self._diagnosis(self.examiner).run(report.failure, options.sanitize)
        elif options.sanitize and not report.failure:
            self._run_checked()
            report.groups = report.groups and self.scoring.results()
        if options.diagnose and options.thorough and not (report.failure or report.is_partial):
            tests = self.tests.tests(lambda _: True)
            if short := find_short_integers(self.examiner, self.program, tests, self.observer):
                report.findings.append(short)
                self.observer.on_update(report)
        if old := read_link_warnings(self.examiner.program.warnings(), self.program.listing()):
            report.findings.append(old)
            self.observer.on_update(report)
        if any(self.files):
            warning = files_finding(self.files, self.program.listing(), options.follow_files)
            report.findings.append(warning)
            self.observer.on_update(report)
        return report

    def _diagnosis(self, examiner: Examiner) -> Diagnosis:
        shared = examiner, self.program, self.report, self.observer
        small_tests = partial(self._tests_up_to, SMALL_CELLS)
        return Diagnosis(
            *shared, Causes(*shared, small_tests, self.options.show_fix, self.options.thorough)
        )

    @property
    def _lacks_files(self) -> bool:
        """Whether the program was refused its files, so that its output says nothing about it."""
        return any(self.files) and not self.options.follow_files

    def _is_skipped(self, group: int | None) -> bool:
        return self.scoring.is_lost(group) if self.options.score else bool(self.report.failure)

    def _run_tests(self) -> None:
        options = self.options
        self.observer.on_stage(Stage.TESTS)
        first = [options.first] if options.first else []
        suite = self.tests.tests(lambda group: options.keep_going or not self._is_skipped(group))
        total = len(options.chosen) or len(first) + len(self.tests.plan)
        for done, test in enumerate(options.chosen or chain(first, suite), 1):
            trial = self.examiner.ask(test)
            self._record(self._through_files(trial) if done == 1 else trial)
            self.observer.on_progress(done, total)

    def _through_files(self, trial: Trial) -> Trial:
        """If the first trial's program turns out to use files, switch to them and run it again."""
        examiner = self.examiner
        self.files = self.detector.detect(trial, self.tests.test(0)) or Files()
        if not (any(self.files) and self.options.follow_files):
            return trial
        self.examiner = Examiner(examiner.problem, examiner.program, examiner.limits, self.files)
        return self.examiner.ask(trial.test)

    def _run_random_cases(self) -> None:
        """Run the tiny random cases. Each counts for the first group whose limits it keeps."""
        if all(map(self._is_skipped, range(1, len(self.examiner.problem.groups) + 1))):
            return
        self.observer.on_stage(Stage.RANDOM_CASES)
        deadline = time.monotonic() + TIME_CAP_SECONDS
        waiting = deque(self.tests.random_cases)
        while waiting := deque(one for one in waiting if not self._is_skipped(one.group)):
            with closing(self.examiner.ask_each(list(waiting))) as trials:
                for trial in trials:
                    waiting.popleft()
                    if trial.verdict != Verdict.AC:
                        self._record(trial)
                        break
                    if time.monotonic() > deadline:
                        self.report.cut_short.add(Stage.RANDOM_CASES)
                        return
                    self.report.random_cases += 1
                    self.observer.on_progress(self.report.random_cases, RANDOM_CASES)

    def _run_checked(self) -> None:
        """Run the small tests again with sanitizers. Time and memory do not count in these runs."""
        self.observer.on_stage(Stage.CHECKING)
        with with_checks(self.examiner, self.program) as checked:
            if not checked:
                self.report.unchecked = True
                return
            small = chain(self._tests_up_to(_CHECKED_CELLS), self.tests.random_cases)
            for done, test in enumerate(self.options.chosen or small):
                trial = checked.ask(replace(test, name=f"{test.name}-sanitized"))
                if trial.verdict in _WRONG:
                    self._record(trial)
                    self._diagnosis(checked).run_on_checked_build(trial)
                    return
                self.report.checks_stopped |= not trial.has_ended
                if not (trial.has_ended or done):  # a sanitizer can hang before the program starts
                    return

    def _tests_up_to(self, cells: int) -> Iterable[SolvedCase]:
        plan = enumerate(self.tests.plan)
        return (self.tests.test(at) for at, one in plan if prod(one.shape) <= cells)

    def _record(self, trial: Trial) -> None:
        report = self.report
        report.tests.append(TestResult.of(trial))
        self.scoring.note(trial.test.group, trial.verdict, trial.test.name)
        report.first_trial = report.first_trial or trial
        if trial.verdict != Verdict.AC and not report.failure:
            report.verdict, report.failure = trial.verdict, trial
        if trial.verdict in _WRONG and not report.counterexample:
            report.counterexample = trial
        if report.is_partial:
            is_explained = trial.verdict == Verdict.WA and not self._lacks_files
            report.shown.append(
                Shown(trial, why_wrong(self.examiner, trial) if is_explained else None)
            )
            report.why = report.shown[-1].why if trial is report.counterexample else report.why
        self.observer.on_update(report)
