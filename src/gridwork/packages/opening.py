"""Opening a problem's folder or zip, and telling which form it has."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from gridwork import problems
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.packages import icpc, plain, polygon
from gridwork.packages.model import Convention, Package
from gridwork.packages.nodes import Node
from gridwork.packages.places import OnDisk, in_zip
from gridwork.wording.errors import described

_ZIP_SUFFIXES = ".zip", ".kpp"


def path_of_package(word: str | Path) -> Path | None:
    """Return the folder or zip that a user means, or None for the name of one of our problems."""
    if word in problems.names():
        return None
    if is_package(path := Path(word)) and word:
        return path
    raise InputError(
        Message(
            "there is no problem {name!r}; give a problem's folder or zip, or one of: {names}",
            name=str(word),
            names=", ".join(problems.names()),
        )
    )


def is_package(path: Path) -> bool:
    """Return whether a path is of a sort that may hold a problem."""
    return os.path.isdir(path) or (os.path.isfile(path) and path.suffix.lower() in _ZIP_SUFFIXES)


@contextmanager
def open_package(path: Path) -> Iterator[Package]:
    with ExitStack() as files:
        try:
            if path.is_dir():
                package = read_package(top := OnDisk(path), top.name)
            else:  # Polygon calls its zips like sum-7$linux.zip
                zipped = in_zip(files.enter_context(path.open("rb")))
                package = read_package(zipped, path.stem.partition("$")[0])
        except (InputError, OSError) as error:
            raise InputError(described(error, str(path))) from None
        yield package


def read_package(top: Node, name: str) -> Package:
    package = Package(name)
    if top.get("problem.xml"):
        polygon.read(top, package)
    elif top.get("data/secret", "data/sample") or (
        top.get("problem.yaml") and top.get("submissions") and not top.get("tests")
    ):
        icpc.read(top, package)
    else:
        plain.read(top, package)
    if not package.tests and not (package.generator and package.models):
        raise InputError(
            Message(
                "found no tests; put them into a folder named tests, "
                "as 1.in with 1.out, 2.in with 2.out, and so on"
            )
        )
    unanswered = next((test for test in package.tests if not test.answer), None)
    if unanswered and not (package.models and package.convention == Convention.TESTLIB):
        raise InputError(
            Message(
                "the test {path} has no answer, and no solution can give one",
                path=unanswered.input.path,
            )
        )
    if package.tests and not any(test.is_sample for test in package.tests):
        package.tests[0] = package.tests[0]._replace(is_sample=True)
    return package
