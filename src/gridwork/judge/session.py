"""`gridwork judge` from its options to what it prints and saves."""

import json
import shlex
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from threading import Event

from rich.console import Console

from gridwork import problems, suite
from gridwork.contract import Case, Problem
from gridwork.files import note, write_file, write_folder
from gridwork.judge import display
from gridwork.judge.examination import Report, examine
from gridwork.judge.programs import CompileError, from_command, from_source
from gridwork.judge.runner import Limits, Runner
from gridwork.judge.trials import Examiner, Trial
from gridwork.page import Attempt, render_page
from gridwork.reading import decode
from gridwork.terminal import open_console

_COMPILER_LINES = 40
_SHOWN_CELLS = 30


def judge(args: Namespace) -> str:
    problem = problems.load(args.problem)
    console = open_console(quiet=args.json)
    console.soft_wrap = True
    try:
        report = _examine(problem, args, console)
    except CompileError as error:
        report = Report("CE")
        message = "\n".join(line[:500] for line in str(error).splitlines()[:_COMPILER_LINES])
        print(display.printable(message), file=sys.stderr if args.json else sys.stdout)
        console.print("\nCE: the program does not compile")
    else:
        _show(report, console, args)
        if args.html:
            _write_page(problem, report, args)
    if args.json:
        print(json.dumps(_as_json(report)))
    return report.verdict


def _examine(problem: Problem, args: Namespace, console: Console) -> Report:
    limits = Limits(args.time_limit or problem.seconds, args.memory_limit or problem.megabytes)
    with (
        tempfile.TemporaryDirectory(prefix="gridwork-", ignore_cleanup_errors=True) as scratch,
        closing(Runner(Path(scratch))) as runner,
        console.status("compiling") as status,
    ):
        with _generated_meanwhile(problem) as tests:
            if args.source:
                command = from_source(Path(args.source), runner, limits)
            else:
                command = from_command(args.program, runner)
        return examine(
            Examiner(problem, runner, command, limits, args.files),
            tests,
            keep_going=args.all,
            on_progress=status.update,
            on_result=lambda result, detail: console.print(display.result_line(result, detail)),
        )


@contextmanager
def _generated_meanwhile(problem: Problem) -> Iterator[Iterable[tuple[str, Case]]]:
    """Generate tests while the compiler works, but never while a program is being timed."""
    tests, done = suite.tests(problem), Event()
    ready: list[tuple[str, Case]] = []

    def generate() -> None:
        while not done.is_set() and (test := next(tests, None)):
            ready.append(test)

    with ThreadPoolExecutor() as pool:
        generating = pool.submit(generate)
        try:
            yield chain(ready, tests)
        finally:
            done.set()
    generating.result()


def _show(report: Report, console: Console, args: Namespace) -> None:
    trial, too_large = report.counterexample, False
    if trial:
        rows, columns = trial.case.shape
        console.print(f"\nReduced counterexample ({rows}x{columns}): {trial.detail}")
        lines = display.side_by_side(trial)
        too_large = not lines
        for line in lines or []:
            console.print(line)
        if trial.verdict == "RE" and trial.run.stderr:
            console.print(f"Standard error ends with:\n{display.stderr_tail(trial)}")
    elif report.failure and report.failure.case.cells <= _SHOWN_CELLS:
        console.print(f"\nThe failing input:\n{report.failure.input.decode()}", end="")
    if report.hint:
        console.print(f"Hint: {report.hint}")
    if (trial := trial or report.failure) and (args.save or (too_large and not args.json)):
        folder = args.save or tempfile.mkdtemp(prefix="gridwork-counterexample-")
        console.print(f"Saved as {_save(trial, Path(folder))}.in, with .out and .got beside it")
    console.print()
    console.print(display.summary(report))


def _write_page(problem: Problem, report: Report, args: Namespace) -> None:
    if trial := report.counterexample:
        name = args.source or shlex.join(args.program)
        attempt = Attempt(f"{trial.verdict}: {trial.detail}", decode(trial.run.output), report.hint)
        write_file(args.html, [render_page(problem, trial.case, name, attempt)])
    else:
        note(f"there is no counterexample, so {args.html} was not written")


def _save(trial: Trial, folder: Path) -> Path:
    """Under a name that is still free: an earlier counterexample is worth keeping."""
    stem, number = "counterexample", 1
    while any(folder.glob(f"{stem}.*")):
        number += 1
        stem = f"counterexample-{number}"
    texts = {".in": trial.input, ".out": trial.expected, ".got": trial.run.output}
    write_folder(folder, ((stem + suffix, text) for suffix, text in texts.items()), overwrite=False)
    return folder / stem


def _as_json(report: Report) -> dict[str, object]:
    counterexample = None
    if trial := report.counterexample:
        texts = {"input": trial.input, "expected": trial.expected, "got": trial.run.output}
        counterexample = {key: decode(text) for key, text in texts.items()}
    return {
        "verdict": report.verdict,
        "tests": [test._asdict() for test in report.tests],
        "counterexample": counterexample,
        "hint": report.hint,
    }
