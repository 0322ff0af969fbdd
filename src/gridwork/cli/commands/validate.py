from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from gridwork import problems
from gridwork.cli.io_arguments import Input
from gridwork.cli.streams import error, out
from gridwork.core.messages import Message, joined
from gridwork.errors import InputError
from gridwork.formats.reading import MAX_BYTES
from gridwork.formats.validator import strict_fault
from gridwork.wording.errors import described


def add_arguments(parser: ArgumentParser) -> None:
    summary = Message("files (default: standard input)")
    parser.add_argument("inputs", metavar="INPUT", type=Input, nargs="*", default=[], help=summary)


def run(args: Namespace) -> int:
    if args.problem in problems.names():
        return _validate(
            args.inputs, partial(strict_fault, layout=problems.load(args.problem).layout)
        )
    from gridwork.cli import packaged

    with packaged.opened(args.problem) as suite:
        return _validate(args.inputs, partial(packaged.objection, suite))


def _validate(inputs: list[Input], fault_in: Callable[[bytes], str | None]) -> int:
    code = 0
    for source in inputs or [Input()]:
        try:
            fault = fault_in(source.read(MAX_BYTES))
        except (OSError, InputError) as failure:
            error(described(failure, source.name))
            code = 2
        else:
            out(joined([source.name, fault or Message("valid")], ": "))
            code = max(code, 1 if fault else 0)
    return code
