"""Comparing ways to predict, on rows that neither fitted them nor chose their λ.

The least of a hundred cross-validated errors is too small, since it was picked for being least. So
the cross-validation is nested: each fold is scored at the λ that the other folds choose among
themselves. And every method meets the same folds, so two are compared fold by fold, which takes out
the luck of which rows are hard to predict.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..methods.path import solve_together
from ..model.penalized_data import PenalizedData
from ..model.validation import CrossValidation
from ..numerics.arrays import Floats, Indices
from .distributions import t_critical
from .multiple_tests import FALSE_ALARM_RATE

# Two errors closer than this ratio are alike for any purpose, however many rows tell them apart.
_LEAST_RATIO = 1.005
# A mean squared error below this share of the variance of y is rounding error.
ROUNDING = 1e-12
# Up to each cost of a fit, n·p·min(n, p), a fold's λ is chosen by the others in a group this large.
# Ten folds then take 45 or 20 more fits, and past that 5. With many rows, one fold chooses well.
_GROUP_SIZES = ((5e6, 10), (5e7, 5))
_MANY_ROWS = 5000


@dataclass(frozen=True, eq=False)
class FoldErrors:
    """A method's mean squared error on each fold, in variances of y, and the folds' sizes."""

    mse: Floats
    sizes: Indices

    @property
    def rmse(self) -> float:
        """Over all the rows, in deviations of y."""
        return math.sqrt(self.mse @ self.sizes / self.sizes.sum())

    @property
    def se(self) -> float:
        """The standard error of `rmse`, from the spread of the folds."""
        variance = (self.mse - self.rmse**2) ** 2 @ self.sizes / self.sizes.sum()
        return math.sqrt(variance / (len(self.mse) - 1)) / (2 * self.rmse) if self.rmse else 0.0

    def ratio_to(self, other: "FoldErrors") -> tuple[float, float]:
        """The 95% interval for this RMSE over the other's: a paired t interval of its logarithm."""
        logs = np.log((self.mse + ROUNDING) / (other.mse + ROUNDING)) / 2
        folds = len(logs)
        margin = t_critical(1 - FALSE_ALARM_RATE, folds - 1) * logs.std(ddof=1) / math.sqrt(folds)
        return math.exp(logs.mean() - margin), math.exp(logs.mean() + margin)

    def is_clearly_above(self, other: "FoldErrors") -> bool:
        return self.rmse > other.rmse and self.ratio_to(other)[0] > _LEAST_RATIO


def nested_choices(
    data: PenalizedData, scores: CrossValidation, report: Callable[[float], object]
) -> Indices:
    """For each fold, the place in `scores.lambdas` that does best in a cross-validation without it.

    A fit without folds j and k serves twice: its error on j helps to choose for k, and the reverse.
    """
    folds = data.in_folds(scores.folds[scores.folds >= 0])
    pairs = list(_pairs(folds.count, _group_size(data.n, data.problem.p)))
    inner = np.zeros((folds.count, len(scores.lambdas)))
    done = 0
    for batch in folds.in_pairs(pairs):
        solutions = solve_together([first.training for first, _ in batch], scores.lambdas.min())
        for (first, second), solution in zip(batch, solutions, strict=True):
            j, k = pairs[done]
            W = solution.coefs(scores.lambdas)
            inner[k] += first.size * first.held_out_mse(W)
            inner[j] += second.size * second.held_out_mse(W)
            done += 1
            report(done / len(pairs))
    # The λ descend, so a tie, which rounding must not break, goes to the simpler model.
    chosen: Indices = (inner <= inner.min(axis=1, keepdims=True) * (1 + 1e-12)).argmax(axis=1)
    return chosen


def _group_size(n: int, p: int) -> int:
    affordable = [size for cost, size in _GROUP_SIZES if n * p * min(n, p) <= cost]
    return max(affordable) if affordable and n < _MANY_ROWS else 2


def _pairs(folds: int, group_size: int) -> Iterator[tuple[int, int]]:
    """Every pair of folds that are in the same group."""
    for group in np.array_split(np.arange(folds), max(folds // group_size, 1)):
        yield from combinations(group.tolist(), 2)
