"""Checks that each solution filed as slow runs out of time, and is not wrong before that."""

import sys

from bench.measure import all_problems, judged, row, table


def run(folder):
    table("Slow solution", "Verdict", "Test")
    verdicts = set()
    for problem in all_problems():
        for source in problem.solutions("time_limit_exceeded"):
            report, _ = judged(problem, source)
            row(f"{problem.name}/{source.name}", report["verdict"], report["tests"][-1]["name"])
            verdicts.add(report["verdict"])
    if verdicts != {"TLE"}:
        sys.exit("a slow solution did not get TLE")
