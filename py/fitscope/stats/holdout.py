"""Errors on rows that a fit has not seen: every fold in turn, or one set that is held out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..numerics.arrays import Bools, Floats, Indices
from .comparison import ROUNDING, FoldErrors
from .distributions import t_critical
from .multiple_tests import FALSE_ALARM_RATE


class RowErrors(FoldErrors):
    """The squared error of each row of one held-out set, as if each were a fold."""

    def ratio_to(self, other: FoldErrors) -> tuple[float, float]:
        """Paired row by row: the jackknife asks how far the ratio moves if one row is left out."""
        rows, both = len(self.mse), np.array([self.mse, other.mse]) + ROUNDING
        totals = both.sum(axis=1, keepdims=True)
        own, others = np.log(np.maximum(totals - both, ROUNDING)) / 2
        error = math.sqrt((rows - 1) * (own - others).var())
        margin = t_critical(1 - FALSE_ALARM_RATE, rows - 1) * error
        centre = math.log(totals.item(0) / totals.item(1)) / 2
        return math.exp(centre - margin), math.exp(centre + margin)


@dataclass(frozen=True, eq=False)
class Split:
    folds: Indices
    """The fold in which each row is held out, from 0, or −1 if it never is."""

    @property
    def count(self) -> int:
        return int(self.folds.max()) + 1

    @property
    def tested(self) -> Bools:
        return self.folds >= 0

    def __iter__(self) -> Iterator[tuple[Bools, Bools]]:
        """The rows to fit and the rows to test, for each fold."""
        return ((self.folds != fold, self.folds == fold) for fold in range(self.count))

    def means(self, y: Floats, weights: Floats | None) -> Floats:
        """Each tested row's prediction with no predictors, which any useful model must beat."""
        means = np.zeros(len(y))
        for training, test in self:
            own = None if weights is None else weights[training]
            means[test] = np.average(y[training], weights=own)
        return means

    def errors(self, residuals: Floats, weights: Floats | None) -> FoldErrors:
        """From a residual for each row, in deviations of y. Only the tested rows' are read."""
        tested = self.tested
        squares = residuals[tested] ** 2
        if weights is not None:
            squares *= weights[tested] / weights[tested].mean()
        if self.count == 1:
            return RowErrors(squares, np.ones(len(squares), np.intp))
        sizes = np.bincount(self.folds)
        return FoldErrors(np.bincount(self.folds, squares) / sizes, sizes)
