from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from gridwork import problems, suite
from gridwork.files import write_folder
from gridwork.printing import format_answer, format_case


def run(args: Namespace) -> int:
    problem = problems.load(args.problem)

    def files() -> Iterator[tuple[str, bytes]]:
        for name, case in suite.tests(problem):
            yield f"{name}.in", format_case(case)
            yield f"{name}.out", format_answer(problem.solve(case))

    count = write_folder(Path(args.output), files(), args.force)
    print(f"Wrote {count // 2} tests to {args.output}")
    return 0
