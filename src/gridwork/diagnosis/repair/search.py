"""Choosing which edits to try on a failing program, and confirming the best with a real build."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from gridwork.core.contract import Ability
from gridwork.diagnosis.reducer import Reducer
from gridwork.diagnosis.repair import resizing
from gridwork.diagnosis.repair.edit_runner import EditRunner, Spent
from gridwork.diagnosis.repair.edits import BROAD, Edit, Slip, applied
from gridwork.diagnosis.repair.lexing import Code
from gridwork.diagnosis.repair.python_edits import python_edits
from gridwork.diagnosis.repair.python_expressions import HUGE
from gridwork.diagnosis.repair.screening import Offer, screen_python, screen_schema
from gridwork.diagnosis.repair.token_edits import structure_edits
from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.protocol import CompileError, Listing
from gridwork.judging.result import TIME_CAP_SECONDS
from gridwork.judging.tests import SHORT_SIZE, TINY_SIDE

RESIZING = Slip.NARROW, Slip.SMALL_ARRAY, Slip.BY_VALUE
_CONFIRMING_TRIALS = 12  # of the screened trials, this many of each sort get a real run
_MOST_CONFIRMATIONS, _MOST_CONSTANTS = 4, 4
_LONGEST_FAILURE = 5000
_LEAST_FIXED = 3  # an edit that fixes fewer inputs, and not all, may do so by chance


class Repair(NamedTuple):
    edits: list[Edit]  # the first one is in the line to look at
    before: str
    failure: Trial  # the original program's run on an input that the edits fix
    remaining: list[Trial]  # the edited program's runs that still fail
    checked: int  # on how many inputs the edited program has been run

    @property
    def after(self) -> str:
        return applied(self.before, self.edits)

    @property
    def is_final(self) -> bool:
        """What a wider type leaves is often the same bug in another variable."""
        return not self.remaining or self.edits[0].slip in RESIZING


class Search:
    def __init__(self, runner: EditRunner, listing: Listing) -> None:
        self._runner, self._listing = runner, listing

    async def repairs(self, failure: Trial, trials: list[Trial]) -> list[Repair]:
        """Return no repair, one, or two that together leave no failure.

        `trials` are the original program's runs on other inputs, both passed and failed.
        """
        trials = sorted(trials, key=lambda one: (not one.test.is_small, len(one.input)))
        if not (first := await self._best(self._listing.text, failure, trials)) or first.is_final:
            return [first] if first else []
        with suppress(Spent):
            async with self._runner.built(first.after) as edited:
                now = await self._runner.rerun(edited, trials, lambda _: False)
                first = first._replace(remaining=[one for one in now if one.is_wrong])
                if not first.remaining:
                    return []
                left = await self._smallest(edited, first.remaining)
            second = await self._best(first.after, left, [one for one in now if one.has_ended])
            if second and not second.remaining:
                return [first, second._replace(failure=await self._runner.examiner.ask(left.test))]
        # Without a second repair, the first must explain every failure on the simplest inputs.
        fixed = [one for one in trials if one.has_failed and one.test.is_small]
        is_whole = not any(one.test.is_small for one in first.remaining)
        # A package's few small tests are too little evidence for an edit that fails other tests.
        return [first] if is_whole and len(fixed) >= _LEAST_FIXED and failure.test.problem else []

    async def _smallest(self, edited: Examiner, failures: list[Trial]) -> Trial:
        """Return a small input on which both the edited program and the original fail."""
        start = min(failures, key=lambda trial: len(trial.input))
        if Ability.SHRINKER not in edited.suite.abilities:
            return start
        reduced = await Reducer(edited, start, TIME_CAP_SECONDS).reduce()
        return reduced if (await self._runner.examiner.probe(reduced.test)).has_failed else start

    async def _best(self, source: str, failure: Trial, trials: list[Trial]) -> Repair | None:
        """Return the first repair that fixes every failure, or else the one that fixes most."""
        trials = [failure, *(one for one in trials if one.input != failure.input)]
        partial_fixes, confirmed = list[tuple[int, list[Edit]]](), list[Repair | None]()

        async def offer(edits: list[Edit], still_failing: int) -> None:
            if still_failing:
                partial_fixes.extend([] if edits[0].slip in BROAD else [(still_failing, edits)])
                return
            confirmed.append(repair := await self._confirmed(source, trials, edits))
            if (repair and repair.is_final) or len(confirmed) == _MOST_CONFIRMATIONS:
                raise Spent

        with suppress(Spent):
            await self._screen(source, trials, offer)
        if repairs := list(filter(None, confirmed)):
            return repairs[-1] if repairs[-1].is_final else repairs[0]
        with suppress(Spent):
            for _, edits in sorted(partial_fixes, key=lambda one: one[0])[:1]:
                repair = await self._confirmed(source, trials, edits)
                return repair if repair and repair.remaining else None
        return None

    async def _screen(self, source: str, trials: list[Trial], offer: Offer) -> None:
        runner, failure, suffix = self._runner, trials[0], self._listing.suffix
        # A package's smallest failing test may be longer than any that a reducer would leave.
        most = SHORT_SIZE if failure.test.problem else _LONGEST_FAILURE
        short = [one for one in trials if one.test.size <= (most if one is failure else SHORT_SIZE)]
        # A program that is merely slow has no slip to find, and each run of it takes long.
        is_quick = failure.test.is_small or (failure.test.size <= most and failure.has_ended)
        if suffix == ".py":
            if is_quick:
                await screen_python(runner, source, short, offer)
            elif failure.has_ended:  # a constant that is too small shows only on a large input
                larger = (one for one in python_edits(source) if one.text == HUGE)
                for edit in islice(larger, _MOST_CONSTANTS):
                    if await runner.passes(applied(source, [edit]), [failure]):
                        await offer([edit], 0)
            return
        code = Code(source, suffix)
        if not failure.test.is_small:
            await self._resize(code, failure, offer)
        if is_quick:
            await screen_schema(runner, code, short, offer)
            failing = [one for one in short if one.has_failed][:_CONFIRMING_TRIALS]
            for edit in structure_edits(code):
                if await runner.passes(applied(source, [edit]), failing):
                    await offer([edit], 0)
            if failure.has_ended:
                await self._narrow_down(code, resizing.shared_items(code), failing, offer)

    async def _resize(self, code: Code, failure: Trial, offer: Offer) -> None:
        """Offer the few lines that copy an array, or whose arrays or types are too small."""
        # Wider types also make arrays larger, and could hide a bad index, so sizes come first.
        needs_room = not failure.test.problem or max(failure.test.case.shape) > TINY_SIDE
        sizes = resizing.larger_arrays(code, failure.test) if needs_room else []
        copies = [] if failure.has_ended else resizing.references(code)
        for edits in copies, sizes, resizing.wider_types(code):
            await self._narrow_down(code, edits, [failure], offer)

    async def _narrow_down(
        self, code: Code, edits: Iterable[Edit], failing: list[Trial], offer: Offer
    ) -> None:
        """Make all the edits at once and, if that mends the failures, offer the needed ones."""
        source, outcomes = code.source, dict[str, bool | None]()
        warnings = self._runner.examiner.program.warnings()
        warned = {one.line for one in warnings if "conversion" in one.text}

        async def works(chosen: list[list[Edit]]) -> bool | None:
            if (text := applied(source, resizing.whole(code, chosen))) not in outcomes:
                outcomes[text] = await self._runner.passes(text, failing)
            return outcomes[text]

        groups = resizing.by_line(source, edits)
        groups.sort(key=lambda group: group[0].line(source) not in warned)
        if groups and await works(groups) and (guilty := await resizing.needed(groups, works)):
            await offer(resizing.whole(code, guilty), 0)

    async def _confirmed(
        self, source: str, trials: list[Trial], edits: list[Edit]
    ) -> Repair | None:
        """Build the edited program as it would be shown, and run it on a share of the trials."""
        failure, *others = trials
        chosen = [failure]
        for sort in product((True, False), (False, True)):
            alike = [one for one in others if (one.test.is_small, one.has_failed) == sort]
            chosen += alike[-_CONFIRMING_TRIALS:]  # the screens have skipped the longest
        if not failure.test.problem:  # it may have so few that each one counts
            chosen = trials
        failed = {one.input for one in chosen[1:] if one.has_failed}

        def refutes(new: Trial) -> bool:
            if new.has_ended:
                return new.has_failed and new.input not in failed
            return new.input == failure.input or new.test.is_small  # a larger one may just be slow

        with suppress(CompileError):
            async with self._runner.built(applied(source, edits)) as edited:
                again = await self._runner.rerun(edited, chosen, refutes)
            if not refutes(again[-1]):
                remaining = [one for one in again if one.is_wrong]
                return Repair(
                    edits, source, failure, remaining, sum(one.has_ended for one in again)
                )
        return None
