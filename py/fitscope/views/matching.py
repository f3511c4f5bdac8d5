"""Ridge at the lasso's fit. One λ means different things to the two, and one R² does not."""

from dataclasses import replace

import numpy as np

from ..methods.ridge import RidgeSolution
from ..model.path import Path
from ..numerics.arrays import Floats
from ..numerics.products import dot

# Ridge is least squares, or empty, to the last digit once λ is this many times from every s².
_REACH = 1e17
# After this many, a straight line between the two ends is right to about twelve digits.
_HALVINGS = 24


def ridge_lambdas(ridge: Path, r2: Floats) -> Floats:
    """The λ at which ridge has each R² on its training data. For an R² of 0 it is infinite.

    Along each principal axis, ridge gives up the share λ / (s² + λ) of least squares' fit. What it
    loses grows steadily with λ, so bisection finds the λ that loses just enough.
    """
    assert isinstance(ridge.solution, RidgeSolution)
    s, _, Uty = ridge.solution.svd
    if not len(s):
        return np.full(len(r2), np.inf)
    squares, to_lose = s**2, ridge.over([0.0]).r2 - r2
    low, high = np.full(len(r2), s.min() ** 2 / _REACH), np.full(len(r2), s.max() ** 2 * _REACH)

    def loss(lambdas: Floats) -> Floats:
        lost = Uty * (lambdas[:, None] / (squares + lambdas[:, None]))
        return dot(lost, lost)

    for _ in range(_HALVINGS):
        middle = np.sqrt(low) * np.sqrt(high)
        too_small = loss(middle) < to_lose
        low, high = np.where(too_small, middle, low), np.where(too_small, high, middle)
    least = loss(low)
    rise = loss(high) - least
    share = np.divide(np.clip(to_lose - least, 0, rise), rise, np.ones(len(r2)), where=rise > 0)
    return np.where(r2 > 0, low + share * (high - low), np.inf)


def at_same_fit(ridge: Path, lasso: Path) -> Path:
    """Ridge, with the R² that `lasso` has at each of its λ."""
    lambdas = np.where(lasso.lambdas == 0, 0.0, ridge_lambdas(ridge, lasso.r2))
    return replace(ridge, lambdas=lambdas)  # `over` would refuse an infinite λ.
