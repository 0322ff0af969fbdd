"""Printing a class's results: each program, then the causes, and last a row for each pupil."""

import os

from rich.table import Column, Table
from rich.text import Text

from gridwork.cli.language import chosen
from gridwork.cli.streams import out
from gridwork.cli.terminal import open_console
from gridwork.core.messages import Message, joined
from gridwork.grading import table
from gridwork.grading.results import Results
from gridwork.judging.verdicts import Verdict

_COLOURS = dict.fromkeys(map(str, Verdict), "bold red") | {"AC": "bold green"}


def print_results(results: Results) -> None:
    language = chosen()
    finished = [one for one in results.attempts() if one.number in results.marks]
    headings, *rows = table.attempts(results, language)
    start = 1 if results.problems[1:] else 2  # one problem needs no column for its name
    _draw([headings[start:6], *(rows[one.number][start:6] for one in finished)])
    out("")
    for attempt in finished:
        if remark := table.remark(attempt, language):
            out(joined([attempt.name, remark], ": "))
        if parts := list(map(results.short, attempt.submission.parts)):
            out(
                Message(
                    "{name} was judged together with {parts}",
                    name=attempt.name,
                    parts=joined(parts),
                )
            )
    for file in results.skipped:
        out(file.sentence)
    pupils = results.pupils()
    for doubt in dict.fromkeys(filter(None, (pupil.doubt for pupil in pupils))):
        names = (pupil.name for pupil in pupils if pupil.doubt == doubt)
        out(joined([joined(names), doubt], ": "))
    out("")
    _draw([row[: len(results.problems) + 2] for row in table.pupils(results, language)])


def _draw(rows: table.Rows) -> None:
    columns = (
        Column(
            table.as_text(column[0]),
            justify="left" if any(isinstance(one, str) for one in column[1:]) else "right",
            overflow="fold",
        )
        for column in zip(*rows, strict=True)
    )
    shown, console = Table(*columns, box=None, pad_edge=False), open_console()
    for row in rows[1:]:
        shown.add_row(*(Text(text, _COLOURS.get(text, "")) for text in map(table.as_text, row)))
    console.width = console.width if os.isatty(1) else 1000
    with console.capture() as captured:  # rich would end the process if the pipe were closed
        console.print(shown)
    print(captured.get(), end="", flush=True)
