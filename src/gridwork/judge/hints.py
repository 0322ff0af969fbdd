"""Recognising a known mistake by a program's outputs, without guessing."""

import io
import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from itertools import islice
from pathlib import Path

from gridwork.contract import Problem
from gridwork.errors import InputError
from gridwork.judge.programs import CompileError, from_source
from gridwork.judge.runner import Limits, Runner
from gridwork.judge.trials import SMALL_CELLS, Examiner, Trial, tokens
from gridwork.printing import format_answer, format_case
from gridwork.suite import tiny_cases

Program = Callable[[bytes], list[str]]

_PROBES = 12


def hint_in(source: Path) -> str:
    """The sentence after "Hint:" in a solution's opening comment."""
    match = re.search(r'Hint: (.*?)\s*(?:"""|\*/)', source.read_text("utf-8"), re.DOTALL)
    assert match, f"{source.name} has no hint"
    return " ".join(match[1].split())


def find_hint(examiner: Examiner, failure: Trial) -> str | None:
    # Failures tell mistakes apart soonest; a large input is the dearest to try.
    evidence = sorted(
        [failure, *examiner.small_trials],
        key=lambda trial: (trial.case.cells > SMALL_CELLS, trial.verdict == "AC"),
    )
    if any(trial.run.verdict for trial in evidence):
        return None
    matches = []
    for source in examiner.problem.solutions("wrong_answer"):
        try:
            known = load_solution(source, examiner.problem, examiner.runner)
        except (InputError, CompileError):  # no compiler for it here
            continue
        agrees = all(known(trial.input) == tokens(trial.run.output) for trial in evidence)
        if agrees and _shares_failures(examiner, known):
            matches.append(source)
    return hint_in(matches[0]) if len(matches) == 1 else None


def _shares_failures(examiner: Examiner, known: Program) -> bool:
    """Agreeing where both are right proves little, so ask where the known solution is wrong."""
    problem = examiner.problem
    probes = (
        (case, output)
        for case in tiny_cases(problem, 150)
        if (output := known(format_case(case))) != tokens(format_answer(problem.solve(case)))
    )
    return all(
        tokens(examiner.attempt(case, patience=2).run.output) == output
        for case, output in islice(probes, _PROBES)
    )


def load_solution(source: Path, problem: Problem, runner: Runner) -> Program:
    if source.suffix != ".py":
        limits = Limits(problem.seconds, problem.megabytes)
        command = from_source(source, runner, limits)
        return lambda text: tokens(runner.run(command, text, limits).output)
    code = compile(source.read_bytes(), source, "exec")

    def run(text: bytes) -> list[str]:
        """In this process: it is our own code, and a hundred times faster so."""
        stdin, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO(text))
        try:
            with redirect_stdout(io.StringIO()) as output:
                exec(code, {"__name__": "__main__"})
        finally:
            sys.stdin = stdin
        return output.getvalue().split()

    return run
