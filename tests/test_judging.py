"""The judge as a function, on programs that start no process."""

import subprocess
import sys

import pytest
from fakes import CRASH, HANG, LIMITS, Fake, wrong_when
from helpers import judge, solution, suite_texts

from gridwork import problems
from gridwork.core.contract import Problem
from gridwork.diagnosis import evidence
from gridwork.diagnosis.report import Observer
from gridwork.formats.printing import format_case
from gridwork.judging import judge as judging
from gridwork.judging import suite
from gridwork.judging.inprocess import InProcess
from gridwork.judging.protocol import CompileError, Program
from gridwork.judging.result import Stage
from gridwork.reports.data import as_json

QUEEN = problems.load("queen")


class Recorder(Observer):
    def __init__(self):
        self.stages, self.tests = [], []

    def on_stage(self, stage):
        self.stages.append(stage)

    def on_test(self, test):
        self.tests.append(test)


def test_a_right_program(capfd):
    fake, heard = Fake("queen"), Recorder()
    report = judge(QUEEN, fake, observer=heard)
    assert (report.verdict, report.random_cases, report.cut_short) == ("AC", 150, set())
    assert report.failure is report.counterexample is report.why is None and not report.findings
    assert report.tests == heard.tests
    assert [(test.name, test.verdict, test.seconds, test.memory_mb) for test in report.tests] == [
        (name, "AC", 0.012, 10.1) for name, *_ in suite_texts("queen")
    ]
    assert heard.stages == [Stage.COMPILING, Stage.TESTS, Stage.RANDOM_CASES]
    assert set(fake.limits) == {(2, 256)} and len(fake.cases) == len(report.tests) + 150
    assert capfd.readouterr() == ("", "")


def test_a_compile_error():
    class Broken(Program):
        def prepared(self, limits):
            raise CompileError("no")

    report = judge(QUEEN, Broken())
    assert (report.verdict, report.view.compiler_output, report.tests) == ("CE", "no", [])


def test_random_cases_catch_what_the_suite_misses():
    rare = format_case(list(suite.tiny_cases(QUEEN, 140))[-1])
    report = judge(QUEEN, wrong_when("queen", lambda case: format_case(case) == rare))
    assert (report.verdict, report.random_cases) == ("WA", 139)
    assert (report.tests[-1].name, report.counterexample.input) == ("random-140", rare)


def test_the_time_cap_is_reported(monkeypatch):
    for module in judging, evidence:
        monkeypatch.setattr(module, "TIME_CAP_SECONDS", -1)
    report = judge(QUEEN, Fake("queen"))
    assert (report.verdict, report.random_cases) == ("AC", 0)
    assert (
        report.cut_short == {Stage.RANDOM_CASES}
        and as_json(report.report, report.view)["cut_short"]
    )
    assert judge(QUEEN, wrong_when("queen", bool)).cut_short == {Stage.REDUCING}


def test_going_on_keeps_the_first_verdict_and_reduces_the_first_wrong_run():
    fake = Fake("queen", lambda case: {16: HANG, 8: CRASH, 4: "wrong"}.get(case.cells))
    report = judge(QUEEN, fake, LIMITS._replace(seconds=7), keep_going=True)
    assert [test.verdict for test in report.tests[:4]] == ["TLE", "RE", "WA", "AC"]
    assert (report.verdict, report.failure.verdict, report.counterexample.verdict) == (
        "TLE",
        "TLE",
        "RE",
    )
    assert (len(report.tests), fake.limits[0].seconds) == (len(suite_texts("queen")), 7)


def test_it_stops_at_the_first_failure():
    heard = Recorder()
    report = judge(QUEEN, wrong_when("queen", lambda case: case.cells == 8), observer=heard)
    assert [test.verdict for test in report.tests] == ["AC", "WA"]
    assert Stage.REDUCING in heard.stages and Stage.RANDOM_CASES not in heard.stages


@pytest.mark.parametrize("name", ["equal_numbers.py", "one_diagonal.py", "too_few_allowed.py"])
def test_a_known_mistake_is_named(name):
    streams = sys.stdin, sys.stdout
    assert [found.text for found in judge(QUEEN, InProcess(solution("queen", name))).findings] == [
        QUEEN.mistakes[name]
    ]
    assert (sys.stdin, sys.stdout) == streams


