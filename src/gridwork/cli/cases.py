"""Reading the user's case, for the commands that take one."""

from argparse import ArgumentParser
from pathlib import Path

from gridwork.cli.io_arguments import Input
from gridwork.cli.progress import Stages
from gridwork.cli.replacing import EXECUTABLE_STARTS
from gridwork.cli.streams import note
from gridwork.core.contract import Case, Problem
from gridwork.core.messages import Message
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
    if source.is_typed:
        note(Message("type the input, then press Ctrl-D (on Windows, Ctrl-Z and Enter)"))
    text, notes, stages = source.read(MAX_BYTES), list[Message](), Stages()
    try:
        with stages.doing(Message("reading")):
            return read_case(text, problem.layout, notes.append), stages
    except InputError:
        if _is_program(source, text):
            notes.clear()
            command = f"gridwork judge {problem.name} {source.name}"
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
