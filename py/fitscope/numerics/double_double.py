"""Arrays with about 32 digits, each number held as the unevaluated sum of two floats.

The rounding error of a float sum or product is itself a float, and can be computed exactly
(Knuth's two-sum, Dekker's product). Carrying it along doubles the precision on every platform.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import EPSILON, Floats


@dataclass(slots=True, eq=False)
class DoubleDouble:
    """The array high + low, where `high` is that sum rounded to floats."""

    high: Floats
    low: Floats

    @staticmethod
    def of(values: Floats) -> "DoubleDouble":
        return DoubleDouble(values, np.zeros_like(values))

    def __getitem__(self, index: int | slice | tuple[slice | None, ...]) -> "DoubleDouble":
        return DoubleDouble(self.high[index], self.low[index])

    def __setitem__(self, index: int | slice, value: "DoubleDouble") -> None:
        self.high[index], self.low[index] = value.high, value.low

    def __add__(self, other: "DoubleDouble") -> "DoubleDouble":
        leading = exact_sum(self.high, other.high)
        return exact_sum(leading.high, leading.low + (self.low + other.low))

    def __sub__(self, other: "DoubleDouble") -> "DoubleDouble":
        return self + DoubleDouble(-other.high, -other.low)

    def __mul__(self, other: "DoubleDouble") -> "DoubleDouble":
        return exact_sum(*self._product(other))

    def over(self, unit: Floats | float) -> "DoubleDouble":
        """Divide by powers of two, which is exact."""
        return DoubleDouble(self.high / unit, self.low / unit)

    def dot(self, other: "DoubleDouble", axis: int) -> "DoubleDouble":
        """The products with `other`, summed along an axis."""
        terms, errors = self._product(other)
        # Adding and removing a large number rounds every term to one coarse grid, on which sums
        # are exact. What that leaves over is summed in the same way on a finer grid.
        headroom = 4 * terms.shape[axis]
        large = headroom * np.abs(terms).max(axis, keepdims=True, initial=0)
        sums = []
        for shift in (large, large * (headroom * EPSILON)):
            on_grid = (terms + shift) - shift
            terms -= on_grid
            sums.append(on_grid.sum(axis))
        leading = exact_sum(*sums)
        return exact_sum(leading.high, leading.low + (terms + errors).sum(axis))

    def _product(self, other: "DoubleDouble") -> tuple[Floats, Floats]:
        (a, b), (c, d) = _halves(self.high), _halves(other.high)
        product = self.high * other.high
        error = (((a * c - product) + a * d) + b * c) + b * d
        error += self.high * other.low + self.low * other.high
        return product, error


def exact_sum(a: Floats, b: Floats | float) -> DoubleDouble:
    """a + b with nothing lost."""
    total = a + b
    b_kept = total - a
    return DoubleDouble(total, (a - (total - b_kept)) + (b - b_kept))


def _halves(values: Floats) -> tuple[Floats, Floats]:
    """Two parts of 26 bits each, so that products of parts are exact."""
    shifted = values * (2.0**27 + 1)
    upper = shifted - (shifted - values)
    return upper, values - upper
