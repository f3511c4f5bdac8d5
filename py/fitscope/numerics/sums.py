"""The sums that a straight line needs, taken by NumPy for more points than a loop can follow."""

from typing import Protocol

from .arrays import Floats
from .centring import DOUBLE_PRECISION, centre_rows, is_constant
from .products import dot
from .weighting import Weights


class Sums(Protocol):
    """With dx = x − x̄ and dy = y − ȳ. Values that differ only by rounding have none.

    Each term of a mean or a sum is multiplied by its weight, if there are weights. Their mean is 1.
    """

    n: int
    x_mean: float
    x_remainder: float
    """x̄ less `x_mean`: what one float cannot hold of the mean of timestamps."""
    y_mean: float
    xx: float
    """Σdx²."""
    xy: float
    """Σdx·dy."""
    yy: float
    """Σdy²."""

    def squared_residuals(self, slope: float) -> float:
        """Σ(dy − slope·dx)². Multiplied out into the other sums, it would lose its digits."""


class ArraySums:
    """`Sums` over arrays. `dx` and `dy` carry the roots of the weights, so plain products do."""

    def __init__(self, x: Floats, y: Floats, weights: Weights | None = None) -> None:
        self.n = len(x)
        self.x_mean, self.x_remainder, self.dx, self.xx = _centred(x, weights)
        self.y_mean, _, self.dy, self.yy = _centred(y, weights)
        self.xy = float(dot(self.dx, self.dy))

    def squared_residuals(self, slope: float) -> float:
        errors = slope * self.dx
        errors -= self.dy
        return float(dot(errors, errors))


def _centred(values: Floats, weights: Weights | None) -> tuple[float, float, Floats, float]:
    """The mean, its remainder, the distances from it, and their sum of squares."""
    (distances,), means, remainders = centre_rows(values[None], weights)
    mean, remainder = means.item(), remainders.item()
    squares = float(dot(distances, distances))
    deviation = (squares / len(values)) ** 0.5
    if deviation <= DOUBLE_PRECISION * abs(mean) and is_constant(values):
        return mean + remainder, 0.0, 0 * distances, 0.0
    return mean, remainder, distances, squares
