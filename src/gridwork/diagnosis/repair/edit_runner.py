"""Building and running edited copies of a program, within a budget that is counted in runs."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager

from gridwork.diagnosis.repair.coverage import Coverage
from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.protocol import CompileError, Listing, Program
from gridwork.judging.result import Observer

BUDGET_RUNS = 12_000
RUNS_PER_HANG = 100  # a run that has to be stopped counts as this many
_VALUES_PER_RUN = 1000  # a large input counts as several runs
_RUNS_PER_BUILD = {".py": 10, ".pas": 40, ".c": 400, ".cpp": 400}
_MOST_CHARACTERS = 20_000  # a longer source is no contest solution, and has too many edits


class Spent(Exception):
    """The search is over, or the budget has no runs left."""


def is_editable(listing: Listing) -> bool:
    return listing.suffix in _RUNS_PER_BUILD and len(listing.text) <= _MOST_CHARACTERS


class EditRunner:
    """Edited programs get the original's limits and isolation, because its runner builds them."""

    def __init__(
        self, examiner: Examiner, program: Program, listing: Listing, observer: Observer
    ) -> None:
        self.examiner, self.observer, self._program = examiner, observer, program
        self._runs_per_build, self._runs = _RUNS_PER_BUILD[listing.suffix], 0
        self.coverages: list[Coverage] = []  # of each text that was screened, the original first

    def spend(self, runs: int) -> None:
        if self._runs + runs > BUDGET_RUNS:
            raise Spent
        self._runs += runs

    def built(self, source: str) -> AbstractAsyncContextManager[Examiner]:
        """Give an examiner of the program with this text, or raise CompileError."""
        self.spend(self._runs_per_build)
        return self.examiner.built(self._program.edited(source))

    async def rerun(
        self, edited: Examiner, trials: Sequence[Trial], until: Callable[[Trial], object]
    ) -> list[Trial]:
        """Run an edited program on the inputs of the original's trials.

        The first run that has to be stopped is the last one, as each such run takes a second.
        """

        def is_last(new: Trial) -> bool:
            self.spend(1 + new.test.size // _VALUES_PER_RUN if new.has_ended else RUNS_PER_HANG)
            return bool(until(new)) or not new.has_ended

        slowest = max((one.run.usage.seconds for one in trials if one.has_ended), default=0)
        return await edited.ask_each([one.test for one in trials], 1 + 3 * slowest, is_last)

    async def passes(self, source: str, trials: Sequence[Trial]) -> bool | None:
        """Return whether this text passes all the trials, or None if it does not compile."""
        try:
            async with self.built(source) as edited:
                again = await self.rerun(edited, trials, lambda new: new.has_failed)
        except CompileError:
            return None
        return not any(new.has_failed for new in again)
