"""`judge --watch`, `--open`, what a terminal shows, and completion."""

import json
import os
import queue
import re
import signal
import subprocess
import time
from contextlib import contextmanager
from threading import Event, Thread

import pytest
from fakes import wrong_when
from helpers import (
    DANCE,
    GRIDWORK,
    ROOMY,
    assert_refused,
    gridwork,
    judge,
    on_a_terminal,
    require,
    solution,
    warm_shell,
)

from gridwork import problems
from gridwork.cli import progress
from gridwork.core.progress import GAUGE, Gauge
from gridwork.judging.generated import GeneratedSuite as Cache
from gridwork.judging.suite import generate, solve_case
from gridwork.running.backend import Cancelled
from gridwork.running.programs import Source
from gridwork.running.workspace import Host

WRONG = "print('Answer:')"  # Its fault is in the form, which takes few runs to find.


@contextmanager
def watching(folder, *words):
    """Gives a function that waits for the next report."""
    (folder / "tmp").mkdir()
    command = [*GRIDWORK, "judge", "dance", "--watch", "--json", *words]
    environment, lines = {**os.environ, "TMPDIR": str(folder / "tmp")}, queue.Queue()
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as process:
        Thread(target=lambda: list(map(lines.put, process.stdout)), daemon=True).start()
        try:
            yield lambda: json.loads(lines.get(timeout=100))
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert list((folder / "tmp").iterdir()) == []


def save_by_renaming(path, text):
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").replace(path)


def test_each_save_is_judged_with_the_last_counterexample_first(tmp_path):
    source, page = tmp_path / "мой код.py", tmp_path / "page.html"
    source.write_text(WRONG)
    with watching(tmp_path, source.name, "--html", page.name) as next_report:
        first = next_report()
        assert (first["verdict"], first["tests"][0]["name"]) == ("WA", "01-sample")
        save_by_renaming(source, "def (")
        assert next_report()["verdict"] == "CE"
        assert "SyntaxError" in page.read_text("utf-8")
        save_by_renaming(source, WRONG + "#")
        again = next_report()
        assert [test["name"] for test in again["tests"]] == ["last-counterexample"]
        assert "SyntaxError" not in page.read_text("utf-8")


def test_a_save_of_an_imported_module_cancels_the_run(tmp_path):
    started, module = tmp_path / "started.txt", tmp_path / "helper.py"
    (tmp_path / "main.py").write_text("import helper")
    module.write_text(f"import time; open({str(started)!r}, 'w'); time.sleep(9999)")
    with watching(tmp_path, "main.py", "--time-limit", "3000") as next_report:
        while not started.exists():
            time.sleep(0.05)
        module.write_text("import msvcrt")
        assert next_report()["verdict"] == "RE"


def test_what_cannot_be_watched_is_refused(tmp_path):
    assert_refused(gridwork("judge", "dance", "--watch", "--", "cat"), "names a file")
    assert_refused(gridwork("judge", "dance", "--watch", tmp_path / "none.py"), "none.py")
    (tmp_path / "a.xyz").touch()
    assert_refused(gridwork("judge", "dance", "--watch", tmp_path / "a.xyz"), "cannot tell")


def test_a_cancelled_host_runs_nothing(tmp_path):
    (tmp_path / "a.py").write_text("print(7)")
    cancelled = Event()
    with Source(tmp_path / "a.py", host=Host(cancelled)).prepared(ROOMY) as program:
        assert program.run(b"", ROOMY).output == b"7\n"
        cancelled.set()
        with pytest.raises(Cancelled):
            program.run(b"", ROOMY)


def test_a_kept_cache_is_made_once_and_the_first_test_comes_first(monkeypatch):
    problem = problems.load("queen")
    cache, program = Cache(problem, keep_in_memory=True), wrong_when("queen", lambda case: False)
    assert judge(problem, program, tests=cache).verdict == "AC"
    monkeypatch.setattr("gridwork.judging.suite.generate", None)
    first = solve_case(problem, generate(problem, "random", (2, 2)), "mine")
    report = judge(problem, program, tests=cache, first=first)
    assert [test.name for test in report.tests[:2]] == ["mine", "01-sample"]
    assert (report.verdict, len(report.tests)) == ("AC", len(cache.plan) + 1)


def test_a_saved_input_is_run_again(tmp_path):
    (tmp_path / "a.py").write_text("print(input())")
    (tmp_path / "mine.txt").write_text(DANCE)
    with watching(tmp_path, "a.py", "--input", "mine.txt") as next_report:
        assert [run["got"] for run in next_report()["runs"]] == ["2 3\n"]
        save_by_renaming(tmp_path / "mine.txt", "2 2 1 2 3 4")
        assert [run["got"] for run in next_report()["runs"]] == ["2 2\n"]


