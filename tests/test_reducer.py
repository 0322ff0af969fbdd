from itertools import count

import pytest
from fakes import CRASH, HANG, Fake, wrong_when
from helpers import attempt

from gridwork.core.waiting import completed
from gridwork.diagnosis import reducer
from gridwork.diagnosis.reducer import Reducer, is_repeatable
from gridwork.formats.validator import strict_fault
from gridwork.judging import suite


def reduced(fake, family, shape, time_cap=1000):
    examiner = fake.examiner()
    failure = attempt(examiner, suite.generate(fake.problem, family, shape))
    assert failure.verdict != "AC"
    failure.test.family = family
    trial = completed(Reducer(examiner, failure, time_cap).reduce())
    assert strict_fault(trial.input, fake.problem.layout) is None
    return trial


@pytest.mark.parametrize(("rows", "columns"), [(2, 2), (7, 2), (2, 19), (9, 11)])
def test_a_bug_that_needs_size_keeps_just_that(rows, columns):
    fake = wrong_when("dance", lambda case: case.shape[0] >= rows and case.shape[1] >= columns)
    assert reduced(fake, "random", (30, 40)).test.case.shape == (rows, columns)


def test_numbers_are_lowered_to_a_round_one():
    fake = wrong_when("flood", lambda case: case.params[2] >= 2**31)
    assert reduced(fake, "brimful", (9, 9)).input == b"1 1 1 1 2147483648\n0\n1\n"
    fake = wrong_when("flood", lambda case: case.grids[0].max() >= 1000)
    assert reduced(fake, "brimful", (9, 9)).input == b"1 1 1 1 1\n1000\n1\n"


def test_only_the_same_verdict_counts():
    fake = Fake("dance", lambda case: "wrong" if case.shape[1] >= 5 else CRASH)
    trial = reduced(fake, "random", (9, 9))
    assert (trial.verdict, trial.test.case.shape) == ("WA", (2, 5))


def test_no_case_is_run_twice_and_the_result_repeats():
    fakes = [wrong_when("queen", lambda case: (case.grids[0] > 0).sum() > 4) for _ in range(2)]
    first, second = (reduced(fake, "full", (20, 20)) for fake in fakes)
    assert first.input == second.input and first.test.case.cells == 5
    tried = [(case.header, case.grids[0].tobytes()) for case in fakes[0].cases]
    assert len(set(tried)) == len(tried) == len(fakes[1].cases) <= reducer.BUDGET_RUNS + 1


def test_hangs_are_cut_early_and_use_the_budget_up():
    fake = Fake("dance", lambda case: "wrong" if case.shape == (30, 40) else HANG)
    assert reduced(fake, "random", (30, 40)).test.case.shape == (30, 40)
    assert 5 < len(fake.cases) < 30
    assert all(limits.seconds < 1.1 for limits in fake.limits[1:])


def test_the_time_cap_stops_it():
    fake = wrong_when("dance", lambda case: True)
    assert reduced(fake, "random", (9, 9), time_cap=-1).test.case.shape == (9, 9)


@pytest.mark.parametrize(
    ("outputs", "steady"),
    [
        (lambda n: "same", True),
        (str, False),
        (lambda n: "same" if n < 5 else "other", False),
        (lambda n: CRASH if n else "", False),
    ],
)
def test_repeatability(outputs, steady):
    calls = count()
    fake = Fake("dance", lambda case: outputs(next(calls)))
    examiner = fake.examiner()
    failure = attempt(examiner, suite.generate(fake.problem, "random", (2, 2)))
    assert completed(is_repeatable(examiner, failure)) == steady


def test_related_values_go_down_together():
    def two_pits_one_apart(case):
        depths = sorted(set(case.grids[0][case.grids[0] > 1].tolist()))
        return len(depths) > 1 and depths[-1] - depths[-2] == 1

    trial = reduced(wrong_when("flood", two_pits_one_apart), "limit-ties", (3, 30))
    assert sorted(trial.test.case.grids[0].flat) == [2, 3]


def test_a_bug_that_needs_a_count_is_laid_out_anew():
    fake = wrong_when("queen", lambda case: (case.grids[0] > 0).sum() > 100)
    assert reduced(fake, "walk", (300, 300)).test.case.cells == 101
    fake = wrong_when("dance", lambda case: case.cells >= 700)
    assert reduced(fake, "random", (300, 300)).test.case.cells < 720


def test_a_lone_number_is_lowered_to_the_very_least():
    fake = wrong_when("flood", lambda case: case.grids[0].max() >= 1234567)
    assert reduced(fake, "brimful", (9, 9)).input == b"1 1 1 1 1\n1234567\n1\n"
