"""Solve queen by trying every route. This reference shares no code with the solver."""

Cell = tuple[int, int]

DIRECTIONS = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]


def attacked(board: list[list[int]], cell: Cell) -> list[Cell]:
    cells = []
    for down, right in DIRECTIONS:
        r, c = cell[0] + down, cell[1] + right
        while 0 <= r < len(board) and 0 <= c < len(board[0]):
            cells.append((r, c))
            r, c = r + down, c + right
    return cells


def queen(board: list[list[int]], moves: int) -> list[list[int]] | None:
    """Return each cell's place in the route that writes exactly this board, or None."""
    written = {(r, c): n for r, row in enumerate(board) for c, n in enumerate(row) if n}
    routes = [[cell] for cell in written]
    for _ in range(moves):
        routes = [
            [*route, cell]
            for route in routes
            for cell in attacked(board, route[-1])
            if cell not in route and written.get(cell, 0) > written[route[-1]]
        ]
    for route in routes:
        if set(route) == set(written):
            places = [[0] * len(row) for row in board]
            for place, (r, c) in enumerate(route, 1):
                places[r][c] = place
            return places
    return None
