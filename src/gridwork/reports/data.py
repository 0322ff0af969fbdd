"""A report as the object that `judge --json` prints."""

from gridwork.diagnosis.report import Report
from gridwork.formats.printing import shortened
from gridwork.formats.text import decode
from gridwork.judging.examiner import Trial
from gridwork.judging.protocol import Lack
from gridwork.judging.result import Stage, TestResult
from gridwork.reports import words
from gridwork.reports.view import View

_STDERR_BYTES = 1 << 15


def as_json(report: Report, view: View) -> dict[str, object]:
    hazard = next((one.hazard for one in report.lacks if one.hazard), None)
    lacks_checks = any(one.lack == Lack.CHECKS for one in report.lacks)
    return {
        "verdict": view.verdict,
        "score": view.score,
        "groups": report.groups and [group._asdict() for group in report.groups],
        "limits": {**report.suite.limits._asdict(), "assumed": sorted(report.suite.assumed)},
        "tests": list(map(_test_json, report.tests)),
        "random_cases": report.random_cases,
        "cut_short": bool(report.cut_short - {Stage.CHECKING}),
        "unchecked": lacks_checks or Stage.CHECKING in report.cut_short,
        "unsearched": hazard and view.say(words.unmade_search(hazard)),
        "partial": report.is_partial,
        "runs": [
            _test_json(TestResult.of(one.trial)) | _texts_json(one.trial) | {"why": one.why or None}
            for one in view.cases
            if report.is_partial or one.trial.test.is_sample
        ],
        "counterexample": report.counterexample and _texts_json(report.counterexample),
        "why": view.main and (view.main.why or None),
        "findings": [
            {
                "kind": found.kind,
                "text": found.text,
                "line": found.line,
                "fix": found.fix or None,
                "counterexample": found.example and _texts_json(found.example),
            }
            for found in view.findings
        ],
    }


def texts_of(trial: Trial) -> dict[str, bytes]:
    """Return a trial's input, its answer, and what the program printed on its two streams."""
    errors = shortened(trial.run.usage.stderr, _STDERR_BYTES)
    return {
        "input": trial.input,
        "expected": trial.expected,
        "got": trial.run.output,
        "stderr": errors,
    }


def _texts_json(trial: Trial) -> dict[str, str]:
    return {key: decode(text) for key, text in texts_of(trial).items()}


def _test_json(test: TestResult) -> dict[str, object]:
    return {key: getattr(test, key) for key in ("name", "verdict", "seconds", "memory_mb")}
