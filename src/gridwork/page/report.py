"""The page for a judging's report."""

from functools import partial

from gridwork.core.contract import Problem
from gridwork.core.messages import Message, joined
from gridwork.formats.printing import CUT_MARK
from gridwork.judging.examiner import Trial
from gridwork.judging.report import LAST_FAILURE, Report
from gridwork.judging.verdicts import Verdict
from gridwork.page import render_page
from gridwork.page.attempts import Attempt
from gridwork.page.unrun import unrun_page
from gridwork.reports import words
from gridwork.wording.catalogues import for_page


def report_page(problem: Problem, report: Report, name: str, language: str) -> bytes:
    """Return the replay of the failing input or the first test, or else say why no test ran."""
    say, failure = partial(for_page, language=language), report.counterexample or report.failure
    trial = failure or report.first_trial
    paragraphs = [words.paragraph(one) for one in (report.why, *report.findings) if one]
    paragraphs += words.unmade_search(report)
    if not failure and report.tests and report.tests[0].name == LAST_FAILURE:
        paragraphs.append(words.FIXED)
    headline = failure and joined([failure.verdict, words.detail(failure)], ": ")
    verdict, findings = say(headline or words.summary(report)), tuple(map(say, paragraphs))
    if not trial:
        errors = say(words.compiler_output(report.compiler_output))
        return unrun_page(problem, name, Attempt(verdict, "", findings, errors), language)
    output = trial.run.output
    if trial.cut_count:  # the values after the cut would be drawn in the wrong cells
        output = output.partition(CUT_MARK)[0] + CUT_MARK
    attempt = Attempt(
        verdict,
        output.decode("utf-8-sig", "replace"),
        findings,
        words.standard_error(trial),
        passed=report.verdict == Verdict.AC,
        source=say(_source(trial, report)),
    )
    return render_page(problem, trial.case, name, attempt, language)


def _source(trial: Trial, report: Report) -> str:
    if trial.test.name:
        return Message("This is test {name}.", name=trial.test.name)
    if report.failure and report.failure.test.name:
        return Message(
            "The judge made this input to show the mistake. The first test to fail was {name}.",
            name=report.failure.test.name,
        )
    return ""
