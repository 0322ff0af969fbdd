"""Generate queen's tests. Each family combines a route, its numbers and at most one defect."""

from collections.abc import Callable

import numpy as np

from gridwork.core.contract import Case, Family, Generators
from gridwork.core.grids import Grid
from gridwork.core.messages import Message
from gridwork.core.randomness import Random, Shape
from gridwork.problems.queen import MAX_SIDE, MAX_VALUE
from gridwork.problems.queen.routes import (
    DIAGONALS,
    Routing,
    aligned,
    broken_first,
    broken_middle,
    corners,
    full,
    full_by_columns,
    jump,
    scaled_jump,
    snake,
    walk,
    with_stray,
)

Numbering = Callable[[Random, int], Grid]  # returns the given count of increasing numbers


def spread(rng: Random, count: int) -> Grid:
    return rng.integers(1, MAX_VALUE // max(count, 1), (count,)).cumsum()


def from_one(rng: Random, count: int) -> Grid:
    return np.arange(1, count + 1, dtype=np.int64)


def largest(rng: Random, count: int) -> Grid:
    return from_one(rng, count) + (MAX_VALUE - count)


def every_length(rng: Random, count: int) -> Grid:
    """Return increasing numbers from 1 to MAX_VALUE, with every count of digits."""
    numbers = np.sort(rng.integers(1, 9, (count,)) * 10 ** rng.integers(0, 8, (count,)))
    numbers += np.arange(count)
    numbers[:1], numbers[-1:] = 1, MAX_VALUE
    return numbers


def congruent(rng: Random, count: int) -> Grid:
    """Return numbers that are 0 or 1 modulo common hash moduli and powers of two."""
    moduli = 256, 10007, 65536, 65537, 100003, 10**6, 1000003, 2**24, 10**7 + 19, 998244353
    notable = sorted({1, *moduli, *(modulus + 1 for modulus in moduli)})
    return np.sort(np.append(notable, largest(rng, count))[:count])


def _case(shape: Shape, cells: Grid, numbers: Grid, moves: int) -> Case:
    board = np.zeros(shape, np.int64)
    board.flat[cells] = numbers
    return Case((board,), (min(max(moves, 0), board.size - 1),))


def family(
    summary: Message,
    routing: Routing,
    numbering: Numbering = spread,
    extra_moves: int = 0,
    repeat_at: float | None = None,
) -> Family:
    """Return a test generator that writes increasing numbers along a route.

    `extra_moves` is added to the true k. `repeat_at` is how far along the route, from 0 to 1, two
    numbers are made equal.
    """

    def make(rng: Random, shape: Shape) -> Case:
        cells = routing(rng, shape)
        numbers = numbering(rng, cells.size)
        if repeat_at is not None and cells.size > 1:
            # Prefer a pair that is legal in either order, so that only the repeat is wrong.
            padded = np.concatenate([cells[:1], cells, cells[-1:]])
            can_skip = aligned(padded[:-2], padded[2:], shape[1])
            distance = np.abs(np.arange(cells.size - 1) - int(repeat_at * (cells.size - 2)))
            place = np.argmin(distance - cells.size * can_skip[:-1] * can_skip[1:])
            numbers[place] = numbers[place + 1]
        return _case(shape, cells, numbers, cells.size - 1 + extra_moves)

    return Family(summary, make)


def random(rng: Random, shape: Shape) -> Case:
    size = shape[0] * shape[1]
    cells = walk(rng.integer(0, min(size - 1, 1000)))(rng, shape)
    numbers = rng.choice([from_one, from_one, spread, largest, every_length])(rng, cells.size)
    one, other = rng.integer(0, cells.size - 1), rng.integer(0, cells.size - 1)
    damage = rng.choice(["none", "none", "none", "move", "move", "repeat", "count"])
    if damage == "move":
        cells[one] = rng.integer(0, size - 1)
    if damage == "repeat":
        numbers[one] = numbers[other]
    extra_moves = rng.choice([-1, 1]) if damage == "count" else 0
    cells, first = np.unique(cells, return_index=True)
    return _case(shape, cells, numbers[first], cells.size - 1 + extra_moves)


def _nothing(rng: Random, shape: Shape) -> Grid:
    return np.zeros(0, np.int64)


def _in_far_corner(rng: Random, shape: Shape) -> Grid:
    """Walk along the diagonals of the last rows and columns, whose sums are the largest."""
    corner = min(shape[0], 60), min(shape[1], 60)
    rows, columns = np.divmod(walk(200, DIAGONALS)(rng, corner), corner[1])
    return np.asarray((rows + shape[0] - corner[0]) * shape[1] + columns + shape[1] - corner[1])


FAMILIES = {
    "random": Family(Message("a random walk, damaged about half the time"), random),
    "single": family(Message("no moves, one number"), walk(0), largest),
    "empty": family(Message("no moves, and no number either"), _nothing),
    "empty-long": family(Message("the largest k, and no numbers"), _nothing, extra_moves=MAX_VALUE),
    "walk": family(Message("a long random walk"), walk(1000), every_length),
    "bishop": family(Message("diagonal moves only"), walk(200, DIAGONALS)),
    "corners": family(
        Message("the longest diagonals, leftwards"), corners(3, 0, 1, 2), every_length
    ),
    "corners-back": family(Message("the longest diagonals, rightwards"), corners(0, 3, 2, 1)),
    "corners-round": family(Message("the longest straight moves"), corners(0, 2, 3, 1)),
    "snake": family(Message("every cell, in order, numbered from 1"), snake, from_one),
    "snake-back": family(Message("every cell, backwards"), lambda *a: snake(*a)[::-1], largest),
    "full": family(Message("every cell, row by row, passing over visited ones"), full),
    "full-columns": family(Message("every cell, column by column"), full_by_columns, largest),
    "k-too-small": family(Message("one number too many"), full, extra_moves=-1),
    "k-too-large": family(Message("one number too few"), lambda *a: full(*a)[1:], extra_moves=1),
    "k-zero": family(Message("a legal route, but k = 0"), walk(3), extra_moves=-MAX_VALUE),
    "k-off-by-word": family(Message("2^16 numbers too many"), full, extra_moves=-(2**16)),
    "repeat-first": family(Message("the first two numbers are equal"), full, from_one, repeat_at=0),
    "repeat-middle": family(Message("two middle numbers are equal"), full, repeat_at=0.5),
    "repeat-last": family(Message("the last two numbers are equal"), full, largest, repeat_at=1),
    "repeat-extra": family(Message("k + 1 distinct numbers, one twice"), full, spread, -1, 0.5),
    "repeat-short": family(
        Message("k numbers, one of them twice"), lambda *a: full(*a)[1:], spread, 1, 0.5
    ),
    "repeat-diagonal": family(
        Message("equal numbers on a diagonal"), walk(1, DIAGONALS), repeat_at=0
    ),
    "all-equal": family(
        Message("one number everywhere"), snake, lambda rng, n: np.full(n, MAX_VALUE)
    ),
    "bad-first": family(Message("only the first move is illegal"), broken_first),
    "bad-middle": family(Message("only a middle move is illegal"), broken_middle),
    "bad-last": family(
        Message("only the last move is illegal"), lambda *a: broken_first(*a)[::-1], largest
    ),
    "knight": family(Message("one knight's move"), jump(1, 2)),
    "knight-left": family(Message("one knight's move, leftwards"), jump(2, -1)),
    "same-colour": family(Message("one bad move that keeps the colour"), jump(1, 3)),
    "even-steps": family(Message("one move of 4 rows and 2 columns"), jump(4, 2)),
    "steep": family(
        Message("one move just steeper than a diagonal"), scaled_jump(lambda m, n: (n - 1, n - 2))
    ),
    "gentle": family(
        Message("one move just flatter than a diagonal"), scaled_jump(lambda m, n: (m - 2, 1 - m))
    ),
    "wrap-row": family(Message("from a row's end to the next one's start"), jump(1, -MAX_SIDE)),
    "wrap-diagonal": family(
        Message("a diagonal that wraps at the edge"), scaled_jump(lambda m, n: (3, 2 - n))
    ),
    "byte-down": family(Message("one move of 256 rows and 3 columns"), jump(256, 3)),
    "byte-across": family(Message("one move of 3 rows and 259 columns"), jump(3, 259)),
    "sum-wrap": family(Message("one move of 250 rows and 262 columns"), jump(250, 262)),
    "difference-wrap": family(
        Message("one move of 250 rows and 262 columns, leftwards"), jump(250, -262)
    ),
    "far-diagonals": family(Message("diagonal moves in the far corner"), _in_far_corner),
    "stray-first": family(
        Message("a legal route of k moves, and a smaller number out of its reach"),
        with_stray(0),
        extra_moves=-1,
    ),
    "stray-middle": family(
        Message("a legal route of k moves, and a number between two stops out of their reach"),
        with_stray(0.5),
        extra_moves=-1,
    ),
    "stray-last": family(
        Message("a legal route of k moves, and a larger number out of its reach"),
        with_stray(1),
        largest,
        extra_moves=-1,
    ),
    "detour": family(
        Message("k + 1 numbers, one of them off the route"), with_stray(0.5), from_one
    ),
    "moduli": family(Message("numbers that are equal modulo popular moduli"), full, congruent),
    "k-off-by-byte": family(Message("256 numbers too many"), full, extra_moves=-256),
    "product-byte": family(Message("one move of 16 rows and 48 columns"), jump(16, 48)),
    "product-word": family(Message("one move of 128 rows and 256 columns"), jump(128, 256)),
    "decimal-wrap": family(Message("one move of 1 row and 100 columns, leftwards"), jump(1, -100)),
    "long-knight": family(
        Message("one move along the whole board, one column aside"), jump(MAX_SIDE, 1)
    ),
    "long-knight-across": family(
        Message("one move along the whole board, one row aside"), jump(1, MAX_SIDE)
    ),
}
SUITE = {  # for each family of inputs, the sizes (rows x columns) of its tests
    "single": "1x1 300x300",
    "empty": "1x1 300x300",
    "empty-long": "2x2 300x300",
    "walk": "1x3 3x3 4x7 7x4 30x30 300x300",
    "bishop": "2x2 5x5 300x300",
    "corners": "300x300",
    "corners-back": "300x300",
    "corners-round": "300x300",
    "snake": "2x1 300x300",
    "snake-back": "1x300 300x300",
    "full": "300x1 2x300 300x300",
    "full-columns": "3x4 300x2 300x300",
    "k-too-small": "1x2 3x3 300x300",
    "k-too-large": "1x3 3x3 300x300",
    "k-zero": "4x4",
    "k-off-by-word": "299x300",
    "repeat-first": "1x2 3x4 300x300",
    "repeat-middle": "5x1 300x300",
    "repeat-last": "3x4 300x300",
    "repeat-extra": "1x4 40x40",
    "repeat-short": "9x9",
    "repeat-diagonal": "5x5",
    "all-equal": "300x300",
    "bad-first": "3x4 300x300",
    "bad-middle": "4x5 300x300",
    "bad-last": "2x4 300x300",
    "knight": "2x3 8x8",
    "knight-left": "3x2 8x8",
    "same-colour": "2x4",
    "even-steps": "6x6",
    "steep": "4x4 300x300",
    "gentle": "4x4 300x300",
    "wrap-row": "5x6 2x300",
    "wrap-diagonal": "7x9",
    "byte-down": "300x9",
    "byte-across": "9x300",
    "sum-wrap": "251x263",
    "difference-wrap": "251x263",
    "far-diagonals": "300x300",
    "stray-first": "2x3 6x7",
    "stray-middle": "2x3 3x4 8x8",
    "stray-last": "3x2 7x6",
    "detour": "5x6",
    "moduli": "5x5",
    "k-off-by-byte": "17x16",
    "product-byte": "17x49",
    "product-word": "129x257",
    "decimal-wrap": "2x101",
    "long-knight": "300x2",
    "long-knight-across": "2x300",
}
GENERATORS = Generators(FAMILIES, SUITE)
