"""A report as lines of text. The command prints them as they come, and the library joins them."""

import re
from collections.abc import Iterator
from textwrap import indent
from typing import NamedTuple

from gridwork.core.messages import Message, joined
from gridwork.judging.examiner import Trial
from gridwork.judging.findings import Finding
from gridwork.judging.report import Report, Shown, TestResult
from gridwork.judging.verdicts import Verdict
from gridwork.reports import words
from gridwork.reports.comparison import brackets, comparison
from gridwork.wording.catalogues import printable, translate

# A Trial is the reduced counterexample, and a Message is the rule that its output breaks.
Fact = TestResult | Shown | Trial | Message | Finding

_SHOWN_CELLS = 30


class Line(NamedTuple):
    text: str = ""
    stressed: str = ""  # a pattern for the parts that a terminal should draw in bold


def as_text(report: Report, language: str) -> str:
    body = (line for fact in facts(report) for line in describe(fact, report, language))
    lines = [*opening(report), *body, *remarks(report), *summary(report)]
    return "".join(printable(translate(line.text, language)) + "\n" for line in lines)


def opening(report: Report) -> list[Line]:
    return [Line(words.compiler_output(report.compiler_output))] * (report.verdict == Verdict.CE)


def facts(report: Report) -> list[Fact]:
    """Return what is known so far. While the judge works, this list only grows at its end."""
    if report.is_partial:
        return [*report.shown, *report.findings]
    reduced = report.counterexample if report.is_reduced else None
    if reduced and any(shown.trial.input == reduced.input for shown in report.shown):
        reduced = None  # nothing smaller than the sample fails
    return [*report.tests, *report.shown, *filter(None, [reduced, report.why]), *report.findings]


def describe(fact: Fact, report: Report, language: str) -> Iterator[Line]:
    if isinstance(fact, TestResult):
        figures = Message(
            "{seconds:6.3f} s {megabytes:6.1f} MB", seconds=fact.seconds, megabytes=fact.memory_mb
        )
        start = joined([f"{fact.verdict:3} {fact.name:30}", figures], " ")
        yield Line(joined(filter(None, [start, words.detail(fact)]), "  "))
    elif isinstance(fact, Shown) and report.is_partial:
        yield from [Line()] * (fact is not report.shown[0])
        yield from describe(TestResult.of(fact.trial), report, language)
        yield from _trial(fact.trial, language)
        yield from describe(fact.why, report, language) if fact.why else ()
    elif isinstance(fact, Shown):
        yield from (Line(), Line(Message("The program fails on a sample from the statement:")))
        yield from _trial(fact.trial, language)
    elif isinstance(fact, Trial):
        yield from (Line(), Line(words.reduced_heading(fact)), *_trial(fact, language))
    else:
        yield from (Line(), Line(words.paragraph(fact), r"^[^:]+:"))


def _trial(trial: Trial, language: str) -> Iterator[Line]:
    marked = r"\S+?".join(map(re.escape, brackets(trial)))
    for number, line in enumerate(comparison(trial, language)):
        yield Line(line, marked if number else ".+")
    if errors := words.standard_error(trial):
        yield from map(Line, [Message("Standard error:"), indent(errors, "  ")])


def remarks(report: Report) -> Iterator[Line]:
    failure = report.failure
    if (
        failure
        and not (report.counterexample or report.shown)
        and failure.test.cells <= _SHOWN_CELLS
    ):
        yield from map(Line, ["", Message("The failing input:"), failure.input.decode().rstrip()])
    notes = [words.SHOW_FIX] * report.hides_fix + words.unmade_checks(report)
    notes += words.unmade_search(report)
    notes += [words.CUT_SHORT[one] for one in report.cut_short]
    yield from map(Line, notes)


def summary(report: Report, with_extremes: bool = False) -> Iterator[Line]:
    extremes = [words.extremes(report)] if with_extremes and report.tests else []
    points = ["", *words.points(report.groups)] if report.groups else []
    return map(Line, ["", *extremes, words.summary(report), *points])
