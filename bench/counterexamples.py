"""For each wrong solution: the counterexample's cells beside a case constructed for it."""

import sys

from bench.handmade_cases import CASES, VARIANTS
from bench.measure import against, all_problems, judged, row, table, verdict_on
from gridwork.formats.reading import read_case
from gridwork.judging.inprocess import InProcess
from gridwork.judging.protocol import Limits
from gridwork.running.programs import Source


def programs(problem, folder):
    yield from problem.solutions("wrong_answer") + problem.solutions("run_time_error")
    for name, (old, new) in VARIANTS[problem.name].items():
        (folder / name).write_text(problem.accepted(".cpp").read_text().replace(old, new))
        yield folder / name


def constructed_cells(problem, source):
    case, limits = CASES[problem.name][source.stem], Limits(problem.seconds, problem.megabytes)
    if isinstance(case, str):
        case = read_case(case.replace("/", "\n").encode(), problem.layout)
    with (InProcess if source.suffix == ".py" else Source)(source).prepared(limits) as program:
        verdict = verdict_on(problem, program, case)
    if verdict == "AC" or problem.broken_limit(case):
        sys.exit(f"the case constructed for {source.name} is no counterexample")
    return case.cells


def run(folder):
    table("Wrong solution", "Cells", "Constructed", "Ratio", "Seconds", "Hint")
    for problem in all_problems():
        for source in programs(problem, folder):
            least = constructed_cells(problem, source)
            report, seconds = judged(problem, source)
            rows, columns = map(int, report["counterexample"]["input"].split()[:2])
            hints = {problem.mistakes.get(source.name): "right", None: "none"}
            given = (one["text"] for one in report["findings"] if one["kind"] == "known-mistake")
            row(
                f"{problem.name}/{source.name}",
                rows * columns,
                least,
                against(rows * columns / least, 2),
                f"{seconds:.1f}",
                hints.get(next(given, None), "another"),
            )
