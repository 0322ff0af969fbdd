from argparse import ArgumentParser, Namespace

from gridwork import problems
from gridwork.cli.io_arguments import Output
from gridwork.cli.language import say
from gridwork.cli.options import within
from gridwork.cli.streams import out
from gridwork.core.messages import Message
from gridwork.formats.printing import format_case
from gridwork.judging import suite

_USUAL_SIZE = "4x5"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "family",
        metavar="FAMILY",
        nargs="?",
        help=Message("the kind of input (default: random)"),
    )
    add(
        "--size",
        metavar="RxC",
        help=Message("rows and columns (default: {size})", size=_USUAL_SIZE),
    )
    add(
        "--seed",
        metavar="N",
        type=within(int, 0, 2**64),
        default=0,
        help=Message("another number gives another input (default: %(default)s)"),
    )
    add("--list", action="store_true", help=Message("list the families"))


def run(args: Namespace) -> int:
    if args.problem not in problems.names():
        from gridwork.cli import packaged

        packaged.gen(args)
        return 0
    problem = problems.load(args.problem)
    if args.list:
        for name, family in problem.generators.families.items():
            out(f"{name:16} {say(family.summary)}")
    else:
        shape = suite.parse_size(_USUAL_SIZE if args.size is None else args.size)
        case = suite.generate(problem, args.family or "random", shape, args.seed)
        Output().write([format_case(case)])
    return 0
