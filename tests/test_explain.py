import json
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import DANCE, assert_refused, fields, gridwork, permutations, shapes
from hypothesis import given
from hypothesis import strategies as st
from references.dance import cross
from references.flood import flood, touched_cells

from gridwork import problems
from gridwork.core.contract import Case
from gridwork.formats.reading import read_case
from gridwork.judging import suite


def explain(name, grids, params=(), cells=()):
    case = Case(tuple(map(np.array, grids)), params)
    lines, facts = problems.load(name).explainer.explain(case, list(cells))
    return SimpleNamespace(lines=lines, facts=facts(str))


@given(fields())
def test_floods_story_follows_the_rules(field):
    depths, labels, entry, k = field
    cells = list(np.ndindex(np.shape(depths)))
    facts = explain("flood", [depths, labels], (entry[0] + 1, entry[1] + 1, k), cells).facts
    states = [depths]
    for _ in range(np.sum(depths) + 2):
        states.append(flood(states[-1], labels, entry, 1))
    touched = [touched_cells(state, entry) for state in states]

    fills = []
    for (r, c), about in zip(cells, facts["cells"], strict=True):
        flat_from = next(t for t, state in enumerate(states) if not state[r][c])
        assert about["fills"] == (flat_from or None)
        assert about["reached"] == next(t for t, seen in enumerate(touched) if (r, c) in seen)
        assert about["depth"] == states[k][r][c]
        if 0 < flat_from <= k:
            new = sorted(touched[flat_from] - touched[flat_from - 1])
            opened = [[i + 1, j + 1] for i, j in new if depths[i][j]]
            fills.append({"second": flat_from, "cell": [r + 1, c + 1], "opened": opened})
    assert facts["fills"] == sorted(fills, key=lambda fill: fill["second"])
    assert facts["lost"] == k - np.sum(depths) + np.sum(states[k])
    for second, (r, c) in enumerate(facts["lowered"], k - len(facts["lowered"])):
        before, after = states[second][r - 1][c - 1], states[second + 1][r - 1][c - 1]
        assert (before, after) == (facts["level"], facts["level"] - 1)


@given(shapes(2, 5).flatmap(permutations), st.data())
def test_each_deciding_height_is_the_first_difference(heights, data):
    heights = (np.array(heights) * 7).tolist()
    cells = data.draw(st.lists(st.sampled_from(list(np.ndindex(np.shape(heights)))), unique=True))
    facts = explain("dance", [heights], cells=cells).facts
    assert facts["comparisons"]
    for one in facts["comparisons"]:
        earlier, later = (cross(heights, r - 1, c - 1) for r, c in (one["earlier"], one["later"]))
        height, other = next(
            pair for pair in zip(earlier, later, strict=True) if len(set(pair)) > 1
        )
        assert one["height"] == height == heights[one["at"][0] - 1][one["at"][1] - 1] < other
    assert [about["cross"] for about in facts["cells"]] == [cross(heights, *c) for c in cells]


def test_queen_names_every_broken_rule():
    told = explain("queen", [[[10, 10, 30, 40], [0, 50, 0, 0]]], (2,))
    assert told.lines == [
        "Wrong Board, because:",
        "- the count of numbers is 5, but k = 2 needs exactly 3",
        "- 10 at row 1, column 1 stands again at row 1, column 2",
        "- move 4, from 40 at row 1, column 4 to 50 at row 2, column 2, "
        "is not along a row, column or diagonal",
    ]
    assert [fault["cells"] for fault in told.facts["faults"]] == [
        [],
        [[1, 1], [1, 2]],
        [[1, 4], [2, 2]],
    ]


def test_queens_route():
    facts = explain("queen", [[[1, 9, 5, 0]]], (2,), [(0, 1), (0, 3)]).facts
    assert facts["route"] == [[1, 1], [1, 3], [1, 2]]
    assert [about["place"] for about in facts["cells"]] == [3, 0]


