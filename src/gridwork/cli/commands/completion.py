from argparse import ArgumentParser, Namespace

import shtab

from gridwork import problems
from gridwork.cli.arguments import whole_parser
from gridwork.cli.streams import out_exactly


def add_arguments(parser: ArgumentParser) -> None:
    shells = shtab.SUPPORTED_SHELLS
    parser.add_argument("shell", metavar="SHELL", choices=shells, help=", ".join(shells))


def run(args: Namespace) -> int:
    parser, actions = whole_parser()
    for action in actions:
        if action.dest in (
            "problem",
            "problems",
        ):  # a folder is allowed too, but only names are offered
            action.choices = problems.names()
        if action.metavar in (
            "DIR",
            "FILE",
            "INPUT",
            "PATH",
            "SOURCE",
            "SOLUTION",
            "GENERATOR",
            "TOOL",
        ):
            vars(action)["complete"] = shtab.DIRECTORY if action.metavar == "DIR" else shtab.FILE
    out_exactly(shtab.complete(parser, args.shell))
    return 0
