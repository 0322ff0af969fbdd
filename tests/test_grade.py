"""`gridwork grade`, from a class's files to its table and its feedback."""

import csv
import io
import json
import os
import re
import signal
import subprocess
import time
import venv

import openpyxl
import pytest
from helpers import (
    GRIDWORK,
    as_program,
    assert_refused,
    contents,
    filled,
    gridwork,
    judge,
    require,
    shell,
    solution,
    zipped,
)
from warm import inline

from gridwork import problems
from gridwork.diagnosis.evidence import Cost
from gridwork.judging.protocol import CompileError, Limits, Usage
from gridwork.reports.causes import first_error
from gridwork.running import gate
from gridwork.running.backend import Request

NO_TOOLS = {**os.environ, "PATH": ""}  # nor bubblewrap; Python is then gridwork's own
INLINE = {**NO_TOOLS, inline.VARIABLE: "1"}  # See the `inline` fixture.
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
    words = "all", "class.zip", "--by", "folder", "-o", "marks.xlsx"
    report = graded(tmp_path, *words, env=NO_TOOLS)
    nothing = {"queen": None, "flood": None, "dance": None}
    assert [(one["name"], one["scores"], one["total"]) for one in report["pupils"]] == [
        ("Иванов", nothing | {"queen": 100, "flood": 0}, 100),
        ("Петров", nothing | {"queen": 0}, None),
        ("Сидоров", nothing, None),
    ]
    book = openpyxl.load_workbook(tmp_path / "marks.xlsx")
    pupils, attempts, mistakes = (list(sheet.values) for sheet in book)
    assert pupils[0][:5] == ("Pupil", "queen", "flood", "dance", "Total")
    assert pupils[1][7].startswith("Line 2: It crashes with ValueError") and pupils[1][9]
    remark, why, *_, likeness = pupils[2][5:]
    assert (
        remark.startswith("hello.py was not judged") and "diagonals" in why and "Иванов" in likeness
    )
    assert "unpack this archive" in pupils[3][5]
    assert any("model solution" in str(row) for row in attempts)
    assert max(len(str(cell)) for row in pupils + attempts + mistakes for cell in row) < 130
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
    assert "Line 1: SyntaxError" in sheet["E2"].value

    pages = contents(tmp_path / "pages")
    assert set(pages) == {"index.html", "_1+1.html", "Иванов.html", "Иванов_a.html", "a_b.html"}
    assert b"IndexError" in pages["Иванов.html"]
    assert not any(re.search(rb"gridwork-\w{8}\b[/\\]", page) for page in pages.values())
    assert b">a&amp;b</a>" in pages["index.html"] and b'"_1%2B1.html"' in pages["index.html"]
    assert b"needs go" not in pages["a_b.html"]
    assert_refused(gridwork(*words, cwd=tmp_path), "--force")

    (tmp_path / "class" / "=1+1.py").unlink()
    filled(tmp_path / "pages", {"mine.html": pages["_1+1.html"]})
    assert gridwork(*words, "--force", cwd=tmp_path, env=NO_TOOLS).returncode == 0
    assert set(contents(tmp_path / "pages")) == {*pages, "mine.html"} - {"_1+1.html"}


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("ru", ";")])
def test_json_and_csv(language, delimiter, tmp_path):
    filled(tmp_path, {"all.zip": zipped({"-Ёж.py": "print(0)", "b.txt": ""})})
    words = "all.zip", "--json", "-o", "marks.csv", "--lang", language, "--trust"
    report = json.loads(gridwork("grade", "dance", *words, cwd=tmp_path, env=INLINE).stdout)
    (program,) = report["programs"]
    assert (program["file"], program["score"], program["verdict"]) == ("all.zip/-Ёж.py", 0, "WA")
    assert [group["verdict"] for group in program["groups"]] == ["WA", None, None]
    assert [one["file"] for one in report["skipped"]] == ["all.zip/b.txt"]
    text = (tmp_path / "marks.csv").read_bytes().decode()
    _, row = csv.reader(io.StringIO(text), delimiter=delimiter)
    assert text[0] == "\ufeff" and row[:3] == ["'-Ёж", "0", "0"]


