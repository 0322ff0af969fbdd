"""The reducer turns a failing test into a small failing input, within a budget of runs.

Tiny random cases reproduce most bugs at once. For a bug that needs a large input, the reducer
generates the test's family at smaller sizes, applies the problem's own steps, and cuts lines.
"""

import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product

from gridwork.core.contract import Case
from gridwork.core.randomness import Random
from gridwork.diagnosis import steps
from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.magnitudes import Magnitudes
from gridwork.judging.suite import shapes_up_to, solve_case, varied_case
from gridwork.judging.tests import SHORT_SIZE, TINY_SIZE
from gridwork.judging.verdicts import Verdict, single_spaced

BUDGET_RUNS = 800
CELLS_PER_RUN = 10_000  # a large case counts as several runs
RUNS_PER_HANG = 30  # a run that has to be stopped counts as this many
_BATCH = 4  # these many cases may run at once; the result is that of running them in turn
_MOST_IDLE_RUNS = 40  # on a case too large to read, a phase ends if these many remove no cell
_REPEATS = 8  # how often a failure is run again to see that it is steady
ROUND_VALUES = sorted({*range(10), *(10**n for n in range(19)), 2**15, 2**16, 2**31, 2**32})


class Spent(Exception):
    """A budget of runs is used up."""


def _size(case: Case) -> tuple[int, int, bytes]:
    total = sum(case.params) + sum(int(grid.sum()) for grid in case.grids)
    return case.cells, total, b"".join(grid.astype(">i8").tobytes() for grid in case.grids)


