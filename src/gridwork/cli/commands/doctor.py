from argparse import ArgumentParser, Namespace

from gridwork.cli.language import say
from gridwork.cli.streams import out
from gridwork.core.messages import Message, joined
from gridwork.running.cache import MOST_BYTES, DiskCache
from gridwork.running.languages import KNOWN, Language
from gridwork.running.sandbox import NoSandbox, open_sandbox
from gridwork.running.self_test import fault_of
from gridwork.running.threads import finished, open_pool
from gridwork.running.workspace import open_workspace
from gridwork.wording.catalogues import printable


def add_arguments(parser: ArgumentParser) -> None:
    pass


def run(args: Namespace) -> int:
    with open_pool() as pool:
        for language, states in [(one, pool.submit(_states, one)) for one in KNOWN]:
            for at, state in enumerate(finished(states).result()):
                out(f"{'' if at else language.name:11} {say(state)}")
    try:
        open_sandbox([], [])
        out(Message("`grade` isolates programs here."))
    except NoSandbox as lack:
        out(joined([Message("`grade` cannot isolate programs here."), lack.args[0]], " "))
    cache = DiskCache()
    out(
        Message(
            "Cache: {folder} ({size} of at most {most} MB; safe to delete)",
            folder=cache.folder,
            size=round(cache.size() / 2**20),
            most=MOST_BYTES >> 20,
        )
    )
    return 0


def _states(language: Language) -> list[str]:
    """Return a line for each tool that the judge would use, and one that says whether it works."""
    lines, kept = list[str](), language.kept_tool()
    with open_workspace() as workspace:
        for chain, tools in language.candidates(kept):
            for tool in tools:
                if version := chain.version(tool, workspace):
                    lines += f"{version:9} {tool}", _outcome(fault_of(language, tool))
                    break
    if kept:
        name = language.variable
        unusable = Message("{name} names {tool}, which cannot be run", name=name, tool=kept)
        return [*lines, Message("{name} has chosen this tool", name=name)] if lines else [unusable]
    return lines or [
        Message("not found; to install it, run: {command}", command=language.install_line)
    ]


def _outcome(fault: str | None) -> Message:
    if fault is None:
        return Message("it built and ran a program")
    cause = fault if isinstance(fault, Message) else printable(" ".join(fault.split())[:300])
    return Message("it could NOT build and run a program: {cause}", cause=cause)
