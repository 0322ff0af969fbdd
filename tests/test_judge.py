"""The judge as a command."""

import json
import os
import signal
import subprocess
import time

import psutil
import pytest
from helpers import GRIDWORK, ROOT, assert_refused, gridwork, require, solution, suite_texts

from gridwork import problems
from gridwork.formats.validator import strict_fault


def report(*words, **options):
    result = gridwork("judge", "--json", *words, **options)
    found = json.loads(result.stdout)
    assert result.returncode == (found["verdict"] != "AC")
    return found


def test_a_right_program_passes_everything(cpp):
    found = report("queen", "--", cpp["queen"])
    assert (found["verdict"], found["counterexample"], found["findings"]) == ("AC", None, [])
    assert [test["name"] for test in found["tests"]] == [name for name, *_ in suite_texts("queen")]
    assert (found["random_cases"], found["cut_short"]) == (150, False)
    assert list(found["tests"][0]) == ["name", "verdict", "seconds", "memory_mb"]


@pytest.mark.parametrize(
    ("name", "source", "cells"),
    [
        ("dance", "own_height_twice.py", 4),
        ("queen", "equal_numbers.py", 2),
        ("flood", "int_seconds.cpp", 1),
    ],
)
@pytest.mark.toolchain
def test_a_known_mistake_is_reduced_and_named(name, source, cells, inline):
    if source.endswith(".cpp"):
        require("g++")
    found = report(name, solution(name, source))
    example = found["counterexample"]
    rows, columns = map(int, example["input"].split()[:2])
    assert (found["verdict"], rows * columns) == ("WA", cells)
    assert strict_fault(example["input"].encode(), problems.load(name).layout) is None
    assert gridwork("solve", name, stdin=example["input"]).stdout == example["expected"]
    assert example["got"] != example["expected"]
    assert found["findings"][0]["text"] == problems.load(name).mistakes[source]


def test_an_unknown_mistake_gets_no_hint():
    found = report("queen", "--", "echo", "Wrong", "Board")
    assert found["counterexample"] == {
        "input": "1 1 0\n1\n",
        "expected": "1\n",
        "got": "Wrong Board\n",
        "stderr": "",
    }
    assert "known-mistake" not in [one["kind"] for one in found["findings"]]


@pytest.mark.toolchain
@pytest.mark.parametrize(
    ("name", "old", "new", "cells"),
    [
        ("queen", "down == right", "(down == right && down < 8)", 81),
        ("queen", "down == right", "right / down == 1", 12),
        ("flood", "depth[pit] < low", "depth[pit] <= low", 3),
        ("flood", "depth[pit] < low", "(float)depth[pit] < (float)low", 9),
        ("flood", "depth[entry] > 0", "(int)depth[entry] != 0", 2),
        ("flood", "while (true)", "for (int fill = 1; fill < 10000; fill++)", 10_000),
    ],
)
def test_subtle_mistakes_fail_the_suite_and_shrink(name, old, new, cells, tmp_path):
    (tmp_path / "a.cpp").write_text(solution(name, f"{name}.cpp").read_text().replace(old, new))
    # The judge gets no source, so it spends no time on looking for the line.
    subprocess.run([require("g++"), "-O2", "-std=c++17", "a.cpp"], cwd=tmp_path, check=True)
    found = report(name, "--", tmp_path / "a.out")
    assert found["verdict"] == "WA" and not found["tests"][-1]["name"][0].isalpha()
    rows, columns = map(int, found["counterexample"]["input"].split()[:2])
    assert rows * columns <= cells


def test_an_unsteady_program_is_reported():
    assert report("queen", "--", "sh", "-c", "echo $$")["findings"][0]["kind"] == "unsteady"


def test_all_goes_on_and_a_crash_shows_its_cause():
    result = gridwork(
        "judge", "queen", "--all", "--", "sh", "-c", "printf 'oh\\033[2J' >&2; exit 3"
    )
    assert result.stdout.count("\nRE  ") + 1 == len(suite_texts("queen"))
    assert "exit code 3" in result.stdout and "oh\\x1b[2J" in result.stdout
    assert "\x1b" not in result.stdout


def test_a_compile_error(tmp_path):
    (tmp_path / "a.py").write_text("print(")
    assert report("queen", tmp_path / "a.py")["verdict"] == "CE"
    assert "SyntaxError" in gridwork("judge", "queen", tmp_path / "a.py").stdout


def test_files_and_save(tmp_path):
    words = "queen", "--files", "chess.in", "chess.out", "--save", "kept", "--", "cp", "chess.in"
    for stem in "counterexample", "counterexample-2":
        example = report(*words, "chess.out", cwd=tmp_path)["counterexample"]
        saved = [(tmp_path / "kept" / f"{stem}.{end}").read_text() for end in ("in", "out", "got")]
        assert [*saved, ""] == list(example.values()) and example["got"] == example["input"]
    assert os.listdir(tmp_path) == ["kept"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_the_judge(number, tmp_path):
    script = 'sleep 600 & echo $$ $! > "$0.part"; mv "$0.part" "$0"; wait'
    command = [*GRIDWORK, "judge", "flood", "--", "sh", "-c", script, tmp_path / "pids"]
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=environment) as judge:
        while not (tmp_path / "pids").exists():
            assert judge.poll() is None
            time.sleep(0.01)
        started = [psutil.Process(int(pid)) for pid in (tmp_path / "pids").read_text().split()]
        judge.send_signal(number)
        assert judge.stderr.read() == b""
    assert psutil.wait_procs(started, timeout=30)[1] == []
    assert number == signal.SIGKILL or os.listdir(tmp_path) == ["pids"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "either a SOURCE"),
        (["a.py", "--", "true"], "either a SOURCE"),
        (["missing.py"], "No such file"),
        ([ROOT / "README.md"], "cannot tell the language"),
        (["--", "no-such-program"], "no such program"),
        (["--time-limit", "nan", "a.py"], "not a number from 0.01"),
        (["--files", "../a", "b", "a.py"], "plain file names"),
    ],
)
def test_refusals(words, cause):
    assert_refused(gridwork("judge", "queen", *words), cause)
