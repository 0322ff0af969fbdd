"""Findings on real programs: each is a right solution with one change."""

import json

import pytest
from fakes import Fake
from helpers import gridwork, judge, require, solution

from gridwork.judging.protocol import Run, Usage
from gridwork.page.report import report_page

slow = pytest.mark.toolchain


def changed(source, old, new, folder, encoding="utf-8"):
    """The new file, and the number of the line that changed."""
    text = solution(source.split(".")[0], source).read_text()
    require("g++")
    (folder / f"my {source}").write_text(text.replace(old, new, 1), encoding)
    return folder / f"my {source}", text[: text.index(old)].count("\n") + 1


def report(path, *words):
    result = gridwork("judge", path.stem[3:], "--json", path, *words)
    found = json.loads(result.stdout)
    assert result.returncode == (found["verdict"] != "AC")
    return found


@pytest.mark.parametrize(
    ("source", "old", "new", "kind", "words"),
    [
        ("queen.py", "import sys", "import sys; [][0]", "exception", "IndexError"),
        ("queen.py", "import sys", "import sys; sys.stdin = open('a.txt')", "files", "(a.txt)"),
        ("queen.py", "import sys", "import sys; sys.stdout = open('b', 'w')", "files", "(b)"),
        ("queen.cpp", "<cstdlib>", "<conio.h>", "not-portable", "conio.h"),
        *(
            pytest.param(*case, marks=slow)
            for case in [
                (
                    "queen.cpp",
                    "bool possible =",
                    "int u; if (u != m) return 0; bool possible =",
                    "memory-error",
                    "u may be read",
                ),
                (
                    "queen.cpp",
                    "i = 0; i <= k",
                    "i = 0; i <= k + 1",
                    "memory-error",
                    "out of bounds",
                ),
                ("queen.cpp", "number > 0", "number * (n + 2) / (n + 2) > 0", "overflow", "int"),
                ("queen.cpp", "down == right", "down / (down - right) == 9", "exception", "zero"),
            ]
        ),
    ],
)
@pytest.mark.toolchain
def test_a_finding_names_the_line(source, old, new, kind, words, tmp_path):
    path, line = changed(source, old, new, tmp_path)
    only = ["--samples"] * (kind == "files")  # Such a program would pass the whole suite.
    (found,) = (one for one in report(path, "--sanitize", *only)["findings"] if one["line"])
    assert (found["kind"], found["line"]) == (kind, line) and words in found["text"]
    assert f"{path.name}, line {line}: " in found["text"] and new in found["text"]


@slow
def test_sanitize_fails_only_on_what_it_finds(tmp_path):
    harmless = "route.reserve(m * n + 1); volatile int past = route[m * n].row; bool possible ="
    path, _ = changed("queen.cpp", "bool possible =", harmless, tmp_path)
    assert report(path)["verdict"] == "AC"
    found = report(path, "--sanitize")
    assert (found["verdict"], found["tests"][-1]["name"]) == ("RE", "01-sample-sanitized")
    path, _ = changed("queen.cpp", "int m", "int m", tmp_path)
    found = report(path, "--sanitize")
    assert (found["verdict"], found["findings"], found["why"]) == ("AC", [], None)


def test_a_compiler_without_sanitizers_gets_a_word(tmp_path, monkeypatch):
    path, _ = changed("queen.cpp", "int m, n, k;", "return 3; int m, n, k;", tmp_path)
    (tmp_path / "g++").write_text(
        f'#!/bin/sh\ncase "$*" in *sanitize*) exit 1;; esac\nexec {require("g++")} "$@"'
    )
    (tmp_path / "g++").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    assert "cannot show the line" in gridwork("judge", "queen", path, "--samples").stdout


@pytest.mark.parametrize("shift", [-1, -40_000, -(2**40), 2**52])
def test_any_integers_in_an_output_get_a_reason(problem, shift):
    def shifted(case):
        answer = problem.solve(case)
        values = (case.grids[0] if isinstance(answer, str) else answer) + shift
        text = "\n".join(" ".join(map(str, row)) for row in values.tolist())
        return Run(Usage(0, 0.01, 10), text.encode())

    report = judge(problem, Fake(problem.name, shifted))
    assert report.verdict == "WA" and "means the right answer" not in report.why
    assert report_page(report.report, "mine", "en")


def test_silence_is_not_taken_for_letting_a_fault_through():
    def silent(case):
        return (
            Run(Usage(0, 0.01, 10), b"") if isinstance(program.problem.solve(case), str) else None
        )

    program = Fake("queen", silent)
    assert judge(program.problem, program).why.endswith("but the program printed nothing.")
