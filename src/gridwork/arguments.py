"""The command line's grammar and help."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter

from gridwork import __version__, problems

_EXAMPLES = """\
examples:
  gridwork list
  gridwork solve dance input.txt
  gridwork validate dance input.txt

exit codes: 0 done, 1 a check said no, 2 bad usage or unreadable input"""


def parse(words: list[str]) -> Namespace:
    parser = ArgumentParser(
        prog="gridwork",
        description="Solve, judge, explain and export contest problems on grids.",
        epilog=_EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"gridwork {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    names = problems.names()

    def command(name: str, summary: str) -> ArgumentParser:
        examples = [line for line in _EXAMPLES.splitlines() if f"gridwork {name}" in line]
        sub = commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog="\n".join(["examples:", *examples]),
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        if name != "list":
            sub.add_argument("problem", metavar="PROBLEM", choices=names, help=", ".join(names))
        return sub

    command("list", "list the problems")
    _solve(command("solve", "print the answer to an input"))
    _validate(command("validate", "check inputs as strictly as a jury does"))

    if not words or words[0] not in commands.choices:
        return parser.parse_args(words)
    # Parsed apart from the main parser, so that options may stand between positional words.
    return commands.choices[words[0]].parse_intermixed_args(words[1:], Namespace(command=words[0]))


def _input(sub: ArgumentParser) -> None:
    sub.add_argument(
        "input", metavar="INPUT", nargs="?", default="-", help="a file (default: standard input)"
    )


def _solve(sub: ArgumentParser) -> None:
    _input(sub)
    sub.add_argument("-o", "--output", metavar="FILE", help="write the answer to this file")


def _validate(sub: ArgumentParser) -> None:
    sub.add_argument(
        "inputs", metavar="INPUT", nargs="*", default=[], help="files (default: standard input)"
    )
