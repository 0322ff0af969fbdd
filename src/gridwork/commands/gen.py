from argparse import Namespace

from gridwork import problems, suite
from gridwork.files import write_file
from gridwork.printing import format_case


def run(args: Namespace) -> int:
    problem = problems.load(args.problem)
    if args.list:
        for name, family in problem.testing.families.items():
            print(f"{name:16} {family.summary}")
    else:
        case = suite.generate(problem, args.family, suite.parse_size(args.size), args.seed)
        write_file(None, [format_case(case)])
    return 0
