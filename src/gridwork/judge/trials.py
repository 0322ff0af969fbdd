"""Trying a program on one case, and comparing what it printed with the answer."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gridwork.contract import Case, Problem
from gridwork.judge.runner import Limits, Run, Runner
from gridwork.phrases import counted
from gridwork.printing import format_answer, format_case
from gridwork.reading import decode

SMALL_CELLS = 400


class Trial(NamedTuple):
    case: Case
    input: bytes
    expected: bytes
    run: Run
    verdict: str
    detail: str


@dataclass
class Examiner:
    problem: Problem
    runner: Runner
    command: list[str]
    limits: Limits
    files: list[str] | None
    small_trials: list[Trial] = field(default_factory=list)

    def attempt(self, case: Case, patience: float = float("inf")) -> Trial:
        text, expected = format_case(case), format_answer(self.problem.solve(case))
        run = self.runner.run(self.command, text, self.limits, self.files, patience)
        verdict, detail = (run.verdict, "") if run.verdict else compare(expected, run.output)
        trial = Trial(case, text, expected, run, verdict, run.detail or detail)
        if case.cells <= SMALL_CELLS and verdict != "TLE":
            self.small_trials.append(trial)
        return trial


def tokens(output: bytes) -> list[str]:
    return decode(output).split()


def token_lines(output: bytes) -> list[list[str]]:
    return [words for line in decode(output).splitlines() if (words := line.split())]


def compare(expected: bytes, output: bytes) -> tuple[str, str]:
    """A verdict, and its reason or a note."""
    if output.replace(b"\r\n", b"\n").replace(b" \n", b"\n") == expected:  # spares the splitting
        return "AC", ""
    wanted, got = tokens(expected), tokens(output)
    if got == wanted:
        same_lines = token_lines(output) == token_lines(expected)
        return "AC", "" if same_lines else "right tokens, but not in the right lines"
    if not got:
        return "WA", "no output; a program that writes a file needs --files IN OUT"
    for number, (right, actual) in enumerate(zip(wanted, got, strict=False), 1):
        if right != actual:
            return "WA", f"token {number} is {actual[:30]!r}, expected {right!r}"
    return "WA", f"{counted(len(got), 'token')}, expected {len(wanted)}"
