"""What `judge` and `stress` share: their options, and judging a program once or at each save."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from gridwork.cli import cases
from gridwork.cli.browser import Page
from gridwork.cli.display import Display
from gridwork.cli.io_arguments import Input, Output, check_page
from gridwork.cli.language import say
from gridwork.cli.options import add_files, add_json, add_limits, add_page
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
from gridwork.judging.selection import select
from gridwork.judging.tests import Suite, Test
from gridwork.judging.verdicts import Verdict
from gridwork.reports.view import View
from gridwork.running.programs import Command, Source
from gridwork.running.workspace import Host, temporary_folder


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_limits(parser)
    summary = Message("use this one for SOURCE, such as clang++ or pypy3")
    add("--compiler", "--interpreter", metavar="TOOL", help=summary)
    add("--flags", action="append", default=[], help=Message("more flags for that tool, in quotes"))
    summary = Message(
        "C and C++: also run the small tests with checks for bad indices and overflow"
    )
    add("--sanitize", action="store_true", help=summary)
    summary = Message("show the small change that repairs the program, not only its line")
    add("--show-fix", action="store_true", help=summary)
    add_files(parser)
    summary = Message("write the failing input, its answer and the output here")
    add("--save", metavar="DIR", type=Output, help=summary)
    add_page(parser, Message("write a page about the failing input"))
    add("--watch", action="store_true", help=Message("judge again at each save, until Ctrl-C"))
    add("--verbose", action="store_true", help=Message("on a terminal, list the passed tests too"))
    add_json(parser)


def run(
    args: Namespace,
    program: Source | Command,
    words: list[str],
    host: Host,
    suite: Callable[[], Suite],
) -> int:
    """`words` name the program. The suite is opened only once the arguments have been checked."""
    if not args.watch:
        report = _Judging(args, program, words, host, suite, None).once()
        if host.headers.missing:
            note(Message("preparing bits/stdc++.h once, so that C++ compiles sooner next time"))
            with suppress(KeyboardInterrupt):  # the verdict has been given, and it stands
                host.precompile()
        return 0 if report.verdict == Verdict.AC else 1
    try:
        from gridwork.cli.watching import watch  # slow to import
    except ImportError as error:  # watchfiles needs Windows 10
        raise InputError(
            Message("--watch does not work on this system: {cause}", cause=error)
        ) from None
    with temporary_folder() as folder:
        judging = _Judging(args, program, words, host, suite, Path(folder))
        tell = judging.display.print
        watch(judging.watched_files, host.cancelled, judging.once, judging.warm_up, tell)


class _Judging:
    """Checks the arguments once, and then judges the program any number of times."""

    def __init__(
        self,
        args: Namespace,
        program: Source | Command,
        words: list[str],
        host: Host,
        open_suite: Callable[[], Suite],
        scratch: Path | None,
    ) -> None:
        self.args, self.program, self.host = args, program, host
        require_stdout()
        if save := args.save and args.save.as_folder():
            check_folder(save)
        check_page(args.html, args.json, *words, *(source.file for source in args.input))
        name, page = " ".join(Path(one).name for one in words), Page(args.html, args.open, scratch)
        self.outcome = Outcome(name, page, save, args.json, args.show_fix, scratch)
        self.suite = open_suite()
        if args.files:
            self.suite.files = None
        self.selected = select(self.suite, args.samples, args.test)
        # A file is read again at each judging, but a stream can be read only once.
        self.piped = {one.name: self._read(one) for one in args.input if not one.is_file}
        view_of = partial(View, say=say, problem=self.suite.name, show_fix=args.show_fix)
        is_aside = bool(args.html and args.html.is_stdout)
        self.display = Display(args.json, is_aside, args.verbose, view_of)

    def once(self, first: Test | None = None) -> Report:
        args, suite = self.args, self.suite
        inputs = [self.piped.get(one.name) or self._read(one) for one in args.input]
        chosen = self.selected + inputs
        options = Options(
            keep_going=args.all,
            # Only our own problems have groups whose tests take long to make.
            score=args.score or not (suite.problem or chosen or suite.is_patient),
            sanitize=args.sanitize,
            follow_files=not args.files,
            first=first,
            chosen=chosen,
        )
        with self.display:
            report = completed(
                examine(suite, self.program, suite.limits, options, observer=self.display)
            )
        self.outcome.tell(report, self.display)
        return report

    def watched_files(self) -> list[Path]:
        inputs = (Path(source.name) for source in self.args.input if source.is_file)
        return [*self.program.watched_files(), *inputs]

    def warm_up(self) -> None:
        self.host.precompile()
        if isinstance(self.suite, GeneratedSuite) and not (self.selected or self.args.input):
            self.suite.fill(self.host.cancelled.is_set)

    def _read(self, source: Input) -> Test:
        name = "stdin" if source.file == 0 else source.short_name

        def parsed(text: bytes, tell: Callable[[str], None]) -> Test:
            return self.suite.own_input(text, name, tell)

        try:
            return cases.read_with(parsed, self.args.problem or self.suite.name, source)
        except InputError as error:
            raise InputError(joined([source.name, error.args[0]], ": ")) from None
