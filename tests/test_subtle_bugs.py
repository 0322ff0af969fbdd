"""The suites fail programs whose bug shows only at the largest sizes or values."""

import pytest
from helpers import require, suite_texts, verdict_of

from gridwork import problems
from gridwork.judging.protocol import Limits
from gridwork.running.programs import Source

DANCE_SORT = "sort(order.begin(), order.end());"
FLOOD_SORT = "[](int a, int b) { return label[a] > label[b]; }"
DIAGONAL = "down == right"
OWN = "own == other.first"


def packed_dance(tie):
    key = "[&](Key k) { auto [v, a, b] = k; double s = n * m + 1; return (v * s + a) * s + b; }"
    pairs = f"pair(f(x.first), {tie}x.second) < pair(f(y.first), {tie}y.second)"
    before = f"[&](auto x, auto y) {{ return {pairs}; }}"
    return {DANCE_SORT: f"auto f = {key}; {DANCE_SORT[:-2]}, {before});"}


def packed_flood(tie):
    key = "[&](int p) { return pair(double(min(depth[p], low)) * (n * m + 1) + label[p], TIE p); }"
    body = f"auto f = {key.replace('TIE', tie)}; return f(a) > f(b);"
    return {FLOOD_SORT: f"[&](int a, int b) {{ {body} }}"}


def short_position(line):
    """Only this sort of line keeps the position of its least height in 16 bits."""
    return {
        "void add(int height) {": "int at, own; void add(int height, int place) {"
        " if (height < first) at = place;",
        "add(height[cell]);\n        columns": "add(height[cell], cell % m);\n        columns",
        "add(height[cell]);\n    }": "add(height[cell], cell / m);\n    }",
        OWN: "other.own == other.at",
        "order[cell] = {": f"rows[cell / m].own = cell % m, columns[cell % m].own = cell / m,"
        f" {line}.at &= 65535, order[cell] = {{",
    }


def far_own_cell(line, tie):
    """A line's least height is not seen to be a cell's own if it stands past 16 bits' reach."""
    is_far = {"rows": "cell % m > 65535 && n > 2", "columns": "cell / m > 65535 && m > 2"}[line]
    return {
        "Key key(": "bool far; Key key(",
        "? other.second :": f"? (far && other.first > 1 ? {tie} : other.second) :",
        "order[cell] = {": f"far = {is_far}, order[cell] = {{",
    }


def coarse_thirds(tie):
    """The key loses its last bit only between cells that share no line, and only when large."""
    third = "min(a, other.second)"
    return {third: f"v > 150000 ? {third} >> 1 : {third}", **tied(tie)}


def tied(tie):
    pairs = f"pair(x.first, {tie}x.second) < pair(y.first, {tie}y.second)"
    return {DANCE_SORT: f"{DANCE_SORT[:-2]}, [](auto x, auto y) {{ return {pairs}; }});"}


def top_second(line, value, only="true"):
    """In one sort of line, a second smallest height of 500,000 turns into another value."""
    change = f"for (Line& one : {line}) if (one.second == 500000 && {only}) one.second = {value};"
    return {"vector<pair<Key": f"{change} vector<pair<Key"}


def nine_bits(sign):
    ends = (
        f"(({end}.row {sign} {end}.column + {'0' if sign == '+' else 300}) & 511)"
        for end in ("to", "from")
    )
    return {DIAGONAL: f"{DIAGONAL} || {' == '.join(ends)}"}


BUGS = {
    "dance: a key in a double": packed_dance("+"),
    "dance: a key in a double, ties reversed": packed_dance("-"),
    "dance: a column in 16 bits": short_position("rows[cell / m]"),
    "dance: a row in 16 bits": short_position("columns[cell % m]"),
    "dance: 500000 means none in a row": {
        "rows[cell / m].add": "if (height[cell] < 500000) rows[cell / m].add",
        "INT_MAX, second = INT_MAX": "500000, second = 500000",
        OWN: f"{OWN} && (other.second < 500000 || !other.is_row)",
        "struct Line {": "struct Line { bool is_row = false;",
        "rows(n)": "rows(n, Line{true})",
    },
    **{
        f"dance: a far minimum in {line} gives {tie}": far_own_cell(line, tie)
        for line in ("rows", "columns")
        for tie in ("other.first", "INT_MAX - 1", "INT_MAX - own")
    },
    **{f"dance: large third heights tie, {tie}": coarse_thirds(tie) for tie in "+-"},
    **{
        f"dance: 500000 ties in {line}, {tie}": top_second(line, 499999) | tied(tie)
        for line in ("rows", "columns")
        for tie in "+-"
    },
    **{
        f"dance: 500000 is lost beside {least} in {line}": top_second(
            line, "one.first", f"one.first == {least}"
        )
        for line in ("rows", "columns")
        for least in (1, 2)
    },
    "flood: a key in a double": packed_flood("+"),
    "flood: a key in a double, ties reversed": packed_flood("-"),
    "flood: the label 10000 means none": {"if (units > 0)": "if (units > 0 && label[pit] < 10000)"},
    "flood: the depth 10^12 means none": {"|| seen[next]": "|| seen[next] || depth[next] == 1e12"},
    "queen: a key in a float": {"a.number < b.number": "float(a.number) < float(b.number)"},
    "queen: a cell in 16 bits": {
        "place[route[i].row * n + route[i].column]": "place[(route[i].row * n + route[i].column)"
        " & 65535]"
    },
    "queen: a sum in 9 bits": nine_bits("+"),
    "queen: a difference in 9 bits": nine_bits("-"),
    "queen: a sum that loses its tenth bit on one side": {
        DIAGONAL: "to.row - to.column == from.row - from.column"
        " || ((to.row + to.column) & 511) == from.row + from.column"
    },
    "queen: a repeat makes up for a missing number": {
        "bool possible =": "for (int i = 1; i < k && (int)route.size() == k; i++)"
        ' if (route[i].number == route[i - 1].number) return !puts("0"); bool possible =',
    },
    "queen: 10^9 means none": {"number > 0": "number > 0 && number < 1000000000"},
}


@pytest.mark.toolchain
@pytest.mark.parametrize("bug", BUGS)
def test_the_suite_fails_a_bug_that_the_samples_miss(bug, tmp_path):
    require("g++")
    problem, limits = problems.load(bug[:5]), Limits(60, 512)
    text = problem.accepted(".cpp").read_text()
    for old, new in BUGS[bug].items():
        assert old in text
        text = text.replace(old, new, 1)
    (tmp_path / "a.cpp").write_text(text)
    with Source(tmp_path / "a.cpp").prepared(limits) as program:
        failed = (
            name
            for name, given, answer in suite_texts(problem.name)
            if verdict_of(program, limits, given, answer) != "AC"
        )
        assert "sample" not in next(failed, "sample")
