"""Judging all the programs of a class, several at a time, each in the sandbox if there is one."""

import tempfile
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from gridwork import problems
from gridwork.core.messages import Message, joined
from gridwork.errors import InputError, MachineFault
from gridwork.grading import marks
from gridwork.grading.collecting import Collection
from gridwork.grading.identifying import identify
from gridwork.grading.marks import Mark, in_each_language
from gridwork.grading.names import problem_named
from gridwork.grading.results import Results
from gridwork.grading.submissions import Submission, sort_out
from gridwork.judging.cache import TestCache
from gridwork.judging.judge import Options, judge, limits_for
from gridwork.judging.protocol import CompileError, Files, Runnable
from gridwork.page.report import report_page
from gridwork.reports import causes, words
from gridwork.running.building import Settings
from gridwork.running.cache import DiskCache, cache_folder
from gridwork.running.discovery import find_tools
from gridwork.running.gate import Gate
from gridwork.running.languages import all_tools
from gridwork.running.programs import Source
from gridwork.running.sandbox import NoSandbox, open_sandbox
from gridwork.running.threads import open_pool
from gridwork.running.workspace import Host, naming_faults, temporary_folder
from gridwork.wording.catalogues import translate
from gridwork.wording.errors import described

ALL = "all"  # this stands for every problem

_NOT_ISOLATED = Message(
    "nothing was run, because here the pupils' programs could read and change your files, "
    "and use the network."
)
_TRUST = Message(
    "If you have read the programs and trust them, add --trust (in the library, trust=True)."
)
_UNKNOWN = Message(
    "Its problem cannot be told: the path names none, and it passes no sample. "
    "Put the problem's name into the file's name."
)
_WORTH_A_HEADER = 4  # precompiling bits/stdc++.h pays for this many C++ programs


@dataclass(frozen=True)
class Terms:
    """How a class is to be judged."""

    seconds: float | None = None  # these replace each problem's limits
    megabytes: int | None = None
    files: Files | None = None  # without these, each program gets the files that it is seen to use
    settings: dict[str, Settings] = field(default_factory=dict)  # by a language's name
    page_language: str | None = None  # if set, each failure is studied fully and gets a page
    trust: bool = False  # run the programs even if they cannot be isolated


