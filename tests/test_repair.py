"""The judge finds a slip by trying small edits. Each program here is a right one, changed."""

import json
from types import SimpleNamespace

import pytest
from helpers import ROOT, gridwork, judge, require, solution

import gridwork as library
from gridwork import problems
from gridwork.diagnosis.repair import edit_runner
from gridwork.diagnosis.repair.coverage import Coverage
from gridwork.diagnosis.repair.edits import Slip, applied
from gridwork.diagnosis.repair.lexing import Code
from gridwork.diagnosis.repair.python_edits import python_edits
from gridwork.diagnosis.repair.search import Search
from gridwork.diagnosis.repair.token_edits import TokenEditor, structure_edits
from gridwork.diagnosis.repair.units import find_units
from gridwork.diagnosis.report import Observer
from gridwork.judging.result import Stage
from gridwork.running.programs import Source

PASCAL = (
    (ROOT / "tests/corpus/queen_off_by_one.pas").read_text().replace("3 to count", "2 to count")
)
slow = pytest.mark.toolchain


def slipped(folder, name, *changes):
    """Write the program with these changes, and return its path and the lines that changed."""
    require({"py": "python3", "cpp": "g++", "pas": "fpc"}[name.partition(".")[2]])
    text = PASCAL if name == "queen.pas" else solution(name[:5], name).read_text()
    lines = [text[: text.index(old)].count("\n") + 1 for old, _ in changes]
    for old, new in changes:
        text = text.replace(old, new, 1)
    (folder / name).write_text(text)
    return folder / name, lines


def judged(path, **options):
    return judge(problems.load(path.stem), Source(path), **options)


@pytest.mark.parametrize(
    ("name", "old", "new", "kind"),
    [
        ("queen.py", "board[cell] > 0", "board[cell] > 1", "repair"),
        ("queen.py", "end // n - start // n", "end // m - start // n", "repair"),
        pytest.param("flood.py", "k -= levelling + 1", "k -= levelling", "repair", marks=slow),
        pytest.param("flood.py", "    k -= levelling", "k -= levelling", "repair", marks=slow),
        pytest.param("queen.cpp", "row * n +", "row * m +", None, marks=slow),
        pytest.param("queen.cpp", "int number, row", "short number, row", "overflow", marks=slow),
        pytest.param("queen.pas", "value > 0", "value > 1", "repair", marks=slow),
    ],
)
def test_the_line_of_a_slip_is_named(name, old, new, kind, tmp_path, inline):
    path, lines = slipped(tmp_path, name, (old, new))
    report = judged(path)
    placed = [found for found in report.findings if found.line]
    assert {found.line for found in placed} == set(lines)
    assert kind in (None, placed[0].kind) and not any(found.fix for found in report.findings)


BUFFERING = """import os
class Buffered:
    def __init__(self, file):
        self.number, self.texts = "w" in file.mode and file.fileno(), []
        self.write = self.texts.append
    def flush(self):
        os.write(self.number, "".join(self.texts).encode())
        self.texts.clear()
sys.stdout = Buffered(sys.stdout)
"""


@pytest.mark.toolchain
@pytest.mark.parametrize(
    "habit",
    [
        "import io, os\ndata = os.read(0, os.fstat(0).st_size)\n"
        "sys.stdin = io.TextIOWrapper(io.BytesIO(data))\n",
        "import atexit, io\nsys.stdout = kept = io.StringIO()\n"
        "atexit.register(lambda: sys.__stdout__.write(kept.getvalue()))\n",
        BUFFERING,
    ],
    ids=["os.read", "atexit", "os.write"],
)
def test_quick_input_and_output_do_not_hide_the_line(habit, tmp_path):
    slip, start = ("board[cell] > 0", "board[cell] > 1"), "import sys\n"
    path, (line, _) = slipped(tmp_path, "queen.py", slip, (start, start + habit))
    assert {found.line for found in judged(path).findings} - {None} == {line + habit.count("\n")}


@pytest.mark.parametrize("value", ["route", "len(route)"])
def test_a_debugging_print_without_words_is_found(value, tmp_path, inline):
    start = "    if len(route)"
    path, lines = slipped(tmp_path, "queen.py", (start, f"    print({value})\n{start}"))
    findings = judged(path).findings
    assert {found.kind for found in findings} <= {"extra-text", "repair"}
    assert [found.line for found in findings if "does harm" in found.text] == lines
    assert not any("more to fix" in found.text for found in findings)


