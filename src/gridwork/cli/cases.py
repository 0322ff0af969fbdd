"""Reading the user's case, for the commands that take one."""

from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

from gridwork.cli.io_arguments import Input
from gridwork.cli.progress import Stages
from gridwork.cli.replacing import EXECUTABLE_STARTS
from gridwork.cli.streams import note
from gridwork.core.contract import Case, Problem
from gridwork.core.messages import Message
from gridwork.core.waiting import T
from gridwork.errors import InputError
from gridwork.formats.languages import languages_named
from gridwork.formats.reading import MAX_BYTES, read_case


def add_input(parser: ArgumentParser) -> None:
    summary = Message("a file (default: standard input)")
    parser.add_argument(
        "input", metavar="INPUT", type=Input, nargs="?", default=Input(), help=summary
    )


def read(problem: Problem, source: Input) -> tuple[Case, Stages]:
    """Read the user's case. Return it with the progress display that later stages should use."""
    stages = Stages()

    def parsed(text: bytes, tell: Callable[[str], None]) -> Case:
        with stages.doing(Message("reading")):
            return read_case(text, problem.layout, tell)

    return read_with(parsed, problem.name, source), stages


def read_with(parse: Callable[[bytes, Callable[[str], None]], T], problem: str, source: Input) -> T:
    """Read the user's input with a function, and print the remarks that it tells."""
    if source.is_typed:
        note(Message("type the input, then press Ctrl-D (on Windows, Ctrl-Z and Enter)"))
    text, notes = source.read(MAX_BYTES), list[str]()
    try:
        return parse(text, notes.append)
    except InputError:
        if _is_program(source, text):
            notes.clear()
            command = f"gridwork judge {problem} {source.name}"
            raise InputError(
                Message(
                    "{name} is a program, not an input; to test it, run: {command}",
                    name=source.name,
                    command=command,
                )
            ) from None
        raise
    finally:
        for one in notes:
            note(one)


def _is_program(source: Input, text: bytes) -> bool:
    is_binary = text.startswith(EXECUTABLE_STARTS)
    return isinstance(source.file, str) and (is_binary or bool(languages_named(Path(source.file))))


def note_broken_limit(problem: Problem, case: Case) -> None:
    """Print a note if a case that has been solved is beyond the statement's limits."""
    if limit := problem.broken_limit(case):
        note(
            Message(
                "beyond the statement's limits ({limit}); solved exactly all the same", limit=limit
            )
        )
