"""A class's results as rows of cells, and as JSON."""

from collections.abc import Iterator
from posixpath import basename

from gridwork.core.messages import Message, joined
from gridwork.grading.results import Attempt, Pupil, Results
from gridwork.judging.scoring import rounded
from gridwork.wording.catalogues import printable, translate

Value = str | int | float | None
Rows = list[list[Value]]  # the first row holds the headings

NOT_JUDGED = Message("not judged")

_PUPIL, _PROBLEM, _REMARK, _LIKENESS = (
    Message("Pupil"),
    Message("Problem"),
    Message("Remark"),
    Message("Likeness"),
)
ABSENT = Message("Nothing was sent.")


class Seconds(float):
    """A time, which unlike points is shown with all three of its places."""


def pupils(results: Results, language: str) -> Rows:
    """Return a row for each pupil: the best score in each problem, the total, and the causes."""
    names = [one.name for one in results.problems]
    causes = [Message("{problem}: why", problem=name) for name in names]
    rows: Rows = [[_PUPIL, *names, Message("Total"), _REMARK, *causes, _LIKENESS]]
    for pupil in results.pupils():
        scores, remarks = results.scores(pupil).values(), row_remarks(results, pupil, language)
        causes_found = [best and best.mark.summary[language] for best in map(pupil.best, names)]
        likeness = next(filter(None, (one.likeness for one in pupil.attempts)), None)
        rows.append(
            [
                pupil.name,
                *scores,
                results.total(pupil),
                next(remarks, None),
                *causes_found,
                likeness,
            ]
        )
    return _worded(rows, language)


def row_remarks(results: Results, pupil: Pupil, language: str) -> Iterator[str]:
    """Yield what may have cost a pupil points besides mistakes, the weightiest first."""
    for one in pupil.attempts:
        if not one.mark.verdict:
            yield Message(
                "{name} was not judged: {cause}",
                name=basename(one.name)
                if one.submission.program.problem
                else one.submission.file_name,
                cause=one.mark.summary[language],
            )
    bests = filter(None, (pupil.best(problem.name) for problem in results.problems))
    if late := [best.mark.problem for best in bests if best.is_late]:
        yield Message("Late: {problems}.", problems=joined(late))
    for file in sorted(pupil.skipped, key=lambda file: not file.may_hold_a_program):
        if file.may_hold_a_program or not pupil.attempts:
            yield file._replace(name=basename(file.name)).sentence
    if pupil.doubt or not (pupil.attempts or pupil.skipped):
        yield pupil.doubt or ABSENT


def pupil_remarks(results: Results, pupil: Pupil, language: str) -> list[str]:
    bests = filter(None, (pupil.best(problem.name) for problem in results.problems))
    causes = ((best.mark.problem, remark(best, language)) for best in bests if best.mark.verdict)
    return [
        *row_remarks(results, pupil, language),
        *(f"{name}: {text}" for name, text in causes if text),
    ]


def remark(attempt: Attempt, language: str) -> str:
    return f"{attempt.mark.cause[language]} {translate(attempt.likeness or '', language)}".strip()


def attempts(results: Results, language: str) -> Rows:
    """Return a row for each program, and then one for each skipped file."""
    count = max(len(problem.groups) for problem in results.problems)
    marks = Message("Name"), Message("Score"), Message("Verdict"), Message("Slowest, s")
    names = (
        [one.name for one in results.problems[0].groups]
        if not results.problems[1:]
        else [""] * count
    )
    groups = [Message("Group {number}", number=name or at) for at, name in enumerate(names, 1)]
    rows: Rows = [
        [_PUPIL, _PROBLEM, *marks, *groups, _REMARK, _LIKENESS, Message("Its other files")]
    ]
    for _, submission, name, mark, likeness, _ in results.attempts():
        scores = [*(rounded(group.score) for group in mark.groups or []), *[None] * count][:count]
        verdict = mark.verdict.value if mark.verdict else NOT_JUDGED
        texts = mark.summary[language], likeness, ", ".join(map(basename, submission.parts))
        rows.append(
            [
                submission.pupil,
                mark.problem,
                name,
                mark.score,
                verdict,
                None if mark.seconds is None else Seconds(mark.seconds),
                *scores,
                *texts,
            ]
        )
    for name, cause in results.skipped:
        start = results.senders[name], None, results.short(name), None, NOT_JUDGED, None
        rows.append([*start, *[None] * count, cause, None, None])
    return _worded(rows, language)


def mistakes(results: Results, language: str) -> Rows:
    rows: Rows = [[_PROBLEM, Message("Mistake"), Message("Pupils"), Message("Who")]]
    for problem, text, names in results.mistakes(language):
        rows.append([problem, text, len(names), ", ".join(names)])
    return _worded(rows, language)


def _worded(rows: Rows, language: str) -> Rows:
    def cell(value: Value) -> Value:
        return printable(translate(value, language)) or None if isinstance(value, str) else value

    return [list(map(cell, row)) for row in rows]


def as_text(value: Value) -> str:
    return f"{value:.3f}" if isinstance(value, Seconds) else "" if value is None else str(value)


def as_json(results: Results, language: str) -> dict[str, object]:
    return {
        "programs": [
            _attempt_json(one, language)
            for one in results.attempts()
            if one.number in results.marks
        ],
        "skipped": [
            {"file": one.name, "reason": translate(one.cause, language)} for one in results.skipped
        ],
        "pupils": [
            {
                "name": pupil.name,
                "scores": results.scores(pupil),
                "total": results.total(pupil),
                "remarks": [
                    translate(one, language) for one in pupil_remarks(results, pupil, language)
                ],
            }
            for pupil in results.pupils()
        ],
    }


def _attempt_json(attempt: Attempt, language: str) -> dict[str, object]:
    submission, mark = attempt.submission, attempt.mark
    return {
        "file": submission.program.name,
        "verdict": mark.verdict,
        "score": mark.score,
        "groups": mark.groups and [group._asdict() for group in mark.groups],
        "seconds": mark.seconds,
        "error": None if mark.verdict else mark.cause[language],
        "pupil": submission.pupil,
        "problem": mark.problem,
        "parts": submission.parts,
        "arrived": submission.program.arrived and submission.program.arrived.isoformat(),
        "late": attempt.is_late,
        "remark": remark(attempt, language) or None,
    }
