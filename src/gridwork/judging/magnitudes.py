"""Magnitudes are the numbers that can be large even on a small grid, such as depths or seconds."""

from collections.abc import Callable

import numpy as np

from gridwork.core.contract import Case
from gridwork.core.grids import Grid
from gridwork.core.layout import Layout
from gridwork.judging.tests import SMALL_NUMBER


class Magnitudes:
    """Reads and changes a case's magnitudes. Coordinates and permutations are not magnitudes."""

    def __init__(self, layout: Layout) -> None:
        fields = enumerate(layout.header[2:])
        self.params = {at: field.name for at, field in fields if isinstance(field.high, int)}
        self.grids = {at: values.name for at, values in enumerate(layout.grids) if values.high}

    def values(self, case: Case) -> Grid:
        """Return a zero and the values of all grids that are not permutations."""
        return np.concatenate([np.zeros(1, np.int64), *(case.grids[at].flat for at in self.grids)])

    def largest(self, case: Case) -> int:
        return max([int(self.values(case).max()), *(case.params[at] for at in self.params)])

    def total(self, case: Case) -> int:
        """Return the sum of the grids' magnitudes, or a header's magnitude if that is larger."""
        return max(int(self.values(case).sum()), self.largest(case))

    def changed(
        self,
        case: Case,
        grid: Callable[[Grid], Grid] = lambda values: values,
        param: Callable[[int], int] = lambda value: value,
    ) -> Case:
        """Return the case with `grid` applied to the grids' magnitudes, and `param` to the
        header's.
        """
        return Case(
            tuple(grid(one) if at in self.grids else one for at, one in enumerate(case.grids)),
            tuple(param(one) if at in self.params else one for at, one in enumerate(case.params)),
        )

    def scaled(self, case: Case, factor: float) -> Case:
        """Multiply every magnitude by the factor, but never round a positive one down to zero."""
        return self.changed(
            case,
            lambda values: np.maximum((values * factor).astype(np.int64), np.sign(values)),
            lambda value: max(int(value * factor), min(value, 1)),
        )

    def lowered(self, case: Case) -> Case:
        """Replace a case's large magnitudes with small ones, keeping the order of grid values."""
        if self.largest(case) <= SMALL_NUMBER:
            return case
        distinct = np.unique(self.values(case))
        case = self.changed(case, lambda values: np.searchsorted(distinct, values).astype(np.int64))
        most = min(int(self.values(case).sum()) + 1, SMALL_NUMBER)
        return self.changed(case, param=lambda value: min(value, (value - 1) % most + 1))