@pytest.mark.parametrize(
    "words",
    [
        "judge queen -- echo Wrong Board of mine --lang ru",
        "judge queen --test nothing-like-it",
        "judge queen --time-limit never",
        "solve queen /dev/null",
        "gen queen --list",
        "--help",
        "list",
        "",
    ],
)
def test_a_terminals_lines_break_between_words(words):
    shown = on_a_terminal(*words.split(), GRIDWORK_LANG="ru", NO_COLOR="1", COLUMNS="80")
    assert shown and max(map(len, shown.splitlines())) <= 80


@pytest.mark.toolchain
def test_a_terminal_gets_a_bar_and_a_summary_instead_of_passed_tests(inline):
    words = "judge", "dance", solution("dance", "order_not_places.py")
    brief, verbose = on_a_terminal(*words), on_a_terminal(*words, "--verbose")
    assert not re.search(r"01-sample +\d", brief) and re.search(r"01-sample +\d", verbose)
    assert "running the tests" in brief
    assert re.search(r"Slowest test: [\d.]+ s \(\d\d-.*Peak memory: [\d.]+ MB", brief)


@pytest.mark.toolchain
def test_a_terminal_leads_from_full_points_to_the_model_solution(inline):
    words = "judge", "queen", solution("queen", "queen.py"), "--time-limit", "30"
    assert "`gridwork export queen --format python`" in on_a_terminal(*words, COLUMNS="200")
    assert "export" not in on_a_terminal(*words, "--samples")


@pytest.fixture
def browser(tmp_path):
    """The environment for a browser that chatters, and notes what it was given."""
    script = tmp_path / "browser"
    script.write_text(f'#!/bin/sh\necho chatter\necho "$1" > {tmp_path}/opened\n')
    script.chmod(0o755)
    return {**os.environ, "BROWSER": str(script), "TMPDIR": str(tmp_path)}


def test_open_writes_the_page_and_opens_it(inline, browser, tmp_path):
    result = gridwork("explain", "dance", "--open", "--json", stdin=DANCE, env=browser)
    assert json.loads(result.stdout)["problem"] == "dance"
    (page,) = tmp_path.glob("gridwork-page-*/*.html")
    assert (tmp_path / "opened").read_text().strip() == page.as_uri()

    page, source = tmp_path / "a b.html", solution("dance", "order_not_places.py")
    assert gridwork("judge", "dance", source, "--open", "--html", page, env=browser).returncode == 1
    assert (tmp_path / "opened").read_text().strip() == page.as_uri() and page.exists()
    assert_refused(gridwork("explain", "dance", "--open", "--html", "-", stdin=DANCE), "--open")


def test_without_a_browser_the_page_is_named(tmp_path):
    bare = {**os.environ, "PATH": str(tmp_path), "TMPDIR": str(tmp_path), "BROWSER": ""}
    result = gridwork("explain", "dance", "--open", stdin=DANCE, env=bare)
    assert result.returncode == 0 and f"open {tmp_path}" in result.stderr


def test_bash_completes_commands_problems_and_flags(tmp_path):
    def completed(*words):
        script = (
            f"source <(gridwork completion bash); COMP_WORDS=(gridwork {' '.join(words)}); "
            f'COMP_CWORD={len(words)}; _shtab_gridwork; echo "${{COMPREPLY[@]}}"'
        )
        return warm_shell(f"{require('bash')} -c '{script}'", tmp_path).stdout.split()

    (tmp_path / "mine.cpp").touch()
    assert completed("ju") == ["judge"]
    assert completed("judge", "fl") == ["flood"]
    assert completed("judge", "flood", "mi") == ["mine.cpp"]
    assert completed("judge", "flood", "--wa") == ["--watch"]


def test_flood_tells_how_far_it_has_come():
    problem, gauge = problems.load("flood"), Gauge()
    case, token = generate(problem, "ones", (100, 100)), GAUGE.set(gauge)
    problem.solve(case._replace(params=(1, 1, 3)))
    GAUGE.reset(token)
    assert 0 < gauge.share <= 1


@pytest.mark.parametrize("is_slow", [False, True])
def test_only_slow_work_shows_progress(is_slow, monkeypatch, capfd):
    monkeypatch.setattr(os, "isatty", lambda number: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0 if is_slow else 999)
    shown = ""
    with progress.Stages().doing("solving"):
        GAUGE.get().share = 0.25
        for _ in range(300 if is_slow else 3):
            if "25%" not in shown:
                time.sleep(0.1)
                shown += capfd.readouterr().err
    assert ("25%" in shown) == is_slow
