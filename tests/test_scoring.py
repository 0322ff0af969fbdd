import json

import pytest
from fakes import HANG, Fake, wrong_when
from helpers import gridwork, judge, require, solution

from gridwork import problems
from gridwork.diagnosis.evidence import Cost
from gridwork.judging import suite
from gridwork.running.programs import Source

FLOOD = problems.load("flood")


def scored(program, **options):
    return judge(program.problem, program, score=True, ceiling=Cost.NOTHING, **options)


def outcome(report):
    return report.score, [group.verdict for group in report.groups]


def test_groups_are_worth_a_hundred_and_need_only_earlier_ones(problem):
    assert len(problem.groups) in (3, 4) and sum(group.points for group in problem.groups) == 100
    assert problem.groups[-1].most == {}
    for number, group in enumerate(problem.groups, 1):
        assert all(1 <= needed < number for needed in group.needs)


def test_each_test_is_in_the_first_group_whose_limits_it_keeps(problem):
    def keeps(case, group):
        names = (field.name for field in problem.layout.header)
        values = dict(zip(names, case.header, strict=True), cells=case.cells)
        return all(values[name] <= most for name, most in group.most.items())

    tests = list(suite.tests(problem))
    for test in tests:
        kept = [keeps(test.case, group) for group in problem.groups]
        assert test.group == kept.index(True) + 1, test.name
    groups = [test.group for test in tests]
    assert groups == sorted(groups)
    assert all(groups.count(number + 1) >= 10 for number in range(len(problem.groups)))


def test_a_failure_skips_its_group_and_those_that_need_it():
    program = Fake("flood", lambda case: HANG if case.params[2] > 250_000 else None)
    report = scored(program)
    assert (report.verdict, outcome(report)) == ("TLE", (40, ["AC", "TLE", "AC", None]))
    plan = suite.plan(FLOOD)
    first = next(test.name for test in plan if test.group == 2)
    expected = [test.name for test in plan if test.group in (1, 3) or test.name == first]
    assert [test.name for test in report.tests] == expected
    assert report.groups[1].failed_test == first
    assert 0 < report.random_cases < 150

    everything = scored(program, keep_going=True)
    assert (len(everything.tests), everything.score) == (len(plan), 40)


def test_a_failure_in_the_first_group_leaves_nothing():
    report = scored(wrong_when("flood", bool))
    assert (len(report.tests), outcome(report)) == (1, (0, ["WA", None, None, None]))


@pytest.mark.parametrize(
    ("group", "expected"), [(1, (0, ["WA", None, None, None])), (2, (40, ["AC", "WA", "AC", None]))]
)
def test_a_random_case_counts_for_its_group(group, expected):
    known = {test.case.header for test in suite.tests(FLOOD)}
    report = scored(
        wrong_when(
            "flood", lambda case: case.header not in known and FLOOD.group_of(case.header) == group
        )
    )
    assert (report.verdict, outcome(report)) == ("WA", expected)
    assert report.groups[group - 1].failed_test.startswith("random-")


def test_without_score_the_first_failure_ends_it():
    report = judge(
        FLOOD, wrong_when("flood", lambda case: case.params[2] > 1000), ceiling=Cost.NOTHING
    )
    assert (report.score, report.groups, report.tests[-1].verdict) == (None, None, "WA")
    assert [test.verdict for test in report.tests].count("WA") == 1


def test_the_command_prints_points(tmp_path, inline):
    (tmp_path / "a.py").write_text("print(")
    found = json.loads(gridwork("judge", "queen", tmp_path / "a.py", "--score", "--json").stdout)
    assert found["score"] == 0
    assert found["groups"][2] == {
        "group": 3,
        "points": 40,
        "score": 0,
        "verdict": "CE",
        "failed_test": None,
    }
    (tmp_path / "a.py").write_text("")
    result = gridwork("judge", "queen", tmp_path / "a.py", "--score")
    assert result.returncode == 1
    assert "Group 1: 0 of 30; WA on test " in result.stdout
    assert result.stdout.endswith(
        "Group 3: 0 of 40; it needs a group that failed\nScore: 0 of 100\n"
    )


@pytest.mark.toolchain
@pytest.mark.parametrize(
    ("name", "file", "passed"),
    [
        ("flood", "unit_by_unit.py", [1]),
        ("flood", "search_per_layer.py", [1, 2]),
        ("flood", "heap_per_unit.py", [1, 3]),
        ("queen", "search_each_stop.py", [1]),
        ("queen", "selection_sort.py", [1, 2]),
        ("dance", "compare_whole_crosses.py", [1]),
        ("dance", "rescan_lines.cpp", [1, 2]),
    ],
)
def test_a_shipped_solution_shows_each_step(name, file, passed):
    require("g++")
    report = judge(
        problems.load(name), Source(solution(name, file)), score=True, ceiling=Cost.NOTHING
    )
    assert (report.verdict, [one.group for one in report.groups if one.score]) == ("TLE", passed)
