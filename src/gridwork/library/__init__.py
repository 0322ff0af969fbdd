"""The public `judge` and `grade`, which check their arguments and call the inner packages.

Each imports the runner only when it needs one, so judging a function starts no thread or process.
"""

import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gridwork.core.waiting import completed
from gridwork.diagnosis.pipeline import examine
from gridwork.errors import InputError
from gridwork.grading.collecting import Collection
from gridwork.grading.grader import ALL
from gridwork.grading.pupils import Grounds
from gridwork.grading.results import Results
from gridwork.grading.submissions import sort_out
from gridwork.judging.judge import Options
from gridwork.judging.protocol import MEGABYTES_RANGE, SECONDS_RANGE, Files, Program
from gridwork.judging.selection import select
from gridwork.judging.tests import Suite
from gridwork.library.results import Marks, Report, StrPath
from gridwork.library.suites import Suites
from gridwork.packages.opening import path_of_package
from gridwork.running.function import Function

if TYPE_CHECKING:
    from gridwork.running.batch import BatchRunner

_PROGRAM = "program must be a path, a command as a list of strings, or a function"


def judge(
    problem: StrPath,
    program: StrPath | Sequence[StrPath] | Callable[[str], str],
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    samples: bool = False,
    tests: Iterable[str | int] = (),
    inputs: Iterable[str] = (),
    show_fix: bool = False,
) -> Report:
    """Judge a program as `gridwork judge --score` does, printing nothing. This is no sandbox.

    `problem` is the name of one of our problems, or the path of a folder or a package's zip.
    `program` is a file, a command as a list, or a function from input text to output text. The
    limits are in seconds and megabytes. With `samples`, `tests` (names or numbers) or `inputs`
    (texts), only those run, and there is no score. `show_fix` adds the edit that repairs a line.
    Raises InputError for a bad argument, a missing compiler or a fault of the problem, and OSError
    for a file that cannot be read.
    """
    with _suites(time_limit, memory_limit) as suites:
        suite = suites.open(_problem(problem))
        chosen = select(
            suite, samples, map(str, [tests] if isinstance(tests, str | int) else tests)
        )
        for number, text in enumerate([inputs] if isinstance(inputs, str) else inputs, 1):
            if not isinstance(text, str):
                raise InputError(f"each of the inputs must be a text, not {type(text).__name__}")
            remarks = list[str]()
            chosen.append(
                suite.own_input(text.encode(errors="replace"), f"input-{number}", remarks.append)
            )
            for remark in remarks:
                warnings.warn(str(remark), RuntimeWarning, stacklevel=2)
        return _judged(suite, program, Options(score=not chosen, chosen=chosen), show_fix)


def _judged(
    suite: Suite,
    program: StrPath | Sequence[StrPath] | Callable[[str], str],
    options: Options,
    show_fix: bool,
) -> Report:
    def judged(program: Program) -> Report:
        return Report(completed(examine(suite, program, suite.limits, options)), show_fix)

    if callable(program):
        return judged(Function(program))
    from gridwork.running.programs import Command, program_in
    from gridwork.running.workspace import Host

    host = Host()
    if isinstance(program, str | os.PathLike):
        local = program_in(Path(*_words([program], _PROGRAM)), host=host)
    else:
        local = Command(_words(program, _PROGRAM))
    report = judged(local)
    host.precompile()
    return report


def grade(
    problem: StrPath,
    paths: StrPath | Iterable[StrPath],
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    fresh: bool = False,
    trust: bool = False,
    by: str | None = None,
    pupils: StrPath | None = None,
) -> Marks:
    """Score every program in these sources, folders and archives, as `gridwork grade` does.

    `problem` is as for `judge`, or "all". `fresh` judges again what the cache has marks for.
    `by="folder"` takes each top folder as one pupil, and `pupils` is the class list's file.
    Where there is no sandbox, nothing is run unless `trust` is set. The limits are in seconds
    and megabytes. Raises InputError for that, for a bad argument, or for a fault of the machine.
    """
    from gridwork.library import classes
    from gridwork.running.batch import BatchRunner

    named = _problem(problem)
    words = _words(
        [paths] if isinstance(paths, str | os.PathLike) else paths,
        "paths must be a path or a list of paths",
    )
    if by not in (None, "folder"):
        raise InputError(f"by must be 'folder' or None, not {by!r}")
    listed = [Path(*_words([pupils], "pupils must be a path"))] if pupils is not None else []
    class_list = classes.class_list_in(*listed) if listed else None
    given = list(map(Path, words))
    package = [path] if named != ALL and (path := path_of_package(named)) else []
    runner = BatchRunner([*given, *package], Files(), {}, trust)
    with _suites(time_limit, memory_limit, runner) as suites:
        collection = Collection(given, [*listed, *package])
        settings = classes.class_settings(given)
        terms = classes.terms_for(named, settings, suites)
        results = Results(
            terms,
            sort_out(collection, Grounds(bool(by), class_list, terms.mentions, settings.pupils)),
        )
        list(classes.mark_all(results, terms, runner, fresh))
    return Marks(results)


def _problem(problem: StrPath) -> str | Path:
    """A path object is never taken for the name of one of our problems."""
    (word,) = _words([problem], "problem must be a name or a path")
    return word if isinstance(problem, str) else Path(word)


def _suites(
    seconds: float | None, megabytes: int | None, runner: "BatchRunner | None" = None
) -> Suites:
    given = ("time_limit", seconds, *SECONDS_RANGE), ("memory_limit", megabytes, *MEGABYTES_RANGE)
    for option, value, low, high in given:
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if value is not None and not (is_number and low <= value <= high):
            raise InputError(f"{option} must be a number from {low} to {high}, not {value!r}")
    return Suites(seconds, megabytes and int(megabytes), runner=runner)


def _words(values: Iterable[StrPath], complaint: str) -> list[str]:
    """Return a list of strings or paths as strings, or raise InputError with the complaint."""
    given = list(values) if isinstance(values, Iterable) else []
    words = [os.fspath(word) for word in given if isinstance(word, str | os.PathLike)]
    if not words or len(words) < len(given) or not words[0] or "\0" in "".join(words):
        raise InputError(complaint)
    return words
