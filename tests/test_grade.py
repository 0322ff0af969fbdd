"""`gridwork grade`, from a class's files to its table and its feedback."""

import csv
import io
import json
import os
import re
import signal
import subprocess
import time

import openpyxl
import pytest
from helpers import (
    GRIDWORK,
    assert_refused,
    contents,
    filled,
    gridwork,
    require,
    shell,
    solution,
    zipped,
)

from gridwork.judging.protocol import Limits, Usage
from gridwork.reports.causes import first_error
from gridwork.running import gate
from gridwork.running.backend import Request

NO_TOOLS = {**os.environ, "PATH": ""}  # nor bubblewrap; Python is then gridwork's own
QUEEN, FLOOD = (solution(name, f"{name}.py").read_text("utf-8") for name in ("queen", "flood"))
WRONG = solution("queen", "no_diagonals.py").read_text("utf-8")


def graded(folder, *words, **options):
    result = gridwork("grade", *words, "--trust", "--json", cwd=folder, **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.toolchain
def test_a_lesson_gets_one_table(tmp_path):
    files = {
        "Иванов/queen.py": WRONG,
        "Иванов/second.py": QUEEN.replace("import sys", "import   sys  # моё"),
        "Иванов/потоп.py": "n = input()\nprint(int(n))",
        "Петров/queen (1).py": f"# mine\n{WRONG}",
        "Петров/hello.py": "print('hello')",
        "Петров/flood.7z": "",
        "Сидоров/work.rar": "",
    }
    filled(tmp_path, {"class.zip": zipped(files)})
    report = graded(tmp_path, "all", "class.zip", "-o", "marks.xlsx", env=NO_TOOLS)
    nothing = {"queen": None, "flood": None, "dance": None}
    assert [(one["name"], one["scores"], one["total"]) for one in report["pupils"]] == [
        ("Иванов", nothing | {"queen": 100, "flood": 0}, 100),
        ("Петров", nothing | {"queen": 0}, 0),
        ("Сидоров", nothing, 0),
    ]
    book = openpyxl.load_workbook(tmp_path / "marks.xlsx")
    pupils, attempts, mistakes = (list(sheet.values) for sheet in book)
    assert pupils[0][:5] == ("Pupil", "queen", "flood", "dance", "Total")
    assert "model solution" in pupils[1][5] and re.search("Line 2: .*Split the line", pupils[1][5])
    for words in "along diagonals", "sent by: Иванов", "hello.py: Its problem cannot", "7z: unpack":
        assert words in pupils[2][5]
    assert "unpack this archive" in pupils[3][5]
    assert sorted(row[2] for row in attempts[1:]) == sorted(files)
    assert mistakes[1][2:] == (2, "Иванов, Петров") and "diagonals" in mistakes[1][1]


@pytest.mark.toolchain
def test_another_problems_program_is_no_zero(tmp_path):
    filled(tmp_path, {"class/ivanov_queen.py": FLOOD, "class/petrov.py": "print(1)"})
    ivanov, petrov = graded(tmp_path, "queen", "class", env=NO_TOOLS)["programs"]
    assert (ivanov["score"], ivanov["problem"], petrov["score"]) == (None, "flood", 0)
    assert ivanov["error"] == "This is a program for flood."
    assert (
        graded(tmp_path, "all", "class/ivanov_queen.py", env=NO_TOOLS)["pupils"][0]["total"] == 100
    )


def test_feedback_is_by_pupil_and_a_regrade_removes_only_its_own_pages(tmp_path):
    files = {"=1+1.py": "print(", "Иванов/a.py": "[][0]", "Иванов_a.py": "print(", "a&b.go": ""}
    filled(tmp_path / "class", files | {"notes.docx": ""})
    words = "grade", "queen", "class", "-o", "marks.xlsx", "--feedback", "pages", "--trust"
    result = gridwork(*words, cwd=tmp_path, env=NO_TOOLS)
    assert result.returncode == 0
    assert re.search(r"(?m)^Иванов/a.py +0 +RE +\d\.\d{3}$", result.stdout)
    assert "a&b.go: a_b.go needs go" in result.stdout
    assert "Skipped class/notes.docx: not a program" in result.stdout
    sheet = openpyxl.load_workbook(tmp_path / "marks.xlsx").active
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")
    assert "Line 1: SyntaxError" in sheet["D2"].value

    pages = contents(tmp_path / "pages")
    assert set(pages) == {"index.html", "_1+1.py.html", "Иванов_a.py.html", "_Иванов_a.py.html"}
    assert b"IndexError" in pages["Иванов_a.py.html"]
    assert not any(re.search(rb"gridwork-\w{8}\b[/\\]", page) for page in pages.values())
    assert b"<h2>a&amp;b: 0" in pages["index.html"] and b'"_1%2B1.py.html"' in pages["index.html"]
    assert_refused(gridwork(*words, cwd=tmp_path), "--force")

    (tmp_path / "class" / "=1+1.py").unlink()
    filled(tmp_path / "pages", {"mine.html": pages["_1+1.py.html"]})
    assert gridwork(*words, "--force", cwd=tmp_path, env=NO_TOOLS).returncode == 0
    assert set(contents(tmp_path / "pages")) == {*pages, "mine.html"} - {"_1+1.py.html"}


@pytest.mark.parametrize(("language", "delimiter", "point"), [("en", ",", "."), ("ru", ";", ",")])
def test_json_and_csv(language, delimiter, point, tmp_path):
    filled(tmp_path, {"all.zip": zipped({"-Ёж.py": "print(0)", "b.txt": ""})})
    words = "all.zip", "--json", "-o", "marks.csv", "--lang", language, "--trust"
    report = json.loads(gridwork("grade", "dance", *words, cwd=tmp_path).stdout)
    (program,) = report["programs"]
    assert (program["file"], program["score"], program["verdict"]) == ("all.zip/-Ёж.py", 0, "WA")
    assert [group["verdict"] for group in program["groups"]] == ["WA", None, None]
    assert [one["file"] for one in report["skipped"]] == ["all.zip/b.txt"]
    text = (tmp_path / "marks.csv").read_bytes().decode()
    _, row, _ = csv.reader(io.StringIO(text), delimiter=delimiter)
    assert text[0] == "\ufeff" and row[:3] == ["'-Ёж.py", "0", "WA"] and row[3][1] == point


def test_a_program_cannot_import_its_classmate(tmp_path):
    filled(tmp_path, {"a.py": "import b; '../b'", "b.py": "print('4 2 3 1 6 5')"})
    report = json.loads(gridwork("grade", "dance", tmp_path, "--json", "--trust").stdout)
    assert [one["groups"][0]["failed_test"][:2] for one in report["programs"]] == ["01", "02"]


def test_a_program_is_judged_once_unless_something_has_changed(tmp_path):
    filled(tmp_path, {"class/a.py": f"open({str(tmp_path / 'ran')!r}, 'w'); [][0]"})

    def runs(*words):
        (tmp_path / "ran").unlink(missing_ok=True)
        (program,) = graded(tmp_path, "queen", "class", *words, env=NO_TOOLS)["programs"]
        assert program["verdict"] == "RE" and "IndexError" in program["remark"]
        return (tmp_path / "ran").exists()

    assert runs() and not runs("--lang", "ru")
    (tmp_path / "class" / "a.py").rename(tmp_path / "class" / "b.py")
    assert not runs()
    assert runs("--fresh") and runs("--time-limit", "9") and runs("--flags", "python=-O")


def interrupted(folder, *words):
    """Press Ctrl-C once a.py has been judged and b.py has started."""
    command = [*GRIDWORK, "grade", "queen", "class", "-o", "marks.csv", "--time-limit", "999,5"]
    environment = {
        **NO_TOOLS,
        "TMPDIR": str(folder / "tmp"),
        "GRIDWORK_CACHE": str(folder / "cache"),
    }
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [*command, "--trust", *words], cwd=folder, env=environment, **pipes
    ) as run:
        while run.poll() is None and not any(
            b'"a.py"' in path.read_bytes() for path in folder.glob("cache/*/gridwork-*")
        ):
            time.sleep(0.05)
        for _ in range(20):  # as when the key is held
            run.send_signal(signal.SIGINT)
            time.sleep(0.002)
        return *run.communicate(), run.returncode


