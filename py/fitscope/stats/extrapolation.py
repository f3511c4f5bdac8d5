"""Whether a new row lies outside the data, although each of its values may be within range.

Leverage measures a row's distance from the middle of the data, allowing for how the columns vary
together. A new row is outside if it is further out than every row that was fitted. Under weights,
each is measured as if it had the mean weight.
"""

import numpy as np

from ..model.projection import Projection
from ..numerics.arrays import Floats, blocks
from ..numerics.products import column_squares, combine
from .standard_errors import error_of_mean

# Leverages that differ by less than this share are the same but for rounding.
_SAME = 1e-6


def is_outside(model: Projection, row: Floats) -> bool:
    """A row that breaks an exact relation between the columns has no leverage, and is outside."""
    (leverage,) = error_of_mean(model, row[None]) ** 2
    if leverage <= model.rank / len(model.y):  # the mean leverage
        return False
    if model.weights is None and not leverage < 1 - _SAME:
        return not leverage <= 1 + _SAME
    for run in blocks(*model.X.shape):
        fitted = error_of_mean(model, model.X[run]) ** 2
        # A row of leverage 1, such as the only one in its category, vouches for no other.
        own = fitted if model.weights is None else fitted * model.weights.relative[run]
        vouches = (own < 1 - _SAME) | (fitted <= leverage * (1 + _SAME))
        if ((fitted >= leverage * (1 - _SAME)) & vouches).any():
            return False
    return True


def surprises(model: Projection, row: Floats) -> Floats:
    """How far each of the row's values is from what its others suggest, in comparable units."""
    factor = model.factor
    Z = model.plane.x_scaling.apply(row[None])
    z = Z[:, 0]
    if factor.directions is not None and not factor.determines(Z)[0]:
        return np.abs(z - combine(factor.directions @ z, factor.directions))
    precision = column_squares(factor.W)
    return np.asarray(np.abs(factor.solve(z)) / np.sqrt(np.where(precision > 0, precision, 1.0)))
