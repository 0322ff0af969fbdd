import json
import re
from argparse import Namespace

from gridwork import problems
from gridwork.commands.solve import read_and_solve
from gridwork.errors import InputError
from gridwork.files import check_output, write_file
from gridwork.grids import Cell, cell_name
from gridwork.page import render_page


def _cell(text: str) -> Cell:
    match = re.fullmatch(r"\(? *([0-9]{1,18}) *, *([0-9]{1,18}) *\)?", text)
    if not match:
        raise InputError(f"a cell is a row and a column, such as 2,3, not {text!r}")
    return int(match[1]) - 1, int(match[2]) - 1


def run(args: Namespace) -> int:
    problem = problems.load(args.problem)
    cells = list(dict.fromkeys(map(_cell, args.cell)))
    check_output(args.html, args.input)
    case = read_and_solve(problem, args.input)[0]
    rows, columns = case.shape
    for cell in cells:
        if not (0 <= cell[0] < rows and 0 <= cell[1] < columns):
            raise InputError(
                f"{cell_name(cell)} is outside the {rows} x {columns} grid; cells count from 1,1"
            )
    lines, facts = problem.explainer.explain(case, cells)
    if args.html:
        name = "standard input" if args.input == "-" else args.input
        write_file(args.html, [render_page(problem, case, name)])
    report = {"problem": problem.name, "text": lines, **facts}
    print(json.dumps(report) if args.json else "\n".join(lines))
    return 0
