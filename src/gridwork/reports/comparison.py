"""A trial's input, expected output and actual output, laid out for comparing."""

from collections.abc import Callable
from itertools import zip_longest
from operator import eq

from gridwork.formats.text import decode
from gridwork.judging.comparing import is_same
from gridwork.judging.examiner import Trial
from gridwork.judging.verdicts import token_lines
from gridwork.reports.words import excerpt, in_full
from gridwork.wording.catalogues import printable

MOST_COLUMNS = 80
Compared = list[list[tuple[str, bool]]]  # lines of tokens, each with whether it differs

_MOST_LINES, _MOST_BYTES = 24, 4000


def compared(trial: Trial, is_full: bool) -> list[Compared]:
    """Return the three texts with their differences or, if one is too large, their excerpts.

    `is_full` keeps the whole output, since it may be the learner's prints for debugging.
    """
    texts = trial.input, trial.expected, trial.run.output
    if not is_shown_whole(trial):
        shown = *map(excerpt, texts[:2]), (in_full if is_full else excerpt)(texts[2])
        return [[[(line, False)] for line in lines] for lines in shown]
    given, expected, got = map(token_lines, texts)
    if not (rules := trial.test.rules):
        return [_differences(given, []), _differences(expected, got), _differences(got, expected)]
    lines = [[(printable(line), False)] for line in decode(trial.input).splitlines()]
    if not (trial.test.has_answer and (rule := rules.comparison)):  # nothing shows what is wrong
        return [lines, _differences(expected, []), _differences(got, [])]

    def is_right(printed: str, wanted: str) -> bool:
        return is_same(printed.encode(), wanted.encode(), rule)

    answer = _differences(expected, got, lambda wanted, printed: is_right(printed, wanted))
    return [lines, answer, _differences(got, expected, is_right)]


def is_shown_whole(trial: Trial) -> bool:
    texts = trial.input, trial.expected, trial.run.output
    if max(map(len, texts)) > _MOST_BYTES:
        return False
    given, *outputs = (_differences(token_lines(text), []) for text in texts)
    tables = plain(given), *(aligned(one, "  ") for one in outputs)
    is_narrow = all(len(line) + 4 <= MOST_COLUMNS for lines in tables for line in lines)
    return is_narrow and max(map(len, tables)) < _MOST_LINES


def _differences(
    lines: list[list[str]], other: list[list[str]], agree: Callable[[str, str], bool] = eq
) -> Compared:
    """Pair each token with whether the other text, unless it is empty, differs at that place."""
    others = (token for line in other for token in line)
    return [
        [(printable(token), bool(other) and not agree(token, next(others, ""))) for token in line]
        for line in lines
    ]


def plain(text: Compared) -> list[str]:
    return [" ".join(token for token, _ in line) for line in text]


def aligned(text: Compared, brackets: str) -> list[str]:
    table = [[token.join(brackets if differs else "  ") for token, differs in one] for one in text]
    widths = [max(map(len, column)) for column in zip_longest(*table, fillvalue="")]
    return ["".join(map(str.rjust, row, widths)) for row in table]
