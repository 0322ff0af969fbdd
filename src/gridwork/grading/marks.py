"""A mark is what the table needs from one judging. Marks are cached, so a regrade is quick."""

import json
from typing import NamedTuple

from gridwork.diagnosis.report import Report
from gridwork.judging.scoring import GroupResult, total
from gridwork.judging.verdicts import Verdict
from gridwork.reports import causes
from gridwork.wording import LANGUAGES
from gridwork.wording.catalogues import translate

Words = dict[str, str]  # one text in each language, because the cache cannot keep a Message


class Mark(NamedTuple):
    problem: str | None  # None if it could not be told
    cause: Words  # why the score is below 100, or why there is none
    summary: Words  # the same in one short sentence
    verdict: Verdict | None = None  # None if the program was not judged
    groups: list[GroupResult] | None = None
    seconds: float | None = None  # the time of the slowest test
    mistake: Words | None = None  # the same for all the programs that have this mistake
    is_problems_fault: bool = False

    @property
    def score(self) -> float | None:
        return None if self.groups is None else total(self.groups)


def unjudged(problem: str | None, cause: str, summary: str = "") -> Mark:
    return Mark(problem, _in_each_language(cause), _in_each_language(summary or cause))


def mark_of(problem: str, report: Report) -> Mark:
    seconds = max((test.seconds for test in report.tests), default=None)
    mistake = None if report.verdict == Verdict.AC else _in_each_language(causes.mistake(report))
    cause, summary = map(_in_each_language, [causes.cause(report), causes.summary(report)])
    return Mark(problem, cause, summary, report.verdict, report.groups, seconds, mistake)


def _in_each_language(text: str) -> Words:
    return {language: translate(text, language) for language in LANGUAGES}


def encode(mark: Mark) -> bytes:
    return json.dumps(mark).encode()


def decode(data: bytes) -> Mark:
    problem, cause, summary, verdict, groups, *rest = json.loads(data)
    groups = groups and [GroupResult(*group) for group in groups]
    return Mark(problem, cause, summary, verdict and Verdict(verdict), groups, *rest)
