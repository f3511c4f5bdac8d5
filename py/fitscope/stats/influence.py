"""How much each row pulls on a least-squares fit, and how far it lies from the others."""

import numpy as np

from ..model.projection import Projection
from ..numerics.arrays import Floats
from ..numerics.products import column_squares, combine, dot

# Below this, 1 − h has lost three digits to cancellation, and is computed another way.
_CANCELLED = 1e-3
# However ill-conditioned the fit, a row that keeps this much of its variance is not of leverage 1.
_MOST_ROUNDING = 1e-4


def one_minus_leverage(model: Projection) -> Floats:
    """A row's leverage h is the share of its own y in its fitted value: the rest is 1 − h."""
    # The fitted values are Hy, where the hat matrix H is QᵀQ. The leverages are its diagonal.
    if model.rank == len(model.y):  # With as many parameters as rows, H = I.
        return np.zeros(model.rank)
    rest: Floats = 1 - column_squares(model.Q)
    (near_one,) = (rest < _CANCELLED).nonzero()
    if len(near_one):
        rest[near_one] = _off_diagonal_squares(model, near_one.tolist()) / (1 - rest[near_one])
    return rest


def studentize(residuals: Floats, sigma: float, one_minus_h: Floats) -> Floats:
    """A studentized residual is a residual over its own standard error, σ·√(1 − h)."""
    # A row of high leverage h drags the fit towards itself, so its residual varies less.
    return np.asarray(residuals / sigma / np.sqrt(one_minus_h))


def cooks_distance(studentized: Floats, one_minus_h: Floats, rank: int) -> Floats:
    """Cook's distance, r²/rank · h/(1 − h), is how far the fit moves when a row is left out."""
    # It takes both: a large studentized residual r, and the leverage h to pull with.
    h = np.maximum(1 - one_minus_h, 0.0)
    return studentized**2 / rank * h / one_minus_h


def studentized_at(distance: float, h: Floats, rank: int) -> Floats:
    """The studentized residual that gives this Cook's distance, at each leverage h."""
    return np.asarray(np.sqrt(distance * rank * (1 - h) / h))


def _off_diagonal_squares(model: Projection, rows: list[int]) -> Floats:
    """h(1 − h) with no subtraction: the sum of squares of the rest of the row of H.

    It is exactly 0 for a point that the fit must pass through.
    """
    H = combine(model.Q[:, rows].T, model.Q)
    H[np.arange(len(rows)), rows] = 0.0
    squares = dot(H, H)
    return np.where(squares > min(model.precision**2, _MOST_ROUNDING), squares, 0.0)
