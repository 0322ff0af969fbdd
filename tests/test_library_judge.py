"""`gridwork.judge` and `gridwork.grade`, which must agree with the command."""

import json
import re
import signal
import subprocess
import sys
import zipfile

import helpers
import openpyxl
import pytest
from helpers import require, solution

import gridwork
from gridwork import problems

WITHOUT_THREADS = """
import _thread, os, sys, threading
def refuse(*_):
    raise RuntimeError("no threads or processes here")
threading.Thread.start = _thread.start_new_thread = os.fork = os.posix_spawn = refuse
sys.modules["subprocess"] = None

import gridwork
from gridwork import problems
from gridwork.formats.printing import format_answer
from gridwork.formats.reading import read_case

problem = problems.load(sys.argv[1])
def right(text):
    return format_answer(problem.solve(read_case(text.encode(), problem.layout))).decode()
def wrong(text):
    return right(text) if len(text) < 60 else right(text).replace("1", "2")
for function in right, wrong:
    report = gridwork.judge(problem.name, function, time_limit=60)
    print(report.verdict, report.score, bool(report.counterexample))
    assert "Группа 1" in report.text("ru")
"""


def without_figures(text):
    return re.sub(r'[ \d.,]+ [sс] +[\d.,]+ (MB|МБ)|"(seconds|memory_mb)": [\d.]+', "", text)


@pytest.mark.toolchain
def test_each_problem_is_judged_without_threads_or_processes(problem):
    command = [sys.executable, "-c", WITHOUT_THREADS]
    printed = subprocess.check_output([*command, problem.name], text=True)
    assert printed == "AC 100 False\nWA 0 True\n"


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("name", ["equal_numbers.py", "broken.py"])
def test_a_report_is_what_the_command_prints(name, language, tmp_path, capfd, inline):
    source = tmp_path / name
    source.write_text("print(" if name == "broken.py" else solution("queen", name).read_text())
    report = gridwork.judge("queen", source)
    assert capfd.readouterr() == ("", "")
    words = "judge", "queen", source, "--score", "--lang", language
    for ours, more in (report.text(language), []), (report.as_dict(language), ["--json"]):
        ours = ours if isinstance(ours, str) else json.dumps(ours) + "\n"
        assert without_figures(ours) == without_figures(helpers.gridwork(*words, *more).stdout)


def test_a_command_and_its_facts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = gridwork.judge("queen", [require("echo"), "Wrong", "Board"])
    example = report.counterexample
    assert (report.verdict, report.score, type(report.verdict)) == ("WA", 0, str)
    assert (example.input, example.expected, example.got) == ("1 1 0\n1\n", "1\n", "Wrong Board\n")


def test_an_interrupted_function_gets_tle_whatever_the_clock_says(monkeypatch):
    monkeypatch.setattr("time.process_time", lambda: 0.0)
    assert gridwork.judge("queen", endless, time_limit=0.05, tests=[1]).verdict == "TLE"


def test_chosen_tests_and_inputs():
    def echo(text):
        print("debugging")
        return text

    with pytest.warns(RuntimeWarning, match="beyond the statement's limits"):
        report = gridwork.judge("queen", echo, samples=True, tests=[9], inputs=["1;1;5\r\n7"])
    runs = report.as_dict()["runs"]
    assert [run["name"][:2] for run in runs] == ["01", "02", "03", "09", "in"]
    assert (runs[-1]["got"], runs[-1]["stderr"]) == ("1 1 5\n7\n", "debugging\n")
    assert (report.score, report.counterexample.stderr) == (None, "debugging\n")


def crashing(text):
    print("debugging")
    return text[99]


def endless(text):
    while True:
        try:  # noqa: SIM105
            int(text)
        except Exception:
            pass


@pytest.mark.parametrize(
    ("function", "verdict", "words"),
    [
        (crashing, "RE", "return text[99]"),
        (lambda text: sys.exit(3), "RE", "exit code 3"),
        (lambda text: None, "RE", "must return its output"),
        pytest.param(endless, "TLE", "still running", marks=pytest.mark.toolchain),
    ],
)
def test_a_functions_failure_is_a_verdict(function, verdict, words, capfd):
    report = gridwork.judge("queen", function, time_limit=0.5)
    assert report.verdict == verdict and words in report.text()
    assert capfd.readouterr() == ("", "") and signal.getsignal(signal.SIGPROF) == signal.SIG_DFL


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gridwork.judge("king", str), "one of: dance, flood, queen"),
        (lambda: gridwork.judge("queen", []), "program must be"),
        (lambda: gridwork.judge("queen", ""), "program must be"),
        (lambda: gridwork.judge("queen", "a\0.py"), "program must be"),
        (lambda: gridwork.judge("queen", str, time_limit=True), "time_limit must be"),
        (lambda: gridwork.judge("queen", 5), "program must be"),
        (lambda: gridwork.judge("queen", ["no-such-program"]), "no such program"),
        (lambda: gridwork.judge("queen", str, time_limit=0), "time_limit must be"),
        (lambda: gridwork.judge("queen", str, memory_limit="64"), "memory_limit must be"),
        (lambda: gridwork.judge("queen", str).text("de"), "lang must be"),
        (lambda: gridwork.grade("queen", []), "paths must be"),
        (lambda: gridwork.grade("queen", "no-such.zip"), "No such file"),
    ],
)
def test_bad_arguments(call, cause):
    with pytest.raises(gridwork.InputError, match=cause):
        call()


@pytest.mark.toolchain
def test_grading_is_isolated_and_writes_a_table(tmp_path):
    require("bwrap")
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.write(problems.load("queen").accepted(".cpp"), "right.cpp")
        archive.writestr("writer.py", f"open({str(tmp_path / 'mark')!r}, 'w'); import msvcrt")
    marks = gridwork.grade("queen", [tmp_path / "class.zip"])
    assert [one["score"] for one in marks.as_dict()["programs"]] == [100, 0]
    assert not (tmp_path / "mark").exists()
    marks.write(tmp_path / "marks.xlsx")
    with pytest.raises(gridwork.InputError, match="overwrite=True"):
        marks.write(tmp_path / "marks.xlsx", "ru")
    rows = openpyxl.load_workbook(tmp_path / "marks.xlsx").active.values
    assert [row[:2] for row in rows] == [("Pupil", "queen"), ("right", 100), ("writer", 0)]


def test_grading_without_a_sandbox_needs_trust(tmp_path, monkeypatch):
    (tmp_path / "a.py").write_text("")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(gridwork.InputError, match="trust=True"):
        gridwork.grade("queen", tmp_path)
    assert gridwork.grade("queen", tmp_path, trust=True).as_dict()["programs"][0]["score"] == 0
