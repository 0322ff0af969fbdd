"""The judge beside `oj test` and a bare loop, and on a C++ source beside the compiler."""

import json
import subprocess
import sys
import time
from statistics import median

from bench.measure import (
    GRIDWORK,
    Cost,
    all_problems,
    alternate,
    measure,
    ratio,
    row,
    table,
)
from gridwork import problems

TO_OJ = {"dance": 0.85, "flood": 0.6, "queen": 0.6}
# Its check for a newer version would go to the network.
OJ = """
from onlinejudge_command import main, update_checking
update_checking.run = lambda: True
main.main()
"""
LOOP = 'for t in "$1"/*.in; do "$2" <"$t" | cmp -s - "${t%.in}.out" || exit 1; done'


def seconds(costs):
    return f"{median(cost.seconds for cost in costs):.2f} s"


def with_empty_cache(folder, command):
    script = 'export GRIDWORK_CACHE="$0"; "$@" && mv "$0" "$(mktemp -d "$0-XXXXXX")"'
    return ["sh", "-c", script, folder / "first", *command]


def against_oj(folder):
    table("Problem", "gridwork", "oj test", "To oj", "First run to oj", "Bare loop to oj")
    for problem in all_problems():
        binary, tests = folder / "empty" / problem.name, folder / f"{problem.name}-tests"
        subprocess.run(["g++", "-O2", problem.accepted(".cpp"), "-o", binary], check=True)
        subprocess.run([GRIDWORK, "tests", problem.name, "-o", tests], capture_output=True)
        judge = ["env", "-C", binary.parent, GRIDWORK, "judge", problem.name, binary]
        measure(judge)
        ours, oj, loop, first = alternate(
            (judge,),
            ([sys.executable, "-c", OJ, "test", "-d", tests, "-c", binary],),
            (["sh", "-c", LOOP, "sh", tests, binary],),
            (with_empty_cache(folder, judge),),
            rounds=5,
        )
        ratios = ratio(ours, oj, TO_OJ[problem.name]), ratio(first, oj, None), ratio(loop, oj, None)
        row(problem.name, seconds(ours), seconds(oj), *ratios)


def python_against_oj(folder):
    table("Python model", "gridwork", "oj test", "To oj")
    for name in "flood", "queen":
        source, tests = problems.load(name).accepted(".py"), folder / f"{name}-tests"
        ours, oj = alternate(
            ([GRIDWORK, "judge", name, source, "--interpreter", sys.executable],),
            ([sys.executable, "-c", OJ, "test", "-d", tests, "-c", f"{sys.executable} {source}"],),
            rounds=5,
        )
        row(name, seconds(ours), seconds(oj), ratio(ours, oj, 0.7))


def against_compiler(folder):
    source = folder / "source" / "mine.cpp"
    source.parent.mkdir()
    text = "#include <bits/stdc++.h>\n" + problems.load("queen").accepted(".cpp").read_text()
    source.write_text(text)
    new = [GRIDWORK, "judge", "queen", source]
    compiling = ["g++", "-O2", "-std=gnu++23", source, "-o", folder / "mine"]
    table("Work", "gridwork", "g++ alone", "Ratio")
    measure(new)
    for name, command, rounds in (
        ("`judge`, first run", with_empty_cache(folder, new), 3),
        ("`judge`, second run", new, 7),
    ):
        ours, theirs = alternate((command,), (compiling,), rounds=rounds)
        row(name, seconds(ours), seconds(theirs), ratio(ours, theirs, None))
    for options in ["--watch"], ["--watch", "--samples"]:
        ours, theirs = [], []
        with subprocess.Popen([*new, *options, "--json"], stdout=subprocess.PIPE) as watch:
            watch.stdout.readline()
            for number in range(7):
                theirs.append(measure(compiling))
                start = time.perf_counter()
                source.write_text(f"{text}int edit{number};\n")
                if json.loads(watch.stdout.readline())["verdict"] != "AC":
                    sys.exit("queen's solution was not accepted")
                ours.append(Cost(time.perf_counter() - start, 0))
            watch.terminate()
        name = f"Save to verdict, `{' '.join(options)}`"
        row(name, seconds(ours), seconds(theirs), ratio(ours, theirs, None))


def run(folder):
    (folder / "empty").mkdir()
    against_oj(folder)
    python_against_oj(folder)
    against_compiler(folder)
