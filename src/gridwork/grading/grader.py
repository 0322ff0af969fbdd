"""Giving each program its mark. The caller supplies the runner, the store and any threads."""

import hashlib
from collections.abc import Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol

from gridwork.core.messages import Message, joined
from gridwork.diagnosis.evidence import Cost
from gridwork.diagnosis.pipeline import examine
from gridwork.diagnosis.report import Report
from gridwork.errors import CheckerChoked, InputError, MachineFault, ProblemFault
from gridwork.grading import marks, studies
from gridwork.grading.marks import Mark, unjudged
from gridwork.grading.studies import Study
from gridwork.grading.submissions import Submission
from gridwork.judging.judge import Options
from gridwork.judging.protocol import Program
from gridwork.judging.tests import Store, Suite
from gridwork.judging.verdicts import Verdict
from gridwork.problems.mentions import Mentions
from gridwork.reports import causes
from gridwork.wording.errors import described

ALL = "all"  # this stands for every problem

_UNKNOWN = Message("Its path names no problem, and it passes no sample.")
_SAMPLE_SECONDS = 1  # on another problem's sample a program may never end


class Runner(Protocol):
    def opened(self, name: str, files: dict[str, bytes]) -> AbstractContextManager[Program]:
        """Return the program that has this name, among these files and no others."""

    def conditions(self, name: str, data: bytes) -> str:
        """Describe the tools and settings that such a source would be judged with."""


class Terms(NamedTuple):
    """How a class is to be judged."""

    suites: Sequence[Suite]  # a program may be for any of these
    problem: str = ALL  # the name of the one to mark
    follow_files: bool = True  # each program gets the files that it is seen to use
    page_language: str | None = None  # if set, each failure is studied fully, for the review
    deadline: datetime | None = None

    @property
    def wanted(self) -> list[Suite]:
        return [suite for suite in self.suites if self.problem in (suite.name, ALL)]

    @property
    def mentions(self) -> Mentions:
        return Mentions(
            {one.name: one.problem.aliases if one.problem else () for one in self.suites}
        )


class Marked(NamedTuple):
    mark: Mark
    study: Study | None = None


