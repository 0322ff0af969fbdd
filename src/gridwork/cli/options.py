"""Arguments that several commands take."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gridwork.cli.io_arguments import STREAM, PageOutput
from gridwork.cli.language import say
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.judging.protocol import MEGABYTES_RANGE, SECONDS_RANGE, Files


def within(kind: type[int] | type[float], low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        with suppress(ValueError):
            value = kind(re.sub(r",(?=\d\d?$)", ".", text))  # as in 1,5, but not in 1,000
            if low <= value <= high:
                return value
        if kind is int:
            cause = Message(
                "{text!r} is not an integer from {low} to {high}", text=text, low=low, high=high
            )
        else:
            cause = Message(
                "{text!r} is not a number from {low} to {high}", text=text, low=low, high=high
            )
        raise ArgumentTypeError(say(cause))

    return number


def add_limits(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=within(float, *SECONDS_RANGE),
        help=Message("CPU time (default: the problem's)"),
    )
    parser.add_argument(
        "--memory-limit",
        metavar="MB",
        type=within(int, *MEGABYTES_RANGE),
        help=Message("peak memory (default: the problem's)"),
    )


def add_files(parser: ArgumentParser) -> None:
    summary = Message("the program must read IN and write OUT; - is a standard stream")
    parser.add_argument("--files", nargs=2, metavar=("IN", "OUT"), default=[], help=summary)


def named_files(names: list[str]) -> Files | None:
    """Return the files after `--files`, or None if the judge is to detect them."""
    for name in names:
        if name in ("", "..") or Path(name).name != name:
            raise InputError(
                Message("--files takes plain file names, such as chess.in, not {name!r}", name=name)
            )
    files = Files(*(None if name == STREAM else name for name in names))
    if files.input and files.input == files.output:
        raise InputError(Message("--files takes two different names"))
    return files if names else None


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=Message("print one JSON object"))


def add_page(parser: ArgumentParser, summary: Message) -> None:
    parser.add_argument("--html", metavar="FILE", type=PageOutput, help=summary)
    summary = Message("write that page, and open it in the browser")
    parser.add_argument("--open", action="store_true", help=summary)


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--force", action="store_true", help=Message("overwrite files that are in the way")
    )
