"""The examiner runs one program on a case, and returns a trial: the run with its verdict."""

import re
from collections.abc import Generator, Iterable
from contextlib import closing
from statistics import median
from typing import NamedTuple

from gridwork.core.contract import Case, Problem
from gridwork.formats.printing import format_case, shortened
from gridwork.judging.magnitudes import TINY_CELLS, Magnitudes
from gridwork.judging.protocol import Files, Limits, Run, Runnable
from gridwork.judging.suite import SolvedCase, solve_case
from gridwork.judging.verdicts import (
    SPACES,
    Reason,
    Verdict,
    WrongCell,
    WrongText,
    classify,
    count_tokens,
)

SMALL_CELLS = 400
ENDED = Verdict.AC, Verdict.WA, Verdict.RE  # the verdicts of a run that ended by itself
_SPARE_BYTES = 1 << 16  # an output may pass twice the size of its test by this much
_QUOTED_CHARACTERS = 100


class Trial(NamedTuple):
    """One run of a program on one input, with the right answer and the verdict."""

    test: SolvedCase
    limits: Limits
    run: Run
    verdict: Verdict
    reason: Reason
    cut_count: int = 0  # how many values the whole output had, if its middle has been cut out

    @property
    def case(self) -> Case:
        return self.test.case

    @property
    def input(self) -> bytes:
        return self.test.input

    @property
    def expected(self) -> bytes:
        return self.test.expected

    @property
    def value_count(self) -> int:
        return self.cut_count or count_tokens(self.run.output)

    @property
    def has_ended(self) -> bool:
        return self.verdict in ENDED

    @property
    def is_phrase(self) -> bool:
        return self.test.problem.is_phrase(self.expected)


def _trimmed(trial: Trial) -> Trial:
    """Shorten an output that is far longer than its test, since hundreds of trials are kept."""
    output, reason, count = trial.run.output, trial.reason, 0
    most = 2 * max(len(trial.input), len(trial.expected)) + _SPARE_BYTES
    if len(output) <= most:
        return trial
    if len(output.translate(None, SPACES)) < most // 2:  # dropping blank space is enough
        output = re.sub(rb"\s{2,}", lambda gap: b"\n" if b"\n" in gap[0] else b" ", output)
    else:
        output, count = shortened(output, most), count_tokens(output)
    if isinstance(reason, WrongCell | WrongText):
        reason = reason._replace(got=reason.got[:_QUOTED_CHARACTERS])
    return trial._replace(run=trial.run._replace(output=output), reason=reason, cut_count=count)


class Examiner:
    def __init__(
        self, problem: Problem, program: Runnable, limits: Limits, files: Files | None = None
    ) -> None:
        """`files` are those that the judge has seen the program use instead of its streams."""
        self.problem, self.limits, self.files = problem, limits, files
        self.program = program.with_files(files) if files else program
        self.magnitudes = Magnitudes(problem.layout)
        self.small_trials: dict[bytes, Trial] = {}  # findings take these as evidence
        self._hangs = 0

    def attempt(self, case: Case, seconds: float | None = None) -> Trial:
        """Solve a case and run the program on it. `seconds` replaces the time limit."""
        return self.ask(solve_case(self.problem, case), seconds)

    def ask(self, solved: SolvedCase, seconds: float | None = None) -> Trial:
        limits = self.limits._replace(seconds=seconds or self.limits.seconds)
        return self._assess(solved, limits, self.program.run(solved.input, limits))

    def ask_each(
        self, cases: list[SolvedCase], seconds: float | None = None
    ) -> Generator[Trial, None, None]:
        """Run cases whose time does not matter, perhaps in parallel, until this is closed."""
        limits = self.limits._replace(seconds=seconds or self.limits.seconds)
        with closing(self.program.run_each((one.input for one in cases), limits)) as runs:
            for solved, run in zip(cases, runs, strict=True):
                yield self._assess(solved, limits, run)

    def _assess(self, solved: SolvedCase, limits: Limits, run: Run) -> Trial:
        text, expected = solved.input, solved.expected
        is_phrase = self.problem.is_phrase(expected)
        outcome = classify(run, limits, text, expected, is_phrase)
        trial = _trimmed(Trial(solved, limits, run, *outcome))
        self._hangs += trial.verdict == Verdict.TLE and solved.cells <= TINY_CELLS
        if solved.cells <= SMALL_CELLS and trial.verdict in ENDED:
            self.small_trials[text] = trial
        return trial

    def probe(self, case: Case) -> Trial:
        """Run a case under a short time limit, or return its earlier trial if there is one."""
        known = self.small_trials.get(format_case(case))
        return known or self.attempt(case, self.patience + 3 * self.start_up)

    def survey(self, cases: Iterable[SolvedCase]) -> None:
        """Add these cases to `small_trials`, up to the first run that has to be stopped."""
        new = [one for one in cases if one.input not in self.small_trials]
        with closing(self.ask_each(new, self.patience + 3 * self.start_up)) as trials:
            all(trial.has_ended for trial in trials)

    @property
    def patience(self) -> float:
        """The seconds that a search waits for a run: fewer after two tiny cases time out."""
        return 1 if self._hangs < 2 else 0.1

    @property
    def start_up(self) -> float:
        """The program's usual time on a small case, which is nearly all start-up, in seconds."""
        return median([one.run.usage.seconds for one in self.small_trials.values()] or [0.2])