class Grader:
    """Creating a grader collects the programs, and `run` judges them into `results`."""

    def __init__(
        self, problem: str, paths: list[Path], terms: Terms, outputs: Iterable[Path] = ()
    ) -> None:
        known = sorted(map(problems.load, problems.names()), key=lambda one: one.difficulty)
        wanted = [one for one in known if problem in (one.name, ALL)]
        self.results = Results(wanted, sort_out(Collection(paths, outputs)))
        self._only, self._terms, self._cache = (
            None if problem == ALL else problem,
            terms,
            DiskCache(),
        )
        self._suites = {one.name: TestCache(one, None, self._cache, True) for one in known}
        with suppress(OSError):  # the sandbox can hide only a folder that exists
            self._cache.make_room(0)
        private = *paths, Path(tempfile.gettempdir()), cache_folder()
        chosen = find_tools([one.tool for one in terms.settings.values() if one.tool])
        try:
            sandbox = open_sandbox([*all_tools(), *chosen], private)
        except NoSandbox as lack:
            if not terms.trust:
                raise InputError(joined([_NOT_ISOLATED, lack.args[0], _TRUST], "\n")) from None
            sandbox = None
        self._host, self.is_isolated = Host(sandbox=sandbox, gate=Gate()), sandbox is not None
        self._precompiling = Lock()

    def run(self, fresh: bool = False, pages: Path | None = None) -> Generator[int, None, None]:
        """Judge what is not in the cache, and yield from time to time how many programs are done.

        A failed program's page is written into the folder `pages`, under the program's number.
        """
        results = self.results
        for number, submission in enumerate(results.submissions):
            if not fresh and (found := self._recalled(submission)):
                self._record(number, *found, pages)
        waiting = [n for n in range(len(results.submissions)) if n not in results.marks]
        in_cpp = sum(results.submissions[number].language.name == "C++" for number in waiting)

        def work(number: int) -> None:
            submission = results.submissions[number]
            try:
                mark, page = self._judged(submission, in_cpp >= _WORTH_A_HEADER)
            except MachineFault:
                raise
            except InputError as error:
                expected = self._expected(submission)
                results.marks[number] = Mark(expected, in_each_language(described(error)))
            else:
                self._remember(submission, mark, page)
                self._record(number, mark, page, pages)

        with open_pool(self._host.cancelled) as pool:
            running = {pool.submit(work, number) for number in waiting}
            while running:
                yield len(results.marks)
                done, running = wait(running, 0.2, FIRST_COMPLETED)  # Windows needs short waits
                for future in done:
                    future.result()

    def _record(self, number: int, mark: Mark, page: bytes | None, pages: Path | None) -> None:
        if page and pages:
            with naming_faults():
                (pages / str(number)).write_bytes(page)
        self.results.marks[number] = mark

    def _expected(self, submission: Submission) -> str | None:
        return problem_named(submission.program.name) or self._only

    def _settings(self, submission: Submission) -> Settings:
        return self._terms.settings.get(submission.language.name, Settings())

    def _key(self, submission: Submission) -> str:
        terms = self._terms
        limits = terms.seconds, terms.megabytes, terms.files, self.is_isolated
        task = self._expected(submission), bool(terms.page_language)
        return marks.key_of(submission, self._settings(submission), limits, task)

    def _page_key(self, submission: Submission) -> str:
        return repr((self._key(submission), self._terms.page_language, self._title(submission)))

    def _title(self, submission: Submission) -> str:
        return f"{submission.pupil} · {submission.file_name}"

    def _remember(self, submission: Submission, mark: Mark, page: bytes | None) -> None:
        if page:
            self._cache.put(self._page_key(submission), page)
        self._cache.put(self._key(submission), marks.encode(mark, submission))

    def _recalled(self, submission: Submission) -> tuple[Mark, bytes | None] | None:
        if not (data := self._cache.get(self._key(submission))):
            return None
        mark = marks.decode(data, submission)
        if mark.problem and not self._is_wanted(mark.problem):
            return _another_problems(mark.problem), None
        if mark.problem and not mark.verdict:  # it was passed over when another problem was graded
            return None
        if not (mark.mistake and self._terms.page_language):
            return mark, None
        return (mark, page) if (page := self._cache.get(self._page_key(submission))) else None

    def _is_wanted(self, problem: str) -> bool:
        return self._only in (None, problem)

    def _judged(self, submission: Submission, precompile: bool) -> tuple[Mark, bytes | None]:
        terms, expected = self._terms, self._expected(submission)
        with naming_faults(), temporary_folder() as folder, ExitStack() as stack:
            path, settings = submission.unpack(Path(folder)), self._settings(submission)
            source = Source(path, terms.files or Files(), settings, self._host, hides_folder=True)
            builds: dict[int, Runnable | CompileError] = {}

            def build(name: str) -> Runnable:
                """Build once for each memory limit, as the stack's size can be part of a build."""
                limits = limits_for(self._suites[name].problem, terms.seconds, terms.megabytes)
                if limits.megabytes not in builds:
                    try:
                        builds[limits.megabytes] = stack.enter_context(source.prepared(limits))
                    except CompileError as error:
                        builds[limits.megabytes] = error
                if isinstance(built := builds[limits.megabytes], CompileError):
                    raise built
                return built

            first = expected or next(iter(self._suites))
            name = identify(source, lambda: build(first), expected, self._suites)
            if precompile and self._precompiling.acquire(blocking=False):
                stack.callback(self._precompiling.release)
                self._host.precompile()
            if name and not self._is_wanted(name):
                return _another_problems(name), None
            tests = self._suites[name or first]
            options = Options(
                score=True,
                diagnose=bool(name),
                thorough=bool(terms.page_language),
                follow_files=terms.files is None,
            )
            limits = limits_for(tests.problem, terms.seconds, terms.megabytes)
            report = judge(
                tests.problem, source, limits, options, tests, lambda: build(name or first)
            )
        if not name:
            cause = joined([_UNKNOWN, *[causes.cause(report)] * (not report.failure)], " ")
            return Mark(None, in_each_language(cause)), None
        mark = marks.mark_of(name, report)
        if not (mark.mistake and (language := terms.page_language)):
            return mark, None
        score = translate(words.points(report.groups or [])[-1], language)
        return mark, report_page(
            tests.problem, report, f"{self._title(submission)} · {score}", language
        )


def _another_problems(name: str) -> Mark:
    return Mark(name, in_each_language(Message("This is a program for {name}.", name=name)))
