"""Finding integer overflow from a wrapped value, or a failure that starts at a power of two."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from gridwork.core.contract import Case
from gridwork.diagnosis.evidence import Evidence
from gridwork.diagnosis.findings import Fact, Finding, Role, fact
from gridwork.judging.examiner import Trial
from gridwork.judging.magnitudes import Magnitudes
from gridwork.judging.suite import solve_case
from gridwork.judging.verdicts import WrongCell

_WIDTHS = 32, 16, 8  # the sizes of integer, in bits, in which a value may have wrapped
_BASES = 10  # how many small cases are scaled up to each power of two
_MARGIN = 64  # how far past the power a failure may start


async def overflow(evidence: Evidence) -> list[Finding]:
    if evidence.suite.problem:
        seen = await _threshold(evidence) or _wrapped(evidence.trial, _WIDTHS)
    else:  # any answer may be off by 256
        seen = _wrapped(evidence.trial, (64, 32))
    return [Finding("overflow", [seen, fact("wider-type")], role=Role.SYMPTOM)] if seen else []


def _wrong_value(failure: Trial) -> tuple[int, int] | None:
    """Return the printed value and the right one. A zero has too many other causes."""
    match failure.reason:
        case WrongCell(_, got, expected) if re.fullmatch(
            r"-?[1-9]\d{0,19} -?\d+", f"{got} {expected}", re.ASCII
        ):
            return int(got), int(expected)
    return None


def _wrapped(failure: Trial, widths: Sequence[int]) -> Fact | None:
    if values := _wrong_value(failure):
        got, expected = values
        for bits in widths:
            if (got - expected) % 2**bits == 0 and -(2 ** (bits - 1)) <= got < 2**bits:
                return fact("wrapped", got=str(got), expected=str(expected), bits=bits)
    return None


async def _threshold(evidence: Evidence) -> Fact | None:
    problem, failing = evidence.problem, evidence.trial.test.case
    magnitudes, values = Magnitudes(problem.layout), _wrong_value(evidence.trial)
    small = evidence.suite.random_cases(with_small_numbers=True)[:_BASES]
    bases = [failing, magnitudes.lowered(failing), *(one.case for one in small)]

    async def fails_at(total: int) -> bool:
        for case in (one for base in bases for one in _with_total(magnitudes, base, total)):
            is_valid = not problem.broken_limit(case) and magnitudes.total(case) <= total
            # A slow program times out on large numbers of any size, so only a run that ends counts.
            if is_valid and (await evidence.examiner.probe(solve_case(problem, case))).is_wrong:
                return True
        return False

    total = magnitudes.total(failing)
    for bits in (15, 16, 31, 32) if failing.cells <= 100 else ():
        if total < 2**bits or await fails_at(2**bits - 1):
            return None
        has_wrapped = bits == 31 and values and (values[0] - values[1]) % 2**32 == 0
        if has_wrapped or total <= 2**bits + _MARGIN or await fails_at(2**bits + _MARGIN):
            return fact("threshold", bits=bits, most=2**bits - 1)
    return None


def _with_total(magnitudes: Magnitudes, base: Case, total: int) -> Iterator[Case]:
    """Yield cases of several sorts whose magnitudes add up to that total, or nearly."""
    now, values = magnitudes.total(base), magnitudes.values(base)
    top = values.max()
    raised = (total - now) // int((values == top).sum())
    yield magnitudes.scaled(base, total / max(now, 1))
    yield (
        deeper := magnitudes.changed(base, lambda grid: np.where(grid == top, grid + raised, grid))
    )
    yield magnitudes.changed(deeper, param=lambda value: value + raised)
    yield magnitudes.changed(base, param=lambda _: total)
