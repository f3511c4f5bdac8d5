"""The least-squares polynomials of every degree up to some limit, read off the fit of the highest.

Take polynomials q₁, q₂, … of rising degree that are orthonormal over the data. Then the fit of
degree d is the mean of y plus Σ (qₖ·y) qₖ for k ≤ d: raising the degree adds one term and changes
none of the others. Likewise it adds qₖ² to each point's leverage.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..methods.polynomial import polyfit
from ..model.fit import SOLVER_ERROR
from ..model.projection import projection_of
from ..numerics.arrays import Floats, blocks
from ..numerics.bases import NewtonBasis
from ..numerics.centring import centre_rows
from ..numerics.factor import qr_triangle
from ..numerics.products import combine, dot
from .leave_one_out import leave_one_out

# Below this, 1 − leverage has lost too many digits to divide by.
_CANCELLED = 1e-6


class Degrees:
    """Each array has an entry, or a row, for each degree from 0 to `highest`."""

    def __init__(self, x: Floats, y: Floats, highest: int) -> None:
        self.x, self.y, self.highest = x, y, highest
        fit = polyfit(x, y, highest)
        model = projection_of(fit, "Comparing degrees")
        self.determined = model.factor.rank
        """The highest degree with a unique fit. Those above it are given the same curve."""
        self._basis, self._scaling = model.basis, model.plane.x_scaling
        self._unit = fit.y_spread or 1.0
        self._rounding = SOLVER_ERROR if fit.y_spread else math.inf
        # Rotating W into a lower triangle keeps WZ orthonormal, and puts its rows in degree order.
        W = model.factor.W[:, : self.determined]
        lower = qr_triangle(W.T[::-1])[::-1, ::-1] if self.determined else W
        self._factor = replace(model.factor, W=np.ascontiguousarray(lower))
        self._q = self._orthonormal(model.Z)

    def terms(self, responses: Floats) -> Floats:
        """For each row of responses at the same x: its mean, and then its share of each qₖ."""
        centred, mean, remainder = centre_rows(responses)
        return np.column_stack([mean + remainder, dot(centred[:, None], self._q)])

    def polynomials(self, x: Floats) -> Floats:
        """1, q₁, q₂, … at any x, as rows, to be weighted by `terms`."""
        Z = self._scaling.apply(self._basis.columns(x[:, None]))
        return np.vstack([np.ones(len(x)), self._orthonormal(Z)])

    def predict(self, x: Floats) -> Floats:
        return self.curves(self.polynomials(x))

    def curves(self, polynomials: Floats) -> Floats:
        return self._for_each_degree(np.cumsum(self._terms[:, None] * polynomials, axis=0))

    def fitted(self, degree: int) -> Floats:
        terms = self._terms[: degree + 1]
        return np.asarray(terms[0] + combine(terms[1:], self._q[:degree]))

    def rough_parameters(self, degree: int, centre: float = 0.0, unit: float = 1.0) -> Floats:
        """A curve in powers of (x − centre) / unit. It is quick, and lacks the last few digits."""
        assert isinstance(self._basis, NewtonBasis)
        used = min(degree, self.determined)
        slopes = self._terms[1 : used + 1] @ self._factor.W[:used, :used]
        slopes /= self._scaling.scale[:used]
        level = self._terms[0] - slopes @ (self._scaling.mean + self._scaling.remainder)[:used]
        roots = [(root - centre) / unit for root in self._basis.roots]
        divisors = [divisor / unit for divisor in self._basis.divisors]
        powers = multiplied_out([level.item(), *slopes.tolist()], roots, divisors)
        return np.array(powers + [0.0] * (degree - used))

    def noise(self, degree: int) -> float:
        """The estimated deviation of the errors, if the truth is a polynomial of this degree."""
        n = len(self.y)
        return math.sqrt(self.train_mse[degree] * n / (n - degree - 1))

    def interpolation_points(self, degree: int) -> tuple[Floats, Floats]:
        """As few points of a degree's curve as determine it, placed where they do so best."""
        nodes = self._nodes[: min(degree, self.determined) + 1]
        return nodes, self.predict(nodes)[degree]

    @cached_property
    def train_mse(self) -> Floats:
        squares = sum(dot(residuals, residuals) for _, residuals in self._residuals())
        errors = np.sqrt(squares / len(self.y))
        errors = np.where(errors > self._rounding, errors * self._unit, 0.0)
        return self._for_each_degree(errors * errors)

    @property
    def leave_one_out_mse(self) -> Floats:
        """NaN from the first degree at which some point has leverage 1."""
        return self._held_out[0]

    @property
    def leave_one_out_se(self) -> Floats:
        """The standard error of that mean."""
        return self._held_out[1]

    @cached_property
    def _held_out(self) -> tuple[Floats, Floats]:
        n = len(self.y)
        # For each degree: the sums of the misses' squares and fourth powers, and the least 1 − h.
        sums, least = np.zeros((2, self.determined + 1)), np.ones(self.determined + 1)
        for run, residuals in self._residuals():
            one_minus_h = _running_differences(1 - 1 / n, self._q[:, run] ** 2)
            least = np.minimum(least, one_minus_h.min(axis=1))
            sums += _even_powers(residuals / np.maximum(one_minus_h, _CANCELLED))
        for degree in np.flatnonzero(least <= _CANCELLED).tolist():
            misses = leave_one_out(polyfit(self.x, self.y, degree)).residuals
            sums[:, degree] = _even_powers(misses / self._unit)
            if np.isnan(misses).any():
                sums[:, degree:] = np.nan
                break
        sums[:, (self.train_mse[: self.determined + 1] == 0) & ~np.isnan(sums[0])] = 0.0
        mse, fourth = sums / n
        se = np.sqrt(np.maximum(fourth - mse * mse, 0.0) / max(n - 1, 1))
        unit = self._unit
        return self._for_each_degree(mse * unit * unit), self._for_each_degree(se * unit * unit)

    @cached_property
    def _nodes(self) -> Floats:
        """The roots of the basis, and the one that would come next."""
        assert isinstance(self._basis, NewtonBasis)
        last = self._basis.columns(self.x[:, None])[:, -1]
        return np.append(self._basis.roots, self.x[abs(last).argmax()])

    @cached_property
    def _terms(self) -> Floats:
        return np.asarray(self.terms(self.y[None])[0])

    def _residuals(self) -> Iterator[tuple[slice, Floats]]:
        """Those of each degree, for a run of the points at a time. In `_unit`, none overflows."""
        (centred,), _, _ = centre_rows(self.y[None])
        terms = self._terms[1:, None] / self._unit
        for run in blocks(len(centred), 4 * self.determined):
            yield run, _running_differences(centred[run] / self._unit, terms * self._q[:, run])

    def _orthonormal(self, Z: Floats) -> Floats:
        return self._factor.whiten(Z[: self.determined], np.empty((self.determined, Z.shape[1])))

    def _for_each_degree(self, values: Floats) -> Floats:
        return values[np.minimum(np.arange(self.highest + 1), self.determined)]


def multiplied_out(values: list[float], roots: list[float], divisors: list[float]) -> list[float]:
    """v₀ + (x − r₀)/d₀ · (v₁ + (x − r₁)/d₁ · (v₂ + …)) in powers of x, from the inside out."""
    powers = values[-1:]
    for k in reversed(range(len(values) - 1)):
        pairs = zip([0.0, *powers], [*powers, 0.0], strict=True)
        powers = [(lower - roots[k] * same) / divisors[k] for lower, same in pairs]
        powers[0] += values[k]
    return powers


def _running_differences(start: Floats | float, rows: Floats) -> Floats:
    """`start`, and what is left of it as each row is taken away."""
    left = np.empty((len(rows) + 1, rows.shape[1]))
    left[0] = start
    for before, row, after in zip(left, rows, left[1:], strict=False):
        np.subtract(before, row, out=after)
    return left


def _even_powers(values: Floats) -> Floats:
    """The sums of squares and of fourth powers, along the last axis."""
    squares = values * values
    return np.array([squares.sum(axis=-1), dot(squares, squares)])
