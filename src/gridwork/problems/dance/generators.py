"""Generate dance's tests. Each family decides where the small heights are; ties are random."""

from collections.abc import Callable

import numpy as np

from gridwork.core.contract import Case, Family, Generators
from gridwork.core.grids import Grid
from gridwork.core.messages import Message
from gridwork.core.randomness import Random, Shape


def family(summary: Message, key: Callable[[Grid, Grid], Grid], shuffle: bool = True) -> Family:
    """Make heights rise with `key(row, column)`. `shuffle` permutes the rows and the columns."""

    def make(rng: Random, shape: Shape) -> Case:
        rows, columns = (rng.permutation((n,)) - 1 if shuffle else np.arange(n) for n in shape)
        order = np.broadcast_to(key(rows[:, None], columns), shape)
        return Case((rng.permutation_by(order),))

    return Family(summary, make)


def reading(r: Grid, c: Grid) -> Grid:
    return r * c.size + c


def far_minimum(r: Grid, c: Grid) -> Grid:
    """Put 1 at the end of the first long line, 2 at the start of the second, and 3 at its end."""
    line, place = (r, c) if r.size <= c.size else (c, r)
    is_last = place == place.max()
    spots = [(line == 0) & is_last, (line == 1) & (place == 0), (line == 1) & is_last]
    return np.select(spots, [0, 1, 2], 3)


def far_pattern(*pattern: list[int]) -> Callable[[Grid, Grid], Grid]:
    """End the long lines with a pattern. In it 1 is the least height, -1 the largest, and 0 any."""

    def key(r: Grid, c: Grid) -> Grid:
        ranks = np.zeros(sorted([r.size, c.size]), np.int64)
        fitting = np.array(pattern)[: len(ranks), -ranks.shape[1] :]
        ranks[: len(fitting), -fitting.shape[1] :] = fitting
        order = np.where(ranks > 0, ranks, ranks + 100 + 100 * (ranks < 0))
        return order if r.size <= c.size else order.T

    return key


def high_patterns(r: Grid, c: Grid) -> Grid:
    """Give many small squares lines of their own, in which they hold the smallest heights.

    The other lines use up the small heights first. Each square then gets a run in a random order,
    so all the ways in which a few neighbouring heights can decide occur among large ones.
    """
    lines = min(r.size, c.size) * 2 // 5
    row, column = (np.where(at < lines // 2, at // 2, lines + at // 3) for at in (r, c))
    return np.select([np.minimum(r, c) >= lines, row == column], [0, 1 + row], 3 * r.size)


FAMILIES = {
    "random": family(Message("a random permutation"), lambda r, c: r * 0, shuffle=False),
    "ascending": family(Message("1, 2, 3, ... in reading order"), reading, shuffle=False),
    "descending": family(
        Message("the same, backwards"), lambda r, c: -reading(r, c), shuffle=False
    ),
    "rows": family(Message("each row holds a run: crosses share long prefixes"), lambda r, c: r),
    "columns": family(Message("each column holds a run"), lambda r, c: c),
    "row-pairs": family(Message("pairs of rows share a run"), lambda r, c: r // 2),
    "diagonal": family(
        Message("lines share their minimum with a crossing line"), lambda r, c: r != c
    ),
    "band": family(
        Message("the next smallest stand beside shared minima"), lambda r, c: abs(r - c)
    ),
    "blocks": family(Message("the smallest fill 2x2 blocks"), lambda r, c: r // 2 != c // 2),
    "hooks": family(Message("a row and a column at a time"), np.minimum),
    "squares": family(Message("growing squares"), np.maximum),
    "slopes": family(Message("one antidiagonal at a time"), np.add),
    "low-cross": family(
        Message("one row and column hold the smallest"), lambda r, c: np.sign(r * c)
    ),
    "high-cross": family(Message("one row and column hold the largest"), lambda r, c: r * c == 0),
    "late-ties": family(
        Message("shared minima among the largest heights, so the key's last part decides"),
        lambda r, c: (np.minimum(r, c) < 4) * (1 + (r != c)),
    ),
    "lone-top": family(
        Message("the largest heights share a line, so they are its two smallest"),
        lambda r, c: (r if r.size > c.size else c) == 0,
    ),
    "close-thirds": family(
        Message("crosses that share two large heights, and whose third ones differ by little"),
        lambda r, c: np.select([(r == 0) & (c >= 8), r == 1, np.minimum(r, c) < 8], [1, 2, 3]),
    ),
    "far-minimum": family(
        Message("the least height ends a long line, and its place there decides the order"),
        far_minimum,
        shuffle=False,
    ),
    "far-rising": family(
        Message("the long lines end with their minima, and their next heights are in that order"),
        far_pattern([4, 1], [5, 2], [6, 3]),
        shuffle=False,
    ),
    "far-falling": family(
        Message("the same, with the next heights in the opposite order"),
        far_pattern([6, 1], [5, 2], [4, 3]),
        shuffle=False,
    ),
    "top-last": family(
        Message("the two largest heights end a long line, beside the two smallest"),
        far_pattern([2, 1], [-2, -1]),
        shuffle=False,
    ),
    "top-first": family(
        Message("the same two in the opposite order, in the line of the least height"),
        far_pattern([0, 2, 3], [1, -1, -2]),
        shuffle=False,
    ),
    "high-patterns": family(
        Message("many small squares of neighbouring large heights decide their lines' order"),
        high_patterns,
    ),
    "far-corner": family(
        Message("the smallest heights stand in the last row and column"),
        lambda r, c: -np.maximum(r - r.max(), c - c.max()),
        shuffle=False,
    ),
}
SUITE = {  # for each family of inputs, the sizes (rows x columns) of its tests
    "random": "2x2 2x3 3x2 3x3 4x5 7x6 2x30 30x2 50x50 128x256 707x707 2x250000 250000x2 1000x500",
    "ascending": "2x2 3x4 3x256 2x65536 500x1000",
    "descending": "2x2 4x3 250000x2",
    "rows": "2x4 3x5 5x40 3x1500 707x707 2x250000",
    "columns": "4x2 5x3 40x5 1500x3 707x707 250000x2",
    "row-pairs": "4x4 60x70",
    "diagonal": "2x2 2x3 3x2 3x3 4x4 5x5 9x9 40x40 707x707",
    "band": "3x3 6x6 100x100",
    "blocks": "4x4 8x8 120x90",
    "hooks": "3x3 7x7 200x200",
    "squares": "5x5 150x150 3x166666",
    "slopes": "6x5 100x130",
    "low-cross": "4x4 300x300",
    "high-cross": "3x3 20x20 125000x4",
    "late-ties": "6x6 707x707",
    "lone-top": "2x3 4x2 2x128 2x250000 250000x2",
    "close-thirds": "20x20",
    "far-minimum": "2x70000 70000x2",
    "far-rising": "3x66000 66000x3",
    "far-falling": "3x66000 66000x3",
    "top-last": "2x250000 250000x2",
    "top-first": "2x250000 250000x2",
    "high-patterns": "707x707",
    "far-corner": "3x4 257x257",
}
GENERATORS = Generators(FAMILIES, SUITE)
