"""The `--html` option of `statement` and `editorial`, which writes a page for printing."""

from argparse import ArgumentParser

from gridwork.cli.io_arguments import Output, PageOutput
from gridwork.cli.language import chosen
from gridwork.cli.streams import out
from gridwork.core.messages import Message


def add_html(parser: ArgumentParser) -> None:
    summary = Message("write it as a page that works offline and prints on A4")
    parser.add_argument("--html", metavar="FILE", type=PageOutput, help=summary)


def write(output: Output, markdown: str) -> None:
    from gridwork.export import printable  # plain text needs no Markdown parser

    output.check()
    output.write([printable.page(markdown, chosen())])
    if not output.is_stdout:
        out(Message("Wrote {path}", path=output.word))
