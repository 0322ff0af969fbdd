import hashlib
import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path

from gridwork.cli.arguments import problem_help
from gridwork.cli.class_tables import print_results
from gridwork.cli.io_arguments import Output
from gridwork.cli.language import chosen, say
from gridwork.cli.options import add_files, add_force, add_json, add_limits, named_files
from gridwork.cli.replacing import check_page
from gridwork.cli.streams import aside, note, out, out_exactly, require_stdout
from gridwork.cli.terminal import open_bar, open_console
from gridwork.cli.tool_options import settings_by_language
from gridwork.core.files import check_empty_folder
from gridwork.core.messages import Message, joined
from gridwork.errors import InputError
from gridwork.grading import spreadsheets, studies, table
from gridwork.grading.collecting import Collection
from gridwork.grading.feedback import write_feedback
from gridwork.grading.grader import ALL, Terms
from gridwork.grading.pupils import Grounds
from gridwork.grading.results import Results
from gridwork.grading.review import Review
from gridwork.grading.submissions import sort_out
from gridwork.judging.protocol import Files
from gridwork.library.classes import class_list_in, class_settings, mark_all, terms_for
from gridwork.library.suites import Suites
from gridwork.packages.opening import path_of_package
from gridwork.reports.words import assumptions
from gridwork.running.batch import BatchRunner
from gridwork.running.cache import DiskCache
from gridwork.running.workspace import temporary_folder


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help=joined([problem_help(), ALL]))
    summary = Message("a source, a hand-in, a folder, a zip or a .tar.gz")
    add("paths", metavar="PATH", nargs="+", type=Path, help=summary)
    summary = Message("take each top folder as one pupil, with all their attempts")
    add("--by", choices=["folder"], help=summary)
    summary = Message("the class list: a name on each line, as text or CSV")
    add("--pupils", metavar="FILE", type=Path, help=summary)
    summary = Message("write the table as .csv or .xlsx")
    add("-o", "--output", metavar="FILE", type=Output, help=summary)
    summary = Message("write the review of the class, and a page for each pupil")
    add("--feedback", metavar="DIR", type=Output, help=summary)
    summary = Message('mark the hand-ins that came after this time, such as "2026-09-14 18:00"')
    add("--deadline", metavar="TIME", type=_time, help=summary)
    add("--fresh", action="store_true", help=Message("judge again what was judged before"))
    summary = Message("run the programs with all your rights if they cannot be isolated")
    add("--trust", action="store_true", help=summary)
    add_limits(parser)
    summary = Message("use this tool for its language, such as pypy3, or cpp=PATH")
    add("--compiler", "--interpreter", metavar="TOOL", action="append", default=[], help=summary)
    summary = Message("more flags for C and C++ or, as in pascal=-Cr, for another language")
    add("--flags", action="append", default=[], help=summary)
    add_files(parser)
    add_json(parser)
    add_force(parser)


def _time(text: str) -> datetime:
    """A day alone lasts to its end."""
    try:
        time = datetime.fromisoformat(text if ":" in text else f"{text} 23:59:59").astimezone()
    except (ValueError, OverflowError, OSError):
        raise ArgumentTypeError(say(Message('write a time as "2026-09-14 18:00"'))) from None
    return time


def run(args: Namespace) -> int:
    package = [path] if args.problem != ALL and (path := path_of_package(args.problem)) else []
    if args.output:
        spreadsheets.writer_for(Path(args.output.word))
        if args.pupils and args.output.exists and args.pupils.samefile(args.output.word):
            raise InputError(Message("the table would replace the class list; give another name"))
        args.output.check_new(args.force or _is_unfinished(args.output))
    else:
        require_stdout()
    if args.feedback:
        check_empty_folder(args.feedback.as_folder(), args.force)
        check_page(args.feedback.as_folder() / "index.html")
    files, settings = named_files(args.files), settings_by_language(args.compiler, args.flags)
    class_list = args.pupils and class_list_in(args.pupils)
    ours = [Path(one.word) for one in (args.output, args.feedback) if one]
    collection = Collection(args.paths, [*ours, *filter(None, [args.pupils]), *package])
    runner = BatchRunner([*args.paths, *package], files or Files(), settings, args.trust)
    with Suites(args.time_limit, args.memory_limit, note, runner) as suites:
        noted = class_settings(args.paths)
        terms = terms_for(
            args.problem, noted._replace(deadline=args.deadline or noted.deadline), suites
        )
        terms = terms._replace(follow_files=not files, page_language=args.feedback and chosen())
        for suite in terms.wanted:
            suite.files = None if files else suite.files
            for text in assumptions(suite):
                note(text)
        grounds = Grounds(bool(args.by), class_list, terms.mentions, noted.pupils)
        _mark(results := Results(terms, sort_out(collection, grounds)), terms, runner, args)
    return 2 if any(mark.is_problems_fault for mark in results.marks.values()) else 0


def _mark(results: Results, terms: Terms, runner: BatchRunner, args: Namespace) -> None:
    total = len(results.submissions)
    with temporary_folder() as folder:
        steps = mark_all(results, terms, runner, args.fresh, Path(folder))
        try:
            with open_bar(open_console(stderr=True)) as bar, closing(steps):
                task = bar.add_task(say(Message("grading")), total=total, count=f"0/{total}")
                for done in steps:
                    bar.update(task, completed=done, count=f"{done}/{total}")
        except (KeyboardInterrupt, SystemExit):
            text = Message(
                "stopped after {done} of {total}; the same command will go on from there",
                done=len(results.marks),
                total=total,
            )
            note(text)
            if results.marks:
                _deliver(results, Path(folder), args)
            raise
        _deliver(results, Path(folder), args)


def _deliver(results: Results, pages: Path, args: Namespace) -> None:
    """Write the files and print the results, so that an error in one does not lose the other."""
    written = list[object]()
    try:
        written.extend(_write(results, pages, args))
    finally:
        _print(results, args, written)


def _write(results: Results, pages: Path, args: Namespace) -> Iterator[object]:
    """Write the table and the feedback, and yield each one's path."""
    output = args.output
    if output and not results.is_complete and output.exists and not _is_unfinished(output):
        path = output.word
        note(Message("{path} is left as it was, because not every program was judged", path=path))
    elif output:
        output.write([data := spreadsheets.writer_for(Path(output.word))(results, chosen())])
        if not results.is_complete:
            DiskCache().put(_unfinished_key(data), b"yes")
        yield output.word
    if args.feedback and results.is_complete:

        def study(number: int) -> studies.Study | None:
            file = pages / str(number)
            return studies.decode(file.read_bytes()) if file.exists() else None

        write_feedback(Review(results, study, chosen()), args.feedback.as_folder(), args.force)
        yield args.feedback.as_folder() / "index.html"


def _print(results: Results, args: Namespace, written: list[object]) -> None:
    has_stdout = sys.stdout is not None
    if has_stdout and args.json:
        out_exactly(json.dumps(table.as_json(results, chosen())))
    elif has_stdout:
        print_results(results)
    for path in written:
        (out if has_stdout and not args.json else aside)(Message("Wrote {path}", path=path))


def _is_unfinished(output: Output) -> bool:
    """Return whether the file is a table that a stopped run wrote, which a rerun may replace."""
    path = Path(output.word)
    return path.is_file() and bool(DiskCache().get(_unfinished_key(path.read_bytes())))


def _unfinished_key(data: bytes) -> str:
    return f"unfinished table {hashlib.sha256(data).hexdigest()}"
