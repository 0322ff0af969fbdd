"""Reducing a failing input whose format is not known. Every candidate must pass the validators."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from gridwork.diagnosis import counts
from gridwork.diagnosis.counts import WAYS, Count, Rows, Way, as_rows, as_text, number
from gridwork.diagnosis.reducer import CELLS_PER_RUN, ROUND_VALUES, RUNS_PER_HANG, Spent
from gridwork.errors import ProblemFault
from gridwork.judging.examiner import Examiner, Trial

_VALIDATIONS_PER_RUN = 3
_BLOCKS_PER_SIZE, _MOST_IDLE_SIZES, _MOST_NUMBERS = 12, 3, 60
_BATCH_BYTES, _MOST_BATCH = 1 << 16, 24  # small candidates are validated together


def _size(text: bytes) -> tuple[int, bytes]:
    return len(text), text


class TextReducer:
    def __init__(self, examiner: Examiner, failure: Trial, time_cap: float, runs: int) -> None:
        self.examiner, self.best, self._runs = examiner, failure, float(runs)
        self._like, self._rows = failure.test, as_rows(failure.input)
        self._valid, self._tried = dict[int, bool](), set[int]()  # these hold hashes of texts
        self._deadline, self.cut_short = time.monotonic() + time_cap, False

    async def reduce(self) -> Trial:
        # The solution's output must serve as an answer, or a failure would prove nothing.
        if not await self._fails(self.best.input, keep=False):
            return self.best
        with suppress(Spent):
            before = None
            while self.best is not before:
                before = self.best
                await self._drop_items()
                while await self._accepts(counts.lowered(self._rows)):
                    pass
                await self._lower_numbers()
        return self.best

    def _spend(self, runs: float, text: bytes) -> None:
        self._runs -= runs * (1 + len(text) / (8 * CELLS_PER_RUN))
        self.cut_short = time.monotonic() > self._deadline
        if self._runs < 0 or self.cut_short:
            raise Spent

    def _valid_ones(self, candidates: Iterable[Rows]) -> Iterator[bytes]:
        """Yield the candidates that are smaller than the best, and valid."""
        best = _size(self.best.input)
        texts = (text for text in map(as_text, candidates) if _size(text) < best)
        while batch := list(islice(texts, min(1 + _BATCH_BYTES // (1 + best[0]), _MOST_BATCH))):
            new = [text for text in dict.fromkeys(batch) if hash(text) not in self._valid]
            for text in new:
                self._spend(1 / _VALIDATIONS_PER_RUN, text)
            verdicts = self.examiner.suite.are_valid(new, self._like) if new else []
            self._valid |= zip(map(hash, new), verdicts, strict=True)
            yield from (text for text in batch if self._valid[hash(text)])

    async def _accepts(self, candidates: Iterable[Rows]) -> bool:
        """Take as the best the first candidate that is valid, and fails in the same way."""
        for text in self._valid_ones(candidates):
            if hash(text) not in self._tried:
                self._tried.add(hash(text))
                self._spend(1, text)
                if await self._fails(text):
                    return True
        return False

    async def _fails(self, text: bytes, keep: bool = True) -> bool:
        examiner, best = self.examiner, self.best
        if not (test := examiner.suite.with_answers([text], self._like)[0]):
            return False
        try:
            trial = await examiner.ask(test, examiner.patience + 3 * best.run.usage.seconds)
        except ProblemFault:  # the verdict stands on a real test, whatever the checker does here
            return False
        self._runs -= 0 if trial.has_ended else RUNS_PER_HANG
        if trial.verdict == best.verdict and keep:
            self.best, self._rows = trial, as_rows(text)
        return trial.verdict == best.verdict

    async def _drop_items(self) -> None:
        done = set[object]()
        while count := next(
            (one for one in counts.counts(self._rows) if one.kind not in done), None
        ):
            done.add(count.kind)
            if ways := self._ways_that_fit(count):
                await self._drop_blocks(count, ways)

    def _ways_that_fit(self, count: Count) -> list[Way]:
        """Return the ways to drop this count's items that ever leave a valid input."""
        rows, value, seen = self._rows, count.value, set[bytes]()
        probes = range(value - 1, value), range(1, value) or range(1)
        ways = []
        for way in WAYS if count.place else WAYS[:1]:
            results = [way(rows, count, gone) for gone in probes] if value else []
            if valid := {*self._valid_ones(results)} - seen:
                ways.append(way)
                seen |= valid
        return ways

    async def _drop_blocks(self, count: Count | None, ways: Sequence[Way]) -> None:
        """Drop blocks of items, from halves down to single ones."""
        size, idle = max(count.value // 2 if count else 0, 1), 0
        while count and size and (idle < _MOST_IDLE_SIZES or self.best.test.is_short):
            rows, kind = self._rows, count.kind
            blocks = _blocks(count.value, size)
            if await self._accepts(way(rows, count, gone) for gone in blocks for way in ways):
                count = next((one for one in counts.counts(self._rows) if one.kind == kind), None)
                size, idle = min(size, max(count.value // 2 if count else 0, 1)), 0
            else:
                size, idle = size // 2, idle + 1

    async def _lower_numbers(self) -> None:
        """Lower each number to a round one: first wherever it stands, and then in each place."""
        places = [
            (line, at)
            for line, row in enumerate(self._rows[:_MOST_NUMBERS])
            for at, token in enumerate(row[:_MOST_NUMBERS])
            if number(token)
        ]
        if not self.best.test.is_short or len(places) > _MOST_NUMBERS:
            places = places[:_BLOCKS_PER_SIZE]
        tokens = [self._rows[line][at] for line, at in places]
        for token in dict.fromkeys(one for one in tokens if tokens.count(one) > 1):
            await self._bisect(
                [
                    place
                    for place, one in zip(places, tokens, strict=True)
                    if one == token and place[0]
                ]
            )
        for place in places:
            await self._bisect([place])

    async def _bisect(self, places: list[tuple[int, int]]) -> None:
        rows = self._rows
        now = places and number(rows[places[0][0]][places[0][1]])
        values = [one if now > 0 else -one for one in ROUND_VALUES if one < abs(now)] if now else []

        def with_value(value: int) -> Rows:
            changed = list(rows)
            for line, at in places:
                changed[line] = [*changed[line][:at], b"%d" % value, *changed[line][at + 1 :]]
            return changed

        low, high = 2, len(values)
        if await self._accepts(map(with_value, values[:low])):
            return
        while low < high:
            middle = (low + high) // 2
            fails = await self._accepts([with_value(values[middle])])
            low, high = (low, middle) if fails else (middle + 1, high)


def _blocks(length: int, size: int) -> list[range]:
    """Return blocks of that size: the last, the first, and some of those between them."""
    inner = range(size, length - size, size)
    starts = [length - size, 0, *inner[:: len(inner) // _BLOCKS_PER_SIZE + 1]]
    return [range(start, start + size) for start in dict.fromkeys(starts) if size <= length]
