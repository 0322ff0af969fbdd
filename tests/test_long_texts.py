"""Long texts are read only in part, and what is said of them stays true."""

from itertools import count

import pytest
from fakes import LIMITS, Fake
from helpers import attempt, judge, refused, why_of

from gridwork.diagnosis.repair import edits
from gridwork.diagnosis.repair.lexing import Code
from gridwork.diagnosis.report import Report
from gridwork.formats.printing import format_answer
from gridwork.judging.crashes import read_crash
from gridwork.judging.protocol import CompileError, Run, Usage
from gridwork.judging.result import TestResult
from gridwork.judging.suite import tiny_cases
from gridwork.judging.verdicts import Cause, WrongCount, count_tokens, tokens
from gridwork.page.report import report_page

LONG, KEPT = 300_000, 70_000


def printing(output, usage=Usage(0, 0, 0)):  # noqa: B008
    """An examiner and a trial of a program that prints `output(right answer)` on a tiny input."""
    fake = Fake("dance", lambda case: Run(usage, output(format_answer(fake.problem.solve(case)))))
    examiner = fake.examiner()
    return examiner, attempt(examiner, next(iter(tiny_cases(fake.problem, 1))))


def test_a_long_output_is_counted_whole_but_only_its_ends_are_kept():
    examiner, trial = printing(lambda right: right + b"12 " * LONG + b"99")
    total, kept = trial.test.size + LONG + 1, trial.run.output
    assert len(kept) < KEPT
    assert kept.startswith(trial.expected)
    assert kept.endswith(b"12 99")
    assert (trial.verdict, trial.reason) == ("WA", WrongCount(total, trial.test.size))
    assert f"printed {total} values" in why_of(examiner, trial)


def test_a_page_puts_no_value_from_after_the_cut_into_a_cell():
    examiner, trial = printing(lambda _: b"5 " + b"7" * LONG + b" 6 98765")
    page = report_page(
        Report(trial.verdict, tests=[TestResult.of(trial)], failure=trial, suite=examiner.suite),
        "a.py",
        "en",
    )
    assert b'"cells":"5 777' in page
    assert b"98765" not in page


def test_a_long_token_is_not_kept_in_the_reason():
    _, trial = printing(lambda _: b"7" * LONG)
    assert trial.reason.got == "7" * 100


def test_blank_space_is_dropped_before_any_value():
    _, trial = printing(lambda right: b"\n" * LONG + right + b" " * LONG)
    assert (trial.verdict, trial.reason) == ("AC", None)
    assert len(trial.run.output) < KEPT
    assert tokens(trial.run.output) == tokens(trial.expected)


def test_the_verdict_is_given_before_the_output_is_cut():
    _, trial = printing(lambda _: b"1 " * LONG, Usage(-9, 2 * LIMITS.seconds, 0))
    assert len(trial.run.output) < KEPT
    assert trial.reason == Cause.STILL_PRINTING


@pytest.mark.parametrize("hidden", [b"", b"5\n"])
def test_nothing_is_claimed_of_the_numbers_in_a_cut_output(hidden):
    noise = b"debug\n" * (LONG // 6)
    examiner, trial = printing(lambda right: noise + hidden + noise + right)
    (found,) = judge(trial.test.problem, examiner.program, chosen=[trial.test]).findings
    assert found.text.endswith("prompts and debugging included.")
    assert "means the right answer" not in why_of(examiner, trial)


@pytest.mark.parametrize(
    "output",
    [b"", b" ", b"\xef\xbb\xbf 1", b"1\v2\f3\t4\r5\x1f6\x08\x0e\xff", b"12 " * LONG, b" 1" * LONG],
    ids=lambda output: repr(output[:20]),
)
def test_counting_agrees_with_splitting(output):
    assert count_tokens(output) == len(tokens(output))


def test_a_compilers_long_line_keeps_its_place_and_its_end():
    (message,) = CompileError(f"a.cpp:3:1: error: {'x' * LONG} is private\nnote").args
    assert len(message) < 1100
    assert message.startswith("a.cpp:3:1: error: x")
    assert message.endswith("x is private\nnote")


def test_a_long_frame_of_a_stack_trace_keeps_its_line():
    report = f"Sanitizer: heap-buffer-overflow\n #0 in {'f' * LONG} /x/a.cpp:2\n".encode()
    assert read_crash(1, report, "a.cpp", is_checked=True).lines == (2,)


@pytest.mark.parametrize(("opening", "suffix"), [("/*", ".cpp"), ("{", ".pas"), ("(*", ".pas")])
def test_an_unclosed_comment_runs_to_the_end(opening, suffix):
    assert [token.word for token in Code(f"a {opening} b\nc", suffix).tokens] == ["a"]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("a.cpp", ['auto s = "/*";', "int a[1'000'000'000]; /* */"]),
        ("a.pas", ["const s = '{';", "var a: array[1..1000000000] of longint; { }"]),
    ],
)
def test_a_quoted_opening_starts_no_comment(name, lines):
    assert refused(name, "\n".join(lines), "error: too large")[0].line == 2


def test_only_so_many_edits_are_made():
    endless = (edits.Edit(at, at, "x" * 10_000, edits.Slip.NAME) for at in count())
    assert 100 < len(list(edits.affordable(endless))) < 1000
