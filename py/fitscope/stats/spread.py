"""Glejser's test of equal variance: do the residuals' sizes follow a line or a bow?

A size is √|r| for a studentized residual r, as in the scale-location plot. That is close to normal,
which r² is not, so even the small p-values that a search of many predictors needs are right.
"""

import math

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.products import combine, dot, gram
from .added_terms import NEGLIGIBLE, FTest, f_test, new_directions

# A smaller category has too few residuals to show its spread.
_FEWEST_IN_CATEGORY = 5
# The step in r over which the slope of √|r| is averaged.
_STEP = 0.5
# The links between residuals matter only with few rows per parameter, and take n² numbers.
_ROWS_PER_PARAMETER, _MOST_LINKED_ROWS = 20, 1000
# Normal values with a small correlation ρ have sizes with this share of ρ² as theirs.
_SHARE_OF_LINK = 0.69


class Sizes:
    """Of the residuals of a model with orthonormal rows Q. Those that are NaN are left out."""

    def __init__(self, studentized: Floats, Q: Floats) -> None:
        usable = ~np.isnan(studentized)
        self._rows = slice(None) if usable.all() else usable
        self._sizes = _centred_sizes(studentized[self._rows])
        rank, n = Q.shape
        are_linked = n <= min(_ROWS_PER_PARAMETER * rank, _MOST_LINKED_ROWS)
        self._links = _correlations_of_sizes(Q[:, self._rows]) if are_linked else None

    def test_along(self, axis: Floats) -> FTest | None:
        """Regress the sizes on a standardized axis and its square, if it has the values for it."""
        n = len(self._sizes)
        z = axis[self._rows] - axis[self._rows].mean()
        square = z * z
        directions = new_directions([z, square - square.mean()], NEGLIGIBLE * math.sqrt(n))
        if len(directions) < 2:
            above = np.count_nonzero(z > 0)
            if not len(directions) or min(above, n - above) < _FEWEST_IN_CATEGORY:
                return None
        inflation = 1.0
        if self._links is not None:
            inflation = float(dot(combine(directions, self._links), directions).mean())
        return f_test(self._sizes, n - 1, directions, inflation)


def _centred_sizes(r: Floats) -> Floats:
    if np.ptp(abs(r)) < NEGLIGIBLE:
        return np.zeros(len(r))
    # Under skewed errors, an error in the fit moves most sizes the same way. Taking out their
    # average slope against r undoes that.
    slope = (np.sqrt(abs(r + _STEP)) - np.sqrt(abs(r - _STEP))).mean() / (2 * _STEP)
    sizes: Floats = np.sqrt(abs(r)) - slope * r
    return sizes - float(sizes.mean())


def _correlations_of_sizes(Q: Floats) -> Floats:
    """Fitting links the residuals: the two in a category of two rows are always the same size."""
    covariance = np.eye(Q.shape[1]) - gram(np.ascontiguousarray(Q.T))
    variances = np.maximum(covariance.diagonal(), NEGLIGIBLE)
    squares = np.minimum(covariance * covariance / (variances * variances[:, None]), 1.0)
    return np.asarray(squares * (_SHARE_OF_LINK + (1 - _SHARE_OF_LINK) * squares))
