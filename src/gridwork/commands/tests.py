from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from gridwork import problems, suite
from gridwork.files import write_folder


def run(args: Namespace) -> int:
    problem = problems.load(args.problem)

    def files() -> Iterator[tuple[str, bytes]]:
        for name, text, answer in suite.texts(problem):
            yield f"{name}.in", text
            yield f"{name}.out", answer

    count = write_folder(Path(args.output), files(), args.force)
    print(f"Wrote {count // 2} tests to {args.output}")
    return 0
