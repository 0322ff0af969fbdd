"""The judge on Windows, with a Python and a g++. Every path has a space and Cyrillic in it."""

import ctypes
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time

import psutil
import pytest
from helpers import (
    DANCE,
    DANCE_ANSWER,
    GRIDWORK,
    ROOMY,
    crash_of,
    gridwork,
    once,
    require,
    solution,
)
from programs import DEEP, SWITCHED

from gridwork.reports.words import detail
from gridwork.running import windows
from gridwork.running.backend import Cancelled, Request
from gridwork.running.programs import Command, Source
from gridwork.wording.errors import described

THROUGH_C = """import functools, sys
sys.setrecursionlimit(10**6)
@functools.lru_cache(None)
def f(n): return f(n - 1) if n else 7
print(f(100000))"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder, temporary = tmp_path / "Иван Петров", tmp_path / "Иван Темп"
    for one in folder, temporary:
        one.mkdir()
    for name in "TMP", "TEMP":
        monkeypatch.setenv(name, str(temporary))
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    monkeypatch.chdir(folder)
    yield folder


def source(folder, suffix, text, encoding="utf-8"):
    require("g++" if suffix == "cpp" else sys.executable)
    (folder / f"моё решение.{suffix}").write_text(text, encoding)
    return Source(folder / f"моё решение.{suffix}")


@pytest.mark.parametrize(
    ("suffix", "text"),
    [("py", DEEP["py"]), ("py", THROUGH_C), ("cpp", DEEP["cpp"]), ("cpp", SWITCHED["cpp"])],
    ids=["python", "python-through-c", "cpp", "online-judge"],
)
def test_a_large_stack_utf16_and_online_judge(suffix, text, home):
    trial = once(source(home, suffix, text, "utf-16"))
    assert trial.verdict == "AC", trial


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return *(volatile int*)0;", "access violation"),
        ("volatile int zero = 0; return 7 / zero;", "division by zero"),
        ("__builtin_trap();", "illegal instruction"),
        ("ExitProcess(STATUS_STACK_OVERFLOW);", "stack overflow"),
    ],
)
def test_crashes_are_named(body, words, home):
    trial = once(source(home, "cpp", f"#include <windows.h>\nint main() {{ {body} }}"))
    assert trial.verdict == "RE" and words in detail(trial)


def test_an_exe_gets_the_stack_too_and_stays_as_it_was(home):
    (home.parent / "a.cpp").write_text(DEEP["cpp"])
    plain = os.environ | {"TMP": str(home.parent)}
    subprocess.run([require("g++"), "-static", "a.cpp"], cwd=home.parent, env=plain, check=True)
    before = shutil.copy(home.parent / "a.exe", home / "моё решение.exe").read_bytes()
    assert once(Command(["моё решение.exe"])).verdict == "AC"
    report = json.loads(gridwork("judge", "queen", "моё решение.exe", "--json").stdout)
    assert report["counterexample"]["got"] == "7"
    assert (home / "моё решение.exe").read_bytes() == before


def test_the_launcher_comes_first_and_the_stores_stub_is_passed_over(home, monkeypatch):
    (home / "bin").mkdir()
    for name in "python3", "python":
        (home / "bin" / f"{name}.bat").write_text("@exit /b 9009")
    monkeypatch.setenv("PATH", str(home / "bin"), prepend=os.pathsep)
    program = source(home, "py", "print(7)")
    assert once(program).verdict == "AC"
    (home / "bin" / "py.bat").write_text("@echo 3.12\n@exit /b 0")
    assert "py.bat" in gridwork("doctor").stdout.lower()


def test_mingw_is_found_inside_code_blocks(home, monkeypatch):
    folder = os.path.join(os.environ["PROGRAMFILES"], "CodeBlocks", "MinGW", "bin")
    if not os.path.exists(folder):
        pytest.skip("Code::Blocks is not installed")
    monkeypatch.setenv("PATH", "")
    shown = " ".join(gridwork("doctor").stdout.lower().split())
    assert os.path.join(folder, "g++.exe").lower() + " it built and ran" in shown
    assert gridwork("judge", solution("queen", "queen.cpp")).returncode == 0


@pytest.mark.parametrize("array", ["int a[3]", "std::vector<int> a(3)"])
def test_mingw_names_the_line_of_a_bad_index(array, home):
    text = f"#include <vector>\nint main(int n, char**) {{ {array};\nreturn a[n + 2];\n}}"
    program = source(home, "cpp", text)
    found = crash_of(once(program.with_checks()), program.listing())
    assert found.line == 3 and "Index 3 is out of bounds" in found.text


def test_a_whole_judging_in_russian(home):
    text = solution("queen", "queen.py").read_text("utf-8") + "\nprint('Готово')"
    path = source(home, "py", text).path
    words = "--lang", "ru", "--save", "тесты", "--html", "моя.html"
    result = gridwork("judge", "queen", path.name, *words)
    assert result.returncode == 1 and "Уберите лишний вывод «Готово»" in result.stdout, result
    assert (home / "тесты" / "counterexample.in").exists() and (home / "моя.html").exists()
    assert os.listdir(tempfile.tempdir) == []


def test_a_traceback_names_the_users_file(home):
    program = source(home, "py", "\n[][0]")
    assert f'File "{program.path}", line 2' in once(program).run.usage.stderr.decode()


def test_answers_keep_their_bytes(home):
    (home / "ввод.txt").write_text(DANCE, "utf-16")
    solved = subprocess.run([*GRIDWORK, "solve", "dance", "ввод.txt"], capture_output=True)
    assert solved.stdout == DANCE_ANSWER.encode()


def test_nothing_outlives_a_killed_judge(home):
    code = """import os, subprocess, sys, time
child = subprocess.Popen([sys._base_executable, "-c", "import time; time.sleep(600)"])
with open(sys.argv[1] + ".part", "w") as file: print(os.getpid(), child.pid, file=file)
os.rename(sys.argv[1] + ".part", sys.argv[1]); time.sleep(600)"""
    words = "judge", "flood", "--time-limit", "99", "--", sys.executable, "-c", code, home / "pids"
    with subprocess.Popen([*GRIDWORK, *words]) as judge:
        while not (home / "pids").exists():
            assert judge.poll() is None
            time.sleep(0.05)
        started = [psutil.Process(int(pid)) for pid in (home / "pids").read_text().split()]
        judge.kill()
    assert psutil.wait_procs(started, timeout=30)[1] == []


def test_a_cancelled_run_keeps_its_pipe_open_for_the_reader(home, monkeypatch):
    cancelled, done, was_closed = threading.Event(), threading.Event(), []

    def slow_reader(stream, kept):
        cancelled.set()
        stream.read()
        time.sleep(1)
        was_closed.append(stream.closed)
        done.set()

    monkeypatch.setattr(windows, "_drain", slow_reader)
    (home / "in").touch()
    command = [sys.executable, "-c", "import time; time.sleep(600)"]
    request = Request(command, home, home / "in", home / "out", ROOMY, cancelled=(cancelled,))
    with pytest.raises(Cancelled):
        windows.WindowsBackend().run(request)
    assert done.wait(60) and was_closed == [False]


def test_an_error_with_no_posix_twin_keeps_the_systems_words():
    assert described(ctypes.WinError(1260, "Blocked by group policy")) == "Blocked by group policy"
    assert described(ctypes.WinError(5, "Zugriff verweigert")) == "Permission denied"
