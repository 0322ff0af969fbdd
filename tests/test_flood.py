import itertools

import numpy as np
import pytest
from helpers import fields, output_of, shuffled
from hypothesis import given
from references import flood as reference

from gridwork import flood_fill_times, solve_flood
from gridwork.core.contract import Case
from gridwork.formats.printing import format_answer, format_case


@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (1, 3), (3, 1), (2, 2)])
def test_every_tiny_field(shape):
    cells = shape[0] * shape[1]
    # A square's symmetry brings any entry to the first corner.
    entries = [(0, 0)] if shape == (2, 2) else list(np.ndindex(shape))
    for flat, order, entry in itertools.product(
        itertools.product(range(3), repeat=cells), itertools.permutations(range(cells)), entries
    ):
        depths, labels = np.reshape(flat, shape).tolist(), np.reshape(order, shape).tolist()
        for k in range(sum(flat) + 2):
            expected = reference.flood(depths, labels, entry, k)
            assert solve_flood(depths, labels, entry, k).tolist() == expected


@given(fields())
def test_agrees_with_the_rules(field):
    assert solve_flood(*field).tolist() == reference.flood(*field)


@given(fields())
def test_fill_times_say_when_each_pit_is_flat(field):
    flat = np.array(reference.flood(*field)) == 0
    assert (flat == (flood_fill_times(*field[:3]) <= field[3])).all()


@pytest.mark.parametrize("deepest", [2, 10**8, 10**9, 10**12])
def test_full_size_conserves_water_and_agrees_with_cpp(deepest, cpp):
    depths = np.random.default_rng(1).integers(0, deepest + 1, (100, 100))
    labels, k = shuffled(100, 100), min(10**12, int(depths.sum()) * 2 // 3)
    answer = solve_flood(depths, labels, (40, 70), k)
    assert (depths - answer).sum() == k
    text = format_case(Case((depths, labels), (41, 71, k)))
    assert output_of([cpp["flood"]], text) == format_answer(answer)


def test_sums_past_64_bits_are_exact():
    top = 2**63 - 1
    field = [[top, 0, top], [1, top, 1]], [[1, 2, 3], [4, 5, 6]], (0, 1)
    left = top - top // 3
    assert solve_flood(*field, top).tolist() == [[left, 0, left], [1, left - 1, 1]]
    first = 3 * (top - 1) + 1
    times = [[first + 4, 0, first + 3], [first + 2, first, first + 1]]
    assert flood_fill_times(*field).tolist() == times