def test_a_program_cannot_import_its_classmate(tmp_path):
    filled(tmp_path, {"a.py": "import b; '../b'", "b.py": "print('4 2 3 1 6 5')"})
    report = graded(tmp_path, "dance", tmp_path, env=INLINE)
    first, second = report["programs"]
    assert first["score"] is None and "b.py, which may be a classmate's" in first["error"]
    assert second["groups"][0]["failed_test"][:2] == "02"


def test_a_program_is_judged_once_unless_something_has_changed(tmp_path):
    filled(tmp_path, {"class/a.py": f"open({str(tmp_path / 'ran')!r}, 'w'); [][0]"})

    def runs(*words):
        (tmp_path / "ran").unlink(missing_ok=True)
        (program,) = graded(tmp_path, "queen", "class", *words, env=INLINE)["programs"]
        assert program["verdict"] == "RE" and "IndexError" in program["remark"]
        return (tmp_path / "ran").exists()

    assert runs() and not runs("--lang", "ru")
    (tmp_path / "class" / "a.py").rename(tmp_path / "class" / "b.py")
    assert runs() and not runs()  # a program named heapq.py would import itself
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
        cache = folder / "cache" / "gridwork-cache"  # the drafts beside it come and go
        while run.poll() is None and not any(
            b'["queen", {"en"' in path.read_bytes() for path in cache.glob("gridwork-*")
        ):
            time.sleep(0.05)
        for _ in range(20):  # as when the key is held
            run.send_signal(signal.SIGINT)
            time.sleep(0.002)
        return *run.communicate(), run.returncode


@pytest.mark.posix
@pytest.mark.parametrize("has_table", [False, True])
def test_ctrl_c_keeps_the_finished_rows_and_any_complete_table(has_table, tmp_path):
    waiting = "import time; time.sleep(999)"
    filled(tmp_path, {"class/a.py": "print(", "class/b.py": waiting, "tmp/.keep": ""})
    filled(tmp_path, {"marks.csv": "complete"} if has_table else {})
    shown, errors, code = interrupted(tmp_path, *["--force"] * has_table)
    assert code == 130 and "stopped after 1 of 2" in errors
    assert "a.py" in shown and "b.py" not in shown
    assert os.listdir(tmp_path / "tmp") == [".keep"]
    table = (tmp_path / "marks.csv").read_text("utf-8")
    if has_table:
        assert table == "complete" and "left as it was" in errors
        return
    assert re.search(r"a,0,0,.*\nb,,,b.py was not judged", table)
    filled(tmp_path, {"class/b.py": "print["})
    environment = {**NO_TOOLS, "GRIDWORK_CACHE": str(tmp_path / "cache")}
    graded(tmp_path, "queen", "class", "-o", "marks.csv", env=environment)
    assert "b,0,0" in (tmp_path / "marks.csv").read_text("utf-8")


@pytest.mark.posix
@pytest.mark.parametrize("ending", [">&-", "| true"])
def test_a_closed_standard_output_does_not_lose_the_table(ending, tmp_path):
    shell(f"gridwork grade queen a.py -o marks.csv {ending}", filled(tmp_path, {"a.py": "print("}))
    assert "a,0,0" in (tmp_path / "marks.csv").read_text("utf-8")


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
    assert [one["score"] for one in programs] == [100] * 7
    for one in programs:
        flags = ["--flags", "-DNUMBER=int"] * one["file"].startswith("a")
        assert (
            gridwork("judge", "queen", one["file"], "--samples", *flags, cwd=tmp_path).returncode
            == 0
        )


def agreeing(folder, path):
    """Assert that `judge` and `grade` both accept a program, alone and among classmates."""
    filled(folder, {"Kim/queen.py": "print("})
    assert gridwork("judge", path, "--samples", cwd=folder).returncode == 0
    (folder.parent / "class.zip").write_bytes(
        zipped({k: v for k, v in contents(folder).items() if v})
    )
    for given in path, "../class.zip":
        assert max(one["total"] or 0 for one in graded(folder, "all", given)["pupils"]) == 100


