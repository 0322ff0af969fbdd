"""Queen in O(mn log mn): the numbers only grow, so sorting them gives the only possible route."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwork.grids import Cell, Grid, GridLike, as_count, as_grid, cell_at, cell_name


class WrongBoard(Exception):
    """No route could have left this board: an answer, not a bad argument.

    `rule` is the first broken rule: "count", "repeat" or "move". `reason` says it in words,
    and `cells` holds the (row, column) pairs at fault, counted from 0; none for "count".
    """

    def __init__(self, rule: str, reason: str, cells: tuple[Cell, ...] = ()) -> None:
        super().__init__(rule, reason, cells)
        self.rule, self.reason, self.cells = rule, reason, cells

    def __str__(self) -> str:
        return self.reason


class Route(NamedTuple):
    """The numbered cells in ascending order. Move i joins cells i and i + 1."""

    board: Grid
    moves: int
    cells: Grid  # by flat index
    repeats: Grid  # the moves between equal numbers
    bad_moves: Grid  # the moves that no queen makes

    def cell(self, place: int) -> Cell:
        return cell_at(self.cells[place], self.board.shape[1])

    def stop(self, place: int) -> str:
        return f"{self.board[self.cell(place)]} at {cell_name(self.cell(place))}"


def solve_queen(board: GridLike, moves: int) -> Grid:
    """Each cell's place in the queen's route, 1..moves+1, or 0 for a cell off the route.

    `board` is a grid of integers 0..2**63-1, with 0 for an empty cell; `moves` is 0..2**63-1.
    Returns a new int64 array. Raises WrongBoard, which carries the reason, if there is no such
    route, and InputError for bad arguments. O(N log N) time and O(N) memory for N cells.
    """
    route = trace(board, moves)
    for fault in faults(route):
        raise fault
    places = np.zeros(route.board.size, np.int64)
    places[route.cells] = np.arange(1, route.cells.size + 1)
    return places.reshape(route.board.shape)


def trace(board: GridLike, moves: int) -> Route:
    grid, moves = as_grid(board, "number"), as_count(moves, "the number of moves")
    cells = np.flatnonzero(grid)
    numbers = grid.ravel()[cells]
    order = np.argsort(numbers)
    equal = np.diff(numbers[order]) == 0
    if equal.any():  # the slower sort names the same cells on every machine
        order = np.argsort(numbers, kind="stable")
    cells = cells[order]
    rows = cells // grid.shape[1]
    legal = is_queen_move(np.diff(rows), np.diff(cells - rows * grid.shape[1]))
    # Equal numbers have no order, so no move to or from one of them can be blamed.
    unclear = equal.copy()
    unclear[1:] |= equal[:-1]
    unclear[:-1] |= equal[1:]
    return Route(grid, moves, cells, np.flatnonzero(equal), np.flatnonzero(~legal & ~unclear))


def is_queen_move(down: Grid, right: Grid) -> NDArray[np.bool_]:
    return np.asarray((down == 0) | (right == 0) | (np.abs(down) == np.abs(right)))


def faults(route: Route) -> Iterator[WrongBoard]:
    if route.cells.size != route.moves + 1:
        yield WrongBoard(
            "count",
            f"the count of numbers is {route.cells.size}, but k = {route.moves} "
            f"needs exactly {route.moves + 1}",
        )
    for move in map(int, route.repeats):
        first, second = route.cell(move), route.cell(move + 1)
        reason = f"{route.stop(move)} stands again at {cell_name(second)}"
        yield WrongBoard("repeat", reason, (first, second))
    for move in map(int, route.bad_moves):
        yield WrongBoard(
            "move",
            f"move {move + 1}, from {route.stop(move)} to {route.stop(move + 1)}, "
            "is not along a row, column or diagonal",
            (route.cell(move), route.cell(move + 1)),
        )