@pytest.mark.toolchain
def test_the_fix_is_shown_only_on_request(tmp_path, inline):
    path, _ = slipped(tmp_path, "queen.py", ("board[cell] > 0", "board[cell] > 1"))
    hidden = gridwork("judge", path).stdout
    assert "--show-fix" in hidden and "The change that worked" not in hidden
    (found,) = json.loads(gridwork("judge", path, "--show-fix", "--json").stdout)["findings"]
    removed, added = (line[2:] for line in found["fix"].split("\n"))
    path.write_text(path.read_text().replace(removed, added))
    assert library.judge("queen", path, samples=True, tests=[4]).verdict == "AC"


def test_the_counterexample_and_the_reason_come_before_the_search(tmp_path, inline):
    class Watcher(Observer):
        has_reason = had_reason = False

        def on_update(self, report):
            self.has_reason = bool(report.is_reduced and report.reasons)

        def on_stage(self, stage):
            self.had_reason |= stage == Stage.REPAIRING and self.has_reason

    path, _ = slipped(tmp_path, "queen.py", ("board[cell] > 0", "board[cell] > 1"))
    judged(path, observer=(watcher := Watcher()))
    assert watcher.had_reason


def test_a_spent_budget_gives_no_line(tmp_path, monkeypatch, inline):
    monkeypatch.setattr(edit_runner, "BUDGET_RUNS", 15)
    path, _ = slipped(tmp_path, "queen.py", ("board[cell] > 0", "board[cell] > 1"))
    assert not any(found.line for found in judged(path).findings)


@slow
def test_a_flag_that_is_overwritten_in_cpp(tmp_path):
    change = "possible && move < k;", "move + 1 < int(route.size());"
    path, lines = slipped(tmp_path, "queen.cpp", change)
    (found,) = (one for one in judged(path).findings if one.line)
    assert found.line == lines[0] + 1


@slow
def test_a_missing_statement_in_cpp(tmp_path):
    keep = "second = min(second, max(first, height));\n        first = min(first, height);"
    lose = "if (height < first) first = height; else if (height < second) second = height;"
    path, lines = slipped(tmp_path, "dance.cpp", (keep, lose))
    found = judged(path).findings[-1]
    assert found.line == lines[0] and "missing" in found.text


@slow
def test_pascal_whose_integers_fit_16_bits_gets_no_remark(tmp_path):
    path, _ = slipped(
        tmp_path, "queen.pas", ("m, n, k, i, j, count", "m, n: integer; k, i, j, count")
    )
    assert judged(path).findings == []


@slow
def test_pascal_integers_that_only_compile_together_are_not_blamed(tmp_path):
    counter = (
        "program queen; var calls: integer;\nprocedure tick(var a: integer); begin a := 1 end;"
    )
    changes = ("program queen;", counter), ("300] of longint", "300] of integer")
    path, lines = slipped(tmp_path, "queen.pas", *changes, ("  read(m,", "  tick(calls); read(m,"))
    (found,) = judged(path).findings
    assert found.line == lines[1] + 1


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("a = [[0] * m] * n", "a = [[0] * m for _ in range(n)]"),
        ("for x in a:\n    a.remove(x)\n", "for x in a.copy():\n    a.remove(x)\n"),
        ("a = input().split()", "a = list(map(int, input().split()))"),
        ("if a:\n    f()\nif b:\n    g()\n", "if a:\n    f()\nelif b:\n    g()\n"),
        ("for x in a:\n    f(x)\n    g()\n", "for x in a:\n    f(x)\ng()\n"),
        ("for x in a:\n    f(x)\ng()\n", "for x in a:\n    f(x)\n    g()\n"),
        ("s = 0\nfor x in a:\n    s += x\n", "for x in a:\n    s = 0\n    s += x\n"),
        ("for x in a:\n    f(px)\npx = 1\n", "for x in a:\n    f(px)\n    px = x\npx = 1\n"),
        ("s = 0\nfor x in a:\n    f(s)\n", "s = 0\nfor x in a:\n    f(s)\n    s = 0\n"),
        ("for x in a:\n    ok = f(x)\n", "for x in a:\n    ok &= f(x)\n"),
        ("print('ферзь', a < b)", "print('ферзь', a <= b)"),
        ("print(row)", "print(*row)"),
        ("print(i)\nf()\nprint(j)\n", "pass\nf()\npass\n"),
        ("print('YES')", "print('Yes')"),
        ("for i in range(n): f(i)", "for i in range(1, n + 1): f(i)"),
        ("n = f()\nok = g() > 5", "n = f()\nok = g() > n"),
        ("best = f(x)", "best = max(best, f(x))"),
        ("mod = 7\nprint(a - b)", "mod = 7\nprint((a - b) % mod)"),
        ("if x == 1 or 2: f()", "if x == 1 or x == 2: f()"),
        ("if x < n: f()", "if 0 <= x < n: f()"),
        ("a = b = f()\nif a < b: f()", "a = b = f()\nif a < b or b < a: f()"),
        ("x = a[i][0] + b[i][0]", "x = a[i - 1][0] + b[i - 1][0]"),
        ("x = a[i + 1][j]", "x = a[j][i + 1]"),
        ("a = sorted(b)", "a = sorted(b, key=int)"),
        ("f(f'''ёжик\\nё{a}я{a}''', a < b)", "f(f'''ёжик\\nё{a}я{a}''', a <= b)"),
        ("a.append((i, j, x))", "a.append((x, i, j))"),
        ("ok = abs(a - b) == abs(c - d)", "ok = a - b == c - d"),
        ("x = int(a / b)", "x = a // b"),
        ("a = f()\ng(a[0])\n", "a = f()\na.sort()\ng(a[0])\n"),
    ],
)
def test_python_edits_undo_the_usual_slips(wrong, right):
    assert right in {applied(wrong, [edit]) for edit in python_edits(wrong)}


