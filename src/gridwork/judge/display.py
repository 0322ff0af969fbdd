"""The judge's report for people: coloured on a terminal, plain text elsewhere."""

from itertools import zip_longest

from rich.text import Text

from gridwork.judge.examination import Report, TestResult
from gridwork.judge.trials import Trial, token_lines
from gridwork.reading import decode

MOST_LINES = 24
MOST_COLUMNS = 120
_GAP = 4


def printable(text: str) -> str:
    """A program's text, with no way to send commands to the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def _verdict(verdict: str) -> Text:
    return Text(verdict, "bold green" if verdict == "AC" else "bold red")


def result_line(result: TestResult, detail: str) -> Text:
    figures = f" {result.name:30} {result.seconds:6.3f} s {result.memory_mb:6.1f} MB  {detail}"
    padding = " " * (3 - len(result.verdict))
    return Text.assemble(_verdict(result.verdict), padding, printable(figures.rstrip()))


def summary(report: Report) -> Text:
    passed = sum(test.verdict == "AC" for test in report.tests)
    if report.verdict == "AC":
        text = f": passed {passed} tests and {report.random_cases} tiny random cases"
    else:
        first = next(test.name for test in report.tests if test.verdict != "AC")
        text = f" on test {first}; {passed} of {len(report.tests)} passed"
    return Text.assemble(_verdict(report.verdict), text)


def stderr_tail(trial: Trial) -> str:
    lines = decode(trial.run.stderr).splitlines()[-8:]
    return printable("\n".join(f"  {line[:300]}" for line in lines))


def side_by_side(trial: Trial) -> list[Text] | None:
    """Input, expected and actual output, with differing tokens in brackets. None if too large."""
    if max(map(len, (trial.input, trial.expected, trial.run.output))) > MOST_LINES * MOST_COLUMNS:
        return None
    expected, got = token_lines(trial.expected), token_lines(trial.run.output)
    columns = [
        [Text("input", "bold"), *map(Text, trial.input.decode().splitlines())],
        [Text("expected", "bold"), *_marked(expected, got)],
        [Text("got", "bold"), *(_marked(got, expected) or [Text("(nothing)")])],
    ]
    widths = [max(line.cell_len for line in column) + _GAP for column in columns]
    if sum(widths) > MOST_COLUMNS or max(map(len, columns)) > MOST_LINES:
        return None
    lines = []
    for cells in zip_longest(*columns, fillvalue=Text()):
        line = Text("  ")
        for cell, width in zip(cells, widths, strict=True):
            line += cell + " " * (width - cell.cell_len)
        line.rstrip()
        lines.append(line)
    return lines


def _marked(lines: list[list[str]], other: list[list[str]]) -> list[Text]:
    others = (token for line in other for token in line)

    def mark(token: str) -> Text:
        if other and token != next(others, None):
            return Text(f"[{printable(token)}]", "bold reverse")
        return Text(f" {printable(token)} ")

    cells = [list(map(mark, line)) for line in lines]
    widths = [max(map(len, column)) for column in zip_longest(*cells, fillvalue=Text())]
    return [
        Text().join(
            Text(" " * (width - len(cell))) + cell for cell, width in zip(row, widths, strict=False)
        )
        for row in cells
    ]