CPP = solution("queen", "queen.cpp").read_text("utf-8")


@pytest.mark.toolchain
@pytest.mark.parametrize(
    "files",
    [
        {
            "queen.py": "import sys\nsys.stdin=open('chess.in')\nsys.stdout=open('chess.out','w')\n"
            + QUEEN
        },
        {
            "queen.py": f"import json\njson.load(open('words.json'))\n{QUEEN}",
            "words.json": "[]",
            "test_queen.py": "import queen\nprint(1)",
            "flood.py": "# It uses the same reader as queen\nprint(1)",
        },
        {
            "queen.cpp": f'#include "route.hh"\n#include "include/queen-route.h"\n{CPP}'
            "int start = route();",
            "route.hh": "int route();",
            "route.cpp": "int route() { return 1; }",
            "include/queen-route.h": "#pragma once",
        },
        {
            "queen.ipynb": json.dumps(
                {
                    "cells": [
                        {"cell_type": "markdown", "source": ["My work"]},
                        {"cell_type": "code", "source": "!pip install numpy"},
                        {"cell_type": "code", "source": ["%%time\n", *QUEEN.splitlines(True)]},
                    ]
                }
            )
        },
    ],
    ids=lambda files: "+".join(files),
)
def test_a_program_gets_the_same_files_from_both_commands(files, tmp_path):
    folder = filled(tmp_path / "class", {f"Lee/{name}": text for name, text in files.items()})
    agreeing(folder, f"Lee/{next(iter(files))}")


@pytest.mark.toolchain
@pytest.mark.parametrize(
    ("name", "main", "part"),
    [
        (
            "java",
            "public class Queen { public static void main(String[] a) { Stop.say(); } }",
            'public class Stop { static void say() { System.out.print("Wrong Board"); } }',
        ),
        (
            "cs",
            "class Queen { static void Main() { Route.Say(); } }",
            'class Route { public static void Say() { System.Console.Write("Wrong Board"); } }',
        ),
    ],
)
def test_a_class_in_a_file_of_its_own_is_compiled_too(name, main, part, tmp_path):
    filled(tmp_path, {f"Lee/Queen.{name}": main, f"Lee/Stop.{name}": part})
    judged = gridwork("judge", f"Lee/Queen.{name}", "--test", "2", cwd=tmp_path)
    (program,) = graded(tmp_path, "queen", ".")["programs"]
    assert (judged.returncode, program["verdict"], program["parts"]) == (
        0,
        "WA",
        [f"Lee/Stop.{name}"],
    )


@pytest.mark.toolchain
def test_grade_gives_each_known_mistake_the_judges_points(problem, inline, tmp_path):
    sources = [one for one in problem.solutions("wrong_answer") if one.suffix == ".py"]
    filled(tmp_path, {one.name: one.read_bytes() for one in sources})
    marks = {one["file"]: one for one in graded(tmp_path, problem.name, ".")["programs"]}
    for source in sources:
        report = judge(problem, as_program(source), score=True, ceiling=Cost.NOTHING)
        assert (marks[source.name]["verdict"], marks[source.name]["score"]) == (
            report.verdict,
            report.score,
        )


def test_mistakes_are_grouped_by_cause_and_renamed_copies_are_noticed(inline, tmp_path):
    samples = {text.decode(): answer.decode() for text, answer in problems.load("queen").samples()}
    files = {
        "samples.py": f"import sys\nprint({samples}.get(sys.stdin.read(), 'Wrong Board'))",
        "nearly.py": WRONG,
        "renamed.py": re.sub(r"\b(?<![.'\\])(n|m|k)\b", r"my_\1", WRONG) + "# mine",
        "crash.py": "[][0]",
    }
    assert files["renamed.py"].count("my_") > 2
    graded(filled(tmp_path, files), "queen", ".", "-o", "marks.xlsx")
    pupils, _, mistakes = (
        list(one.values) for one in openpyxl.load_workbook(tmp_path / "marks.xlsx")
    )
    causes = {who: text for _, text, _, who in mistakes[1:]}
    assert "diagonals" in causes["nearly, renamed"] and "IndexError" in causes["crash"]
    assert "does not depend on the input" in causes["samples"]
    assert [row[-1] and row[-1].rpartition(": ")[2] for row in pupils[1:]] == [
        None,
        "renamed.",
        "nearly.",
        None,
    ]


