import itertools
import math

import numpy as np
import pytest
from helpers import output_of, permutations, shapes, shuffled
from hypothesis import given
from references import dance as reference

from gridwork import solve_dance
from gridwork.core.contract import Case
from gridwork.core.grids import MAX_CELLS, renumbered
from gridwork.formats.printing import format_answer, format_case
from gridwork.problems.dance import solver


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (3, 2)])
def test_every_tiny_grid(shape):
    for flat in itertools.permutations(range(1, shape[0] * shape[1] + 1)):
        heights = np.reshape(flat, shape).tolist()
        assert solve_dance(heights).tolist() == reference.dance(heights)


@given(shapes(2, 7).flatmap(permutations))
def test_agrees_with_the_rules(heights):
    assert solve_dance(heights).tolist() == reference.dance(heights)


def test_grids_rich_in_shared_minima():
    for seed in range(300):
        rows, columns = 2 + seed % 5, 2 + seed // 5 % 5
        heights = renumbered(shuffled(rows, columns, seed) - 20 * np.eye(rows, columns, dtype=int))
        assert solve_dance(heights).tolist() == reference.dance(heights.tolist())


def test_any_distinct_heights_will_do():
    heights = [[0, 2**63 - 1, 2**40], [2**62, 7, 8]]
    assert solve_dance(heights).tolist() == reference.dance(heights)


@pytest.mark.parametrize("shape", [(707, 707), (2, 250_000), (250_000, 2), (1500, 1501)])
@pytest.mark.toolchain
def test_full_size_transposes_and_agrees_with_cpp(shape, cpp):
    heights = shuffled(*shape)
    answer = solve_dance(heights)
    assert (solve_dance(heights.T) == answer.T).all()
    assert output_of([cpp["dance"]], format_case(Case((heights,)))) == format_answer(answer)


def test_the_key_has_room_at_the_cap():
    assert MAX_CELLS.bit_length() <= 64 - solver._V_SHIFT
    assert math.isqrt(MAX_CELLS).bit_length() <= solver._ROW_BITS


def test_the_cap_uses_the_keys_top_bit():
    side = math.isqrt(MAX_CELLS)
    r, c = np.ogrid[:side, :side]
    heights = np.arange(1, side * side + 1).reshape(side, side)
    # A row and a column of the tallest heights make v exceed half the cells.
    heights = renumbered(
        np.where((r == side - 1) | (c == side - 1), heights + side * side, heights)
    )
    answer = solve_dance(heights)
    assert heights[-1].min() > 2**23
    assert answer[-1, -1] == side * side
    assert answer[0, 0] == 1