@pytest.mark.posix
@pytest.mark.parametrize("has_table", [False, True])
def test_ctrl_c_keeps_the_finished_rows_and_any_complete_table(has_table, tmp_path):
    waiting = f"import os, time; os.path.exists({str(tmp_path / 'go')!r}) or time.sleep(999)"
    filled(tmp_path, {"class/a.py": "", "class/b.py": waiting, "tmp/.keep": ""})
    filled(tmp_path, {"marks.csv": "complete"} if has_table else {})
    shown, errors, code = interrupted(tmp_path, *["--force"] * has_table)
    assert code == 130 and "stopped after 1 of 2" in errors
    assert "a.py" in shown and "b.py" not in shown
    assert os.listdir(tmp_path / "tmp") == [".keep"]
    table = (tmp_path / "marks.csv").read_text("utf-8")
    if has_table:
        assert table == "complete" and "left as it was" in errors
        return
    assert re.search(r"a.py,0,WA.*\nb.py,,not judged", table)
    filled(tmp_path, {"go": ""})
    environment = {**NO_TOOLS, "GRIDWORK_CACHE": str(tmp_path / "cache")}
    graded(tmp_path, "queen", "class", "-o", "marks.csv", env=environment)
    assert "b.py,0,WA" in (tmp_path / "marks.csv").read_text("utf-8")


