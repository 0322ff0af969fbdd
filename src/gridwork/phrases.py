"""Small pieces of English that explanations share."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from gridwork.grids import Cell

T = TypeVar("T")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def position(cell: Cell) -> list[int]:
    """A cell as users count, for JSON."""
    return [int(cell[0]) + 1, int(cell[1]) + 1]


def short_name(cell: Cell) -> str:
    return f"({cell[0] + 1},{cell[1] + 1})"


def first_few(items: Sequence[T], describe: Callable[[T], str], most: int = 4) -> str:
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(map(describe, items[:most])) + rest


def both_ends(count: int, describe: Callable[[int], list[str]], noun: str, each: int) -> list[str]:
    """Lines for the first and last few of many items."""
    if count <= 2 * each + 2:
        return [line for index in range(count) for line in describe(index)]
    head, tail = (
        [line for index in range(start, start + each) for line in describe(index)]
        for start in (0, count - each)
    )
    return [*head, f"... {count - 2 * each} more {noun}s ...", *tail]
