from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridwork.cli import judging
from gridwork.cli.options import named_files, within
from gridwork.cli.streams import note
from gridwork.cli.tool_options import split_flags
from gridwork.core.messages import Message
from gridwork.judging.protocol import Files
from gridwork.library.suites import Suites
from gridwork.packages.plain import of_programs
from gridwork.running.batch import BatchRunner
from gridwork.running.building import Settings
from gridwork.running.programs import program_in
from gridwork.running.workspace import Host

_MOST_SEED = 10**9


def add_arguments(parser: ArgumentParser) -> None:
    parser.set_defaults(samples=False, test=[], input=[], all=False, score=False)
    add = parser.add_argument
    add("source", metavar="SOURCE", help=Message("the program to test"))
    add("solution", metavar="SOLUTION", type=Path, help=Message("a right program, however slow"))
    summary = Message("a program that prints an input; its argument is a seed")
    add("generator", metavar="GENERATOR", type=Path, help=summary)
    summary = Message("a program that exits with 0 on a valid input; with it, inputs are cut down")
    add("--validator", metavar="FILE", type=Path, help=summary)
    summary = Message("a checker in testlib's convention, if several answers can be right")
    add("--checker", metavar="FILE", type=Path, help=summary)
    summary = Message("allow this absolute or relative error in real numbers, such as 1e-6")
    add("--tolerance", metavar="ERROR", type=within(float, 0, 1), help=summary)
    summary = Message("how many inputs to try (default: %(default)s)")
    add("--cases", metavar="N", type=within(int, 1, _MOST_SEED), default=1000, help=summary)
    summary = Message("the first seed (default: %(default)s)")
    add("--seed", metavar="N", type=within(int, 0, _MOST_SEED), default=1, help=summary)
    judging.add_arguments(parser)


def run(args: Namespace) -> int:
    host, settings = Host(), Settings(args.compiler, split_flags(args.flags))
    program = program_in(Path(args.source), named_files(args.files) or Files(), settings, host)
    package = of_programs(
        args.solution, args.generator, args.validator, args.checker, args.tolerance
    )
    seeds = range(args.seed, args.seed + args.cases)
    runner = BatchRunner([], Files(), {}, trust=True, host=Host())
    with Suites(args.time_limit, args.memory_limit, note, runner) as suites:
        return judging.run(
            args, program, [args.source], host, lambda: suites.of_package(package, seeds)
        )
