"""Iterative refinement: the exact least-squares solution of the data as given, then rounded.

Each round computes the residuals r and the gradient Zr to 32 digits, from the original data, and
corrects the weights by (ZZᵀ)⁺Zr. The factor need only be roughly right for the errors to shrink.
"""

import math

import numpy as np

from ..model.data import Data
from ..model.fit import LinearModel
from .arrays import EPSILON, Floats, blocks, power_of_two
from .bases import Basis
from .double_double import DoubleDouble, exact_sum
from .factor import Factor

_MOST_ROUNDS = 40
# What refinement leaves of a parameter whose true value is 0, relative to the largest weight.
_DUST = 1e-25


class RefinedModel:
    """y = centre + y_unit · (weights · [1, (columns − centre) / units]), all to 32 digits.

    The units are powers of two, so this scaling rounds nothing.
    """

    def __init__(self, rough: LinearModel, basis: Basis, intercept: bool) -> None:
        self.basis, self.intercept = basis, intercept
        self.x, self.y = rough.x_scaling, rough.y_scaling
        self.units = power_of_two(self.x.scale + abs(self.x.mean) * self.x.constant)
        self.y_unit = float(power_of_two(self.y.scale)[0])
        level = (self.y.remainder - rough.coef @ self.x.remainder) / self.y_unit
        slopes = rough.coef * (self.units / self.y_unit)
        self.weights = DoubleDouble.of(np.concatenate([level, slopes]))

    def refine(self, data: Data, factor: Factor, tolerance: float) -> None:
        """Correct the weights until their relative error is below `tolerance`, or stops falling."""
        drift, stretch = self.x.remainder / self.units, self.units / self.x.scale
        shrinkage = min(factor.condition * EPSILON, 1.0)
        previous = math.inf
        for _ in range(_MOST_ROUNDS):
            gradient = self._gradient(data)
            total = gradient[0] * self.intercept
            whitened = factor.W @ ((gradient[1:] - drift * total) * stretch)
            remaining = math.hypot(*whitened.tolist(), total / math.sqrt(len(data.y)))
            if remaining >= previous:
                return
            slopes = (whitened @ factor.W) * stretch
            step = np.concatenate([[total / len(data.y) - drift @ slopes], slopes])
            self.weights += DoubleDouble.of(step)
            if np.abs(step).max() * shrinkage <= tolerance * np.abs(self.weights.high).max():
                return
            previous = remaining

    def parameters(self, width: int) -> Floats:
        """The intercept and coefficients, for an X of `width` columns."""
        dust = _DUST * float(np.abs(self.weights.high).max())
        origin = self._design(np.zeros((1, width)))
        intercept = self._values(origin, 0.0)
        intercept[abs(intercept) <= dust * np.abs(origin.high).sum() * self.y_unit] = 0.0
        coef = self.basis.coefficients(self.weights[1:], dust, self.units, self.y_unit)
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
        return (design.dot(self.weights[:, None], 0) + level).high * self.y_unit

    def _gradient(self, data: Data) -> Floats:
        gradient = DoubleDouble.of(np.zeros(len(self.units) + 1))
        for run in blocks(len(data.y), 4 * len(self.units)):
            design = self._design(data.X[run])
            target = exact_sum(data.y[run], -self.y.mean).over(self.y_unit)
            gradient += design.dot(target - design.dot(self.weights[:, None], 0), 1)
        return gradient.high
