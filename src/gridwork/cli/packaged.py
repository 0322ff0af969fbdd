"""What `solve`, `validate`, `statement`, `tests` and `gen` do with a folder or a package.

A command imports this only when it is given one, so that it starts quickly on our own problems.
"""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from gridwork.cli import cases, handouts
from gridwork.cli.io_arguments import Output
from gridwork.cli.language import chosen
from gridwork.cli.streams import note
from gridwork.cli.terminal import show_markdown
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.judging.jury import as_input, as_printed
from gridwork.judging.with_jury import JuriedSuite, needing_tools
from gridwork.library.suites import Suites
from gridwork.packages.opening import open_package, path_of_package
from gridwork.reports import statements
from gridwork.wording.catalogues import printable


@contextmanager
def opened(word: str, with_time_limit: bool = False) -> Iterator[JuriedSuite]:
    path = path_of_package(word)
    assert path, "our own problems are not opened here"
    with Suites(tell=note) as suites, open_package(path) as package, needing_tools():
        suite = suites.of_package(package)
        yield suites.settled(suite) if with_time_limit else suite


def solve(args: Namespace) -> None:
    with opened(args.problem) as suite:
        test = cases.read_with(
            lambda text, tell: suite.own_input(text, "", tell), args.problem, args.input
        )
    args.output.write([test.expected])


def objection(suite: JuriedSuite, text: bytes) -> str:
    if not suite.package.validators:
        raise InputError(Message("{name} has no validator", name=suite.name))
    return suite.objection(as_input(as_printed(text)))


def statement(args: Namespace) -> None:
    with opened(args.problem, with_time_limit=True) as suite:
        text = statements.statement(suite, chosen())
        if args.html:
            handouts.write(args.html, text, statements.pictures(suite, chosen()))
        else:
            show_markdown(printable(text))


def texts(word: str) -> Iterator[tuple[str, bytes, bytes]]:
    """Yield each test's name, which is fit for a file, its input and its answer."""
    with opened(word) as suite:
        for test in suite.tests():
            yield test.name.replace("/", "-").replace(":", "-"), test.input, test.expected


def gen(args: Namespace) -> None:
    if args.list or (args.family, args.size) != (None, None):
        raise InputError(Message("a folder's generator takes only --seed"))
    with opened(args.problem) as suite:
        if not suite.package.generator:
            raise InputError(Message("{name} has no generator", name=suite.name))
        Output().write(suite.jury.generated([args.seed]))
