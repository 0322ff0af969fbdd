"""A class of 25 under `grade`: graded once, graded again, and ten times as large."""

import os
from itertools import cycle, islice

from bench.measure import GRIDWORK, against, measure, row, table
from gridwork import problems

# How many pupils hand in each kind of shipped solution. One more does not compile.
MIX = [
    (6, "accepted", ".cpp"),
    (2, "accepted", ".py"),
    (6, "time_limit_exceeded", ".py"),
    (4, "wrong_answer", ".cpp"),
    (6, "wrong_answer", ".py"),
]


def write_class(problem, folder, times=1):
    """Write the programs. Each gets a comment of its own, so that the cache cannot share marks."""
    folder.mkdir()
    header = "#include <bits/stdc++.h>\n"
    programs = [(".cpp", "int main() { return }")]
    for count, kind, suffix in MIX:
        sources = [one for one in problem.solutions(kind) if one.suffix == suffix]
        programs += [(suffix, one.read_text()) for one in islice(cycle(sources), count)]
    for number, (suffix, text) in enumerate(programs * times):
        start = f"{header}// {number}\n" if suffix == ".cpp" else f"# {number}\n"
        (folder / f"pupil{number:03}{suffix}").write_text(start + text)
    return folder


def graded(problem, pupils, cache):
    os.environ["GRIDWORK_CACHE"] = str(cache)
    return measure([GRIDWORK, "grade", problem.name, pupils])


def run(folder):
    table("Problem", "First run", "With one new file", "To the first run")
    for problem in map(problems.load, ["flood", "queen"]):
        pupils, cache = (
            write_class(problem, folder / problem.name),
            folder / f"{problem.name}.cache",
        )
        first = graded(problem, pupils, cache)
        (pupils / "late.py").write_text(problem.accepted(".py").read_text())
        again = graded(problem, pupils, cache)
        share = against(again.seconds / first.seconds, 0.1)
        row(problem.name, f"{first.seconds:.0f} s", f"{again.seconds:.1f} s", share)
    school = write_class(problem, folder / "school", times=10)
    large = graded(problem, school, folder / "school.cache")
    table(f"Ten times the class, in {problem.name}", "25 programs", "250 programs", "Ratio")
    for title, at, unit, target in ("Time", 0, "s", 11), ("Peak memory", 1, "MB", 1.5):
        figures = (f"{cost[at]:.0f} {unit}" for cost in (first, large))
        row(title, *figures, against(large[at] / first[at], target))