@pytest.mark.posix
@pytest.mark.parametrize("ending", [">&-", "| true"])
def test_a_closed_standard_output_does_not_lose_the_table(ending, tmp_path):
    shell(f"gridwork grade queen a.py -o marks.csv {ending}", filled(tmp_path, {"a.py": ""}))
    assert "a.py,0,WA" in (tmp_path / "marks.csv").read_text("utf-8")


@pytest.mark.toolchain
def test_grade_and_judge_agree(tmp_path):
    require("g++"), require("bwrap")
    cpp = solution("queen", "queen.cpp").read_text("utf-8")
    files = {
        "a/Queen.cpp": f'#include "pch.h"\n{cpp}'.replace("int main()", "NUMBER main()"),
        "a/pch.h": "",
        "a/pch.cpp": '#include "pch.h"',
        "b/main.py": "import solve",
        "b/solve.py": QUEEN,
        "c/queen.py": f"import multiprocessing\nmultiprocessing.Lock()\n{QUEEN}",
        "d/queen.cpp.txt": cpp,
        "e/Иванов queen.txt": QUEEN,
        "f/queen": cpp,
    }
    filled(tmp_path, files).joinpath("f/queen").chmod(0o755)
    programs = graded(tmp_path, "queen", ".", "--flags", "-DNUMBER=int")["programs"]
    assert [one["score"] for one in programs] == [100] * 6
    for one in programs:
        flags = ["--flags", "-DNUMBER=int"] * one["file"].startswith("a")
        assert (
            gridwork("judge", "queen", one["file"], "--samples", *flags, cwd=tmp_path).returncode
            == 0
        )


@pytest.mark.toolchain
def test_each_language_can_have_its_own_tool(tmp_path):
    filled(tmp_path, {"a.py": "import sys; raise ValueError(sys.implementation.name)"})
    for tool in "pypy3", f"python={require('pypy3')}":
        (program,) = graded(tmp_path, "queen", "a.py", "--compiler", tool)["programs"]
        assert "ValueError: pypy" in program["remark"]


@pytest.mark.parametrize(
    ("output", "line"),
    [
        ("Compilation failed: 1 error(s), 0 warnings\na.cs(3,1): error CS1002: ; expected", 1),
        (
            "a.cpp: In function:\na.cpp:1:2: warning: b\na.cpp:3:1: error: expected ';'\n  3 |",
            2,
        ),
        ("a.pas(2,5) Error: Identifier not found\na.pas(4) Fatal: There were 1 errors", 0),
        ("Compile errors:\n[3,1] a.pas: Неизвестное имя", 1),
    ],
)
def test_a_compile_errors_remark_is_the_first_error(output, line):
    assert first_error(output) == output.split("\n")[line]


@pytest.mark.parametrize(("needed", "limits"), [(0.5, [0.6]), (0.7, [0.6, 2])])
def test_a_run_that_needs_much_of_its_time_is_repeated_alone(needed, limits, tmp_path, monkeypatch):
    monkeypatch.setattr(gate, "THREADS", 2)
    keeper, seen = gate.Gate(), []

    def start(request):
        seen.append((request.limits.seconds, keeper._free))
        return Usage(0, needed, 0)

    keeper.run(
        Request([], tmp_path, tmp_path, tmp_path, Limits(2, 1), outputs=(tmp_path / "a",)), start
    )
    assert seen == list(zip(limits, [1, 0], strict=False))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["nope"], "nope: No such file"),
        (["bad.zip"], "bad.zip: the archive is damaged"),
        (["notes.txt"], "found no program"),
        (["a.py", "-o", "marks.xls"], ".csv or .xlsx"),
        (["a.py", "--feedback", "a.py"], "not a folder"),
        (["a.py", "--compiler", "nowhere"], "no such program"),
        (["a.py", "--feedback", "."], "--force"),
    ],
)
def test_refusals(words, cause, tmp_path):
    before = contents(filled(tmp_path, dict.fromkeys(["bad.zip", "notes.txt", "a.py"], "1")))
    assert_refused(gridwork("grade", "queen", *words, cwd=tmp_path), cause)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "script", [None, pytest.param("echo 'bwrap: forbidden' >&2; exit 1", marks=pytest.mark.posix)]
)
def test_without_a_sandbox_nothing_runs_unless_it_is_trusted(script, tmp_path):
    filled(tmp_path, {"a.py": f"open({str(tmp_path / 'ran')!r}, 'w')"})
    if script:
        filled(tmp_path, {"bwrap": f"#!/bin/sh\n{script}"}).joinpath("bwrap").chmod(0o755)
    options = {"cwd": tmp_path, "env": {**os.environ, "PATH": str(tmp_path)}}
    result = gridwork("grade", "queen", "a.py", "-o", "a.csv", **options)
    assert_refused(result, "--trust", "bwrap: forbidden" if script else "bubblewrap")
    assert not (tmp_path / "ran").exists() and not (tmp_path / "a.csv").exists()
    assert gridwork("grade", "queen", "a.py", "--trust", **options).returncode == 0
    assert (tmp_path / "ran").exists()
