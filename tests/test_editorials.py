"""The editorials' examples and rules, against the literal solutions."""

import re
from functools import cmp_to_key

import numpy as np
import pytest
from helpers import assert_refused, gridwork, on_a_terminal, permutations, shapes
from hypothesis import given
from references.dance import cross, dance
from references.flood import flood

from gridwork import problems
from gridwork.formats.printing import format_answer
from gridwork.formats.reading import read_case
from gridwork.wording import LANGUAGES, statements

in_each_language = pytest.mark.parametrize("language", LANGUAGES)


def numbers(text):
    return list(map(int, re.findall(r"\d+", text)))


def example(name, language):
    """The case, and each table's lines as lists of cells. The answer shown is checked."""
    problem = problems.load(name)
    text = statements.editorial(problem, language)
    given, answer = re.findall(r"(?s)```\n(.*?)```", text)
    case = read_case(given.encode(), problem.layout)
    assert format_answer(problem.solve(case)).decode() == answer
    tables = re.findall(r"(?m)(?:^\|.*\n)+", text)
    return case, [[line.split("|")[1:-1] for line in table.splitlines()] for table in tables]


@in_each_language
def test_floods_example(language):
    case, ((header, _, *states), (_, _, *costs)) = example("flood", language)
    depths, labels = (grid.tolist() for grid in case.grids)
    pits = [numbers(cell) for cell in header[1:-1]]
    for second, *shown, _ in states:
        state = flood(depths, labels, (0, 0), int(second))
        assert list(map(int, shown)) == [state[r - 1][c - 1] for r, c in pits]
    for level, cost in costs:
        state = flood(depths, labels, (0, 0), 4 + int(cost))
        assert state[0][2] == state[1][1] == int(level)


@in_each_language
def test_queens_example(language):
    case, ((_, _, *stops),) = example("queen", language)
    board, before = case.grids[0], None
    for place, (stop, number) in enumerate(zip(stops, sorted(board[board > 0]), strict=True), 1):
        cell = np.argwhere(board == number)[0] + 1
        assert numbers(" ".join(stop)) == [
            place,
            number,
            *cell,
            *([] if before is None else abs(cell - before)),
        ]
        before = cell


def key_parts(heights, r, c):
    """v, a, b and t."""
    home, other = sorted([sorted(heights[r]), sorted(row[c] for row in heights)])
    return home[0], home[1], min(set(other) - {heights[r][c]}), min(home[1], other[1])


def key(v, a, b, t):
    return (v, a, b) if a < b else (v, b, t)


@in_each_language
def test_dances_example_and_notes(language):
    case, ((_, _, *rows),) = example("dance", language)
    heights = case.grids[0].tolist()
    notes = re.findall(r"(?m)^\d\. .*", statements.statement(problems.load("dance"), language))
    assert len(rows) == 6
    for place, (row, note) in enumerate(zip(rows, notes, strict=True), 1):
        r, c = np.argwhere(np.array(dance(heights)) == place)[0]
        parts = key_parts(heights, r, c)
        assert numbers(" ".join(row)) == [
            r + 1,
            c + 1,
            *cross(heights, r, c),
            *parts,
            *key(*parts),
            place,
        ]
        assert numbers(note) == [place, r + 1, c + 1, *cross(heights, r, c)]


@given(shapes(2, 5).flatmap(permutations))
def test_dances_comparator_and_key_give_the_order(heights):
    grid, places = np.array(heights), dance(heights)

    def compare(one, other):
        if one[0] == other[0]:
            first, second = (np.delete(grid[:, c], r).min() for r, c in (one, other))
        elif one[1] == other[1]:
            first, second = (np.delete(grid[r], c).min() for r, c in (one, other))
        else:
            first, second = (cross(heights, *cell)[:3] for cell in (one, other))
        return -1 if first < second else 1

    cells = list(np.ndindex(grid.shape))
    right = sorted(cells, key=lambda cell: places[cell[0]][cell[1]])
    assert sorted(cells, key=cmp_to_key(compare)) == right
    assert sorted(cells, key=lambda cell: key(*key_parts(heights, *cell))) == right


@in_each_language
def test_each_hint_leads_to_the_next(problem, language):
    hints = statements.hints(problem, language)
    assert len(hints) == len(statements.hints(problem, "en")) >= 3
    words = ["editorial", problem.name, "--hint", 1, "--lang", language]
    for hint in hints:
        shown = gridwork(*words).stdout
        assert [one for one in hints if one in shown] == [hint] and shown.count("\n") == 3
        words = re.search("`gridwork (.*)`", shown)[1].split()
    assert gridwork(*words).stdout == statements.editorial(problem, language)
    assert_refused(gridwork(*words, "--hint", len(hints) + 1), str(len(hints)))


def test_a_terminal_gets_the_whole_text_in_a_pager():
    shown = on_a_terminal("editorial", "dance", MANPAGER="head -n 12")
    assert "Hints" in shown and "Proof" not in shown
