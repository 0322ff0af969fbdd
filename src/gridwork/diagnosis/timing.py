"""Measuring how a slow program's time grows, by running it on ever larger cases."""

from collections.abc import Callable, Iterator
from math import log
from typing import NamedTuple

from gridwork.core.contract import Case, Problem
from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.magnitudes import Magnitudes
from gridwork.judging.result import TestResult
from gridwork.judging.suite import generate, solve_case
from gridwork.judging.tests import TINY_SIZE, Test
from gridwork.judging.verdicts import Verdict

CELLS, NUMBERS = "cells", "numbers"  # what may grow, besides a field of the header

_ENOUGH_SECONDS = 0.7  # a run this much longer than start-up can be measured well
_NOISE_SECONDS = 0.03  # shorter times say nothing about growth
_MOST_SECONDS = 4  # the time limit of each measuring run
_LINEAR_POWER = 1.3  # sorting and a processor's caches make a right method's power a little above 1

Steps = Iterator[tuple[int, Case]]


class Point(NamedTuple):
    size: int
    seconds: float  # above the program's start-up
    trial: Trial


class Growth(NamedTuple):
    quantity: str
    power: float  # rounded to a half
    first: Point
    last: Point


class Timing(NamedTuple):
    growth: Growth | None
    studied: list[Trial]  # runs that ended, and were long enough to study: the longest is last


async def measure(examiner: Examiner, problem: Problem, test: Test) -> Timing | Trial:
    """Return how the time grows or, if it jumps on a tiny grid, the trial that was stopped."""
    finished, growth = list[Point](), None
    for quantity, steps in _directions(problem, test):
        points, start_up = list[Point](), examiner.start_up
        for size, case in steps:
            trial = await examiner.ask(solve_case(problem, case), _MOST_SECONDS + start_up)
            if not trial.has_ended:
                break
            points.append(Point(size, trial.run.usage.seconds - start_up, trial))
            if points[-1].seconds > _ENOUGH_SECONDS + start_up:
                break
        finished += points
        if growth := _growth(quantity, points):
            break
        is_leap = points and points[-1].seconds < _MOST_SECONDS / 40
        if is_leap and trial.verdict == Verdict.TLE and trial.test.size <= TINY_SIZE:
            return trial
    finished.sort(key=lambda point: point.seconds)
    brief = [one for one in finished[:-1] if one.seconds > 4 * _NOISE_SECONDS][:1]
    longest = [one for one in finished[-1:] if one.seconds > _NOISE_SECONDS]
    return Timing(growth, [one.trial for one in (*brief, *longest)])


async def slowest_passed(examiner: Examiner, passed: list[TestResult]) -> Timing:
    """Where no cases can be made to measure on, take the longest of the tests that passed."""
    slowest = max(passed, key=lambda one: one.seconds)
    places = [at for at, (name, _) in enumerate(examiner.suite.index()) if name == slowest.name]
    if not places or slowest.seconds < examiner.start_up + _NOISE_SECONDS:
        return Timing(None, [])
    return Timing(None, [await examiner.ask(examiner.suite.test(places[0]))])


def _directions(problem: Problem, test: Test) -> Iterator[tuple[str, Steps]]:
    """Yield each quantity that may make the program slow, with cases in which it doubles."""
    case, magnitudes = test.case, Magnitudes(problem.layout)

    def up_to(most: int, make: Callable[[int], Case]) -> Steps:
        sizes = [most >> shift for shift in reversed(range(most.bit_length()))]
        return ((size, make(size)) for size in sizes)

    if case.cells > TINY_SIZE and test.family:
        shapes = [case.shape]
        while not problem.layout.header_fault(smaller := _halved(*shapes[-1])):
            shapes.append(smaller)
        cases = (generate(problem, test.family, shape) for shape in reversed(shapes))
        yield CELLS, ((one.cells, one) for one in cases)
    for at, name in magnitudes.params.items():
        yield name, up_to(case.params[at], lambda n: magnitudes.changed(case, param=lambda _: n))
    if top := int(magnitudes.values(case).max()):
        yield NUMBERS, up_to(top, lambda size: magnitudes.scaled(case, size / top))


def _halved(rows: int, columns: int) -> tuple[int, int]:
    """Return a shape of about half the cells, in the same proportions unless the grid is thin."""
    if min(rows, columns) > 4:
        return rows * 7 // 10, columns * 7 // 10
    return (rows // 2, columns) if rows > columns else (rows, columns // 2)


def _growth(quantity: str, points: list[Point]) -> Growth | None:
    if len(points) < 2 or (last := points[-1]).seconds < 5 * _NOISE_SECONDS:
        return None
    floor = max(_NOISE_SECONDS, last.seconds / 25)
    first = next((one for one in points[-5:-1] if one.seconds > floor), points[-2])
    power = log(last.seconds / first.seconds, last.size / first.size) if first.seconds > 0 else 0
    rounded = 1 if power < _LINEAR_POWER else min(round(2 * power) / 2, 3)
    return Growth(quantity, rounded, first, last) if power >= 0.7 else None
