"""A folder of tests beside `oj test`, the cost of more tests, and `stress` beside a shell loop."""

import os
import random
import shutil
import subprocess
import sys
from itertools import accumulate
from pathlib import Path
from statistics import median

import gridwork
from bench.measure import GRIDWORK, against, alternate, ratio, row, table
from bench.peers import OJ, seconds

EXAMPLE = Path(gridwork.__file__).parent / "examples" / "segment"
TESTS, CASES = 30, 300
TO_OJ, MOST_TIME, MOST_MEMORY, LEAST_SPEED = 0.6, 11, 1.2, 2
# A folder's tests take these lengths in turn.
LENGTHS = {"10 values": [10], "10 to 100,000 values": [10, 100, 1000, 10**4, 10**5]}
PROGRAM = b"""
#include <algorithm>
#include <cstdio>
int main() {
    long long n, gain, here = 0, best = -2e9;
    scanf("%lld", &n);
    while (n-- && scanf("%lld", &gain)) best = std::max(best, here = std::max(gain, here + gain));
    printf("%lld\\n", best);
}
"""
LOOP = """
cases=$1; example=$2; shift 2
for seed in $(seq "$cases"); do
    python3 "$example/generator.py" "$seed" >in
    "$@" <in >got
    python3 "$example/solution.py" <in >expected
    cmp -s got expected || exit 1
done
"""


def folder_of_tests(folder, count, lengths):
    (tests := folder / "tests").mkdir(parents=True)
    for number in range(count):
        gains = random.Random(number).choices(
            range(-(10**9), 10**9), k=lengths[number % len(lengths)]
        )
        best = max(accumulate(gains, lambda here, gain: max(gain, here + gain)))
        (tests / f"{number}.in").write_text(f"{len(gains)}\n{' '.join(map(str, gains))}\n")
        (tests / f"{number}.out").write_text(f"{best}\n")
    return folder


def judging(folder, binary):
    costs = {}
    table("Tests", "Each of", "gridwork", "oj test", "To oj")
    for name, lengths in LENGTHS.items():
        for count in TESTS, 10 * TESTS:
            problem = folder_of_tests(folder / f"{len(lengths)}-{count}", count, lengths)
            inside, program = ("env", "-C", problem), f"./{binary.name}"
            shutil.copy(binary, problem)
            ours, oj = alternate(
                ([*inside, GRIDWORK, "judge", ".", program],),
                ([*inside, sys.executable, "-c", OJ, "test", "-d", "tests", "-c", program],),
                rounds=3,
            )
            row(count, name, seconds(ours), seconds(oj), ratio(ours, oj, TO_OJ))
            costs.setdefault(name, []).append(ours)
    table(f"{TESTS} → {10 * TESTS} tests of", "Time", "Peak memory", "Its growth")
    for name, (few, many) in costs.items():
        small, large = (median(cost.megabytes for cost in one) for one in (few, many))
        memory = f"{small:.0f} → {large:.0f} MB", against(large / small, MOST_MEMORY)
        row(name, ratio(many, few, MOST_TIME), *memory)


def stressing(binary):
    """The solution and the generator are in Python, and both sides run the same interpreter."""
    path = f"PATH={Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    inside = "env", "-C", binary.parent, path
    solution, generator = EXAMPLE / "solution.py", EXAMPLE / "generator.py"
    table(f"Program, on {CASES} cases", "`stress`", "Shell loop", "Ratio")
    for name, command in ("C++ binary", [binary]), ("Python", ["python3", solution]):
        ours, loop = alternate(
            ([*inside, GRIDWORK, "stress", command[-1], solution, generator, f"--cases={CASES}"],),
            ([*inside, "sh", "-c", LOOP, "sh", str(CASES), EXAMPLE, *command],),
            rounds=3,
        )
        rates = (f"{CASES / median(cost.seconds for cost in one):.0f}/s" for one in (ours, loop))
        speed = median(b.seconds / a.seconds for a, b in zip(ours, loop, strict=True))
        mark = "met" if speed >= LEAST_SPEED else "MISSED"
        row(name, *rates, f"{speed:.2f}× (≥ {LEAST_SPEED}: {mark})")


def run(folder):
    (binary := folder / "stress" / "segment").parent.mkdir()
    subprocess.run(["g++", "-O2", "-w", "-xc++", "-", "-o", binary], input=PROGRAM, check=True)
    judging(folder, binary)
    stressing(binary)
