from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from gridwork import problems
from gridwork.cli import cases
from gridwork.cli.browser import Page
from gridwork.cli.display import Display
from gridwork.cli.io_arguments import Input, Output, check_page
from gridwork.cli.judge_target import target
from gridwork.cli.language import say
from gridwork.cli.options import add_files, add_json, add_limits, add_page, named_files
from gridwork.cli.outcome import Outcome
from gridwork.cli.streams import note, require_stdout
from gridwork.core.files import check_folder
from gridwork.core.messages import Message, joined
from gridwork.core.waiting import completed
from gridwork.diagnosis.pipeline import examine
from gridwork.diagnosis.report import Report
from gridwork.errors import InputError
from gridwork.judging.generated import GeneratedSuite
from gridwork.judging.judge import Options
from gridwork.judging.protocol import Files
from gridwork.judging.selection import select
from gridwork.judging.suite import solve_case
from gridwork.judging.tests import Test
from gridwork.judging.verdicts import Verdict
from gridwork.reports.view import View
from gridwork.reports.words import beyond_limits
from gridwork.running.cache import DiskCache
from gridwork.running.languages import KNOWN
from gridwork.running.threads import THREADS
from gridwork.running.workspace import Host, temporary_folder


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = say(Message("gridwork judge [PROBLEM] [options] (SOURCE | -- COMMAND...)"))
    parser.set_defaults(program=[])  # the words after --
    add = parser.add_argument
    add("problem", metavar="PROBLEM", nargs="?", help=", ".join(problems.names()))
    add(
        "source",
        metavar="SOURCE",
        nargs="?",
        help=", ".join(language.name for language in KNOWN),
    )
    add("--samples", action="store_true", help=Message("run only the statement's samples"))
    summary = Message("run only this test, given by its name or number")
    add("--test", metavar="NAME", action="append", default=[], help=summary)
    summary = Message("run only this input of yours; - is standard input")
    add("--input", metavar="FILE", type=Input, action="append", default=[], help=summary)
    add_limits(parser)
    add(
        "--compiler",
        "--interpreter",
        metavar="TOOL",
        help=Message("use this one for SOURCE, such as clang++ or pypy3"),
    )
    add("--flags", action="append", default=[], help=Message("more flags for that tool, in quotes"))
    add("--all", action="store_true", help=Message("do not stop at the first failure"))
    add(
        "--score",
        action="store_true",
        help=Message("go on past a failed group of tests, and print the points"),
    )
    add(
        "--sanitize",
        action="store_true",
        help=Message(
            "C and C++: also run the small tests with checks for bad indices and overflow"
        ),
    )
    summary = Message("show the small change that repairs the program, not only its line")
    add("--show-fix", action="store_true", help=summary)
    add_files(parser)
    add(
        "--save",
        metavar="DIR",
        type=Output,
        help=Message("write the failing input, its answer and the output here"),
    )
    add_page(parser, Message("write a replay page of the failing input"))
    add("--watch", action="store_true", help=Message("judge again at each save, until Ctrl-C"))
    add("--verbose", action="store_true", help=Message("on a terminal, list the passed tests too"))
    add_json(parser)


def run(args: Namespace) -> int:
    if not args.watch:
        judging = _Judging(args, scratch=None)
        report = judging.once()
        if judging.host.headers.missing:
            note(Message("preparing bits/stdc++.h once, so that C++ compiles sooner next time"))
            with suppress(KeyboardInterrupt):  # the verdict has been given, and it stands
                judging.host.precompile()
        return 0 if report.verdict == Verdict.AC else 1
    try:
        from gridwork.cli.watching import watch  # slow to import
    except ImportError as error:  # watchfiles needs Windows 10
        raise InputError(
            Message("--watch does not work on this system: {cause}", cause=error)
        ) from None

    with temporary_folder() as folder:
        judging = _Judging(args, Path(folder))
        saved, tell = judging.host.cancelled, judging.display.print
        watch(judging.watched_files, saved, judging.once, judging.warm_up, tell)


class _Judging:
    """Checks the arguments once, and then judges the program any number of times."""

    def __init__(self, args: Namespace, scratch: Path | None) -> None:
        self.args, self.host, self.files = args, Host(), named_files(args.files)
        self.problem, self.program = target(args, self.files or Files(), self.host)
        if args.score and (args.samples or args.test or args.input):
            raise InputError(
                Message("--score needs the whole suite: leave out --samples, --test and --input")
            )
        require_stdout()
        if save := args.save and args.save.as_folder():
            check_folder(save)
        words = args.program or [args.source or args.problem]
        check_page(args.html, args.json, *words, *(source.file for source in args.input))
        name, page = (
            " ".join(Path(word).name for word in words),
            Page(args.html, args.open, scratch),
        )
        self.outcome = Outcome(self.problem, name, page, save, args.json, args.show_fix, scratch)
        self.tests = GeneratedSuite(
            self.problem, ThreadPoolExecutor(THREADS), DiskCache(), args.watch
        )
        self.limits = self.tests.limits.replaced(args.time_limit, args.memory_limit)
        self.selected = select(self.tests, args.samples, args.test)
        # A file is read again at each judging, but a stream can be read only once.
        self.piped = {one.name: self._read(one) for one in args.input if not one.is_file}
        view_of = partial(View, say=say, problem=self.problem.name, show_fix=args.show_fix)
        self.display = Display(
            args.json, bool(args.html and args.html.is_stdout), args.verbose, view_of
        )

    def once(self, first: Test | None = None) -> Report:
        args = self.args
        inputs = [self.piped.get(one.name) or self._read(one) for one in args.input]
        options = Options(
            keep_going=args.all,
            score=args.score,
            sanitize=args.sanitize,
            follow_files=self.files is None,
            first=first,
            chosen=self.selected + inputs,
        )
        with self.display:
            report = completed(
                examine(self.tests, self.program, self.limits, options, observer=self.display)
            )
        self.outcome.tell(report, self.display)
        return report

    def watched_files(self) -> list[Path]:
        inputs = (Path(source.name) for source in self.args.input if source.is_file)
        return [*self.program.watched_files(), *inputs]

    def warm_up(self) -> None:
        self.host.precompile()
        if not (self.selected or self.args.input):
            self.tests.fill(self.host.cancelled.is_set)

    def _read(self, source: Input) -> Test:
        name = "stdin" if source.file == 0 else source.short_name
        try:
            solved = solve_case(self.problem, cases.read(self.problem, source)[0], name)
        except InputError as error:
            raise InputError(joined([source.name, error.args[0]], ": ")) from None
        if limit := self.problem.broken_limit(solved.case):
            note(beyond_limits(source.name, limit))
        return solved
