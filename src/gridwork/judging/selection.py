"""Choosing a few tests to run instead of the whole suite: the samples, or tests by name."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.judging.tests import Suite, Test

_SUGGESTIONS = 5


def select(tests: Suite, samples: bool, names: Iterable[str]) -> list[Test]:
    """Return the samples if they are wanted, and then the tests that have these names."""
    return (tests.samples() if samples else []) + [_named(tests, name) for name in names]


def _named(tests: Suite, given: str) -> Test:
    """Find a test by its name or a part of that, by its number, or a random case."""
    name = given.strip().lower().removesuffix(".in").removesuffix("-sanitized")
    names, number = [whole for whole, _ in tests.index()], name.lstrip("0")
    ways: list[Callable[[int, str], bool]] = [
        lambda _, whole: name == whole,
        lambda _, whole: number == whole.lstrip("0"),
        lambda at, _: number == str(at + 1),
        lambda _, whole: name in (whole.partition("-")[2], whole.rpartition("/")[2]),
    ]
    for fits in ways:
        if len(matches := [at for at, whole in enumerate(names) if fits(at, whole.lower())]) == 1:
            return tests.test(matches[0])
    if name.startswith("random-"):
        for case in tests.random_cases():
            if case.name == name:
                return case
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
