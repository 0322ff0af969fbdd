"""Changes the accepted C++ solutions in one place at a time, and lists what the suite lets by.

A survivor is then tried on random cases: one that fails there shows a gap in the suite.
"""

import re
import sys
from contextlib import suppress

from bench.measure import all_problems, verdict_on
from gridwork.judging import suite
from gridwork.judging.protocol import CompileError, Limits
from gridwork.running.programs import Source

CHANGES = {
    " < ": [" <= ", " > "],
    " <= ": [" < "],
    " > ": [" >= ", " < "],
    " >= ": [" > "],
    " == ": [" <= ", " >= "],
    r" \+ 1\b": ["", " + 2"],
    r" - 1\b": [""],
    r"\b0\b": ["1"],
    r"(?<![-+] )\b1\b(?!;\n)": ["0", "2"],
    r" \|\| ": [" && "],
    " && ": [" || "],
    r"\bmin\(": ["max("],
    r"\bmax\(": ["min("],
    r"\babs\(": ["("],
    r"\bn\b(?![,)'])": ["m"],
    r"\bm\b(?![,)])": ["n"],
    r"\.first\b": [".second"],
    r"\.second\b": [".first"],
    "long long": ["int", "unsigned"],
    r"\bint\b(?! main)": ["short", "unsigned char"],
    "INT_MAX": ["250001", "499999"],
}


def mutants(source):
    for pattern, replacements in CHANGES.items():
        for match in re.compile(pattern).finditer(source, source.index("using namespace")):
            for replacement in replacements:
                mutant = source[: match.start()] + replacement + source[match.end() :]
                line = mutant.splitlines()[source.count("\n", 0, match.start())]
                yield line.strip(), mutant


def passes(problem, program, cases):
    return all(verdict_on(problem, program, case) == "AC" for case in cases)


def run(folder):
    gaps, path = 0, folder / "mutant.cpp"
    for problem in all_problems():
        limits = Limits(problem.seconds, problem.megabytes)
        cases = [test.case for test in suite.tests(problem)]
        total = survivors = 0
        for line, mutant in mutants(problem.accepted(".cpp").read_text()):
            path.write_text(mutant)
            with suppress(CompileError), Source(path).prepared(limits) as program:
                total += 1
                if passes(problem, program, cases):
                    gap = not passes(problem, program, suite.tiny_cases(problem, 1000))
                    print("GAP" if gap else "survived", line, sep="\t", flush=True)
                    survivors, gaps = survivors + 1, gaps + gap
        print(f"{problem.name}: the suite fails {total - survivors} of {total} mutants\n")
    if gaps:
        sys.exit(f"{gaps} wrong mutants pass the suite")
