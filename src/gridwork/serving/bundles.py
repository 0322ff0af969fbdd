"""What the site carries of a coach's problem: its tests with their answers, and no solution."""

import pickle
import sys
from dataclasses import replace
from itertools import chain
from pathlib import PurePosixPath

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats.imports import imports
from gridwork.formats.languages import source_code
from gridwork.grading.likeness import model_outlines
from gridwork.judging.tests import Test
from gridwork.judging.with_jury import JuriedSuite
from gridwork.packages.model import Code, Package, TestFiles
from gridwork.packages.nodes import Held
from gridwork.packages.programs import sources_of

MOST_MEGABYTES = 100  # packed; a phone has to hold it

_NOT_IN_A_BROWSER = {"subprocess", "multiprocessing", "socket", "ctypes", "sqlite3", "ssl"}


def bundle(suite: JuriedSuite) -> bytes:
    """Return the arguments from which the site's judge makes the same suite."""
    package = suite.package
    checkers = [_for_browsers(one, package) for one in package.checkers]
    with suite.preparing():
        suite.confirm_all()
        tests = list(map(_held, suite.tests()))
        cases = {one.input: one for one in chain(suite.random_cases(), suite.random_cases(True))}
    group = None if package.groups[0].is_split else 1
    random = [
        _held(replace(case, name=case.name or f"small-{number}", group=group))
        for number, case in enumerate(cases.values(), 1)
    ]
    bare = Package(package.name, tests, package.groups, package.convention, package.titles)
    bare.seconds, bare.megabytes = suite.limits
    bare.files, bare.rules, bare.checkers = package.files, package.rules, checkers
    data = pickle.dumps((bare, random, suite.assumed, model_outlines(suite)), protocol=5)
    if len(data) > MOST_MEGABYTES << 20:
        raise InputError(
            Message(
                "{name} cannot go on the site: its tests take over {most} MB",
                name=package.name,
                most=MOST_MEGABYTES,
            )
        )
    return data


def _held(test: Test) -> TestFiles:
    assert test.rules
    texts = Held(test.name, test.input), Held(test.name, test.expected)
    return TestFiles(test.name, *texts, test.is_sample, test.group, test.points, test.rules)


def _for_browsers(checker: Code, package: Package) -> Code:
    """Return a checker as one file. A neighbour that it imports could be the solution."""
    cause: str = Message("only a checker in Python runs there")
    if checker.main.lower().endswith(".py") and not checker.foreign:
        name, files = sources_of(checker, package.constants)
        text = source_code(PurePosixPath(name), files[name])
        modules = {one.name.partition(".")[0] for one in imports(text.decode(), ".py")}
        if not (lacking := modules - (sys.stdlib_module_names - _NOT_IN_A_BROWSER)):
            return Code(checker.path, "checker.py", {"checker.py": Held("checker.py", text)})
        cause = Message("it imports {name}", name=min(lacking))
    raise InputError(
        Message(
            "{name} cannot go on the site, because its checker {path} "
            "cannot run in a browser: {cause}",
            name=package.name,
            path=checker.path,
            cause=cause,
        )
    )