def mistake_on(program, case):
    report = judge(QUEEN, program, first=suite.solve_case(QUEEN, case, "first"))
    assert (report.verdict, report.tests[-1].name) == ("WA", "first")
    texts = [found.text for found in report.findings]
    return [name for name, hint in QUEEN.mistakes.items() if hint in texts]


def test_one_shared_failure_is_not_enough():
    case, known = (
        suite.generate(QUEEN, "empty", (1, 1)),
        InProcess(solution("queen", "too_few_allowed.py")),
    )
    assert mistake_on(known, case) == ["too_few_allowed.py"]
    assert (
        mistake_on(
            Fake("queen", lambda one: "0" if format_case(one) == format_case(case) else None), case
        )
        == []
    )


def test_two_matching_mistakes_give_no_hint(monkeypatch, tmp_path):
    source, twin = solution("queen", "too_few_allowed.py"), tmp_path / "twin.py"
    twin.write_bytes(source.read_bytes())
    monkeypatch.setattr(Problem, "solutions", lambda _, kind: [source, twin] * ("wrong" in kind))
    assert mistake_on(InProcess(source), suite.generate(QUEEN, "empty", (1, 1))) == []


def test_a_hint_fires_beside_a_second_mistake(tmp_path):
    text = solution("queen", "one_diagonal.py").read_text()
    (tmp_path / "a.py").write_text(text.replace("len(route) == k + 1", "len(route) <= k + 1"))
    report = judge(QUEEN, InProcess(tmp_path / "a.py"))
    first, between, second = report.findings
    assert between.kind == "second-bug"
    for found, trial in (first, report.counterexample), (second, between.example):
        (name,) = (name for name, hint in QUEEN.mistakes.items() if hint == found.text)
        assert name in ("one_diagonal.py", "too_few_allowed.py") and first.text != second.text
        assert (
            InProcess(solution("queen", name)).run(trial.input, LIMITS).output == trial.run.output
        )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("if len(route) != k + 1 or", "if route and len(route) != k + 1 or"),
        ("follows, route, route[1:]", "follows, route[:1] * k, route[1:]"),
    ],
)
def test_a_hint_that_does_not_explain_the_output_is_not_given(old, new, tmp_path):
    text = QUEEN.accepted(".py").read_text()
    assert old in text
    (tmp_path / "a.py").write_text(text.replace(old, new))
    report = judge(QUEEN, InProcess(tmp_path / "a.py"))
    failure = report.counterexample
    for name, hint in QUEEN.mistakes.items():
        if hint in [one.text for one in report.findings]:
            known = InProcess(solution("queen", name))
            assert known.run(failure.input, LIMITS).output == failure.run.output
    assert QUEEN.mistakes["one_diagonal.py"] not in [one.text for one in report.findings]


def test_a_program_with_half_the_diagonals_is_not_told_that_it_has_none(tmp_path):
    text = QUEEN.accepted(".py").read_text()
    (tmp_path / "a.py").write_text(text.replace("abs(end % n - start % n)", "start % n - end % n"))
    report = judge(QUEEN, InProcess(tmp_path / "a.py"))
    assert report.verdict == "WA"
    assert QUEEN.mistakes["no_diagonals.py"] not in [one.text for one in report.findings]


def test_a_board_that_is_let_through_may_be_printed_in_any_way(tmp_path):
    text = solution("queen", "repeats_merged.py").read_text()
    (tmp_path / "a.py").write_text(
        text.replace("possible = len", "board = [0] * m * n; possible = len")
    )
    (found,) = judge(QUEEN, InProcess(tmp_path / "a.py")).findings
    assert found.text == QUEEN.mistakes["repeats_merged.py"]


def test_a_broad_mistake_does_not_get_the_hints_of_its_parts():
    report = judge(QUEEN, InProcess(solution("queen", "moves_unchecked.py")))
    assert [found.text for found in report.findings] == [QUEEN.mistakes["moves_unchecked.py"]]


def test_the_judge_imports_without_posix_modules():
    code = "import sys; sys.modules['resource'] = None; import gridwork.cli.commands.judge"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("ending", "code"),
    [("sys.exit()", 0), ("exit(0)", 0), ("sys.exit(3)", 3), ("raise SystemExit('no')", 1)],
)
def test_a_solution_that_exits_does_not_end_the_judge(ending, code, tmp_path):
    (tmp_path / "a.py").write_text(f"import sys; print(7); {ending}; print(8)")
    run = InProcess(tmp_path / "a.py").run(b"", LIMITS)
    assert (run.usage.code, run.output) == (code, b"7\n") and not sys.stdin.closed
