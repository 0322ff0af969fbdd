"""Programs that are Python functions, to test the judge's logic without starting a process."""

from contextlib import nullcontext

from helpers import examiner_of

from gridwork import problems
from gridwork.formats.printing import format_answer
from gridwork.formats.reading import read_case
from gridwork.judging.protocol import Limits, Program, Run, Runnable, Usage

LIMITS = Limits(2, 256)
CRASH = Run(Usage(3, 0.01, 10), b"")
HANG = Run(Usage(-9, 99, 10), b"")


class Fake(Program, Runnable):
    """Right, except where `behave(case)` returns an answer or a whole Run."""

    def __init__(self, name, behave=lambda case: None):
        self.problem, self.behave, self.cases, self.limits = problems.load(name), behave, [], []

    def prepared(self, limits):
        return nullcontext(self)

    def run(self, text, limits):
        case = read_case(text, self.problem.layout)
        self.cases.append(case)
        self.limits.append(limits)
        result = self.behave(case)
        if isinstance(result, Run):
            return result
        answer = self.problem.solve(case) if result is None else result
        return Run(Usage(0, 0.01234, 10.06), format_answer(answer))

    def examiner(self):
        return examiner_of(self.problem, self, LIMITS)


def wrong_when(name, condition):
    return Fake(name, lambda case: "wrong" if condition(case) else None)
