"""Choosing a few tests to run instead of the whole suite: the samples, or tests by name."""

from collections.abc import Iterable
from difflib import get_close_matches

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.judging.generated import GeneratedSuite
from gridwork.judging.tests import Test

_SUGGESTIONS = 5


def select(tests: GeneratedSuite, samples: bool, names: Iterable[str]) -> list[Test]:
    """Return the samples if they are wanted, and then the tests that have these names."""
    chosen = [tests.test(index) for index in range(len(tests.problem.samples())) if samples]
    return chosen + [_named(tests, name) for name in names]


def _named(tests: GeneratedSuite, given: str) -> Test:
    """Find a test by its number, by its name with or without the number, or a random case."""
    name = given.strip().lower().removesuffix(".in").removesuffix("-sanitized")
    names = [planned.name for planned in tests.plan]
    matches = [
        index
        for index, whole in enumerate(names)
        if name in (whole, whole.partition("-")[2]) or name.lstrip("0") == str(index + 1)
    ]
    if len(matches) == 1:
        return tests.test(matches[0])
    if found := next((case for case in tests.random_cases() if case.name == name), None):
        return found
    containing = [whole for whole in names if name in whole]
    nearest = containing or get_close_matches(name, names, _SUGGESTIONS, cutoff=0)
    raise InputError(
        Message(
            "there is no single test {name!r}; give a number from 1 to {most}, "
            "or a name such as: {nearest}",
            name=given,
            most=len(names),
            nearest=", ".join(names[-1:] if name.isdecimal() else nearest[:_SUGGESTIONS]),
        )
    )
