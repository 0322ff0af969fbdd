import hashlib
import math
import os

import pytest
from helpers import (
    ROOT,
    as_program,
    assert_refused,
    gridwork,
    output_of,
    require,
    suite_texts,
    verdict_of,
)

from gridwork import problems
from gridwork.formats.printing import format_case
from gridwork.formats.validator import strict_fault
from gridwork.judging import suite
from gridwork.judging.protocol import Limits
from gridwork.problems.queen import solver as queen

WRONG = [
    pytest.param(problem, source, verdict, id=f"{problem.name}/{source.name}")
    for problem in map(problems.load, problems.names())
    for folder, verdict in [("wrong_answer", "WA"), ("run_time_error", "RE")]
    for source in problem.solutions(folder)
]


def test_the_suite_is_valid_distinct_and_in_order(problem):
    texts = [text for _, text, _ in suite_texts(problem.name)]
    assert 30 <= len(set(texts)) == len(texts) < 100
    assert [strict_fault(text, problem.layout) for text in texts] == [None] * len(texts)
    order = [(one.group, math.prod(one.shape)) for one in suite.plan(problem) if one.family]
    assert order == sorted(order)


def test_the_suite_is_the_same_everywhere(problem):
    hashes = "".join(
        f"{hashlib.sha256(text + answer).hexdigest()[:16]} {name}\n"
        for name, text, answer in suite_texts(problem.name)
    )
    path = ROOT / "tests" / "hashes" / f"{problem.name}.txt"
    if os.environ.get("UPDATE"):
        path.write_text(hashes)
    assert hashes == path.read_text(), "if the change is meant: UPDATE=1 make test"


@pytest.mark.toolchain
def test_cpp_passes_the_suite(problem, cpp):
    for name, text, answer in suite_texts(problem.name):
        assert output_of([cpp[problem.name]], text) == answer, name


def test_every_family_is_valid_at_every_small_size(problem):
    for family in problem.generators.families:
        for seed, shape in enumerate([*suite.shapes_up_to(problem, 9), (7, 8), (2, 100)]):
            text = format_case(suite.generate(problem, family, shape, seed))
            assert strict_fault(text, problem.layout) is None, (family, shape)


def test_queens_near_misses_break_exactly_one_rule():
    rules = {"k-": "count", "empty": "count", "repeat": "repeat"}
    legal = "single", "walk", "bishop", "corners", "snake", "full", "moduli", "far-diagonals"
    for name, case, *_ in suite.tests(problems.load("queen")):
        family = name[3:]
        if not family.startswith(
            ("sample", "all-equal", "repeat-extra", "repeat-short", "stray", "detour")
        ):
            rule = next((rules[key] for key in rules if family.startswith(key)), "move")
            found = [fault.rule for fault in queen.faults(queen.trace(*case.grids, *case.params))]
            assert found == ([] if family.startswith(legal) else [rule]), name


@pytest.mark.parametrize(("problem", "source", "verdict"), WRONG)
def test_the_suite_fails_each_wrong_solution(problem, source, verdict):
    if source.suffix == ".cpp":
        require("g++")
    limits = Limits(60, problem.megabytes)
    with as_program(source).prepared(limits) as program:
        texts = suite_texts(problem.name)
        verdicts = (verdict_of(program, limits, text, answer) for _, text, answer in texts)
        assert next((one for one in verdicts if one != "AC"), "AC") == verdict


def test_each_mistake_has_its_own_hint(problem):
    sources = problem.solutions("wrong_answer") + problem.solutions("run_time_error")
    assert set(problem.mistakes) == {source.name for source in sources}
    assert len(set(problem.mistakes.values())) == len(sources) >= 8


def test_tests_command_writes_pairs_and_spares_other_files(tmp_path):
    folder = tmp_path / "new" / "test"
    assert gridwork("tests", "flood", "-o", folder).returncode == 0
    expected = {}
    for name, text, answer in suite_texts("flood"):
        expected |= {f"{name}.in": text, f"{name}.out": answer}
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == expected
    (folder / "02-sample.in").write_text("mine")
    assert_refused(gridwork("tests", "flood", "-o", folder), "--force")
    assert (folder / "02-sample.in").read_text() == "mine"
    assert len(list(folder.iterdir())) == len(expected)


def test_gen_repeats_a_test_by_its_name():
    name, text, _ = suite_texts("flood")[20]
    family, size = name[3:].rsplit("-", 1)
    assert gridwork("gen", "flood", family, "--size", size).stdout == text.decode()
    assert gridwork("gen", "flood", family, "--size", size, "--seed", 1).stdout != text.decode()
    assert family in gridwork("gen", "flood", "--list").stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["nope"], "no family 'nope'"),
        (["--size", "3"], "such as 3x4"),
        (["--size", "1x5"], "n = 1 is outside"),
        (["--size", "1000x1000"], "number of cells"),
        (["--seed", "-1"], "not an integer from 0"),
    ],
)
def test_gen_refusals(words, cause):
    assert_refused(gridwork("gen", "dance", *words), cause)


def test_tiny_shapes():
    shapes = suite.shapes_up_to(problems.load("queen"), 4)
    assert shapes == [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (1, 4), (2, 2), (4, 1)]