@pytest.mark.toolchain
def test_every_explanation_fits_two_screens(problem):
    for name, case, *_ in suite.tests(problem):
        lines, facts = problem.explainer.explain(case, [(0, 0)])
        assert sum(len(line) // 100 + 1 for line in lines) <= 50, name
        assert json.loads(json.dumps(facts(str)))["cells"][0]["cell"] == [1, 1]


def test_json_keys():
    keys = {
        "dance": "problem text comparisons cells",
        "flood": "problem text fills level lowered lost cells",
        "queen": "problem text route faults cells",
    }
    for name in keys:
        sample = problems.load(name).samples()[0][0].decode()
        report = json.loads(gridwork("explain", name, "--json", stdin=sample).stdout)
        assert list(report) == keys[name].split()
        assert report["text"] == gridwork("explain", name, stdin=sample).stdout.splitlines()


@pytest.mark.parametrize(("cell", "cause"), [("0,1", "outside"), ("3,1", "outside"), ("1", "2,3")])
def test_a_bad_cell_writes_nothing(cell, cause, tmp_path):
    result = gridwork("explain", "dance", "--cell", cell, "--html", tmp_path / "a", stdin=DANCE)
    assert_refused(result, cause)
    assert not list(tmp_path.iterdir())


STORIES = {
    "flood 2 2 1 1 10 / 0 10 / 10 10 / 1 3 / 2 4 ? 1,2 2,2 1,1": """
Water enters at row 1, column 1 for 10 seconds.
It covers 1 flat cell. The water now touches 2 new pits: (1,2) of depth 10, (2,1) of depth 10.
Seconds 1-10: the water levels the deepest, (1,2) of depth 10, (2,1) of depth 10, to depth 5.
In all: 0 of 3 pits filled, 10 units kept, 0 lost.
The cell at row 1, column 2 goes from depth 10 to 5. The water reaches it at once. \
It would fill at second 19.
The cell at row 2, column 2 stays at depth 10. The water would reach it after second 19. \
It would fill at second 29.
The cell at row 1, column 1 is flat. The water reaches it at once.""",
    "flood 2 2 1 1 7 / 3 4 / 3 0 / 1 2 / 3 4 ? 1,1 2,1": """
Water enters at row 1, column 1 for 7 seconds.
The entry is a pit of depth 3, so it takes the water first.
A pit fills only when all within reach are at depth 1; then the largest label wins.
Seconds 1-2: the water levels (1,1) to depth 1.
Second 3: (1,1) with label 1 fills. \
The water now touches 2 new pits: (1,2) of depth 4, (2,1) of depth 3.
Seconds 4-6: the water levels the deepest, (1,2) of depth 4, (2,1) of depth 3, to depth 2.
Second 7: too little is left to lower every reachable pit of depth 2, \
so the largest labels get a unit each: (2,1) with label 3.
In all: 1 of 3 pits filled, 7 units kept, 0 lost.
The cell at row 1, column 1 goes from depth 3 to 0. The water reaches it at once. \
It fills at second 3.
The cell at row 2, column 1 goes from depth 3 to 1. The water reaches it after second 3. \
It would fill at second 9.""",
    "flood 1 3 1 1 4 / 0 0 1 / 1 2 3 ?": """
Water enters at row 1, column 1 for 4 seconds.
It covers 2 flat cells. The water now touches 1 new pit: (1,3) of depth 1.
A pit fills only when all within reach are at depth 1; then the largest label wins.
Second 1: (1,3) with label 3 fills. The water touches no new pit.
Seconds 2-4: no pit is left, so the water is lost.
In all: 1 of 1 pit filled, 1 unit kept, 3 lost.""",
    "queen 3 3 3 / 4 0 9 / 5 0 0 / 0 7 0 ?": """
Wrong Board, because:
- move 3, from 7 at row 3, column 2 to 9 at row 1, column 3, \
is not along a row, column or diagonal""",
    "queen 3 3 3 / 4 0 0 / 5 0 0 / 9 7 0 ? 1,1 2,1 3,1 2,2": """
The board has k + 1 = 4 numbers, with no repeats; in ascending order they are the route.
The queen starts on 4 at row 1, column 1.
Move 1: 1 cell along a column, to 5 at row 2, column 1.
Move 2: 1 cell along a diagonal, to 7 at row 3, column 2.
Move 3: 1 cell along a row, to 9 at row 3, column 1.
4 at row 1, column 1 has place 1 in ascending order. After it comes 5 at row 2, column 1.
5 at row 2, column 1 has place 2 in ascending order. Before it comes 4 at row 1, column 1. \
After it comes 7 at row 3, column 2.
9 at row 3, column 1 has place 4 in ascending order. Before it comes 7 at row 3, column 2.
The cell at row 2, column 2 is empty, so it is on no route.""",
    "dance 2 3 / 1 6 4 / 5 2 3 ? 1,3": """
The cell at row 1, column 3 has height 4 and rank 3. Its cross: 1, 3, 4, 6.
Of two crosses, the earlier holds the smallest height that only one of them has.
(1,2), rank 2, precedes (1,3), rank 3: only its cross has 2, at row 2, column 2.
(1,3), rank 3, precedes (1,1), rank 4: only its cross has 3, at row 2, column 3.""",
}


def told(question):
    """The lines for "problem input ? cells"."""
    name, rest = question.split(" ", 1)
    text, cells = rest.replace("/", "\n").split("?")
    problem = problems.load(name)
    cells = [tuple(int(index) - 1 for index in cell.split(",")) for cell in cells.split()]
    return problem.explainer.explain(read_case(text.encode(), problem.layout), cells).lines


@pytest.mark.parametrize("question", STORIES)
def test_stories_word_for_word(question):
    assert told(question) == STORIES[question].strip().splitlines()


def test_long_stories_keep_their_ends_and_count_the_rest():
    numbers = " ".join(map(str, range(1, 31)))
    lines = told(f"queen 1 30 29 / {numbers} ?")
    assert [line.split(":")[0] for line in lines[11:14]] == [
        "Move 10",
        "... 9 more moves ...",
        "Move 20",
    ]
    assert lines[-1].startswith("Move 29: ")
    lines = told(f"flood 1 30 1 1 30 / {'1 ' * 30} / {numbers} ?")
    assert [line.split(":")[0] for line in lines[7:10]] == [
        "Second 5",
        "... 20 more fills ...",
        "Second 26",
    ]
    lines = told(f"queen 1 30 29 / {'5 ' * 30} ?")
    assert (len(lines), lines[-1]) == (8, "- and 23 more of this kind")
    assert told(f"dance 2 15 / {numbers} ?")[-1].startswith("... and so on to rank 30.")


def test_floods_words_at_their_boundaries():
    def story(k):
        return "\n".join(explain("flood", [[[2, 3]], [[1, 2]]], (1, 1, k), [(0, 0), (0, 1)]).lines)

    assert "Second 1: the water levels (1,1) to depth 1." in story(2)
    assert "It fills at second 2." in story(2) and "reaches it after second 2." in story(2)
    assert "It would fill at second 2." in story(1) and "would reach it after" in story(1)
    field = [[[3, 0, 2]], [[1, 2, 3]]]
    assert "levels the deepest, (1,1) of depth 3, to" in explain("flood", field, (1, 2, 2)).lines[2]
    assert "levels" not in "".join(explain("flood", [[[2, 0, 2]], [[1, 2, 3]]], (1, 2, 1)).lines)


def test_dances_first_ranks():
    large = explain("dance", [np.arange(1, 15).reshape(2, 7)])
    assert "rank 1," in large.lines[1] and "rank 12:" in large.lines[-2]
    assert len(large.facts["comparisons"]) == 11 and "so on to rank 14" in large.lines[-1]
    assert "so on" not in explain("dance", [np.arange(1, 13).reshape(2, 6)]).lines[-1]
    assert (
        len(explain("dance", [[[1, 2], [3, 4]]], cells=[(0, 0), (1, 1)]).facts["comparisons"]) == 1
    )


def test_queens_distances_and_the_rest_of_many_faults():
    assert "2 cells along a row" in explain("queen", [[[0, 1, 0, 2]]], (1,)).lines[-1]
    six, seven = (explain("queen", [[[1] * count]], (count - 1,)) for count in (7, 8))
    assert "more" not in six.lines[-1] and "and 1 more" in seven.lines[-1]
    assert six.facts["route"] is None and "stands again" in six.facts["faults"][0]["reason"]
