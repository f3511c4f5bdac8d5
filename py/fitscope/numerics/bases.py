"""The columns that least squares works on, and how their slopes become the user's coefficients."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from .arrays import Floats
from .double_double import DoubleDouble, exact_sum
from .products import column_squares


@dataclass(frozen=True, eq=False)
class Basis:
    """The plain case: the user's own columns."""

    def columns(self, X: Floats) -> Floats:
        """The k columns at X, as (n, k)."""
        return X

    def exact_offsets(self, X: Floats, means: Floats) -> DoubleDouble:
        """The columns at X less `means`, to 32 digits and as rows: (k, n)."""
        return exact_sum(np.ascontiguousarray(X.T), -means[:, None])

    def coefficients(
        self, theta: DoubleDouble, error: float, units: Floats, y_unit: float
    ) -> Floats:
        """The user's coefficients of y_unit · Σ θ · columns / units.

        One that this much `error` in θ could account for is given as exactly 0.
        """
        return np.where(abs(theta.high) > error, theta.high * (y_unit / units), 0.0)

    def coefficient_norms(self, W: Floats, units: Floats, y_unit: float) -> Floats:
        """Each coefficient's norm over the rows of W, each taken as a θ."""
        return np.asarray(np.sqrt(column_squares(W)) * (y_unit / units))


@dataclass(frozen=True, eq=False)
class NewtonBasis(Basis):
    """Polynomials (x − x₀), (x − x₀)(x − x₁), …, each divided by a power of two.

    Each root is the data point where the previous column is largest (Leja's order). That keeps
    the columns far from collinear wherever the points lie, and a product of differences loses no
    digits, as a sum of powers does. If the distinct points ran out, so do the roots, on a column
    that is 0 at all of them.
    """

    roots: list[float]
    divisors: list[float]
    degree: int
    largest_x: float

    @property
    def x_exponent(self) -> int:
        """Over 2 to this power, the points are near 1, and their powers can be stored."""
        return math.frexp(self.largest_x)[1] - 1

    def columns(self, X: Floats) -> Floats:
        rows: Floats = X[:, 0] - np.array(self.roots)[:, None]
        rows /= np.array(self.divisors)[:, None]
        for before, row in pairwise(rows):
            row *= before
        return rows.T

    def exact_offsets(self, X: Floats, means: Floats) -> DoubleDouble:
        rows = exact_sum(X.T, -np.array(self.roots)[:, None]).over(np.array(self.divisors)[:, None])
        # Running products, in log₂(degree) sweeps.
        stride = 1
        while stride < len(self.roots):
            rows[stride:] = rows[stride:] * rows[:-stride]
            stride *= 2
        return rows - DoubleDouble.of(means[:, None])

    def coefficients(
        self, theta: DoubleDouble, error: float, units: Floats, y_unit: float
    ) -> Floats:
        values = self._powers.dot(theta.over(units)[:, None], 0).high
        values[abs(values) <= (error / units) @ abs(self._powers.high)] = 0.0
        return self._in_user_units(values, y_unit)

    def coefficient_norms(self, W: Floats, units: Floats, y_unit: float) -> Floats:
        return self._in_user_units(np.hypot.reduce((W / units) @ self._powers.high), y_unit)

    @cached_property
    def _powers(self) -> DoubleDouble:
        """Each column multiplied out: a row of coefficients of u, u², …, for u = x / 2^exponent."""
        unit = 2.0**self.x_exponent
        table = DoubleDouble.of(np.eye(len(self.roots) + 1, self.degree + 1))
        for k, (root, divisor) in enumerate(zip(self.roots, self.divisors, strict=True)):
            product = table[k] * DoubleDouble.of(np.array(-root / unit))
            product[1:] = product[1:] + table[k][:-1]
            table[k + 1] = product.over(divisor / unit)
        return table[1:, 1:]

    def _in_user_units(self, values: Floats, y_unit: float) -> Floats:
        mantissa, y_exponent = math.frexp(y_unit)
        exponents = y_exponent - self.x_exponent * np.arange(1, self.degree + 1, dtype=np.int32)
        return np.asarray(np.ldexp(values * mantissa, exponents))
