"""The data with which a replay page shows a learner's output beside the right answer."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

_TOKEN = re.compile(r"\S+", re.ASCII)  # the judge splits only at ASCII whitespace
_SHOWN_INPUT = 20_000  # characters
_SHOWN_TOKENS = 400
_AROUND = 12  # tokens on each side of a difference
_LONGEST_PART = 120  # characters of a token, or of the space before it
_LONGEST_VALUE = 21


class Attempt(NamedTuple):
    """What a program did on the page's input."""

    verdict: str
    output: str
    findings: tuple[str, ...] = ()
    errors: str = ""
    passed: bool = False
    source: str = ""  # a sentence that names the test


def attempt_data(attempt: Attempt, text: str, expected: str, cells: int) -> dict[str, object]:
    pairs = enumerate(zip_longest(_words(expected), _words(attempt.output)))
    differing = (at for at, (wanted, printed) in pairs if wanted != printed)
    marked = set(islice(differing, _SHOWN_TOKENS if _TOKEN.search(attempt.output) else 0))
    count = max(
        len(list(islice(_words(one), _SHOWN_TOKENS + 1))) for one in (expected, attempt.output)
    )
    shown = _shown(marked, count)
    # The page draws the program's output in the cells only if that output starts with a number.
    has_numbers = re.match(r"\s*-?[0-9]+(\s|$)", attempt.output)
    values = (word[:_LONGEST_VALUE] for word in islice(_words(attempt.output), cells))
    return {
        "verdict": attempt.verdict,
        "passed": attempt.passed,
        "findings": attempt.findings,
        "errors": attempt.errors,
        "source": attempt.source,
        "input": text,
        "cutAt": _SHOWN_INPUT if len(text) > _SHOWN_INPUT else None,
        "expected": _excerpt(expected, shown, marked),
        "got": _excerpt(attempt.output, shown, marked),
        "cells": " ".join(values) if has_numbers else None,
    }


def _words(text: str) -> Iterator[str]:
    return (token[0] for token in _TOKEN.finditer(text))


def _shown(differing: set[int], count: int) -> set[int]:
    """Return the places of the tokens to show: all of a few, or else those near a difference."""
    if count <= _SHOWN_TOKENS:
        return set(range(count))
    centres = differing or {0}
    near = {at for one in centres for at in range(max(0, one - _AROUND), one + _AROUND + 1)}
    return set(sorted(near)[:_SHOWN_TOKENS])


def _excerpt(text: str, shown: set[int], marked: set[int]) -> list[str]:
    """Return the shown part of a text as pieces, of which every second one is to be marked."""
    if not _TOKEN.search(text):
        return []
    pieces, last, end = [""], -1, 0
    for at, found in enumerate(islice(_TOKEN.finditer(text), max(shown) + 1)):
        if at not in shown:
            continue
        gap = "… " if last < 0 else " …\n… "
        pieces[-1] += text[end : found.start()][:_LONGEST_PART] if at == last + 1 else gap
        token = found[0] if len(found[0]) <= _LONGEST_PART else f"{found[0][:_LONGEST_PART]}…"
        if at in marked:
            pieces += token, ""
        else:
            pieces[-1] += token
        last, end = at, found.end()
    pieces[-1] += " …" if _TOKEN.search(text, end) else text[end:][:_LONGEST_PART]
    return pieces
