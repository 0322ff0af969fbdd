import itertools
import pickle

import numpy as np
import pytest
from helpers import grids, output_of, shapes
from hypothesis import given
from hypothesis import strategies as st
from references import queen as reference

from gridwork import WrongBoard, solve_queen
from gridwork.core.contract import Case
from gridwork.formats.printing import format_answer, format_case


def solved(board, moves):
    try:
        return solve_queen(board, moves).tolist()
    except WrongBoard:
        return None


@pytest.mark.parametrize("shape", [(1, 1), (1, 3), (2, 2), (2, 3), (3, 2)])
def test_every_tiny_board(shape):
    for flat in itertools.product(range(4), repeat=shape[0] * shape[1]):
        board = np.reshape(flat, shape).tolist()
        for moves in range(4):
            assert solved(board, moves) == reference.queen(board, moves)


@given(
    shapes(1, 4).flatmap(lambda s: grids(s, st.just(0) | st.integers(0, 20))), st.integers(-1, 1)
)
def test_agrees_with_the_rules(board, miscount):
    moves = max(0, np.count_nonzero(board) - 1 + miscount)
    assert solved(board, moves) == reference.queen(board, moves)


@pytest.mark.parametrize(
    ("board", "moves", "rule", "cells"),
    [
        ([[0]], 0, "count", ()),
        ([[1, 2, 0]], 2, "count", ()),
        ([[5, 5]], 1, "repeat", ((0, 0), (0, 1))),
        ([[1, 0, 0, 0], [0, 0, 0, 2]], 1, "move", ((0, 0), (1, 3))),
    ],
)
def test_wrong_board_carries_its_reason(board, moves, rule, cells):
    with pytest.raises(WrongBoard) as caught:
        solve_queen(board, moves)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.rule, error.cells, str(error)) == (rule, cells, caught.value.reason)


def test_visited_cells_do_not_block():
    assert solved([[1, 3, 2]], 2) == [[1, 3, 2]]


def test_full_route_agrees_with_cpp(cpp):
    places = np.arange(1, 90_001).reshape(300, 300)
    places[1::2] = places[1::2, ::-1]
    assert (solve_queen(places * 11_111, 89_999) == places).all()
    text = format_case(Case((places * 11_111,), (89_999,)))
    assert output_of([cpp["queen"]], text) == format_answer(places)
