"""A seeded walk over a page's controls. After each action, its words must agree with the solver."""

import random
import re

import numpy as np
import pytest
from pages import click, enter, ungrouped
from references.dance import cross

from gridwork import problems
from gridwork.judging import suite

WORDS = """() => Object.fromEntries(
  ["status", "cell", "panel"].map(id => [id, document.getElementById(id).innerText])
  .concat([["step", document.querySelector("label input").value]]))"""
BUTTONS = "first", "back", "next", "next", "last", "in", "out", "fit"
KEYS = "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", "Escape", ",", "."


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", ungrouped(text))]


def check_flood(case, step, status, cell, panel):
    (depths, labels), (x, y, k) = case.grids, case.params

    def at(second):
        return problems.load("flood").solve(case._replace(params=(x, y, second)))

    now, before = at(step), at(max(step - 1, 0))
    facts = []
    for pit in map(tuple, np.argwhere(now != before)):
        facts = [pit[0] + 1, pit[1] + 1]
        if "largest label" in status:
            touched = flat_neighbours(before, (x - 1, y - 1))
            facts += [sum(before[one] == before[pit] for one in touched), labels[pit]]
        facts += [now[pit]] if now[pit] else []
    if step and not facts:
        facts = [step - depths.sum()]
    assert numbers(status) == [step, k, *facts]
    assert numbers(panel) == [((depths > 0) & (now == 0)).sum(), (depths > 0).sum()]
    if cell:
        row, column, depth, first, label, *fills = numbers(cell)
        place = row - 1, column - 1
        assert (depth, first, label) == (now[place], depths[place], labels[place])
        assert [(at(one - 1)[place], at(one)[place]) for one in fills] == [(1, 0)] * (first > 0)


def flat_neighbours(depths, entry):
    """The cells that the water covers or touches."""
    seen, waiting = {entry}, [entry]
    for r, c in waiting:
        around = {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} & set(np.ndindex(depths.shape))
        if not depths[r, c]:
            waiting += around - seen
            seen |= around
    return seen


def check_queen(case, step, status, cell, panel):
    board, places = case.grids[0], problems.load("queen").solve(case)

    def stop(place):
        ((row, column),) = np.argwhere(places == place)
        return [board[row, column], row + 1, column + 1]

    move = [step, case.params[0], *stop(step)] if step else []
    assert numbers(status) == [*move, *stop(step + 1)]
    if cell:
        row, column, *rest = numbers(cell)
        place = places[row - 1, column - 1]
        assert rest == ([board[row - 1, column - 1], place] if place else [])


def check_dance(case, step, status, cell, panel):
    heights, ranks, said = case.grids[0], problems.load("dance").solve(case), numbers(status)
    named = [(said[at] - 1, said[at + 1] - 1) for at in (0, 3) if at < len(said)]
    assert [ranks[one] for one in named] == said[2:6:3]
    assert not named or step in said[2:6:3]
    crosses = [set(cross(heights.tolist(), *one)) for one in named]
    assert set().union(*crosses) <= set(numbers(panel))
    if len(named) == 2:
        assert said[6] == min(crosses[0] ^ crosses[1]) == heights[said[7] - 1, said[8] - 1]
        assert said[6] in crosses[0]
    if cell:
        row, column, *rest = numbers(cell)
        assert rest == [heights[row - 1, column - 1], ranks[row - 1, column - 1]]


@pytest.mark.parametrize(
    ("name", "family", "field", "check"),
    [
        ("flood", "one-lost", "#second", check_flood),
        ("flood", "deep", "#second", check_flood),
        ("queen", "full", "#move", check_queen),
        ("dance", "random", "#rank", check_dance),
    ],
)
def test_every_number_agrees_with_the_solver(name, family, field, check, page, show):
    case, rng = suite.generate(problems.load(name), family, (3, 4)), random.Random(family)
    show(page, name, case)
    last = case.params[-1] if case.params else case.cells
    stops = int(page.get_attribute("#slider", "max"))

    def click_a_cell():
        page.dispatch_event("#fit", "click")
        click(page, rng.randrange(case.cells))

    actions = [
        click_a_cell,
        lambda: page.dispatch_event(f"#{rng.choice(BUTTONS)}", "click"),
        lambda: page.press("#board", rng.choice(KEYS)),
        lambda: page.fill("#slider", str(rng.randint(0, stops))),
        lambda: enter(page, field, rng.randint(0, last)),
        lambda: enter(page, "#goto", f"{rng.randint(1, 3)},{rng.randint(1, 4)}"),
        page.reload,
    ]
    for action in rng.choices(actions, weights=[4, 6, 6, 2, 3, 2, 1], k=70):
        action()
        words = page.evaluate(WORDS)
        check(case, int(ungrouped(words.pop("step"))), **words)
