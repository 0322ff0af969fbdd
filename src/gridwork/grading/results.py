"""The results of a class: a mark for each program, and from those the pupils and their mistakes."""

from collections import defaultdict
from functools import cached_property
from os.path import commonprefix
from typing import NamedTuple

from gridwork.core.messages import Message, joined
from gridwork.errors import InputError
from gridwork.grading import likeness
from gridwork.grading.collecting import Skipped, alphabetical
from gridwork.grading.grader import Terms
from gridwork.grading.marks import Mark, unjudged
from gridwork.grading.submissions import Sorted, Submission
from gridwork.judging.scoring import rounded


class Attempt(NamedTuple):
    number: int  # its place among the class's submissions
    submission: Submission
    name: str  # the file's path without the folders that all the files share
    mark: Mark
    likeness: Message | None
    is_late: bool


class Pupil(NamedTuple):
    name: str
    attempts: list[Attempt]
    skipped: list[Skipped]
    doubt: Message | None

    def best(self, problem: str) -> Attempt | None:
        """Return the attempt with the most points. An unjudged one may have more than none."""
        own = [one for one in self.attempts if one.mark.problem == problem]
        return max(reversed(own), key=_worth, default=None)


def _worth(attempt: Attempt) -> tuple[float, bool, bool]:
    return attempt.mark.score or 0, not attempt.mark.verdict, not attempt.is_late


class Results:
    def __init__(self, terms: Terms, found: Sorted) -> None:
        self.submissions, self.skipped, self._rows, self.senders = found
        if not self.submissions:
            cause = Message("found no program to grade; `gridwork doctor` lists the languages")
            raise InputError(joined([cause, *(one.sentence for one in self.skipped[:10])], "\n"))
        self.problems, self._deadline = terms.wanted, terms.deadline
        self._models = {one for suite in terms.suites for one in likeness.model_outlines(suite)}
        self.marks: dict[int, Mark] = {}  # by the number of each submission that is finished
        names = [
            *(one.program.name for one in self.submissions),
            *(one.name for one in self.skipped),
        ]
        self._shared = commonprefix(names).rfind("/") + 1  # noqa: RUF071

    @property
    def is_complete(self) -> bool:
        return len(self.marks) == len(self.submissions)

    def short(self, name: str) -> str:
        return name[self._shared :]

    @cached_property
    def copies(self) -> list[likeness.Copies]:
        return likeness.copies(self.submissions, self._models)

    @cached_property
    def _likeness(self) -> dict[str, Message]:
        return likeness.remarks(self.copies)

    def attempts(self) -> list[Attempt]:
        """Return every program, unfinished ones too, so that no pupil is missing."""
        stopped = unjudged(None, Message("Its turn has not come yet."))
        return [
            Attempt(
                number,
                one,
                self.short(one.program.name),
                self.marks.get(number, stopped),
                self._likeness.get(one.program.name),
                bool(
                    self._deadline and one.program.arrived and one.program.arrived > self._deadline
                ),
            )
            for number, one in enumerate(self.submissions)
        ]

    def pupils(self) -> list[Pupil]:
        attempts, skipped = defaultdict(list), defaultdict(list)
        for attempt in self.attempts():
            attempts[attempt.submission.pupil].append(attempt)
        for file in self.skipped:
            skipped[self.senders.get(file.name)].append(file)
        return [
            Pupil(name, attempts[name], skipped[name], doubt) for name, doubt in self._rows.items()
        ]

    def scores(self, pupil: Pupil) -> dict[str, float | None]:
        """Return a pupil's best score in each problem, or None where it is not known."""
        bests = {problem.name: pupil.best(problem.name) for problem in self.problems}
        return {name: best.mark.score if best else None for name, best in bests.items()}

    def total(self, pupil: Pupil) -> float | None:
        """Return the sum of the scores. It is 0 only if every program that counts was judged."""
        scores = self.scores(pupil)
        marks = [one.mark for one in pupil.attempts if one.mark.problem in (None, *scores)]
        is_known = marks and all(mark.verdict for mark in marks)
        return rounded(sum(filter(None, scores.values()))) or (0 if is_known else None)

    def mistakes(self, language: str) -> list[tuple[str, str, list[str]]]:
        """Return each problem's mistakes with the pupils who made them, the commonest first."""
        pupils = defaultdict(set)
        for _, submission, _, mark, *_ in self.attempts():
            if mark.problem and mark.mistake:
                pupils[mark.problem, mark.mistake[language]].add(submission.pupil)
        found = [(*key, sorted(names, key=alphabetical)) for key, names in pupils.items()]
        return sorted(found, key=lambda one: (-len(one[2]), one))
