import sys
from argparse import Namespace

from gridwork import problems
from gridwork.errors import InputError
from gridwork.layout import strict_fault
from gridwork.reading import read_bytes


def run(args: Namespace) -> int:
    layout = problems.load(args.problem).layout
    code = 0
    for path in args.inputs or ["-"]:
        name = "standard input" if path == "-" else path
        try:
            fault = strict_fault(read_bytes(path), layout)
        except (OSError, InputError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            print(f"gridwork: error: {name}: {cause}", file=sys.stderr)
            code = 2
        else:
            print(f"{name}: {fault or 'valid'}")
            code = max(code, 1 if fault else 0)
    return code
