"""Timing whole processes, and printing Markdown tables."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from gridwork import problems
from gridwork.core.waiting import completed
from gridwork.judging.examiner import Examiner
from gridwork.judging.generated import GeneratedSuite
from gridwork.judging.suite import solve_case

GRIDWORK = str(Path(sys.executable).with_name("gridwork"))

# A child's peak memory starts at its parent's, so a small process does the forking.
TIMER = """
import os, sys, time
start = time.perf_counter()
pid = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ)
_, status, usage = os.wait4(pid, 0)
print(status, time.perf_counter() - start, usage.ru_maxrss, file=sys.stderr)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(command, stdin=os.devnull, stdout=os.devnull, code=0):
    with open(stdin, "rb") as source, open(stdout, "wb") as sink:
        timer = [sys.executable, "-IS", "-c", TIMER, *command]
        report = subprocess.run(timer, stdin=source, stdout=sink, stderr=subprocess.PIPE).stderr
    status, seconds, peak = report.split()[-3:]
    if os.waitstatus_to_exitcode(int(status)) != code:
        sys.exit(f"{command} failed: {report.decode()}")
    return Cost(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10))


def alternate(*runs, rounds=15):
    """Each run's costs over the rounds. The order is reversed in every other round."""
    costs = [[] for _ in runs]
    for number in range(rounds):
        for index in range(len(runs))[:: -1 if number % 2 else 1]:
            costs[index].append(measure(*runs[index]))
    return costs


def ratio(ours, theirs, target):
    value = median(a.seconds / b.seconds for a, b in zip(ours, theirs, strict=True))
    return against(value, target) if target else f"{value:.2f}×"


def reported(*words):
    """A command's JSON report, and how long the whole command took."""
    start = time.perf_counter()
    result = subprocess.run([GRIDWORK, *words, "--json"], capture_output=True)
    return json.loads(result.stdout), time.perf_counter() - start


def judged(problem, source, *options):
    return reported("judge", problem.name, source, *options)


def verdict_on(problem, program, case):
    """The verdict of a built program on one case."""
    suite = GeneratedSuite(problem)
    return completed(Examiner(suite, program, suite.limits).ask(solve_case(problem, case))).verdict


def all_problems():
    return map(problems.load, problems.names())


def table(*columns):
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def against(value, target, unit="×"):
    return f"{value:.2f}{unit} (≤ {target:g}: {'met' if value <= target else 'MISSED'})"
