"""Results must not depend on the width of NumPy's default integer.

That width is 32 bits in WebAssembly, and on Windows before NumPy 2, which .ci/check-wine installs.
"""

import hashlib

import numpy as np
import pytest
from helpers import ROOT

from gridwork import solve_flood
from gridwork.core.randomness import Random
from gridwork.diagnosis import steps
from gridwork.judging import suite
from gridwork.judging.magnitudes import Magnitudes
from gridwork.problems.flood.solver import trace


def test_the_suite_keeps_its_hashes(problem):
    hashes = (ROOT / f"tests/hashes/{problem.name}.txt").read_text().splitlines()
    for name, text, answer in suite.texts(problem):
        assert f"{hashlib.sha256(text + answer).hexdigest()[:16]} {name}" in hashes


def test_a_narrow_key_gives_the_same_permutation():
    key = np.arange(10_000, dtype=np.int32)
    assert (Random(0).permutation_by(key) == key + 1).all()


@pytest.mark.parametrize("depth", [2**31, 2**32])
def test_flood_stops_tracing_when_deep_pits_have_taken_the_water(depth):
    depths, labels = np.full((50, 50), depth, np.int64), np.arange(2500).reshape(50, 50)
    assert trace(depths, labels, (0, 0), until=5).order.size < depths.size
    assert solve_flood(depths, labels, (0, 0), 5)[0, 0] == depth - 5


def test_generated_and_shrunk_grids_have_64_bits(problem):
    for family in problem.generators.families:
        case = suite.generate(problem, family, (3, 5))
        closer = steps.closer_magnitudes(Magnitudes(problem.layout), case)
        for one in case, *problem.shrinker.simpler(case), *closer:
            assert {grid.dtype.name for grid in one.grids} == {"int64"}, family
