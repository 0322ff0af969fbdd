"""The examiner runs one program on a test, and returns a trial: the run with its verdict."""

import re
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, closing
from statistics import median
from typing import NamedTuple

from gridwork.core.waiting import ready
from gridwork.errors import CheckerChoked, ProblemFault
from gridwork.formats.printing import shortened
from gridwork.judging.protocol import Files, Limits, Program, Run, Runnable
from gridwork.judging.tests import TINY_SIZE, Suite, Test
from gridwork.judging.verdicts import (
    SPACES,
    Reason,
    Verdict,
    WrongCell,
    WrongText,
    count_tokens,
    failure_of,
)

_ENDED = Verdict.AC, Verdict.WA, Verdict.RE  # the verdicts of a run that ended by itself
_SPARE_BYTES = 1 << 16  # an output may pass twice the size of its test by this much
_QUOTED_CHARACTERS = 100
_MOST_KEPT = 1500


class Trial(NamedTuple):
    """One run of a program on one input, with the right answer and the verdict."""

    test: Test
    limits: Limits
    run: Run
    verdict: Verdict
    reason: Reason
    cut_count: int = 0  # how many values the whole output had, if its middle has been cut out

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
        return self.verdict in _ENDED

    @property
    def has_failed(self) -> bool:
        return self.verdict != Verdict.AC

    @property
    def is_wrong(self) -> bool:
        return self.has_ended and self.has_failed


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
        self,
        suite: Suite,
        program: Runnable,
        limits: Limits,
        files: Files | None = None,
        is_copy: bool = False,
    ) -> None:
        """`files` are those that the program uses instead of its streams."""
        self.suite, self.limits, self.files, self._is_copy = suite, limits, files, is_copy
        self.program = program.with_files(files) if files else program
        self.short_trials: dict[bytes, Trial] = {}  # the diagnosis takes these as evidence
        self._hangs = 0

    @asynccontextmanager
    async def built(self, program: Program, checked: bool = False) -> AsyncIterator["Examiner"]:
        """Yield an examiner of a copy of this program. A checked build gets roomier limits."""
        seconds, megabytes = self.limits
        limits = Limits(2 * seconds, 4 * megabytes + 512) if checked else self.limits
        with await ready(program.prepared(self.limits)) as runnable:
            yield Examiner(self.suite, runnable, limits, self.files, is_copy=not checked)

    async def ask(self, test: Test, seconds: float | None = None, is_warm: bool = False) -> Trial:
        """Run a test. `seconds` replaces the time limit."""
        limits = self.limits._replace(seconds=seconds or self.limits.seconds)
        program = self.program.warmed() if is_warm else self.program
        return await self._assess(test, limits, await ready(program.run(test.input, limits)))

    async def settled(self, trial: Trial) -> Trial:
        """Repeat a failure that had a warm start, so that no verdict rests on one."""
        is_doubtful = trial.run.is_warm and trial.verdict not in (Verdict.AC, Verdict.TLE)
        return await self.ask(trial.test, trial.limits.seconds) if is_doubtful else trial

    async def ask_each(
        self,
        tests: Sequence[Test],
        seconds: float | None = None,
        until: Callable[[Trial], object] = lambda _: False,
        variants: Iterable[int] = (),
    ) -> list[Trial]:
        """Run tests whose time does not matter, perhaps in parallel. `until` marks the last one."""
        limits, trials = self.limits._replace(seconds=seconds or self.limits.seconds), []
        texts = (one.input for one in tests)
        with closing(self.program.warmed().run_each(texts, limits, variants)) as runs:
            for test, run in zip(tests, runs, strict=True):
                trials.append(await self._assess(test, limits, await ready(run)))
                if until(trials[-1]):
                    break
        return trials

    async def _assess(self, test: Test, limits: Limits, run: Run) -> Trial:
        failure = failure_of(run, limits, max(len(test.input), len(test.expected)))
        outcome = failure or await self._check(test, run.output)
        trial = _trimmed(Trial(test, limits, run, *outcome))
        if trial.has_failed and run.doubt:
            raise run.doubt
        self._hangs += trial.verdict == Verdict.TLE and test.size <= TINY_SIZE
        if test.is_short and trial.has_ended and len(self.short_trials) < _MOST_KEPT:
            self.short_trials[test.input] = trial
        return trial

    async def _check(self, test: Test, output: bytes) -> tuple[Verdict, Reason]:
        try:
            return await ready(self.suite.check(test, output))
        except ProblemFault as fault:
            if self._is_copy:
                return Verdict.WA, None  # an edit that chokes the checker is no repair
            await ready(self.suite.check(test, test.expected))
            raise CheckerChoked(*fault.args) from None

    async def probe(self, test: Test) -> Trial:
        """Run a test under a short time limit, or return its earlier trial if there is one."""
        known = self.short_trials.get(test.input)
        return known or await self.ask(test, self.patience + 3 * self.start_up, is_warm=True)

    async def survey(self, tests: Sequence[Test]) -> list[Trial]:
        """Return these short tests' trials, up to the first run that has to be stopped."""
        new = [one for one in tests if one.input not in self.short_trials]
        await self.ask_each(new, self.patience + 3 * self.start_up, lambda one: not one.has_ended)
        return [self.short_trials[one.input] for one in tests if one.input in self.short_trials]

    @property
    def patience(self) -> float:
        """The seconds that a search waits for a run: fewer after two tiny cases time out."""
        return 1 if self._hangs < 2 else 0.1

    @property
    def start_up(self) -> float:
        """The program's usual time on a short test, which is nearly all start-up, in seconds."""
        return median([one.run.usage.seconds for one in self.short_trials.values()] or [0.2])
