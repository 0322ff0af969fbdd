from argparse import ArgumentParser, Namespace

from gridwork import problems
from gridwork.cli import handouts
from gridwork.cli.language import chosen
from gridwork.cli.terminal import show_markdown
from gridwork.wording import statements


def add_arguments(parser: ArgumentParser) -> None:
    handouts.add_html(parser)


def run(args: Namespace) -> int:
    if args.problem not in problems.names():
        from gridwork.cli import packaged

        packaged.statement(args)
        return 0
    text = statements.statement(problems.load(args.problem), chosen())
    if args.html:
        handouts.write(args.html, text)
    else:
        show_markdown(text)
    return 0