class Grader:
    def __init__(self, terms: Terms, runner: Runner, store: Store) -> None:
        self._terms, self._runner, self._store = terms, runner, store
        self._suites, self._mentions = {one.name: one for one in terms.suites}, terms.mentions
        self._versions = [(one.version, one.limits, one.files) for one in terms.suites]

    def recalled(self, submission: Submission) -> Marked | None:
        """Return an earlier mark, if nothing that decides it has changed."""
        if (declared := submission.program.problem) and declared not in self._suites:
            return _another_problems(declared)
        key, brief = self._key(submission), self._key(submission, is_studied=False)
        if not (data := self._store.get(key) or self._store.get(brief)):
            return None
        mark = marks.decode(data)
        if not self._is_wanted(mark.problem):
            return _another_problems(mark.problem)
        if mark.problem and not mark.verdict:  # it was passed over when another problem was graded
            return None
        if not (mark.mistake and self._terms.page_language):
            return Marked(mark)
        study = self._store.get(self._page_key(key))
        return Marked(mark, studies.decode(study)) if study else None

    async def marked(self, submission: Submission) -> Marked:
        """Judge a program. Several threads may call this at once."""
        if (declared := submission.program.problem) and declared not in self._suites:
            return _another_problems(declared)
        key = self._key(submission)
        try:
            with self._runner.opened(submission.file_name, submission.files) as program:
                mark, study = await self._judged(submission, program)
        except CheckerChoked as fault:
            mark = unjudged(self.expected(submission), described(fault))
            return Marked(mark._replace(is_problems_fault=True))
        except (MachineFault, ProblemFault):
            raise
        except InputError as error:
            return Marked(unjudged(self.expected(submission), described(error)))
        if study:
            self._store.put(self._page_key(key), studies.encode(study))
        self._store.put(key, marks.encode(mark))
        return Marked(mark, study)

    async def _judged(self, submission: Submission, program: Program) -> Marked:
        terms, expected = self._terms, self.expected(submission)
        name, sampled = await self._identified(program, expected)
        if not self._is_wanted(name):
            return _another_problems(name)
        if submission.withheld and sampled.verdict in (Verdict.CE, Verdict.RE):
            cause = Message(
                "It needs {file}, which may be a classmate's.", file=submission.withheld
            )
            return Marked(unjudged(name, cause))
        if not name:
            crash = causes.summary(sampled) if sampled.verdict in (Verdict.CE, Verdict.RE) else ""
            return Marked(unjudged(None, joined(filter(None, [crash, _UNKNOWN]), "\n"), crash))
        tests, language = self._suites[name], terms.page_language
        options = Options(score=True, follow_files=terms.follow_files)
        report = await examine(
            tests, program, tests.limits, options, Cost.SEARCH if language else Cost.SURVEY
        )
        mark = marks.mark_of(name, report)
        if not (mark.mistake and language):
            return Marked(mark)
        return Marked(mark, studies.study_of(report, submission.file_name, language))

    async def _identified(
        self, program: Program, expected: str | None
    ) -> tuple[str | None, Report]:
        """Return the problem whose samples a program passes, and its judging on the samples."""
        first = expected or next(iter(self._suites))
        limits = self._suites[first].limits.replaced(_SAMPLE_SECONDS, None)
        reports, shares = dict[str, Report](), dict[str, float]()
        for name in dict.fromkeys([first, *self._suites]):
            suite = self._suites[name]
            options = Options(chosen=suite.samples() or suite.random_cases()[:1])
            report = reports[name] = await examine(suite, program, limits, options, Cost.NOTHING)
            shares[name] = sum(not one.has_failed for one in report.trials) / len(options.chosen)
            # The samples of a coach's problems may be too few to tell them apart.
            if shares[name] == 1 or (name == expected and (shares[name] or not suite.problem)):
                return name, report
        best = max(shares, key=shares.__getitem__)
        found = best if shares[best] > (0.5 if expected else 0) else expected
        return found, reports[found or first]

    def expected(self, submission: Submission) -> str | None:
        only, *others = self._terms.wanted
        named = submission.program.problem or self._mentions.named_in(submission.program.name)
        return named or (None if others else only.name)

    def _is_wanted(self, problem: str | None) -> bool:
        return not problem or self._terms.problem in (ALL, problem)

    def _key(self, submission: Submission, is_studied: bool = True) -> str:
        terms, name = self._terms, submission.file_name
        program = name, sorted(submission.files.items()), submission.withheld
        task = self.expected(submission), self._versions, terms.follow_files
        tools = self._runner.conditions(name, submission.program.data)
        return repr(
            ("mark", _version(), program, task, is_studied and bool(terms.page_language), tools)
        )

    def _page_key(self, key: str) -> str:
        return repr((key, self._terms.page_language))


def beyond_a_browser(
    submission: Submission, problem: str | None, terms: Terms, line: int | None
) -> Marked:
    """Return no mark, but the command that would give one."""
    suite = next((one for one in terms.suites if one.name == problem), None)
    path = submission.program.name.partition("/")[0]
    word = ALL
    if suite and submission.program.sender == submission.program.name:  # it is no hand-in
        word = suite.name if suite.problem else f"./{suite.name}"
    command = " ".join(
        f'"{one}"' if " " in one else one for one in ("gridwork", "grade", word, path)
    )
    text = Message("A browser cannot judge it. The command can: {command}", command=command)
    return Marked(unjudged(problem, causes.at_line(line, text)))


def _another_problems(name: str | None) -> Marked:
    return Marked(unjudged(name, Message("This is a program for {name}.", name=name)))


@cache
def _version() -> str:
    """Return a hash of the whole package, which holds the suites, the judge and its sentences."""
    files = (path for path in Path(__file__).parent.parent.rglob("*.*") if path.suffix != ".pyc")
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in sorted(files))).hexdigest()
