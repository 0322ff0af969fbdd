"""Queen's route in words, or each rule that the board breaks."""

from itertools import groupby, islice

import numpy as np

from gridwork.contract import Case, Explainer, Explanation
from gridwork.grids import Cell, cell_name
from gridwork.phrases import both_ends, counted, position
from gridwork.problems.queen import WRONG_BOARD
from gridwork.problems.queen.solver import Route, faults, trace

_FAULTS_PER_RULE = 6


def _move(route: Route, move: int) -> list[str]:
    (r0, c0), (r1, c1) = route.cell(move), route.cell(move + 1)
    line = "row" if r0 == r1 else "column" if c0 == c1 else "diagonal"
    distance = counted(max(abs(r1 - r0), abs(c1 - c0)), "cell")
    return [f"Move {move + 1}: {distance} along a {line}, to {route.stop(move + 1)}."]


def _place(route: Route, cell: Cell) -> int:
    places = np.flatnonzero(route.cells == np.ravel_multi_index(cell, route.board.shape))
    return int(places[0]) + 1 if places.size else 0


def _about(route: Route, cell: Cell) -> str:
    if not (place := _place(route, cell)):
        return f"The cell at {cell_name(cell)} is empty, so it is on no route."
    text = f"{route.stop(place - 1)} has place {place} in ascending order"
    if place > 1:
        text += f", after {route.stop(place - 2)}"
    if place < route.cells.size:
        text += f", before {route.stop(place)}"
    return text + "."


def explain(case: Case, cells: list[Cell]) -> Explanation:
    route = trace(case.grids[0], case.params[0])
    broken = list(faults(route))
    if broken:
        lines = [f"{WRONG_BOARD}, because:"]
        for _, group in groupby(broken, lambda fault: fault.rule):
            lines += (f"- {fault.reason}" for fault in islice(group, _FAULTS_PER_RULE))
            if rest := sum(1 for _ in group):
                lines.append(f"- and {rest} more of this kind")
    else:
        lines = [
            f"The board has k + 1 = {counted(route.cells.size, 'number')}, with no repeats; "
            "in ascending order they are the route.",
            f"The queen starts on {route.stop(0)}.",
            *both_ends(route.moves, lambda move: _move(route, move), "move", each=10),
        ]
    stops = np.column_stack(np.divmod(route.cells, case.shape[1])) + 1
    facts: dict[str, object] = {
        "route": None if broken else stops.tolist(),
        "faults": [
            {"rule": fault.rule, "reason": fault.reason, "cells": list(map(position, fault.cells))}
            for fault in broken
        ],
        "cells": [{"cell": position(cell), "place": _place(route, cell)} for cell in cells],
    }
    return Explanation(lines + [_about(route, cell) for cell in cells], facts)


def page_data(case: Case) -> dict[str, object]:
    route = trace(case.grids[0], case.params[0])
    broken = list(faults(route))
    return {
        "route": route.cells.tolist(),
        "repeats": route.repeats.tolist(),
        "bad_moves": route.bad_moves.tolist(),
        "faults": len(broken),
        "reasons": [  # each with the step that shows it
            (_place(route, fault.cells[1]) - 1 if fault.cells else None, fault.reason)
            for fault in broken[:_FAULTS_PER_RULE]
        ],
    }


EXPLAINER = Explainer(explain, page_data)
