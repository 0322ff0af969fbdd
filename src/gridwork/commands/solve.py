import sys
from argparse import Namespace

from gridwork import problems
from gridwork.contract import Answer, Case, Problem
from gridwork.files import check_output, note, write_file
from gridwork.printing import answer_pieces
from gridwork.reading import read_bytes, read_case


def read_and_solve(problem: Problem, path: str) -> tuple[Case, Answer]:
    if path == "-" and sys.stdin.isatty():
        note("type the input, then press Ctrl-D (on Windows, Ctrl-Z and Enter)")
    case = read_case(read_bytes(path), problem.layout)
    answer = problem.solve(case)
    if limit := problem.broken_limit(case):
        note(f"beyond the statement's limits ({limit}); solved exactly all the same")
    return case, answer


def run(args: Namespace) -> int:
    check_output(args.output, args.input)
    answer = read_and_solve(problems.load(args.problem), args.input)[1]
    write_file(args.output, answer_pieces(answer))
    return 0
