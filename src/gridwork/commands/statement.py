from argparse import Namespace

from gridwork import problems, texts
from gridwork.terminal import show_markdown


def run(args: Namespace) -> int:
    show_markdown(texts.statement(problems.load(args.problem), args.lang))
    return 0
