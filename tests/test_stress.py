"""`gridwork stress`, which needs only a program, a solution and a generator."""

import json

import pytest
from helpers import assert_refused, filled, gridwork
from sums import CRASHING, GENERATOR, RIGHT, UNSIGNED, VALIDATOR, assert_one_sentence, generated

FILES = {"mine.py": UNSIGNED, "slow.py": RIGHT, "gen.py": GENERATOR}


@pytest.fixture
def stress(tmp_path):
    def run(changes, *words):
        filled(tmp_path, FILES | changes)
        return gridwork("stress", *FILES, "--cases", 8, *words, cwd=tmp_path)

    return run


def test_a_right_program_passes_every_case(stress):
    result = stress({"mine.py": RIGHT}, "--cases", 60, "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["verdict"], report["random_cases"]) == (0, "AC", 60)
    assert "2 s was assumed" in result.stderr


def test_without_a_validator_the_input_is_a_generated_one(stress, tmp_path):
    result = stress({}, "--seed", 41, "--save", "saved", "--html", "page.html")
    assert result.returncode == 1 and "WA on test random-44" in result.stdout
    assert (tmp_path / "saved/counterexample.in").read_text() in map(generated, range(90))
    assert "-14" in (tmp_path / "page.html").read_text()


def test_with_a_validator_the_input_is_the_least_valid_one(stress):
    result = stress({"valid.py": VALIDATOR}, "--validator", "valid.py", "--json")
    count, *numbers = json.loads(result.stdout)["counterexample"]["input"].split()
    assert (result.returncode, count, sorted(numbers)) == (1, "2", ["-1", "1"])


def test_only_the_seeds_that_were_asked_for_are_tried(stress):
    assert stress({}, "--seed", 5, "--cases", 3).returncode == 0


def test_the_line_is_found_and_its_checks_are_counted(stress):
    source = "input()\nprint(sum(map(int, input().split())) + 1)\n"
    report = json.loads(stress({"mine.py": source}, "--cases", 12, "--json").stdout)
    (finding,) = (one for one in report["findings"] if one["kind"] == "repair")
    assert finding["line"] == 2 and "passed all 12 inputs" in finding["text"]


def test_a_checker_allows_other_answers(stress):
    checker = (
        "import sys\nsys.exit(float(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read()))"
    )
    files = {"mine.py": RIGHT.replace("int,", "float,"), "check.py": checker}
    assert stress(files, "--checker", "check.py", "--cases", 3).returncode == 0


@pytest.mark.parametrize(
    ("name", "option", "cause"),
    [
        ("gen.py", [], "gen.py fails on the seed 1"),
        ("slow.py", [], "slow.py fails on"),
        ("own.py", ["--validator", "own.py"], "is not a valid input, says own.py"),
        ("own.py", ["--checker", "own.py"], "own.py fails on"),
    ],
)
def test_a_failing_helper_is_never_a_verdict(name, option, cause, stress):
    assert_one_sentence(stress({name: CRASHING}, *option), cause, "out of order")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--validator", "absent.py"], "absent.py"),
        (["--validator", "valid.hs"], "a language that gridwork does not run"),
        (["--cases", 0], "--cases"),
    ],
)
def test_refusals(words, cause, stress):
    assert_refused(stress({"valid.hs": ""}, *words), cause)
