"""Glejser's test of equal variance: do the residuals' sizes follow a line or a bow?

A size is √|r| for a studentized residual r, as in the scale-location plot. That is close to normal,
which r² is not, so even the small p-values that a search of many predictors needs are right.
"""

import numpy as np

from ..numerics.arrays import Floats, Indices
from ..numerics.centring import standardize
from ..numerics.products import combine, dot, gram
from .added_terms import NEGLIGIBLE, FTest, f_test
from .powers import Powers

# A smaller category has too few residuals to show its spread.
_FEWEST_IN_CATEGORY = 5
# The step in r over which the slope of √|r| is averaged.
_STEP = 0.5
# The links between residuals take n² numbers, and matter only with few rows per parameter.
_ROWS_PER_PARAMETER, _FEW_ROWS = 20, 200
# With more rows, they are found only among those of this leverage, such as a category of five.
_HIGH_LEVERAGE, _MOST_LINKED_ROWS = 0.199, 1000
# Normal values with a small correlation ρ have sizes with this share of ρ² as theirs.
_SHARE_OF_LINK = 0.69


class Sizes:
    """Of the residuals of a model with orthonormal rows Q. Those that are NaN are left out."""

    def __init__(self, studentized: Floats, Q: Floats, leverage: Floats) -> None:
        self._usable = np.flatnonzero(~np.isnan(studentized))
        self._sizes = _centred_sizes(studentized[self._usable])
        self._linked = _linked_rows(leverage[self._usable], len(Q))
        self._links = _correlations_of_sizes(Q[:, self._usable[self._linked]])

    def tests_along(self, axes: Floats) -> list[FTest | None]:
        """Regress the sizes on each standardized axis and its square, if it varies enough."""
        n, total = len(self._sizes), float(dot(self._sizes, self._sizes))
        if n < axes.shape[1]:
            axes, _ = standardize(axes[:, self._usable].T)
        powers = Powers(axes, 2, self._sizes)
        explained = powers.explained.sum(axis=1).tolist()
        counts = powers.exists.sum(axis=1).tolist()
        tests: list[FTest | None] = []
        for j, inflation in enumerate(self._inflations(powers).tolist()):
            if counts[j] < 2:
                above = int(np.count_nonzero(axes[j] > 0))
                members = min(above, n - above)
                if members < _FEWEST_IN_CATEGORY:
                    tests.append(None)
                    continue
                if len(self._linked) < n:  # Among m rows of a category, ρ is −1 / (m − 1).
                    inflation = max(inflation, 1 + _SHARE_OF_LINK / (members - 1))
            tests.append(f_test(explained[j], total, counts[j], n - 1, inflation))
        return tests

    def _inflations(self, powers: Powers) -> Floats:
        """How many times more of the sizes each axis explains by chance, for their being linked."""
        if not len(self._linked):
            return np.ones(len(powers.exists))
        directions = powers.at(self._linked)
        excess = dot(combine(directions, self._links), directions).sum(axis=1)
        return np.asarray(1 + excess / np.maximum(powers.exists.sum(axis=1), 1))


def _centred_sizes(r: Floats) -> Floats:
    if np.ptp(abs(r)) < NEGLIGIBLE:
        return np.zeros(len(r))
    # Under skewed errors, an error in the fit moves most sizes the same way. Taking out their
    # average slope against r undoes that.
    slope = (np.sqrt(abs(r + _STEP)) - np.sqrt(abs(r - _STEP))).mean() / (2 * _STEP)
    sizes: Floats = np.sqrt(abs(r)) - slope * r
    return sizes - float(sizes.mean())


def _linked_rows(leverage: Floats, rank: int) -> Indices:
    """A row's squared correlations with all the others add up to about h / (1 − h)."""
    if len(leverage) <= min(_ROWS_PER_PARAMETER * rank, _FEW_ROWS):
        return np.arange(len(leverage))
    high = np.flatnonzero(leverage > _HIGH_LEVERAGE)
    return high if len(high) <= _MOST_LINKED_ROWS else high[:0]


def _correlations_of_sizes(Q: Floats) -> Floats:
    """Fitting links the residuals: the two in a category of two rows are always the same size.

    The diagonal is left at 0.
    """
    H = gram(np.ascontiguousarray(Q.T))
    variances = np.maximum(1 - H.diagonal(), NEGLIGIBLE)
    squares = np.minimum(H * H / (variances * variances[:, None]), 1.0)
    np.fill_diagonal(squares, 0.0)
    return np.asarray(squares * (_SHARE_OF_LINK + (1 - _SHARE_OF_LINK) * squares))