class Reducer:
    def __init__(
        self, examiner: Examiner, failure: Trial, time_cap: float, runs: int = BUDGET_RUNS
    ) -> None:
        assert failure.test.problem, "only a grid problem's input can be reduced"
        self.examiner, self.problem, self._budget = examiner, failure.test.problem, runs
        self.magnitudes = Magnitudes(self.problem.layout)
        self.best, self._family = failure, failure.test.family
        self._tried: set[int] = set()
        self._rng = Random(2)
        self._runs, self._allowed = 0, 0.0
        self._deadline = time.monotonic() + time_cap
        self._idle_runs = 0  # since the best case last lost cells
        self.cut_short = False

    async def reduce(self) -> Trial:
        phases: list[
            tuple[float, Callable[[], Awaitable[None]]]
        ] = [  # each may spend up to that share
            (0.1, self._start_small),
            (0.3, lambda: self._regenerate([self._family] if self._family else [], shapes=7)),
            (0.5, self._shrink),
            (0.7, lambda: self._regenerate(self.problem.generators.families, shapes=2)),
            (0.85, lambda: self._hunt(cells=16, rounds=4 if self.best.test.size <= 20 else 3)),
            (1.0, self._polish),
        ]
        for share, phase in phases:
            self._allowed, self._idle_runs = share * self._budget, 0
            with suppress(Spent):
                await phase()
        return self.best

    async def _accepts(self, cases: Iterable[Case]) -> bool:
        """Take as the best the first case that is valid, smaller, and fails in the same way."""
        best, examiner = self.best, self.examiner
        fresh = self._untried(cases)
        while batch := dict(islice(fresh, _BATCH if best.test.size < CELLS_PER_RUN else 1)):
            if best.verdict == Verdict.TLE:
                seconds = 0.1 + 3 * examiner.start_up
            else:
                seconds = examiner.patience + 3 * best.run.usage.seconds
            self._check_budget()
            solved = [solve_case(self.problem, case) for case in batch.values()]
            trials = await examiner.ask_each(solved, seconds, until=self._takes)
            self._tried.update(list(batch)[: len(trials)])
            if self.best is not best:
                return True
        return False

    def _takes(self, trial: Trial) -> bool:
        size, is_same = trial.test.size, trial.verdict == self.best.verdict
        self._runs += 1 + size // CELLS_PER_RUN if trial.has_ended else RUNS_PER_HANG
        self._idle_runs = 0 if is_same and size < self.best.test.size else self._idle_runs + 1
        if is_same:
            self.best = trial
        else:
            self._check_budget()
        return is_same

    def _untried(self, cases: Iterable[Case]) -> Iterator[tuple[int, Case]]:
        """Yield the valid cases that are smaller than the best, each after a key that names it."""
        most = _size(self.best.test.case)
        for case in cases:
            key = hash((case.header, size := _size(case)))
            if key not in self._tried and size < most and not self.problem.broken_limit(case):
                yield key, case

    def _check_budget(self) -> None:
        self.cut_short = time.monotonic() > self._deadline
        is_stuck = self.best.test.size > SHORT_SIZE and self._idle_runs >= _MOST_IDLE_RUNS
        if self.cut_short or self._runs >= self._allowed or is_stuck:
            raise Spent

    async def _follow(self, step: Callable[[Case], Iterable[Case]]) -> None:
        while await self._accepts(step(self.best.test.case)):
            pass

    def _like_best(self, case: Case) -> Case:
        """Give a tiny case small magnitudes, which run quickly, unless the best has large ones."""
        is_small = self.magnitudes.largest(self.best.test.case) <= 10 * self.best.test.size + 200
        return self.magnitudes.lowered(case) if is_small and case.cells <= TINY_SIZE else case

    async def _start_small(self) -> None:
        await self._accepts([self.magnitudes.lowered(self.best.test.case)])
        # Cutting is the quicker way down from a failure that is small already.
        is_costly = self.best.test.size > TINY_SIZE or not self.best.has_ended
        await self._hunt(cells=6, rounds=2 if is_costly else 0)

    async def _hunt(self, cells: int, rounds: int) -> None:
        def random_cases() -> Iterator[Case]:
            for turn, shape in product(range(rounds), shapes_up_to(self.problem, cells)):
                size, best = shape[0] * shape[1], self.best.test.size
                # Shapes just below the best are the likeliest to fail, so they get more turns.
                if size < best and (turn % 3 == 0 or 2 * size >= best or cells < best):
                    yield self._like_best(varied_case(self.problem, shape, self._rng))

        cases = random_cases()
        while await self._accepts(cases):
            await self._cut()

    async def _regenerate(self, families: Iterable[str], shapes: int) -> None:
        """Generate these families at ever smaller sizes, for as long as the program still fails."""

        def remade(family: str, index: int, share: float, case: Case) -> Iterable[Case]:
            make = self.problem.generators.families[family].make
            for shape in steps.shapes_near(self.problem, case, int(case.cells * share))[index:][:1]:
                yield self._like_best(make(self._rng, shape))

        for family, index in product(families, range(shapes)):
            if self.best.test.size <= 8:
                return
            if await self._accepts(remade(family, index, 0.7, self.best.test.case)):
                for share in 0.1, 0.5, 0.8, 0.95:
                    await self._follow(partial(remade, family, index, share))

    async def _shrink(self) -> None:
        before = None
        while self.best is not before:
            before = self.best
            await self._follow(self.problem.shrinker.simpler)
            await self._cut()

    async def _polish(self) -> None:
        before = None
        while self.best is not before:
            before = self.best
            await self._follow(lambda case: steps.closer_magnitudes(self.magnitudes, case))
            await self._shrink()
            await self._lower()

    async def _cut(self) -> None:
        """Drop blocks of rows, of columns, or of both, from halves down to single lines."""
        size = 1 << max(self.best.test.case.shape).bit_length()
        while size := size // 2:
            for block in (size, 0), (0, size), (size, size):
                await self._follow(partial(steps.cropped, self.problem, block))

    async def _lower(self) -> None:
        """Lower each number in turn to a round one and, on a tiny grid, to the least that fails."""
        numbers = list(steps.numbers(self.magnitudes, self.best.test.case))
        for grid, index in numbers:
            now = steps.number(self.best.test.case, grid, index)
            await self._bisect(grid, index, [value for value in ROUND_VALUES if value < now])
        for grid, index in numbers if self.best.test.size <= 4 else []:
            if (now := steps.number(self.best.test.case, grid, index)) not in ROUND_VALUES:
                await self._bisect(grid, index, range(max(v for v in ROUND_VALUES if v < now), now))

    async def _bisect(self, grid: int | None, index: int, values: Sequence[int]) -> None:
        case, low = self.best.test.case, 0
        high = values.index(values[-1]) + 1 if values else 0  # `len` may be limited to 32 bits
        while low < high:
            middle = (low + high) // 2
            fails = await self._accepts([steps.with_number(case, grid, index, values[middle])])
            low, high = (low, middle) if fails else (middle + 1, high)


async def is_repeatable(examiner: Examiner, failure: Trial) -> bool:
    """Return whether more runs on the same input give the same verdict and output."""
    for _ in range(_REPEATS if failure.test.size < CELLS_PER_RUN else 2):
        again = await examiner.ask(
            failure.test, max(failure.limits.seconds, examiner.limits.seconds)
        )
        same_output = single_spaced(again.run.output) == single_spaced(failure.run.output)
        if again.verdict != failure.verdict or not same_output:
            return False
    return True
