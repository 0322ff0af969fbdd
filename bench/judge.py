"""The judge's own time on a correct C++ program, and the Python submissions' share of the limit."""

import sys
from statistics import median

from bench.measure import against, all_problems, judged, row, table


def accepted_runs(problem, suffix, count):
    runs = [judged(problem, problem.accepted(suffix)) for _ in range(count)]
    if any(report["verdict"] != "AC" for report, _ in runs):
        sys.exit(f"{problem.name}{suffix} was not accepted")
    return runs


def run(folder):
    table("Problem", "Program", "Judge's own time", "Of 2 × program + 2 s")
    for problem in all_problems():
        # Only the suite counts as the program's time: compiling and random cases count as ours.
        times = [
            (program := sum(test["seconds"] for test in report["tests"]), whole - program)
            for report, whole in accepted_runs(problem, ".cpp", 5)
        ]
        share = median(own / (2 * program + 2) for program, own in times)
        medians = (f"{median(column):.2f} s" for column in zip(*times, strict=True))
        row(problem.name, *medians, against(share, 1))

    table("Python submission", "Slowest test", "Of a third of the limit", "Of the memory limit")
    for problem in all_problems():
        suites = [report["tests"] for report, _ in accepted_runs(problem, ".py", 3)]
        slowest = max(median(t["seconds"] for t in same) for same in zip(*suites, strict=True))
        memory = max(test["memory_mb"] for tests in suites for test in tests)
        row(
            problem.name,
            f"{slowest:.2f} s",
            against(slowest / (problem.seconds / 3), 1),
            against(memory / problem.megabytes, 1),
        )
