from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from gridwork import problems
from gridwork.cli.io_arguments import Output
from gridwork.cli.options import add_force
from gridwork.cli.streams import out
from gridwork.core.files import write_folder
from gridwork.core.messages import Message, Plural
from gridwork.judging import suite


def add_arguments(parser: ArgumentParser) -> None:
    summary = Message("the folder to write")
    parser.add_argument("-o", "--output", metavar="DIR", type=Output, required=True, help=summary)
    add_force(parser)


def run(args: Namespace) -> int:
    folder = args.output.as_folder()
    if args.problem in problems.names():
        texts = suite.texts(problems.load(args.problem))
    else:
        from gridwork.cli import packaged

        texts = packaged.texts(args.problem)

    def files() -> Iterator[tuple[str, bytes]]:
        for name, text, answer in texts:
            yield f"{name}.in", text
            yield f"{name}.out", answer

    count = write_folder(folder, files(), args.force) // 2
    out(
        Plural("Wrote {count} test to {path}", "Wrote {count} tests to {path}").of(
            count, path=folder
        )
    )
    return 0
