"""What the docs promise to a program that is written against a release."""

import inspect
import json
import re
import signal
import subprocess

import pytest
from helpers import DANCE, DANCE_ANSWER, GRIDWORK, gridwork

import gridwork as library

FLAGS = {
    "list": "",
    "solve": "-o --output",
    "validate": "",
    "judge": "--time-limit --memory-limit --all --files --save --html --json "
    "--compiler --interpreter --flags --score --sanitize --open --watch --verbose --samples "
    "--test --input --show-fix",
    "grade": "-o --output --feedback --time-limit --memory-limit --files --json --force "
    "--fresh --trust --by --pupils --compiler --interpreter --flags",
    "explain": "--cell --html --json",
    "statement": "--lang",
    "editorial": "--lang",
    "tests": "-o --output --force",
    "gen": "--size --seed --list",
    "export": "--format -o --output --license --rights-owner --lang --force",
}


def test_library_names_and_keywords():
    field = {"depths": [[0, 3]], "labels": [[1, 2]], "entry": (0, 0)}
    assert library.solve_flood(**field, seconds=2).tolist() == [[0, 1]]
    assert library.flood_fill_times(**field).tolist() == [[0, 3]]
    assert library.solve_queen(board=[[7, 0, 3]], moves=1).tolist() == [[2, 0, 1]]
    assert library.solve_dance(heights=[[1, 6, 4], [5, 2, 3]]).tolist() == [[4, 2, 3], [1, 6, 5]]
    order = {
        "solve_flood": "depths labels entry seconds",
        "flood_fill_times": "depths labels entry",
        "solve_queen": "board moves",
        "solve_dance": "heights",
    }
    for name, words in order.items():
        assert " ".join(inspect.signature(getattr(library, name)).parameters).startswith(words)
    assert {*order, "InputError", "WrongBoard"} <= set(library.__all__)


def test_the_librarys_judge_and_grader():
    limits = "time_limit memory_limit"
    signatures = {
        library.judge: f"problem program {limits} samples tests inputs show_fix",
        library.grade: f"problem paths {limits} fresh trust by pupils",
        library.Report.text: "self lang",
        library.Report.as_dict: "self lang",
        library.Marks.as_dict: "self lang",
        library.Marks.write: "self path lang overwrite",
        library.Counterexample: "input expected got stderr",
    }
    for function, words in signatures.items():
        assert " ".join(inspect.signature(function).parameters).startswith(words)


def test_library_errors():
    with pytest.raises(library.InputError) as bad:
        library.solve_dance([[1]])
    assert isinstance(bad.value, ValueError) and bad.value.args == (str(bad.value),)
    with pytest.raises(library.WrongBoard) as wrong:
        library.solve_queen([[5, 5]], 1)
    assert (wrong.value.rule, wrong.value.cells) == ("repeat", ((0, 0), (0, 1)))
    assert wrong.value.reason == str(wrong.value) and not isinstance(wrong.value, ValueError)


@pytest.mark.parametrize("command", FLAGS)
def test_flags(command):
    result = gridwork(command, "--help")
    assert (result.returncode, result.stderr) == (0, "")
    assert {"-h", "--help", *FLAGS[command].split()} <= set(re.findall(r"-[\w-]+", result.stdout))


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("--version", 0),
        ("solve dance in", 0),
        ("solve dance --output out -", 0),
        ("solve queen wrong-board", 0),
        ("validate dance in in", 0),
        ("statement flood --lang ru", 0),
        ("editorial flood --lang en", 0),
        ("gen queen --list", 0),
        ("export queen --format python", 0),
        ("export queen --format cpp --output in --force --license CC0 --rights-owner me", 0),
        ("validate dance in wrong-board", 1),
        ("judge queen --time-limit 0.5 --memory-limit 64 -- false", 1),
        ("solve dance wrong-board", 2),
        ("validate dance missing", 2),
        ("export queen --format python -o in", 2),
        ("judge queen", 2),
        ("solve", 2),
    ],
)
def test_exit_codes(words, code, tmp_path):
    (tmp_path / "in").write_text(DANCE)
    (tmp_path / "wrong-board").write_text("1 1 0\n0\n")
    assert gridwork(*words.split(), stdin=DANCE, cwd=tmp_path).returncode == code


def test_exit_codes_of_a_closed_pipe_and_of_ctrl_c():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*GRIDWORK, "solve", "dance"], **pipes) as process:
        process.stdout.close()
        process.stdin.write(DANCE.encode())
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
    with subprocess.Popen([*GRIDWORK, "solve", "dance"], **pipes) as process:
        process.stdin.write(b" " * 2**20)  # returns once the command is reading
        process.send_signal(signal.SIGINT)
        assert (process.communicate(), process.returncode) == ((b"", b""), 130)


def holds(found, released):
    """Whether JSON has all the released keys and values. A type stands for any value of it."""
    if isinstance(released, dict):
        return all(key in found and holds(found[key], value) for key, value in released.items())
    if isinstance(released, list):
        return len(found) == len(released) and all(map(holds, found, released))
    return isinstance(found, released) if isinstance(released, type) else found == released


@pytest.mark.parametrize(
    ("name", "text", "released"),
    [
        (
            "flood",
            "1 3 1 1 3\n1 3 1\n1 2 3\n",
            {
                "fills": [{"second": 1, "cell": [1, 1], "opened": [[1, 2]]}],
                "level": 1,
                "lowered": [],
                "lost": 0,
                "cells": [{"cell": [1, 2], "depth": 1, "reached": 1, "fills": 4}],
            },
        ),
        (
            "queen",
            "1 2 1\n9 4\n",
            {"route": [[1, 2], [1, 1]], "faults": [], "cells": [{"cell": [1, 2], "place": 1}]},
        ),
        (
            "queen",
            "1 2 0\n4 4\n",
            {
                "route": None,
                "faults": [
                    {"rule": "count", "reason": str, "cells": []},
                    {"rule": "repeat", "reason": str, "cells": [[1, 1], [1, 2]]},
                ],
            },
        ),
        (
            "dance",
            DANCE,
            {
                "comparisons": [
                    {"earlier": [2, 1], "later": [1, 2], "height": 3, "at": [2, 3]},
                    {"earlier": [1, 2], "later": [1, 3], "height": 2, "at": [2, 2]},
                ],
                "cells": [{"cell": [1, 2], "rank": 2, "cross": [1, 2, 4, 6]}],
            },
        ),
    ],
)
def test_explains_json(name, text, released):
    found = json.loads(gridwork("explain", name, "--json", "--cell", "1,2", stdin=text).stdout)
    assert holds(found, {"problem": name, "text": list, **released}), found


def test_judges_json(tmp_path):
    found = json.loads(gridwork("judge", "queen", "--json", "--", "echo", "1").stdout)
    released = {
        "verdict": "WA",
        "tests": [{"name": str, "verdict": "WA", "seconds": float, "memory_mb": float}],
        "counterexample": {"input": str, "expected": "Wrong Board\n", "got": "1\n"},
    }
    assert holds(found, released), found
    (tmp_path / "a.py").write_text("print(")
    found = json.loads(gridwork("judge", "queen", "--json", tmp_path / "a.py").stdout)
    assert holds(found, {"verdict": "CE", "tests": [], "counterexample": None})


def test_what_solve_prints():
    assert gridwork("solve", "dance", stdin=DANCE).stdout == DANCE_ANSWER
