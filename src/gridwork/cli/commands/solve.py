from argparse import ArgumentParser, Namespace

from gridwork import problems
from gridwork.cli import cases
from gridwork.cli.io_arguments import Output
from gridwork.core.messages import Message
from gridwork.formats.printing import answer_pieces


def add_arguments(parser: ArgumentParser) -> None:
    cases.add_input(parser)
    summary = Message("write the answer to this file")
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Output, default=Output(), help=summary
    )


def run(args: Namespace) -> int:
    args.output.check(args.input.file)
    if args.problem not in problems.names():
        from gridwork.cli import packaged

        packaged.solve(args)
        return 0
    problem = problems.load(args.problem)
    case, stages = cases.read(problem, args.input)
    with stages.doing(Message("solving")):
        answer = problem.solve(case)
    cases.note_broken_limit(problem, case)
    args.output.write(answer_pieces(answer))
    return 0
