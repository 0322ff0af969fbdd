"""A report as lines of text. The command prints them as they come, and the library joins them."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from textwrap import indent
from typing import NamedTuple

from gridwork.core.messages import Message, joined
from gridwork.diagnosis.report import Report
from gridwork.formats.text import decode
from gridwork.judging.result import TestResult
from gridwork.reports import words
from gridwork.reports.comparison import MOST_COLUMNS, aligned, is_shown_whole, plain
from gridwork.reports.view import CaseView, View
from gridwork.wording.catalogues import printable

_SHOWN_SIZE = 30
_BRACKETS = "[]", "<>", "{}", "«»"
_TITLES = Message("input"), Message("expected"), Message("got")


class Line(NamedTuple):
    text: str = ""
    stressed: str = ""  # a pattern for the parts that a terminal should draw in bold


def as_text(report: Report, view: View) -> str:
    tests = [] if report.is_partial else map(test_line, report.tests)
    lines = [*tests, *body(report, view), *notes(report, view), *summary(report, view)]
    return "".join(printable(view.say(line.text)) + "\n" for line in lines)


def test_line(test: TestResult) -> Line:
    figures = Message(
        "{seconds:6.3f} s {megabytes:6.1f} MB", seconds=test.seconds, megabytes=test.memory_mb
    )
    start = joined([f"{test.verdict:3} {test.name:30}", figures], " ")
    return Line(joined(filter(None, [start, words.detail(test)]), "  "))


def body(report: Report, view: View) -> Iterator[Line]:
    """Yield the explanation. While the diagnosis works, these lines only grow at their end."""
    if view.compiler_output:
        yield Line(view.compiler_output)
    for number, case in enumerate(view.cases):
        if number or not report.is_partial:
            yield Line()
        if report.is_partial:
            yield test_line(TestResult.of(case.trial))
        elif case.trial is report.failure and case.trial.test.is_sample:
            yield Line(Message("The program fails on a sample from the statement:"))
        else:
            yield Line(case.title)
        yield from _comparison(case, view)
        if case.stderr:
            yield from (Line(Message("Standard error:")), Line(indent(case.stderr, "  ")))
        if report.is_partial and case.why:
            yield from _labelled(view.paragraphs(case.why)[:1])
    yield from _labelled(
        view.paragraphs(view.main.why if view.main and not report.is_partial else "")
    )


def _labelled(paragraphs: list[str]) -> Iterator[Line]:
    for text in paragraphs:
        yield from (Line(), Line(text, r"^[^:]+:"))


def _comparison(case: CaseView, view: View) -> Iterator[Line]:
    """Yield the three texts side by side if they fit, and else one below another."""
    output, (given, *outputs) = case.trial.run.output, case.texts
    # A difference is marked by a pair of signs that the program did not print.
    pair = next((one for one in _BRACKETS if set(output).isdisjoint(one.encode())), _BRACKETS[-1])
    is_whole, marked = is_shown_whole(case.trial), r"\S+?".join(map(re.escape, pair))
    texts = plain(given), *(aligned(one, pair) if is_whole else plain(one) for one in outputs)
    titles = (_TITLES[0], Message("jury's answer"), _TITLES[2]) if case.has_checker else _TITLES
    columns = [
        [view.say(title), *(lines or [view.say(Message("(nothing)"))])]
        for title, lines in zip(titles, texts, strict=True)
    ]
    widths = [max(map(len, column)) for column in columns]
    rows = zip_longest(*columns, fillvalue="")
    lines = ["  " + "   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    if max(map(len, lines)) > MOST_COLUMNS:
        below = ((number, line) for column in columns for number, line in enumerate(column))
        lines = [f"    {line}".rstrip() if number else f"  {line}" for number, line in below]
    return (Line(line, marked if number else ".+") for number, line in enumerate(lines))


def notes(report: Report, view: View) -> Iterator[Line]:
    failure = report.counterexample or report.failure
    if failure and not view.cases and failure.test.size <= _SHOWN_SIZE:
        yield from map(Line, ["", Message("The failing input:"), decode(failure.input).rstrip()])
    yield from map(Line, view.notes)


def summary(report: Report, view: View, with_extremes: bool = False) -> Iterator[Line]:
    extremes = [words.extremes(report)] if with_extremes and report.tests else []
    groups = [text for text, _ in view.groups] if view.groups[1:] or report.suite.problem else []
    points = ["", *groups, words.score(report)] if view.groups else []
    return map(Line, ["", *extremes, view.summary, *points])
