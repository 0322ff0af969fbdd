"""Looking for the cause of a failure that has been reduced, and adding the findings in order.

A cause is added as soon as it is checked. A symptom, such as a crash or an unsteady output, waits:
it is added after the causes, or dropped if one of them explains it.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

from gridwork.core.messages import Message, joined
from gridwork.judging.examiner import SMALL_CELLS, Examiner, Trial
from gridwork.judging.findings import Finding, Kind, Place
from gridwork.judging.findings.crashes import read_crash
from gridwork.judging.findings.form import consistent_faults, fixed_output, form_faults
from gridwork.judging.findings.mistakes import Mistake, find_mistakes
from gridwork.judging.findings.overflow import find_overflow
from gridwork.judging.findings.repairs import another_failure, repair_finding, second_bug
from gridwork.judging.findings.sanitizers import LOOSE_COMPARATOR, read_checked_run, read_warnings
from gridwork.judging.findings.slowness import unfinished
from gridwork.judging.protocol import CompileError, Limits, Program
from gridwork.judging.reducer import is_repeatable
from gridwork.judging.repair.search import Repair, Search, open_workshop
from gridwork.judging.report import RANDOM_CASES, Observer, Report, Stage
from gridwork.judging.suite import SolvedCase, light_cases, solve_case
from gridwork.judging.verdicts import Verdict

SURVEY_CASES = 24  # how many light cases are run to find faults that repeat
QUICK_RUNS = 60  # a diagnosis that is not thorough reduces, and surveys, for only this many runs
HANG_SECONDS = 2  # no right program runs this long on a light case
UNSTEADY = Finding(
    Kind.UNSTEADY,
    Message(
        "The program answers differently on the same input: look for uninitialised memory, "
        "an index out of bounds, or randomness."
    ),
)

_DEEP = Kind.RECURSION, Kind.STACK_LIMIT
_WHOLE_GRID = Kind.TRANSPOSED, Kind.SHIFTED  # these say what is wrong, but not in which line


@contextmanager
def with_checks(examiner: Examiner, program: Program) -> Iterator[Examiner | None]:
    """Yield an examiner of the program built with sanitizers, or None if there is no such build."""
    limits, checked = examiner.limits, program.with_checks()
    with ExitStack() as stack:
        try:
            runnable = stack.enter_context(checked.prepared(limits)) if checked else None
        except CompileError:
            runnable = None
        roomy = Limits(2 * limits.seconds, 4 * limits.megabytes + 512)
        yield Examiner(examiner.problem, runnable, roomy, examiner.files) if runnable else None


class Causes:
    def __init__(
        self,
        examiner: Examiner,
        program: Program,
        report: Report,
        observer: Observer,
        small_tests: Callable[[], Iterable[SolvedCase]],
        show_fix: bool,
        is_thorough: bool,
    ) -> None:
        self._examiner, self._program, self._listing = examiner, program, program.listing()
        self._report, self._observer = report, observer
        self._small_tests, self._show_fix = small_tests, show_fix
        self.is_thorough = is_thorough

    def add(self, *findings: Finding | None) -> None:
        for finding in filter(None, findings):
            if finding.fix and not self._show_fix:
                finding, self._report.hides_fix = finding._replace(fix=""), True
            if finding not in self._report.findings:
                self._report.findings.append(finding)
                self._observer.on_update(self._report)

    def of_crash(self, reduced: Trial, original: Trial) -> None:
        crash = self.read_crash(reduced)
        is_symptom = not crash or crash.kind == Kind.EXCEPTION
        is_symptom |= bool(crash and crash.kind == Kind.RECURSION and self._is_light(reduced))
        if is_symptom:
            self._search(reduced, original, crash)
        elif crash and crash.kind == Kind.STACK_LIMIT:  # the sanitizers may know a surer cause
            self.add(self.checked(reduced, original) or crash)
        else:
            self.add(crash, another_failure(reduced, original, self._listing))

    def of_wrong_answer(self, reduced: Trial, original: Trial) -> None:
        examiner, problem = self._examiner, self._examiner.problem
        survey = [original]
        for case in light_cases(problem, SURVEY_CASES):
            survey.append(examiner.probe(case))
            if not survey[-1].has_ended:  # each such run takes a second
                break
        faults = [form_faults(problem, one, survey, self._listing) for one in (reduced, original)]
        by_kind: dict[Kind, Finding] = {}
        for found in *faults[0], *faults[1], *consistent_faults(survey):
            earlier = by_kind.setdefault(found.kind, found)
            by_kind[found.kind] = found if found.place and not earlier.place else earlier
        self.add(*by_kind.values())
        if set(by_kind) <= set(_WHOLE_GRID):
            self._search(reduced, original, None)
        if not any(found.kind != Kind.ANOTHER_FAILURE for found in self._report.findings):
            self.add(fixed_output(problem, survey))

    def of_hang(self, reduced: Trial) -> None:
        """Explain a run that had to be stopped on a tiny grid."""
        if cause := self.checked(reduced):
            self.add(cause)
            return
        is_light = self._is_light(reduced)
        if self.repaired(reduced) and not is_light:
            return
        self.add(None if self._report.findings else self._warning(), unfinished(reduced, is_light))

    def _search(self, reduced: Trial, original: Trial, crash: Finding | None) -> None:
        examiner, hints = self._examiner, self._examiner.problem.mistakes
        is_steady = is_repeatable(examiner, reduced)
        is_checked = (
            self.is_thorough or not is_steady or (reduced.verdict == Verdict.RE and not crash)
        )
        if cause := self.checked(reduced, original) if is_checked else None:
            crash = None
            self.add(cause)
        is_open = is_steady and not self._report.findings
        overflow = find_overflow(examiner, reduced) if is_open else None
        if self.is_thorough or (is_open and reduced.test.cells <= SMALL_CELLS):
            self._survey(reduced)
        builder = self._program if self.is_thorough else None
        mistakes = find_mistakes(examiner, reduced, builder) if is_open else []
        self.add(*(Finding(Kind.KNOWN_MISTAKE, hints[one.name]) for one in mistakes[:1]))
        # An edit can hide an unsteady failure by luck, and some causes already say what to do.
        is_whole = cause and (cause.kind == Kind.OVERFLOW or cause.text == LOOSE_COMPARATOR)
        is_wanted = not is_whole if cause else is_steady
        is_repaired = is_wanted and self.repaired(reduced, original, mistakes, overflow, crash)
        if crash and self._is_named(crash.place):
            crash = None
        if not is_repaired:
            self.add(overflow)
            if not any(found.place for found in self._report.findings) and not crash:
                self.add(self._warning())
        self.add(crash, None if is_steady or self._report.findings else UNSTEADY)
        if not is_repaired and len(mistakes) == 2:
            self.add(
                second_bug(mistakes[1].trial), Finding(Kind.KNOWN_MISTAKE, hints[mistakes[1].name])
            )
        elif not is_repaired and is_steady and not cause:
            self.add(another_failure(reduced, original, self._listing))

    def _survey(self, reduced: Trial) -> None:
        """Run the small inputs on which mistakes and repairs are then checked."""
        examiner, problem = self._examiner, self._examiner.problem
        self._observer.on_stage(Stage.DIAGNOSING)
        cases = light_cases(problem, RANDOM_CASES if self.is_thorough else QUICK_RUNS)
        examiner.survey(solve_case(problem, case) for case in cases)
        if reduced.has_ended:
            examiner.survey(self._small_tests())

    def repaired(
        self,
        failure: Trial,
        original: Trial | None = None,
        mistakes: Iterable[Mistake] = (),
        overflow: Finding | None = None,
        crash: Finding | None = None,
    ) -> bool:
        """Add the findings of one or two repairs, and return whether there were any."""
        examiner, listing = self._examiner, self._listing
        workshop = open_workshop(examiner, self._program, self._observer)
        if not (workshop and listing and self.is_thorough):
            self._report.hazard = self._program.hazard() if self.is_thorough else None
            return False
        if not failure.has_ended and self._is_light(failure):
            self._survey(failure)
        self._observer.on_stage(Stage.REPAIRING)
        trials = list(examiner.small_trials.values())
        trials += [original] if original and original.input not in examiner.small_trials else []
        repairs, second = Search(workshop, listing).repairs(failure, trials)

        def finding(repair: Repair) -> Finding | None:
            """Word a repair, together with whatever else is known about the same line."""
            found = repair_finding(repair, listing, is_complete=not (second or repair.remaining))
            if repair is not repairs[0]:
                return found
            if overflow and found.kind == Kind.OVERFLOW:
                return found._replace(text=joined([overflow.text.values["part0"], found.text], " "))
            if self._is_named(found.place) and not self._show_fix:
                self._report.hides_fix = True
                return None
            if (known := crash or self._warning()) and known.place == found.place:
                evidence = found.text.values["part1"]
                return known._replace(text=joined([known.text, evidence], " "), fix=found.fix)
            return found

        self.add(*map(finding, repairs[:1]))
        if second:
            self.add(second_bug(second))
            for mistake in mistakes:
                if second.input in mistake.explained and failure.input not in mistake.explained:
                    self.add(Finding(Kind.KNOWN_MISTAKE, examiner.problem.mistakes[mistake.name]))
            self.add(*map(finding, repairs[1:]))
        return bool(repairs)

    def checked(self, *trials: Trial) -> Finding | None:
        """Return what a build with sanitizers says of the first of these inputs that it fails."""
        if not self._program.with_checks():
            return None
        self._observer.on_stage(Stage.CHECKING)
        with with_checks(self._examiner, self._program) as checked:
            if not checked:
                self._report.unchecked = True
                return None
            for trial in trials:
                again = checked.attempt(trial.case, None if trial.has_ended else HANG_SECONDS)
                if trial.has_ended and not again.has_ended and self._is_light(trial):
                    self._report.checks_stopped = True
                    break
                found = self.read_checked(again)
                # The checked build needs more stack than the real one.
                if found and (found.kind not in _DEEP or trial.verdict != Verdict.WA):
                    where = Message("This happens on test {name}.", name=trial.test.name)
                    is_shown = trial is trials[0] or not trial.test.name
                    return (
                        found if is_shown else found._replace(text=joined([found.text, where], " "))
                    )
        return None

    def read_checked(self, trial: Trial) -> Finding | None:
        return read_checked_run(trial, self._listing, self._is_light(trial))

    def read_crash(self, trial: Trial) -> Finding | None:
        return read_crash(trial, self._listing, self._is_light(trial))

    def _is_named(self, place: Place | None) -> bool:
        return any(found.place == place for found in self._report.findings if found.place)

    def _warning(self) -> Finding | None:
        return read_warnings(self._examiner.program.warnings(), self._listing)

    def _is_light(self, trial: Trial) -> bool:
        return self._examiner.magnitudes.is_light(trial.case)
