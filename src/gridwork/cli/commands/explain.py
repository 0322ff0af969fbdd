import json
import re
from argparse import ArgumentParser, Namespace

from gridwork import problems
from gridwork.cli import cases
from gridwork.cli.browser import Page
from gridwork.cli.io_arguments import check_page
from gridwork.cli.language import chosen, say
from gridwork.cli.options import add_json, add_page
from gridwork.cli.streams import aside, out, out_exactly
from gridwork.core.grids import Cell, cell_name
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.page import render_page


def add_arguments(parser: ArgumentParser) -> None:
    cases.add_input(parser)
    add = parser.add_argument
    add(
        "--cell",
        metavar="R,C",
        action="append",
        default=[],
        help=Message("a cell to ask about, from 1,1"),
    )
    add_page(parser, Message("also write a replay page that works offline"))
    summary = Message("open that page on its first step, with the answer hidden")
    add("--first-step", action="store_true", help=summary)
    add_json(parser)


def _cell(text: str) -> Cell:
    match = re.fullmatch(r"\(? *([0-9]{1,18}) *, *([0-9]{1,18}) *\)?", text)
    if not match:
        raise InputError(
            Message("a cell is a row and a column, such as 2,3, not {text!r}", text=text)
        )
    return int(match[1]) - 1, int(match[2]) - 1


def run(args: Namespace) -> int:
    problem = problems.load(args.problem)
    cells = list(dict.fromkeys(map(_cell, args.cell)))
    check_page(args.html, args.json, args.input.file)
    page = Page(args.html, args.open)
    case, stages = cases.read(problem, args.input)
    rows, columns = case.shape
    for cell in cells:
        if not (0 <= cell[0] < rows and 0 <= cell[1] < columns):
            raise InputError(
                Message(
                    "{cell} is outside the {rows} x {columns} grid; cells count from 1,1",
                    cell=cell_name(cell),
                    rows=rows,
                    columns=columns,
                )
            )
    with stages.doing(Message("solving")):
        explanation = problem.explainer.explain(case, cells)
    cases.note_broken_limit(problem, case)
    if page.is_wanted:
        page.write(
            render_page(
                problem, case, args.input.short_name, None, chosen(), cells, args.first_step
            )
        )
    lines = list(map(say, explanation.lines))
    if args.json:
        out_exactly(json.dumps({"problem": problem.name, "text": lines, **explanation.facts(say)}))
    else:
        (aside if args.html and args.html.is_stdout else out)("\n".join(lines))
    return 0
