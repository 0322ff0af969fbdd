from argparse import Namespace

from gridwork import problems


def run(args: Namespace) -> int:
    width = max(map(len, problems.names()))
    for problem in map(problems.load, problems.names()):
        limits = f"{problem.seconds} s, {problem.megabytes} MB"
        print(f"{problem.name:{width}}  {limits}  {problem.summary}")
    return 0
