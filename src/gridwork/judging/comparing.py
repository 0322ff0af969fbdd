"""Comparing an output with its answer by a package's rule, which may allow for case or error."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator

from gridwork.judging.verdicts import (
    Cause,
    Reason,
    Verdict,
    WrongCount,
    WrongToken,
    count_tokens,
)
from gridwork.packages.model import Comparison, Spacing

_REAL = re.compile(rb"[-+]?(?:\d+\.?\d*|\.\d+)(?:[Ee][-+]?\d+)?")
_TOKEN = re.compile(rb"\S+")
_QUOTED_BYTES = 100


def real_number(token: bytes) -> float | None:
    value = float(token) if _REAL.fullmatch(token) else None
    return None if value is None or abs(value) == float("inf") else value


def is_same(got: bytes, wanted: bytes, rule: Comparison) -> bool:
    if got == wanted:
        return True
    if (rule.absolute, rule.relative) != (None, None) and (
        right := real_number(wanted)
    ) is not None:
        allowed = max(rule.absolute or 0, (rule.relative or 0) * abs(right))
        return (value := real_number(got)) is not None and abs(value - right) <= allowed
    return rule.ignores_case and got.lower() == wanted.lower()


def compared_by(rule: Comparison, expected: bytes, output: bytes) -> tuple[Verdict, Reason]:
    output = output.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")
    if output == expected:
        return Verdict.AC, None
    wanted = expected.split()
    got = output.split(maxsplit=len(wanted))  # an output may hold millions more
    if wanted and not got:
        return Verdict.WA, Cause.NO_OUTPUT
    if got[: len(wanted)] != wanted[: len(got)]:
        for at, (actual, right) in enumerate(zip(got, wanted, strict=False)):
            if not is_same(actual, right, rule):
                texts = (one[:_QUOTED_BYTES].decode(errors="replace") for one in (actual, right))
                return Verdict.WA, WrongToken(_place(expected, at), next(texts), next(texts))
    if len(got) != len(wanted):
        return Verdict.WA, WrongCount(count_tokens(output), len(wanted))
    if rule.spacing != Spacing.ANY and [*_gaps(output, rule)] != [*_gaps(expected, rule)]:
        return Verdict.WA, Cause.SPACING
    return Verdict.AC, None


def _place(text: bytes, at: int) -> tuple[int, int]:
    """Return the line of the value with this index, and its place in that line, both from 0."""
    for number, line in enumerate(text.split(b"\n")):
        if at < (count := len(line.split())):
            return number, at
        at -= count
    raise IndexError(at)


def _gaps(text: bytes, rule: Comparison) -> Iterator[object]:
    """Yield as much of the space around each value as the rule looks at."""
    if rule.spacing == Spacing.LINES:
        return (len(line.split()) for line in text.rstrip().split(b"\n"))
    gaps = _TOKEN.split(text)
    if rule.spacing == Spacing.TEXT:
        gaps[-1] = gaps[-1].partition(b"\n")[0]
    return iter(gaps)
