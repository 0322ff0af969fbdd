"""Working out from `judge`'s arguments which problem and which program are meant."""

import os
from argparse import Namespace
from pathlib import Path

from gridwork import problems
from gridwork.cli.tool_options import split_flags
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.judging.protocol import Files
from gridwork.packages.opening import is_package, path_of_package
from gridwork.problems.mentions import our_mentions
from gridwork.running.building import Settings
from gridwork.running.programs import Command, Source, program_in
from gridwork.running.workspace import Host


def target(args: Namespace, files: Files, host: Host) -> tuple[str, Source | Command]:
    """Return the problem and the program. A program's name may stand in for the problem's."""
    name, source = args.problem, args.source
    if name and name not in problems.names() and not is_package(Path(name)):
        if source or args.program or not (Path(name).suffix or os.path.exists(name)):
            path_of_package(name)  # this raises the error
        name, source = None, name
    if bool(source) == bool(args.program):
        raise InputError(Message("give either a SOURCE file, or a command after --"))
    problem = name or _problem_in(args.program or [source])
    settings = Settings(args.compiler, split_flags(args.flags))
    if source:
        return problem, program_in(Path(source), files, settings, host)
    if settings != Settings():
        raise InputError(Message("--compiler and --flags are for a SOURCE, not for a command"))
    return problem, Command(args.program, files, host)


def _problem_in(words: list[str]) -> str:
    """Return the one problem that the files' names mention."""
    if len(found := set(filter(None, map(our_mentions().named_in, words)))) == 1:
        return found.pop()
    raise InputError(
        Message(
            "the program's name does not say which problem it solves; "
            "after `judge`, write the problem's folder, or one of: {names}",
            names=", ".join(problems.names()),
        )
    )
