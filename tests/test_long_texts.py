"""Long texts are read only in part, and what is said of them stays true."""

from itertools import count

import pytest
from fakes import LIMITS, Fake

from gridwork.formats.printing import format_answer
from gridwork.judging.findings.form import form_faults
from gridwork.judging.findings.large_arrays import refused_array
from gridwork.judging.findings.sanitizers import read_checked_run
from gridwork.judging.protocol import CompileError, Listing, Run, Usage
from gridwork.judging.reasons import why_wrong
from gridwork.judging.repair import edits
from gridwork.judging.repair.lexing import Code
from gridwork.judging.report import Report
from gridwork.judging.suite import light_cases
from gridwork.judging.verdicts import Cause, WrongCount, count_tokens, tokens
from gridwork.page.report import report_page

LONG, KEPT = 300_000, 70_000


def printing(output, usage=Usage(0, 0, 0)):  # noqa: B008
    """An examiner and a trial of a program that prints `output(right answer)` on a tiny input."""
    fake = Fake("dance", lambda case: Run(usage, output(format_answer(fake.problem.solve(case)))))
    examiner = fake.examiner()
    return examiner, examiner.attempt(next(iter(light_cases(fake.problem, 1))))


def test_a_long_output_is_counted_whole_but_only_its_ends_are_kept():
    examiner, trial = printing(lambda right: right + b"12 " * LONG + b"99")
    total, kept = trial.test.cells + LONG + 1, trial.run.output
    assert len(kept) < KEPT
    assert kept.startswith(trial.expected)
    assert kept.endswith(b"12 99")
    assert (trial.verdict, trial.reason) == ("WA", WrongCount(total, trial.test.cells))
    assert f"printed {total} values" in why_wrong(examiner, trial)


def test_a_page_puts_no_value_from_after_the_cut_into_a_cell():
    examiner, trial = printing(lambda _: b"5 " + b"7" * LONG + b" 6 98765")
    page = report_page(examiner.problem, Report(trial.verdict, failure=trial), "a.py", "en")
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
    (found,) = form_faults(examiner.problem, trial, [], None)
    assert found.text.endswith("prompts and debugging included.")
    assert "means the right answer" not in why_wrong(examiner, trial)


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
    _, trial = printing(lambda _: b"", Usage(1, 0, 0, stderr=report))
    assert len(trial.run.usage.errors) < 1100
    assert read_checked_run(trial, Listing("a.cpp", ["", "a[9] = 1;"]), True).place.line == 2


@pytest.mark.parametrize(("opening", "is_pascal"), [("/*", False), ("{", True), ("(*", True)])
def test_an_unclosed_comment_runs_to_the_end(opening, is_pascal):
    assert [token.word for token in Code(f"a {opening} b\nc", is_pascal).tokens] == ["a"]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("a.cpp", ['auto s = "/*";', "int a[1'000'000'000]; /* */"]),
        ("a.pas", ["const s = '{';", "var a: array[1..1000000000] of longint; { }"]),
    ],
)
def test_a_quoted_opening_starts_no_comment(name, lines):
    assert refused_array("too large", Listing(name, lines), 256).place.line == 2


def test_only_so_many_edits_are_made():
    endless = (edits.Edit(at, at, "x" * 10_000, edits.Slip.NAME) for at in count())
    assert 100 < len(list(edits.affordable(endless))) < 1000
