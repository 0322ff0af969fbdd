"""The page for a judging's report."""

from functools import partial

from gridwork.core.contract import Problem
from gridwork.core.messages import Message, joined
from gridwork.diagnosis.report import Report
from gridwork.formats.printing import CUT_MARK
from gridwork.judging.examiner import Trial
from gridwork.judging.result import LAST_FAILURE
from gridwork.page import render_page
from gridwork.page.attempts import Attempt
from gridwork.page.plain import plain_page
from gridwork.reports import words
from gridwork.reports.view import CaseView, View
from gridwork.wording.catalogues import for_page


def report_page(report: Report, name: str, language: str, show_fix: bool = False) -> bytes:
    """Return the page of the failing input or the first test, or else say why no test ran."""
    suite = report.suite
    view = View(report, partial(for_page, language=language), suite.name, show_fix)
    if view.main and suite.problem:
        return case_page(suite.problem, report, view, view.main, name, language)
    return plain_page(suite.title(language), name, view, language)


def case_page(
    problem: Problem, report: Report, view: View, case: CaseView, name: str, language: str
) -> bytes:
    trial, paragraphs = case.trial, view.paragraphs(case.why)
    paragraphs += (view.say(words.unmade_search(one.hazard)) for one in report.lacks if one.hazard)
    if not report.failure and report.tests[0].name == LAST_FAILURE:
        paragraphs.append(view.say(words.FIXED))
    headline = joined(filter(None, [trial.verdict, words.detail(trial)]), ": ")
    output = trial.run.output
    if trial.cut_count:  # the values after the cut would be drawn in the wrong cells
        output = output.partition(CUT_MARK)[0] + CUT_MARK
    attempt = Attempt(
        view.say(headline) if report.failure else view.summary,
        output.decode("utf-8-sig", "replace"),
        tuple(paragraphs if trial.has_failed or not report.failure else []),
        case.stderr,
        passed=not trial.has_failed,
        source=view.say(_source(trial, report)),
    )
    return render_page(problem, trial.test.case, name, attempt, language)


def _source(trial: Trial, report: Report) -> str:
    if trial.test.name:
        return Message("This is test {name}.", name=trial.test.name)
    if report.failure and report.failure.test.name:
        return Message(
            "The judge made this input to show the mistake. The first test to fail was {name}.",
            name=report.failure.test.name,
        )
    return ""