@pytest.mark.posix
@pytest.mark.toolchain
def test_a_mark_does_not_outlive_the_python_behind_a_shim(tmp_path):
    shim = f'#!/bin/sh\nexec "$(/bin/cat {tmp_path}/version)" "$@"'
    filled(tmp_path, {"bin/python3": shim, "a.py": "import sys; raise OSError(sys.prefix[-3:])"})
    (tmp_path / "bin/python3").chmod(0o755)
    for name in "old", "new":
        venv.create(tmp_path / name, symlinks=True)
        filled(tmp_path, {"version": f"{tmp_path}/{name}/bin/python"})
        environment = {**os.environ, "PATH": str(tmp_path / "bin")}
        (program,) = graded(tmp_path, "queen", "a.py", env=environment)["programs"]
        assert f"OSError: {name}" in program["remark"]


def test_the_real_reason_for_no_mark_comes_first(tmp_path):
    files = {"Lee/a.py": "print(", "Kim/queen.ipynb": "{", "list.csv": "Name\nLee\nKim\nPark"}
    words = "all", ".", "--pupils", "list.csv"
    lee, kim, park = graded(filled(tmp_path, files), *words, env=NO_TOOLS)["pupils"]
    assert [one["total"] for one in (lee, kim, park)] == [None] * 3
    assert lee["remarks"][0].startswith("a.py was not judged: Line 1: SyntaxError")
    assert "damaged" in kim["remarks"][0] and park["remarks"] == ["Nothing was sent."]
    assert_refused(gridwork("grade", *words, "-o", "list.csv", "--force", cwd=tmp_path), "list")


@pytest.mark.toolchain
def test_each_language_can_have_its_own_tool(tmp_path):
    filled(tmp_path, {"a.py": "import sys; raise ValueError(sys.implementation.name)"})
    for tool in "pypy3", f"python={require('pypy3')}":
        (program,) = graded(tmp_path, "queen", "a.py", "--compiler", tool)["programs"]
        assert "ValueError: pypy" in program["remark"]


@pytest.mark.parametrize(
    ("name", "output", "first"),
    [
        (
            "a.cs",
            "Compilation failed: 1 error(s), 0 warnings\na.cs(3,1): error CS1002: ; expected",
            "Line 3: error CS1002: ; expected",
        ),
        (
            "a.cpp",
            "a.cpp: In function:\na.cpp:1:2: warning: b\na.cpp:3:1: error: expected ';'\n  3 |",
            "Line 3: error: expected ';'",
        ),
        (
            "a.pas",
            "a.pas(2,5) Error: Identifier not found\na.pas(4) Fatal: There were 1 errors",
            "Line 2: Error: Identifier not found",
        ),
        ("a.pas", "Compile errors:\n[3,1] a.pas: Неизвестное имя", "Line 3: Неизвестное имя"),
    ],
)
def test_a_compile_errors_remark_is_the_first_error(name, output, first):
    assert first_error(CompileError(output, name)) == first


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
    filled(tmp_path, {"a.py": f"open({str(tmp_path / 'ran')!r}, 'w'); import msvcrt, termios"})
    if script:
        filled(tmp_path, {"bwrap": f"#!/bin/sh\n{script}"}).joinpath("bwrap").chmod(0o755)
    options = {"cwd": tmp_path, "env": {**os.environ, "PATH": str(tmp_path)}}
    result = gridwork("grade", "queen", "a.py", "-o", "a.csv", **options)
    assert_refused(result, "--trust", "bwrap: forbidden" if script else "bubblewrap")
    assert not (tmp_path / "ran").exists() and not (tmp_path / "a.csv").exists()
    assert gridwork("grade", "queen", "a.py", "--trust", **options).returncode == 0
    assert (tmp_path / "ran").exists()
