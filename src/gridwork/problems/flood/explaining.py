"""Flood's story, told from the solver's stages."""

import numpy as np

from gridwork.contract import Case, Explainer, Explanation
from gridwork.grids import Cell, cell_at, cell_name
from gridwork.phrases import both_ends, counted, first_few, position, short_name
from gridwork.problems.flood.solver import Course, moment, trace


def _course(case: Case) -> Course:
    x, y, _ = case.params
    return trace(case.grids[0], case.grids[1], (x - 1, y - 1))


def _seconds(first: int, last: int) -> str:
    return f"Second {first}" if first == last else f"Seconds {first}-{last}"


class _Story:
    def __init__(self, case: Case) -> None:
        self.course, self.k = _course(case), case.params[2]
        self.entry = case.params[0] - 1, case.params[1] - 1
        self.end = moment(self.course, self.k)
        self.lost = max(0, self.k - self.course.starts[-1])
        self.opened: list[list[int]] = [[] for _ in self.course.starts]  # pits, by stage
        pits = np.flatnonzero(self.course.depths)
        for pit, stage in zip(pits.tolist(), self.course.stage.flat[pits].tolist(), strict=True):
            self.opened[stage].append(pit)

    def cell(self, pit: int) -> Cell:
        return cell_at(pit, self.course.depths.shape[1])

    def with_depth(self, pit: int) -> str:
        return f"{short_name(self.cell(pit))} of depth {self.course.depths.flat[pit]}"

    def with_label(self, pit: int) -> str:
        return f"{short_name(self.cell(pit))} with label {self.course.labels.flat[pit]}"

    def new_pits(self, stage: int) -> str:
        pits = self.opened[stage]
        listed = f"{counted(len(pits), 'pit')}: {first_few(pits, self.with_depth, 3)}"
        return listed if pits else "no pit"

    def opening(self) -> list[str]:
        start = f"Water enters at {cell_name(self.entry)} for {counted(self.k, 'second')}."
        if depth := self.course.depths[self.entry]:
            return [start, f"The entry is a pit of depth {depth}, so it takes the water first."]
        flat = int((self.course.stage == 0).sum()) - len(self.opened[0])
        return [start, f"It covers {counted(flat, 'flat cell')} and touches {self.new_pits(0)}."]

    def fill(self, stage: int) -> list[str]:
        begin, end = self.course.starts[stage : stage + 2]
        lines = []
        if deep := [pit for pit in self.opened[stage] if self.course.depths.flat[pit] > 1]:
            names = first_few(deep, lambda pit: short_name(self.cell(pit)))
            lines.append(f"{_seconds(begin + 1, end - 1)}: the water levels {names} to depth 1.")
        pit = self.with_label(int(self.course.order[stage]))
        return [*lines, f"Second {end}: {pit} fills, and opens {self.new_pits(stage + 1)}."]

    def ending(self) -> list[str]:
        end, lines = self.end, []
        begin, lowered = self.k - end.spent + 1, end.lowered.tolist()
        if self.lost:
            return [f"{_seconds(begin, self.k)}: no pit is left, so the water is lost."]
        if end.spent > len(lowered):
            deep = [p for p in self.opened[end.stage] if self.course.depths.flat[p] > end.level]
            lines.append(
                f"{_seconds(begin, self.k - len(lowered))}: the water levels the deepest, "
                f"{first_few(deep, self.with_depth, 3)}, to depth {end.level}."
            )
        if lowered:
            lines.append(
                f"{_seconds(self.k - len(lowered) + 1, self.k)}: too little is left to lower every "
                f"reachable pit of depth {end.level}, so the largest labels get a unit each: "
                f"{first_few(lowered, self.with_label)}."
            )
        return lines

    def about(self, cell: Cell) -> tuple[str, dict[str, object]]:
        course, before, after = self.course, self.course.depths[cell], self.end.depths[cell]
        reached, fills = course.starts[course.stage[cell]], None
        text = f"The cell at {cell_name(cell)} "
        if before == after:
            text += f"stays at depth {before}. " if before else "is flat. "
        else:
            text += f"goes from depth {before} to {after}. "
        verb = "reaches" if reached <= self.k else "would reach"
        text += f"The water {verb} it " + (f"after second {reached}" if reached else "at once")
        if before:
            place = np.argmax(course.order == np.ravel_multi_index(cell, course.depths.shape))
            fills = course.starts[place + 1]
            text += f"; it {'fills' if fills <= self.k else 'would fill'} at second {fills}"
        facts = {"cell": position(cell), "depth": int(after), "reached": reached, "fills": fills}
        return text + ".", dict(facts)


def explain(case: Case, cells: list[Cell]) -> Explanation:
    story = _Story(case)
    course, end = story.course, story.end
    asked = list(map(story.about, cells))
    rule = "A pit fills only when all within reach are at depth 1; then the largest label wins."
    lines = [
        *story.opening(),
        *([rule] if end.stage else []),
        *both_ends(end.stage, story.fill, "fill", each=5),
        *story.ending(),
        f"In all: {end.stage} of {counted(course.order.size, 'pit')} filled, "
        f"{counted(story.k - story.lost, 'unit')} kept, {story.lost} lost.",
        *(text for text, _ in asked),
    ]
    fills = [
        {
            "second": course.starts[stage],
            "cell": position(story.cell(pit)),
            "opened": [position(story.cell(other)) for other in story.opened[stage]],
        }
        for stage, pit in enumerate(course.order[: end.stage].tolist(), 1)
    ]
    facts: dict[str, object] = {
        "fills": fills,
        "level": end.level,
        "lowered": [position(story.cell(pit)) for pit in end.lowered.tolist()],
        "lost": story.lost,
        "cells": [about for _, about in asked],
    }
    return Explanation(lines, facts)


def page_data(case: Case) -> dict[str, object]:
    course = _course(case)
    return {
        "stage": course.stage.ravel().tolist(),
        "order": course.order.tolist(),
        "starts": list(map(str, course.starts)),
    }


EXPLAINER = Explainer(explain, page_data)
