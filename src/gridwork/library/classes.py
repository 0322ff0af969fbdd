"""Grading a class on this computer, for the command and the library alike."""

from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from pathlib import Path

from gridwork import problems
from gridwork.core.waiting import completed
from gridwork.errors import InputError
from gridwork.formats.hand_ins import ClassSettings
from gridwork.grading import studies
from gridwork.grading.class_list import read_class_list
from gridwork.grading.grader import ALL, Grader, Marked, Terms
from gridwork.grading.results import Results
from gridwork.library.suites import Suites
from gridwork.packages.opening import path_of_package
from gridwork.running.batch import BatchRunner
from gridwork.running.cache import DiskCache
from gridwork.running.threads import open_pool
from gridwork.running.workspace import naming_faults
from gridwork.serving.inbox import settings_in
from gridwork.wording.errors import described

_WORTH_A_HEADER = 4  # precompiling bits/stdc++.h pays for this many C++ programs
_LIST_BYTES = 4 << 20


def class_list_in(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            return read_class_list(file.read(_LIST_BYTES))
    except (InputError, OSError) as error:
        raise InputError(described(error, str(path))) from None


def class_settings(paths: list[Path]) -> ClassSettings:
    """Return what `serve` has noted in a folder of hand-ins, if one is among the paths."""
    return next(filter(None, map(settings_in, paths)), ClassSettings())


def terms_for(problem: str | Path, settings: ClassSettings, suites: Suites) -> Terms:
    """Open the problem to be marked. A program in a class may be for any of our own."""
    words: Sequence[str | Path] = [one.name for one in problems.by_difficulty()]
    if problem == ALL:
        words = settings.problems or words
    elif path_of_package(problem):
        words = [problem]
    opened = [suites.open(word, keep=True) for word in words]
    for suite in opened:
        with suite.preparing():  # a fault of a problem shows before any program is run
            pass
    return Terms(
        opened, opened[0].name if words == [problem] else str(problem), deadline=settings.deadline
    )


def mark_all(
    results: Results, terms: Terms, runner: BatchRunner, fresh: bool, pages: Path | None = None
) -> Generator[int, None, None]:
    """Judge what is not in the cache, and yield from time to time how many programs are done.

    A failed program's study is written into the folder `pages`, under the program's number.
    """
    grader, submissions = Grader(terms, runner, DiskCache()), results.submissions

    def record(number: int, marked: Marked) -> None:
        if marked.study and pages:
            with naming_faults():
                (pages / str(number)).write_bytes(studies.encode(marked.study))
        results.marks[number] = marked.mark

    for number, submission in enumerate(submissions):
        if not fresh and (recalled := grader.recalled(submission)):
            record(number, recalled)
    waiting = [number for number in range(len(submissions)) if number not in results.marks]
    in_cpp = sum(submissions[number].program.language == "C++" for number in waiting)

    def work(number: int) -> None:
        record(number, completed(grader.marked(submissions[number])))
        if in_cpp >= _WORTH_A_HEADER:
            runner.precompile()

    with open_pool(runner.host.cancelled) as pool:
        running = {pool.submit(work, number) for number in waiting}
        while running:
            yield len(results.marks)
            done, running = wait(running, 0.2, FIRST_COMPLETED)  # Windows needs short waits
            for future in done:
                future.result()
