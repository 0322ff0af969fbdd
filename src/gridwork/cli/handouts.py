"""The `--html` option of `statement` and `editorial`, which writes a page for printing."""

from argparse import ArgumentParser
from collections.abc import Callable

from gridwork.cli.io_arguments import Output, PageOutput
from gridwork.cli.language import chosen
from gridwork.cli.streams import out
from gridwork.core.messages import Message


def add_html(parser: ArgumentParser) -> None:
    summary = Message("write it as a page that works offline and prints on A4")
    parser.add_argument("--html", metavar="FILE", type=PageOutput, help=summary)


def write(
    output: Output, markdown: str, picture: Callable[[str], str | None] | None = None
) -> None:
    """`picture` is given for a stranger's text, and finds its pictures."""
    from gridwork.export import printable, strangers  # plain text needs no Markdown parser

    output.check()
    output.write([printable.page(markdown, chosen(), picture and strangers.parser_for(picture))])
    if not output.is_stdout:
        out(Message("Wrote {path}", path=output.word))
