from argparse import ArgumentParser, Namespace

from gridwork.cli import site_problems
from gridwork.cli.io_arguments import Output
from gridwork.cli.options import add_force
from gridwork.cli.streams import note, out
from gridwork.core.messages import Message
from gridwork.library.suites import Suites
from gridwork.serving import site


def add_arguments(parser: ArgumentParser) -> None:
    site_problems.add_problems(parser)
    summary = Message("the folder to write")
    parser.add_argument("-o", "--output", metavar="DIR", type=Output, required=True, help=summary)
    add_force(parser)


def run(args: Namespace) -> int:
    site.check_destination(folder := args.output.as_folder(), args.force)
    with Suites(tell=note) as suites:
        site.write(site.build(site_problems.opened(args.problems, suites), note), folder)
    out(Message("Wrote {path}", path=folder))
    return 0
