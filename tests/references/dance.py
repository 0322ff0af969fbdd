"""Solve dance by sorting whole crosses. This reference shares no code with the solver."""


def cross(heights: list[list[int]], r: int, c: int) -> list[int]:
    return sorted({*heights[r], *(row[c] for row in heights)})


def dance(heights: list[list[int]]) -> list[list[int]]:
    crosses = [[cross(heights, r, c) for c in range(len(row))] for r, row in enumerate(heights)]
    ordered = sorted(one for row in crosses for one in row)
    return [[ordered.index(one) + 1 for one in row] for row in crosses]
