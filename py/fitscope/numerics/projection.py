"""A least-squares solution with its geometry: what inference and diagnostics are built from."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..model.data import Data
from ..model.fit import Fit, LinearModel
from .arrays import EPSILON, Floats
from .bases import Basis, NewtonBasis
from .factor import CHOLESKY_LIMIT, Factor
from .products import combine, dot
from .refinement import RefinedModel

# Up to this many cells, refinement costs too little to be worth deciding about.
_SMALL = 500
# Past this many, it would take several times as long as the fit.
_LARGE = 250_000
# Below this condition number of ZZᵀ, the weights have 13 digits without refinement.
_WELL_CONDITIONED = 1e3
# An intercept this many times smaller than the mean of y has lost as many digits to cancellation.
_MOST_CANCELLATION = 1e5


class Projection:
    """The projection of y onto the standardized columns Z (k, n) of a basis.

    `plane` is the solution in plain floats, as slopes of the basis columns.
    """

    def __init__(
        self,
        data: Data,
        basis: Basis,
        Z: Floats,
        factor: Factor,
        plane: LinearModel,
        intercept: bool,
    ) -> None:
        self.data, self.basis, self.Z = data, basis, Z
        self.factor, self.plane, self.intercept = factor, plane, intercept
        self.rank = factor.rank + intercept
        self.condition = factor.condition

    @cached_property
    def parameters(self) -> Floats:
        limit = CHOLESKY_LIMIT if self.data.X.size > _LARGE else _WELL_CONDITIONED
        if self.condition < limit and not self._wants_every_digit:
            parameters, level = self._rough_parameters()
            if abs(level) <= _MOST_CANCELLATION * abs(parameters.item(0)):
                return parameters
        # The powers of x can have coefficients beyond the range of floats. A note says so.
        with np.errstate(over="ignore", invalid="ignore"):
            return self._refined.parameters(self.data.X.shape[1])

    def predict(self, X: Floats, baseline: float) -> Floats:
        if self.condition >= CHOLESKY_LIMIT:
            return self._refined.predict(X, baseline)
        if X is not self.data.X:
            return self.plane.predict(self.basis.columns(X), baseline)
        weights = self.plane.coef * self.plane.x_scaling.scale
        return combine(weights, self.Z) + self.plane.level(baseline)

    @cached_property
    def Q(self) -> Floats:
        """Orthonormal rows (rank, n) that span the model, so that the hat matrix is QᵀQ."""
        n = len(self.data.y)
        Q = np.empty((self.rank, n))
        Q[self.factor.rank :] = n**-0.5
        self.factor.whiten(self.Z, Q[: self.factor.rank])
        return Q

    @property
    def precision(self) -> float:
        """A generous bound on the rounding error in a row of Q."""
        by_cholesky = self.condition < CHOLESKY_LIMIT
        return 64 * EPSILON * (self.condition if by_cholesky else math.sqrt(self.condition))

    def unexplained(self, values: Floats) -> Floats:
        """What is left of a vector after regressing it on the model's columns."""
        return values - combine(dot(self.Q, values), self.Q)

    @cached_property
    def slack(self) -> Floats:
        """1 − leverage, exactly 0 for a point that the fit must pass through."""
        if self.rank == len(self.data.y):
            return np.zeros(self.rank)
        slack: Floats = 1 - np.einsum("rn,rn->n", self.Q, self.Q)
        (high,) = (slack < 1e-3).nonzero()
        if len(high):
            # That subtraction cancelled. But h(1 − h) is the sum of squares of the rest of the
            # point's row of the hat matrix, which does not. About `rank` points at most are here.
            rows = combine(self.Q[:, high].T, self.Q)
            rows[np.arange(len(high)), high] = 0.0
            rest = dot(rows, rows)
            slack[high] = rest / (1 - slack[high]) * (rest > min(self.precision**2, 1e-4))
        return slack

    def error_of_mean(self, X: Floats) -> Floats:
        """The standard error of the fit at each row of X, for σ = 1; NaN if it is not unique."""
        scaling = self.plane.x_scaling
        Z = scaling.apply(self.basis.columns(X))
        return np.where(Z[scaling.constant].any(axis=0), np.nan, self._error_at(Z))

    def errors_of_parameters(self, sigma: float) -> Floats:
        """The standard errors of the intercept and the coefficients; NaN for any not unique."""
        scaling = self.plane.x_scaling
        undefined = scaling.constant | self.factor.collinear(scaling.constant)
        with np.errstate(over="ignore", invalid="ignore"):
            origin = scaling.apply(self.basis.columns(np.zeros((1, self.data.X.shape[1]))))
            origin[scaling.constant] = 0.0
            slopes = self.basis.lengths(self.factor.W, scaling.scale, sigma)
            errors = np.concatenate([sigma * self._error_at(origin), slopes])
        if not isinstance(self.basis, NewtonBasis):
            errors[1:][undefined] = np.nan
        elif undefined.any():
            errors[:] = np.nan
        return errors

    def _error_at(self, Z: Floats) -> Floats:
        whitened = self.factor.whiten(Z, np.empty((self.factor.rank, Z.shape[1])))
        variance = np.einsum("rn,rn->n", whitened, whitened) + self.intercept / len(self.data.y)
        return np.where(self.factor.determines(Z), np.sqrt(variance), np.nan)

    def _rough_parameters(self) -> tuple[Floats, float]:
        """The parameters in plain floats, and the mean of y that the intercept comes from."""
        plane, level = self.plane, self.plane.level(0.0)
        if self.condition >= _WELL_CONDITIONED:
            # Fitting the residuals once more, in plain floats, wins back what forming ZZᵀ lost.
            residuals = (self.data.y - level) - self.predict(self.data.X, level)
            correction = self.factor.solve(dot(self.Z, residuals)) / plane.x_scaling.scale
            plane = replace(plane, coef=plane.coef + correction)
        return plane.parameters, level

    @property
    def _wants_every_digit(self) -> bool:
        # Multiplying a polynomial out into powers can cancel any number of digits.
        return self.data.X.size <= _SMALL or isinstance(self.basis, NewtonBasis)

    @cached_property
    def _refined(self) -> RefinedModel:
        model = RefinedModel(self.plane, self.basis, self.intercept)
        if not self.plane.y_scaling.constant[0]:
            model.refine(self.data, self.factor, 1e-27 if self._wants_every_digit else EPSILON)
        return model


def projection_of(fit: Fit, purpose: str) -> Projection:
    """The projection behind a fit from `ols` or `polyfit`. Any other fit is refused."""
    if isinstance(fit.model, Projection) and not fit.penalized:
        return fit.model
    reason = " A penalty biases the coefficients, so the usual theory does not hold."
    raise ValueError(
        f"{purpose} needs a fit from ols or polyfit, not "
        + (f"a penalized fit.{reason}" if fit.penalized else f"this one ({fit.method}).")
    )
