"""Scoring: a group earns its points if all its tests pass, and so do the groups that it needs.

In a group that is split, each test that passes earns its own points.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from gridwork.core.contract import Group
from gridwork.formats.projects import reached
from gridwork.judging.tests import Test
from gridwork.judging.verdicts import Verdict


class GroupResult(NamedTuple):
    group: int
    points: float  # what it is worth
    score: float
    verdict: Verdict | None  # None if a group that it needs has failed
    failed_test: str | None = None


def rounded(points: float, places: int = 2) -> float:
    """Return points as they are shown: whole ones as an int, and others to two places."""
    return int(near) if (near := round(points, places)) == int(near) else near


def total(groups: Iterable[GroupResult]) -> float:
    return rounded(sum(group.score for group in groups))


class Scoring:
    def __init__(self, groups: tuple[Group, ...]) -> None:
        self._groups = groups
        self._failures: dict[int, tuple[Verdict, str]] = {}
        self._earned = defaultdict[int | None, float](float)

    def note(self, test: Test, verdict: Verdict) -> None:
        if verdict == Verdict.AC:
            self._earned[test.group] += test.points
        elif test.group:
            self._failures.setdefault(test.group, (verdict, test.name))

    def is_lost(self, group: int | None) -> bool:
        """Return whether no more of a group's tests can earn anything."""
        if not group:
            return False
        needed = reached(group, lambda number: self._groups[number - 1].needs)
        deciding = needed if self._groups[group - 1].is_split else [group, *needed]
        return any(number in self._failures for number in deciding)

    def results(self) -> list[GroupResult]:
        return [self._result(number, group) for number, group in enumerate(self._groups, 1)]

    def _result(self, number: int, group: Group) -> GroupResult:
        points = _exact(group.points)
        if self.is_lost(number):
            return GroupResult(number, points, 0, *self._failures.get(number, (None, None)))
        if number in self._failures:
            return GroupResult(
                number, points, _exact(self._earned[number]), *self._failures[number]
            )
        return GroupResult(number, points, points, Verdict.AC)


def _exact(points: float) -> float:
    """Drop a sum's noise, but keep enough places for thirds to add up to a whole."""
    return rounded(points, 6)


def uncompiled(groups: tuple[Group, ...]) -> list[GroupResult]:
    return [GroupResult(n, _exact(one.points), 0, Verdict.CE) for n, one in enumerate(groups, 1)]
