"""How long a learner waits for the counterexample and its reason."""

import subprocess
import time
from statistics import median

from bench.measure import GRIDWORK, all_problems, measure, row, table


def wait(problem, source):
    """Return the seconds until the last failing input, or the reason under it, is printed."""
    start, seconds = time.perf_counter(), None
    with subprocess.Popen([GRIDWORK, "judge", problem, source], stdout=subprocess.PIPE) as judge:
        for line in judge.stdout:
            if line.startswith((b"  input", b"Why: ")):
                seconds = time.perf_counter() - start
            if line.startswith(b"Why: "):
                judge.terminate()  # what follows is not measured
    return seconds or time.perf_counter() - start


def run(folder):
    waits = []
    for problem in all_problems():
        floors = {}
        for suffix in ".py", ".cpp":
            command = [GRIDWORK, "judge", problem.name, problem.accepted(suffix)]
            measure(command)  # this fills the cache
            floors[suffix] = measure(command).seconds
        for source in problem.solutions("wrong_answer") + problem.solutions("run_time_error"):
            seconds = wait(problem.name, source)
            waits.append((seconds, seconds / floors[source.suffix]))
    table("Wait", "Seconds", "To judging the right program")
    seconds, ratios = zip(*waits, strict=True)
    for name, pick in ("The median", median), ("The worst", max):
        row(f"{name} of {len(waits)}", f"{pick(seconds):.2f} s", f"{pick(ratios):.2f}×")
