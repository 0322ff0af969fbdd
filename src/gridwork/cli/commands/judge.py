from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor

from gridwork.cli import judging
from gridwork.cli.arguments import problem_help
from gridwork.cli.io_arguments import Input
from gridwork.cli.judge_target import target
from gridwork.cli.language import say
from gridwork.cli.options import named_files
from gridwork.cli.streams import note
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.judging.protocol import Files
from gridwork.library.suites import Suites
from gridwork.running.languages import KNOWN
from gridwork.running.threads import THREADS
from gridwork.running.workspace import Host


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = say(Message("gridwork judge [PROBLEM] [options] (SOURCE | -- COMMAND...)"))
    parser.set_defaults(program=[])  # the words after --
    add = parser.add_argument
    add("problem", metavar="PROBLEM", nargs="?", help=problem_help())
    add("source", metavar="SOURCE", nargs="?", help=", ".join(language.name for language in KNOWN))
    add("--samples", action="store_true", help=Message("run only the statement's samples"))
    summary = Message("run only this test, given by its name or number")
    add("--test", metavar="NAME", action="append", default=[], help=summary)
    summary = Message("run only this input of yours; - is standard input")
    add("--input", metavar="FILE", type=Input, action="append", default=[], help=summary)
    add("--all", action="store_true", help=Message("do not stop at the first failure"))
    summary = Message("go on past a failed group of tests, and print the points")
    add("--score", action="store_true", help=summary)
    judging.add_arguments(parser)


def run(args: Namespace) -> int:
    host = Host()
    problem, program = target(args, named_files(args.files) or Files(), host)
    if args.score and (args.samples or args.test or args.input):
        raise InputError(
            Message("--score needs the whole suite: leave out --samples, --test and --input")
        )
    with Suites(args.time_limit, args.memory_limit, note) as suites:
        words = args.program or [args.source or args.problem]
        return judging.run(
            args,
            program,
            words,
            host,
            lambda: suites.open(problem, ThreadPoolExecutor(THREADS), args.watch),
        )
