"""The command line's grammar and help."""

import sys
import textwrap
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from importlib import import_module
from typing import Any, NoReturn

from gridwork import __version__, problems
from gridwork.cli import language
from gridwork.cli.language import say
from gridwork.cli.stdlib_messages import translate_argparse
from gridwork.cli.streams import aside
from gridwork.core.messages import Message, joined
from gridwork.wording import LANGUAGES

_EXAMPLES = """\
gridwork list
gridwork doctor
gridwork solve dance input.txt
gridwork validate dance input.txt
gridwork judge dance solution.py
gridwork judge dance solution.py --samples
gridwork judge dance solution.py --input input.txt
gridwork judge dance solution.py --test 12
gridwork judge dance solution.py --watch
gridwork judge dance --time-limit 10 -- python3 solution.py
gridwork example segment
gridwork judge ./segment solution.py
gridwork stress solution.py segment/solution.py segment/generator.py
gridwork verify ./segment
gridwork grade dance solution.py -o marks.xlsx
gridwork grade all solution.py -o marks.csv
gridwork serve ./segment queen
gridwork site -o public ./segment
gridwork explain dance input.txt --cell 1,2 --cell 2,3
gridwork explain dance input.txt --html replay.html
gridwork statement flood --lang ru
gridwork statement flood --html flood.html
gridwork editorial flood --hint 1
gridwork tests queen -o test
gridwork gen flood --list
gridwork gen flood comb --size 4x6 --seed 7
gridwork export dance --format python -o submit.py
gridwork export queen --format kattis -o queen
gridwork export flood --format polygon -o flood.zip
gridwork completion bash"""
_COMMANDS = {
    "list": Message("list the problems"),
    "example": Message("write a small problem's folder, to start your own from"),
    "solve": Message("print the answer to an input"),
    "validate": Message("check inputs as strictly as a jury does"),
    "judge": Message("test a program, and reduce a failing input (not a sandbox)"),
    "stress": Message("find an input on which a program differs from a slow, right one"),
    "verify": Message("check a problem's tests, and the verdicts of its solutions"),
    "grade": Message("score a whole class's programs"),
    "serve": Message("serve the site to a class, collect its work, and mark it in your browser"),
    "site": Message("write the site as files for any static host"),
    "explain": Message("say why the answer is what it is"),
    "statement": Message("print a problem's statement"),
    "editorial": Message("print hints, the idea and its proof"),
    "tests": Message("write the test suite as NAME.in and NAME.out"),
    "gen": Message("print one valid input"),
    "export": Message("write a single-file solution, or a package for a judge"),
    "doctor": Message("list the languages that can be judged here, and how to add others"),
    "completion": Message("print a script that lets your shell complete commands with Tab"),
}
_WELCOME = Message(
    "gridwork judges your solutions to contest problems. Type, in turn:\n\n"
    "  gridwork list                    to see the problems\n"
    "  gridwork statement queen         to read the easiest one\n"
    "  gridwork judge queen mine.cpp    to test your program\n\n"
    "A coach starts a class with `gridwork serve`. `gridwork --help` lists all the commands."
)
_ONLY_OUR_PROBLEMS = {"explain", "editorial", "export"}
_ANY_PROBLEM = {"solve", "validate", "statement", "tests", "gen"}  # other commands add their own
_WITHOUT_NUMPY = {"list", "example", "statement", "editorial"}


class _Formatter(RawDescriptionHelpFormatter):
    def _get_help_string(self, action: Action) -> str:
        return say(action.help)


class _Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(formatter_class=_Formatter, allow_abbrev=False, **settings)
        summary = Message("the language (default: GRIDWORK_LANG, or on a terminal the system's)")
        self.add_argument("--lang", choices=LANGUAGES, help=summary)

    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        aside(joined([self.prog, Message("error"), message], ": "))
        raise SystemExit(2)


def problem_help() -> Message:
    return Message(
        "a problem's folder or zip, or one of: {names}", names=", ".join(problems.names())
    )


def _examples(start: str) -> str:
    lines = [f"  {line}" for line in _EXAMPLES.splitlines() if line.startswith(start)]
    return "\n".join([say(Message("examples:")), *lines])


def _main_parser() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    """Return the main parser, and for each command a parser that has no arguments yet."""
    codes = Message("exit codes: 0 done, 1 a check said no, 2 bad usage or unreadable input")
    parser = _Parser(
        prog="gridwork",
        description=say(Message("Judge programs for contest problems, and say why they fail.")),
        epilog=f"{_examples('gridwork')}\n\n{textwrap.fill(say(codes), 79)}",
    )
    parser.add_argument(
        "--version",
        action="version",
        version=f"gridwork {__version__}",
        help=Message("show the version and exit"),
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    return parser, {
        name: commands.add_parser(name, help=say(text)) for name, text in _COMMANDS.items()
    }


def _load(name: str, parser: ArgumentParser) -> Callable[[Namespace], int]:
    if name not in _WITHOUT_NUMPY:
        # Deep in a chain of imports, CPython may map and unmap its frame stack a thousand times.
        import_module("numpy")
    command = import_module(f"gridwork.cli.commands.{name}")
    if name in _ANY_PROBLEM:
        parser.add_argument("problem", metavar="PROBLEM", help=problem_help())
    elif name in _ONLY_OUR_PROBLEMS:
        names = problems.names()
        parser.add_argument("problem", metavar="PROBLEM", choices=names, help=", ".join(names))
    command.add_arguments(parser)
    run: Callable[[Namespace], int] = command.run
    return run


def whole_parser() -> tuple[ArgumentParser, list[Action]]:
    """Return a parser that knows every command, and a list of all the commands' arguments."""
    parser, commands = _main_parser()
    for name, command in commands.items():
        _load(name, command)
    actions = [action for command in commands.values() for action in command._actions]
    for action in actions:
        action.help = say(action.help or "")
    return parser, actions


def parse(words: list[str]) -> tuple[Callable[[Namespace], int], Namespace]:
    """Return the chosen command, which is the only one loaded, and its arguments."""
    split = words.index("--") if "--" in words else len(words)
    words, rest = words[:split], words[split:]
    while "--flags" in words[:-1]:  # argparse would take its value for an option
        at = words.index("--flags")
        words[at : at + 2] = ["=".join(words[at : at + 2])]
    # The language is read first, because the main parser's help and errors depend on it.
    args, words = _Parser(
        prog="gridwork", usage="gridwork COMMAND ...", add_help=False
    ).parse_known_args(words)
    language.choose(args.lang)
    translate_argparse()
    if not words:
        aside(_WELCOME)
        raise SystemExit(2)
    if words[0] not in _COMMANDS:
        parser, _ = _main_parser()
        parser.parse_args(words)  # exits, with the help, the version or an error
        parser.error(say(Message("the command must come first")))
    name, *words = words
    parser = _Parser(
        prog=f"gridwork {name}",
        description=textwrap.fill(say(_COMMANDS[name]), 79),
        epilog=_examples(f"gridwork {name}"),
    )
    run = _load(name, parser)
    # Left to itself, argparse would cut off as many letters as the English prefix has.
    parser.usage = parser.format_usage().removeprefix(say(Message("usage: "))).rstrip()
    if parser.get_default("program") is not None:
        args.program, rest = rest[1:], []
    return run, parser.parse_intermixed_args(words + rest, args)
