"""Explain a wrong flood answer: bisect k to find a wrong second, and state the rule for it."""

import numpy as np

from gridwork.core.contract import Answer, Ask, Case, Unfinished
from gridwork.core.grids import Cell, Grid, cell_at
from gridwork.core.messages import Message, joined
from gridwork.problems.flood.solver import UNREACHED, entry_of, moment, trace
from gridwork.wording.phrases import first_few, short_name


async def why(case: Case, printed: Answer, ask: Ask) -> Message:
    (depths, labels), (x, y, k) = case.grids, case.params
    timeline = trace(depths, labels, entry_of(case), until=k)
    right, wrong = 0, k
    output: Answer | None = printed
    while wrong - right > 1:
        middle = (right + wrong) // 2
        try:
            answer = await ask(case._replace(params=(x, y, middle)))
        except Unfinished:
            return _wrong_depth(moment(timeline, wrong).depths, output, wrong)
        if isinstance(answer, np.ndarray) and (answer == moment(timeline, middle).depths).all():
            right = middle
        else:
            wrong, output = middle, answer
    before = moment(timeline, right)
    touched = (timeline.stage != UNREACHED) & (timeline.stage <= before.stage)
    second = _WrongSecond(before.depths, moment(timeline, wrong).depths, labels, touched)
    if right:
        when = Message(
            "The program is right with k = {right}, and wrong with k = {wrong}.",
            right=right,
            wrong=wrong,
        )
    else:
        when = Message("The program is wrong from the first second, with k = 1.")
    return joined([when, second.rule(wrong, entry_of(case)), second.instead(output)], " ")


def _wrong_depth(depths: Grid, output: Answer | None, seconds: int) -> Message:
    """Name a wrong cell, for a program that is too slow to be asked about other seconds."""
    if not isinstance(output, np.ndarray):
        return Message("With k = {seconds} the program prints no grid.", seconds=seconds)
    cell = cell_at(int(np.argmax(output != depths)), depths.shape[1])
    return Message(
        "After {seconds} seconds the depth of {cell} is {depth}, but the program prints {printed}.",
        seconds=seconds,
        cell=short_name(cell),
        depth=depths[cell],
        printed=output[cell],
    )


class _WrongSecond:
    def __init__(self, before: Grid, after: Grid, labels: Grid, touched: Grid) -> None:
        self.before, self.after, self.labels, self.touched = before, after, labels, touched
        self.pit = next(iter(self._cells(before != after)), None)

    def _cells(self, chosen: Grid) -> list[Cell]:
        return [cell_at(index, chosen.shape[1]) for index in np.flatnonzero(chosen)]

    def rule(self, second: int, entry: Cell) -> Message:
        if not (pit := self.pit):
            return Message(
                "In second {second} no pit is left, so the water is lost.", second=second
            )
        values = {"second": second, "pit": short_name(pit), "depth": self.before[pit]}
        if pit == entry:
            return Message(
                "In second {second} the water goes to {pit}, of depth {depth}: "
                "it enters there, and spreads only when that pit is full.",
                **values,
            )
        if (self.before[self.touched != 0] == self.before[pit]).sum() == 1:
            return Message(
                "In second {second} the water goes to {pit}, of depth {depth}: "
                "that is the deepest pit it can reach.",
                **values,
            )
        return Message(
            "In second {second} the water goes to {pit}: of the deepest pits it can reach, "
            "of depth {depth}, that one has the largest label, {label}.",
            label=self.labels[pit],
            **values,
        )

    def instead(self, output: Answer | None) -> Message:
        if not isinstance(output, np.ndarray):
            return Message("The program prints no grid then.")
        changed = self._cells(output != self.before)
        if not changed:
            return Message("The program lowers no pit then.")
        cell = changed[0]
        if len(changed) > 1 or self.before[cell] - output[cell] != 1 or output[cell] < 0:
            return Message(
                "Instead, the program changes {changes}.",
                changes=first_few(changed, lambda one: self._change(one, output), 3),
            )
        name = short_name(cell)
        if not self.touched[cell]:
            return Message(
                "The program lowers {pit} instead, which the water cannot reach yet.", pit=name
            )
        return Message(
            "The program lowers {pit} instead, of depth {depth} and with label {label}.",
            pit=name,
            depth=self.before[cell],
            label=self.labels[cell],
        )

    def _change(self, cell: Cell, output: Grid) -> Message:
        return Message(
            "{cell} from {before} to {after}",
            cell=short_name(cell),
            before=self.before[cell],
            after=output[cell],
        )
