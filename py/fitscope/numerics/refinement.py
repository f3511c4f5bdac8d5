"""Iterative refinement: the exact least-squares solution of the data as given, then rounded.

Each round computes the residuals r and the gradient Zr to 32 digits, from the original data, and
corrects the solution by (ZZᵀ)⁺Zr. The factor need only be roughly right for the errors to shrink.
"""

import math

import numpy as np

from .arrays import EPSILON, Floats, blocks, power_of_two
from .bases import Basis
from .centring import Scaling
from .double_double import DoubleDouble, exact_sum
from .factor import Factor
from .weighting import Weights

# Most problems take one or two. Only those near the limit of the factor's digits take many.
_MOST_ROUNDS = 40
# What refinement leaves of a parameter whose true value is 0, relative to the largest.
_RESOLUTION = 1e-25


class Refinement:
    """The model y = ȳ + y_unit · (θ · [1, (columns − means) / units]), all to 32 digits.

    The units are powers of two, so this scaling rounds nothing.
    """

    def __init__(self, basis: Basis, x: Scaling, y: Scaling, coef: Floats, intercept: bool) -> None:
        """Start from the plane through the means with slopes `coef`."""
        self.basis, self.x, self.y, self.intercept = basis, x, y, intercept
        self.units = power_of_two(np.where(x.constant, 1 + abs(x.mean), x.scale))
        self.y_unit = power_of_two(y.scale).item()
        level = (y.remainder - coef @ x.remainder) / self.y_unit
        self.theta = DoubleDouble.of(np.concatenate([level, coef * (self.units / self.y_unit)]))

    def refine(
        self, X: Floats, y: Floats, weights: Weights | None, factor: Factor, tolerance: float
    ) -> None:
        """Correct θ until its relative error is below `tolerance`, or stops falling."""
        # The factor is of exactly standardized columns, and θ belongs to roughly standardized ones.
        means, rescale = self.x.remainder / self.units, self.units / self.x.scale
        contraction = min(factor.condition * EPSILON, 1.0)  # of the error, in each round
        previous = math.inf
        for _ in range(_MOST_ROUNDS):
            gradient = self._gradient(X, y, weights)
            total = gradient[0] if self.intercept else 0.0
            whitened = factor.W @ ((gradient[1:] - means * total) * rescale)
            error = math.hypot(*whitened.tolist(), total / math.sqrt(len(y)))
            if error >= previous:
                return
            slopes = (whitened @ factor.W) * rescale
            step = np.concatenate([[total / len(y) - means @ slopes], slopes])
            self.theta += DoubleDouble.of(step)
            if np.abs(step).max() * contraction <= tolerance * np.abs(self.theta.high).max():
                return
            previous = error

    def parameters(self, width: int) -> Floats:
        """The intercept and coefficients, for an X of `width` columns."""
        error = _RESOLUTION * float(np.abs(self.theta.high).max())
        origin = self._design(np.zeros((1, width)))
        intercept = self._values(origin, 0.0)
        intercept[abs(intercept) <= error * np.abs(origin.high).sum() * self.y_unit] = 0.0
        coef = self.basis.coefficients(self.theta[1:], error, self.units, self.y_unit)
        return np.concatenate([intercept, coef])

    def predict(self, X: Floats, baseline: float) -> Floats:
        values = np.empty(len(X))
        for run in blocks(len(X), 4 * len(self.units)):
            values[run] = self._values(self._design(X[run]), baseline)
        return values

    def _design(self, X: Floats) -> DoubleDouble:
        design = DoubleDouble.of(np.ones((len(self.units) + 1, len(X))))
        design[1:] = self.basis.exact_offsets(X, self.x.mean).over(self.units[:, None])
        return design

    def _values(self, design: DoubleDouble, baseline: float) -> Floats:
        level = exact_sum(self.y.mean, -baseline).over(self.y_unit)
        return (design.dot(self.theta[:, None], 0) + level).high * self.y_unit

    def _gradient(self, X: Floats, y: Floats, weights: Weights | None) -> Floats:
        gradient = DoubleDouble.of(np.zeros(len(self.units) + 1))
        for run in blocks(len(y), 4 * len(self.units)):
            design = self._design(X[run])
            target = exact_sum(y[run], -self.y.mean).over(self.y_unit)
            residuals = target - design.dot(self.theta[:, None], 0)
            if weights is not None:
                residuals = weights.times(residuals, run)
            gradient += design.dot(residuals, 1)
        return gradient.high
