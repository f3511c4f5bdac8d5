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
from ..numerics.arrays import Floats
from ..numerics.bases import NewtonBasis
from ..numerics.centring import centre_rows
from ..numerics.factor import qr_triangle
from ..numerics.products import combine, dot, root_mean_square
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
        self._rounding = SOLVER_ERROR * fit.y_spread if fit.y_spread else math.inf
        # Rotating W into a lower triangle keeps WZ orthonormal, and puts its rows in degree order.
        W = model.factor.W[:, : self.determined]
        lower = qr_triangle(W.T[::-1])[::-1, ::-1] if self.determined else W
        self._factor = replace(model.factor, W=np.ascontiguousarray(lower))
        self._q = self._orthonormal(model.Z)

    def terms(self, y: Floats) -> Floats:
        """The mean of any response at the same x, and then its share of each qₖ."""
        (centred,), mean, remainder = centre_rows(y[None])
        return np.concatenate([mean + remainder, dot(self._q, centred)])

    def polynomials(self, x: Floats) -> Floats:
        """1, q₁, q₂, … at any x, as rows, to be weighted by `terms`."""
        Z = self._scaling.apply(self._basis.columns(x[:, None]))
        return np.vstack([np.ones(len(x)), self._orthonormal(Z)])

    def predict(self, x: Floats) -> Floats:
        sums = np.cumsum(self._terms[:, None] * self.polynomials(x), axis=0)
        return self._for_each_degree(sums)

    def fitted(self, degree: int) -> Floats:
        terms = self._terms[: degree + 1]
        return np.asarray(terms[0] + combine(terms[1:], self._q[:degree]))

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
        errors = np.array([root_mean_square(residuals) for residuals in self._residuals()])
        return self._for_each_degree(np.where(errors > self._rounding, errors * errors, 0.0))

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
        errors = np.full((self.determined + 1, 2), np.nan)
        one_minus_h = np.full(len(self.y), 1 - 1 / len(self.y))
        for degree, residuals in enumerate(self._residuals()):
            if degree:
                one_minus_h -= self._q[degree - 1] ** 2
            if one_minus_h.min() > _CANCELLED:
                misses = residuals / one_minus_h
            else:
                misses = leave_one_out(polyfit(self.x, self.y, degree)).residuals
            if np.isnan(misses).any():
                break
            errors[degree] = _mean_square_and_se(misses) if self.train_mse[degree] else 0.0
        mse, se = self._for_each_degree(errors).T
        return mse, se

    @cached_property
    def _nodes(self) -> Floats:
        """The roots of the basis, and the one that would come next."""
        assert isinstance(self._basis, NewtonBasis)
        last = self._basis.columns(self.x[:, None])[:, -1]
        return np.append(self._basis.roots, self.x[abs(last).argmax()])

    @cached_property
    def _terms(self) -> Floats:
        return self.terms(self.y)

    def _residuals(self) -> Iterator[Floats]:
        (residuals,), _, _ = centre_rows(self.y[None])
        yield residuals
        for term, q in zip(self._terms[1:], self._q, strict=True):
            residuals = residuals - term * q
            yield residuals

    def _orthonormal(self, Z: Floats) -> Floats:
        return self._factor.whiten(Z[: self.determined], np.empty((self.determined, Z.shape[1])))

    def _for_each_degree(self, values: Floats) -> Floats:
        return values[np.minimum(np.arange(self.highest + 1), self.determined)]


def _mean_square_and_se(values: Floats) -> tuple[float, float]:
    size, n = root_mean_square(values), len(values)
    squares = (values / size) ** 2  # Their mean is 1, so nothing overflows.
    spread = root_mean_square(squares - 1)
    return size * size, size * size * spread / math.sqrt(n - 1)
