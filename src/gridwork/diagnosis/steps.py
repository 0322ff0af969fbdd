"""Ways to shrink a failing case that work for any problem."""

from collections.abc import Iterator
from itertools import islice, pairwise, product
from math import isqrt

import numpy as np

from gridwork.core.contract import Case, Problem
from gridwork.core.grids import Grid
from gridwork.judging.magnitudes import Magnitudes
from gridwork.judging.tests import TINY_SIZE

_BLOCKS_PER_SIZE = 12
_MOST_NUMBERS = 40


def shapes_near(problem: Problem, case: Case, cells: int) -> list[tuple[int, int]]:
    """Return allowed shapes of about `cells` cells: thin, square and like the case's own."""

    def allowed(shape: tuple[int, int]) -> bool:
        return not problem.layout.header_fault(shape)

    side = max(isqrt(cells), 1)
    thin = list(islice(filter(allowed, ((n, cells // n) for n in range(1, side + 1))), 3))
    rows = max(1, round(case.shape[0] * (cells / case.cells) ** 0.5))
    shapes = [*thin[:1], (rows, cells // rows), (side, cells // side), *thin[1:]]
    shapes += [(columns, rows) for rows, columns in thin]
    return list(filter(allowed, dict.fromkeys(shapes)))


def cropped(problem: Problem, block: tuple[int, int], case: Case) -> Iterator[Case]:
    """Yield the case with `block[0]` adjacent rows and `block[1]` adjacent columns removed."""
    choices = _remaining_lines(case.shape[0], block[0]), _remaining_lines(case.shape[1], block[1])
    if all(block) and case.cells > TINY_SIZE:  # to save time, try the ends and one inner block
        choices = choices[0][:3], choices[1][:3]
    for rows, columns in product(*choices):
        yield from problem.shrinker.crop(case, rows, columns)


def _remaining_lines(length: int, size: int) -> list[Grid]:
    """Return the indices left by each way to remove `size` adjacent lines, the two ends first."""
    lines = np.arange(length)
    if not 0 < size < length:
        return [] if size else [lines]
    inner = range(size, length - size, size)
    starts = [length - size, 0, *inner[:: len(inner) // _BLOCKS_PER_SIZE + 1]]
    return [np.delete(lines, slice(start, start + size)) for start in starts]


def closer_magnitudes(magnitudes: Magnitudes, case: Case) -> Iterator[Case]:
    """Yield cases in which all grid values above a wide gap are lowered by the same amount.

    The header's magnitudes drop by that amount zero times, once per lowered cell, or once.
    """
    values = magnitudes.values(case)
    distinct = np.unique(values).tolist()
    gaps = sorted(pairwise(distinct), key=lambda gap: gap[0] - gap[1])
    for low, high in gaps[:4]:
        gap, above = high - low, int((values >= high).sum())
        for width, times in product((1, 2, 3, gap // 1000, gap // 2), dict.fromkeys((0, above, 1))):
            if 0 < width < gap:
                yield _lowered(magnitudes, case, high, gap - width, times)


def _lowered(magnitudes: Magnitudes, case: Case, start: int, by: int, times: int) -> Case:
    return magnitudes.changed(
        case, lambda grid: grid - np.int64(by) * (grid >= start), lambda value: value - by * times
    )


def numbers(magnitudes: Magnitudes, case: Case) -> Iterator[tuple[int | None, int]]:
    """Yield (grid, index) for each number that may be lowered. The grid is None for the header."""
    for index in reversed(range(len(case.params))):
        yield None, index
    for grid in magnitudes.grids:
        for cell in np.flatnonzero(case.grids[grid])[:_MOST_NUMBERS]:
            yield grid, int(cell)


def number(case: Case, grid: int | None, index: int) -> int:
    return case.params[index] if grid is None else int(case.grids[grid].flat[index])


def with_number(case: Case, grid: int | None, index: int, value: int) -> Case:
    if grid is None:
        return case._replace(params=(*case.params[:index], value, *case.params[index + 1 :]))
    grids = [one.copy() for one in case.grids]
    grids[grid].flat[index] = value
    return case._replace(grids=tuple(grids))
