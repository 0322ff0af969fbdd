"""A report as the object that `judge --json` prints."""

from gridwork.core.messages import joined
from gridwork.formats.printing import shortened
from gridwork.formats.text import decode
from gridwork.judging.examiner import Trial
from gridwork.judging.report import Report, TestResult
from gridwork.reports import words
from gridwork.wording.catalogues import translate

_STDERR_BYTES = 1 << 15


def as_json(report: Report, language: str) -> dict[str, object]:
    hint = words.hint(report)
    return {
        "verdict": report.verdict,
        **score_json(report),
        "tests": list(map(_test_json, report.tests)),
        "random_cases": report.random_cases,
        "cut_short": bool(report.cut_short),
        "unchecked": bool(words.unmade_checks(report)),
        "unsearched": translate(joined(words.unmade_search(report)), language) or None,
        "partial": report.is_partial,
        "runs": [
            {
                **_test_json(TestResult.of(trial)),
                **_texts_json(trial),
                "why": why and translate(why, language),
            }
            for trial, why in report.shown
        ],
        "counterexample": report.counterexample and _texts_json(report.counterexample),
        "hint": hint and translate(hint, language),
        "why": report.why and translate(report.why, language),
        "findings": [
            {
                "kind": found.kind,
                "text": translate(words.finding(found), language),
                "line": found.place and found.place.line,
                "fix": found.fix or None,
                "counterexample": found.example and _texts_json(found.example),
            }
            for found in report.findings
        ],
    }


def score_json(report: Report) -> dict[str, object]:
    groups = [group._asdict() for group in report.groups] if report.groups else None
    return {"score": report.score, "groups": groups}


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
