"""Solve flood one unit of water at a time. This reference shares no code with the solver."""

Cell = tuple[int, int]


def touched_cells(depths: list[list[int]], entry: Cell) -> set[Cell]:
    """Return the flat cells that the water spreads over, and the pits that it meets."""
    touched, waiting = {entry}, [entry]
    while waiting:
        r, c = waiting.pop()
        if depths[r][c] > 0:
            continue
        for i, j in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= i < len(depths) and 0 <= j < len(depths[0]) and (i, j) not in touched:
                touched.add((i, j))
                waiting.append((i, j))
    return touched


def flood(
    depths: list[list[int]], labels: list[list[int]], entry: Cell, seconds: int
) -> list[list[int]]:
    depths = [list(row) for row in depths]
    for _ in range(seconds):
        pits = [(depths[r][c], labels[r][c], r, c) for r, c in touched_cells(depths, entry)]
        depth, _, r, c = max(pits)
        if depth > 0:
            depths[r][c] -= 1
    return depths