def test_a_difference_and_a_small_size_are_edited_in_cpp():
    source = "const int K = 2;\narray<int, K> a;\nint main() { return a[0] - K * 3; }"
    code = Code(source, ".cpp")
    edits = [one for unit in find_units(code) for one in TokenEditor(code).edits(unit)]
    assert any("K * 3 - a[0]" in applied(source, [one]) for one in edits)
    assert any("K = 3" in applied(source, [one]) for one in structure_edits(code))


@slow
def test_a_pascal_function_without_brackets_is_not_taken_for_a_variable(tmp_path):
    leaves = "program queen;\nfunction leave: longint; begin leave := 0; halt(1) end;"
    call = "  read(m,", "  if m < 0 then m := leave; read(m,"
    changes = ("value > 0", "value > 1"), ("program queen;", leaves), call
    path, _ = slipped(tmp_path, "queen.pas", *changes)
    assert "value > 1" in judged(path).findings[-1].text


def traced(*runs):
    """Make the coverage of runs that are each given as whether it failed, and its lines."""
    return Coverage([(SimpleNamespace(has_failed=failed), lines) for failed, lines in runs])


def test_edits_come_first_in_lines_that_only_failures_run_and_never_in_lines_not_run():
    source = "a = x < 1\nif a:\n    b = x < 2\nelse:\n    b = x < 3\n"
    coverage = traced((True, {1, 2, 3}), *[(False, {1, 2, 5})] * 10)
    edits = [one for one in python_edits(source, coverage) if one.slip == Slip.COMPARISON]
    assert [*dict.fromkeys(one.line(source) for one in edits)] == [3, 1]
    assert coverage.only_on_failures() == [3]


def test_few_or_unseen_runs_single_out_no_line():
    assert not traced((True, {1, 2}), *[(False, {1})] * 3, *[(False, None)] * 9).only_on_failures()
    unknown = traced((True, None), (True, {1, 2}), *[(False, {1})] * 20)
    assert not unknown.only_on_failures() and unknown.is_reached(9)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("queen.py", "    if len(route) !=", "    if m > n + 1:\n        return print(77)\n"),
        pytest.param(
            "queen.cpp", "    sort(", '    if (m > n + 1)\n        return !puts("7");\n', marks=slow
        ),
    ],
)
def test_where_no_edit_works_a_line_that_runs_only_on_failures_is_named(
    name, old, new, tmp_path, inline, monkeypatch
):
    async def refuted(*_):
        return None

    monkeypatch.setattr(Search, "_confirmed", refuted)
    path, (line,) = slipped(tmp_path, name, (old, new + old))
    (found,) = (one for one in judged(path).findings if one.line)
    assert (found.kind, found.line) == ("failing-lines", line + 1)


@slow
def test_a_line_that_must_be_widened_only_to_compile_is_not_blamed():
    require("g++")
    path = solution("dance", "key_overflow.cpp")
    report = judge(problems.load("dance"), Source(path))
    (found,) = (one for one in report.findings if one.line)
    assert found.kind == "overflow" and "unsigned" in path.read_text().split("\n")[found.line - 1]
