"""The public `judge` and `grade`, which check their arguments and call the inner packages.

Each imports the runner only when it needs one, so judging a function starts no thread or process.
"""

import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from gridwork import problems
from gridwork.core.contract import Problem
from gridwork.core.waiting import completed
from gridwork.diagnosis.pipeline import examine
from gridwork.errors import InputError
from gridwork.formats.reading import read_case
from gridwork.grading.collecting import Collection
from gridwork.grading.grader import ALL, Terms
from gridwork.grading.pupils import Grounds
from gridwork.grading.results import Results
from gridwork.grading.submissions import sort_out
from gridwork.judging.generated import GeneratedSuite
from gridwork.judging.judge import Options
from gridwork.judging.protocol import MEGABYTES_RANGE, SECONDS_RANGE, Files, Program
from gridwork.judging.selection import select
from gridwork.judging.suite import solve_case
from gridwork.library.results import Marks, Report, StrPath
from gridwork.running.cache import DiskCache
from gridwork.running.function import Function

_PROGRAM = "program must be a path, a command as a list of strings, or a function"


def judge(
    problem: str,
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

    `program` is a file, a command as a list, or a function from input text to output text. The
    limits are in seconds and megabytes. With `samples`, `tests` (names or numbers) or `inputs`
    (texts), only those run, and there is no score. `show_fix` adds the edit that repairs a line.
    Raises InputError for a bad argument or a missing compiler, and OSError for a file that
    cannot be read.
    """
    loaded = _load(problem, time_limit, memory_limit)
    cache = GeneratedSuite(loaded, store=DiskCache())
    chosen = select(cache, samples, map(str, [tests] if isinstance(tests, str | int) else tests))
    for number, text in enumerate([inputs] if isinstance(inputs, str) else inputs, 1):
        if not isinstance(text, str):
            raise InputError(f"each of the inputs must be a text, not {type(text).__name__}")
        case = read_case(text.encode(errors="replace"), loaded.layout, _warn)
        chosen.append(solve_case(loaded, case, f"input-{number}"))
        if limit := loaded.broken_limit(case):
            _warn(f"input {number} is beyond the statement's limits ({limit})")
    limits = cache.limits.replaced(time_limit, memory_limit and int(memory_limit))

    def judged(program: Program) -> Report:
        options = Options(score=not chosen, chosen=chosen)
        return Report(completed(examine(cache, program, limits, options)), problem, show_fix)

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
    problem: str,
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

    `problem` is a problem's name, or "all". `fresh` judges again what the cache has marks for.
    `by="folder"` takes each top folder as one pupil, and `pupils` is the class list's file.
    Where there is no sandbox, nothing is run unless `trust` is set. The limits are in seconds
    and megabytes. Raises InputError for that, for a bad argument, or for a fault of the machine.
    """
    from gridwork.library import classes
    from gridwork.running.batch import BatchRunner

    _load(problems.names()[0] if problem == ALL else problem, time_limit, memory_limit)
    words = _words(
        [paths] if isinstance(paths, str | os.PathLike) else paths,
        "paths must be a path or a list of paths",
    )
    if by not in (None, "folder"):
        raise InputError(f"by must be 'folder' or None, not {by!r}")
    listed = [Path(*_words([pupils], "pupils must be a path"))] if pupils is not None else []
    grounds = Grounds(bool(by), classes.class_list_in(*listed) if listed else None)
    given = list(map(Path, words))
    results = Results(problem, sort_out(Collection(given, listed), grounds))
    terms = Terms(problem, time_limit, memory_limit and int(memory_limit))
    list(classes.mark_all(results, terms, BatchRunner(given, Files(), {}, trust), fresh))
    return Marks(results)


def _load(name: str, seconds: float | None, megabytes: int | None) -> Problem:
    if name not in problems.names():
        raise InputError(f"there is no problem {name!r}; choose from {', '.join(problems.names())}")
    given = ("time_limit", seconds, *SECONDS_RANGE), ("memory_limit", megabytes, *MEGABYTES_RANGE)
    for option, value, low, high in given:
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if value is not None and not (is_number and low <= value <= high):
            raise InputError(f"{option} must be a number from {low} to {high}, not {value!r}")
    return problems.load(name)


def _warn(text: str) -> None:
    warnings.warn(str(text), RuntimeWarning, stacklevel=3)


def _words(values: Iterable[StrPath], complaint: str) -> list[str]:
    """Return a list of strings or paths as strings, or raise InputError with the complaint."""
    given = list(values) if isinstance(values, Iterable) else []
    words = [os.fspath(word) for word in given if isinstance(word, str | os.PathLike)]
    if not words or len(words) < len(given) or not words[0] or "\0" in "".join(words):
        raise InputError(complaint)
    return words
