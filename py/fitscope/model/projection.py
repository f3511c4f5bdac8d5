"""A least-squares solution with its geometry: what inference and diagnostics are built from."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..numerics.arrays import EPSILON, Floats
from ..numerics.bases import Basis, NewtonBasis
from ..numerics.factor import CHOLESKY_LIMIT, Factor
from ..numerics.products import combine, dot
from ..numerics.refinement import Refinement
from ..numerics.weighting import Weights, unweighted, weighted
from .data import Data
from .fit import Fit, LinearModel
from .notes import Note

# Up to this many cells, refinement costs too little to be worth deciding about.
_SMALL = 500
# Past this many, it would take several times as long as the fit.
_LARGE = 250_000
# Below this condition number of ZZᵀ, the coefficients have 13 digits without refinement.
_WELL_CONDITIONED = 1e3
# An intercept this many times smaller than the mean of y has lost as many digits to cancellation.
_MOST_CANCELLATION = 1e5
# Refined this far, coefficients survive being multiplied out into powers, and a true 0 shows as 0.
_EVERY_DIGIT = 1e-27


@dataclass(frozen=True, eq=False)
class Projection:
    """The projection of y onto the columns that a basis makes from X.

    Its parameters and predictions are those of `plane`, refined where that has too few digits.
    """

    X: Floats
    y: Floats
    Z: Floats
    """The basis's columns, standardized and weighted, as rows."""
    factor: Factor
    """Of ZZᵀ."""
    plane: LinearModel
    """The solution in plain floats, as slopes of the basis's columns."""
    intercept: bool
    weights: Weights | None = None
    basis: Basis = field(default_factory=Basis)

    @property
    def rank(self) -> int:
        return self.factor.rank + self.intercept

    def as_fit(self, data: Data, notes: tuple[Note, ...], degree: int | None = None) -> Fit:
        method = "Least squares"
        if degree is not None:
            method = f"Least-squares polynomial of degree {degree}"
        if self.weights is not None:
            method = f"Weighted {method.lower()}"
        return Fit(
            data,
            self,
            rank=self.rank,
            df=self.rank,
            method=method,
            has_intercept=self.intercept,
            solver_notes=notes,
            degree=degree,
            y_scaling=self.plane.y_scaling,
        )

    @cached_property
    def parameters(self) -> Floats:
        limit = CHOLESKY_LIMIT if self.X.size > _LARGE else _WELL_CONDITIONED
        if self.factor.condition < limit and not self._wants_every_digit:
            parameters = self._corrected_plane().parameters
            if abs(self.plane.level(0.0)) <= _MOST_CANCELLATION * abs(parameters.item(0)):
                return parameters
        # The powers of x can have coefficients beyond the range of floats. A note says so.
        with np.errstate(over="ignore", invalid="ignore"):
            return self._refined.parameters(self.X.shape[1])

    def predict(self, X: Floats, baseline: float) -> Floats:
        if self.factor.condition >= CHOLESKY_LIMIT:
            return self._refined.predict(X, baseline)
        if X is not self.X:
            return self.plane.predict(self.basis.columns(X), baseline)
        w = self.plane.coef * self.plane.x_scaling.scale
        return unweighted(combine(w, self.Z), self.weights) + self.plane.level(baseline)

    @cached_property
    def Q(self) -> Floats:
        """Orthonormal rows (rank, n) that span the weighted model: the hat matrix is QᵀQ."""
        Q = self.coordinates(self.Z)
        if self.weights is not None:
            Q[self.factor.rank :] *= self.weights.roots
        return Q

    def coordinates(self, Z: Floats) -> Floats:
        """What Q would hold for other standardized points, if each had the mean weight."""
        q = np.empty((self.rank, Z.shape[1]))
        q[self.factor.rank :] = len(self.y) ** -0.5
        self.factor.whiten(Z, q[: self.factor.rank])
        return q

    @property
    def precision(self) -> float:
        """A generous bound on the rounding error in a row of Q."""
        condition = self.factor.condition
        return 64 * EPSILON * (condition if condition < CHOLESKY_LIMIT else math.sqrt(condition))

    def origin(self) -> Floats:
        """The point X = 0 as a column like those of Z. The fit there is the intercept."""
        scaling = self.plane.x_scaling
        origin = scaling.apply(self.basis.columns(np.zeros((1, self.X.shape[1]))))
        origin[scaling.constant] = 0.0
        return origin

    def explained(self) -> Floats:
        """The fitted values less their mean, each times the root of its weight."""
        mean = self.plane.level(0.0)
        return weighted(self.predict(self.X, mean) - self.plane.level(mean), self.weights)

    def unexplained(self, values: Floats) -> Floats:
        """What is left of a vector after regressing it on the model's columns."""
        return values - combine(dot(self.Q, values), self.Q)

    def _corrected_plane(self) -> LinearModel:
        """Fitting the residuals once more, in plain floats, wins back what forming ZZᵀ lost."""
        if self.factor.condition < _WELL_CONDITIONED or self.plane.y_scaling.constant[0]:
            return self.plane
        level = self.plane.level(0.0)
        residuals = weighted((self.y - level) - self.predict(self.X, level), self.weights)
        correction = self.factor.solve(dot(self.Z, residuals)) / self.plane.x_scaling.scale
        return replace(self.plane, coef=self.plane.coef + correction)

    @property
    def _wants_every_digit(self) -> bool:
        # Multiplying a polynomial out into powers can cancel any number of digits.
        return self.X.size <= _SMALL or isinstance(self.basis, NewtonBasis)

    @cached_property
    def _refined(self) -> Refinement:
        x, y = self.plane.x_scaling, self.plane.y_scaling
        refinement = Refinement(self.basis, x, y, self.plane.coef, self.intercept)
        if not y.constant[0]:
            tolerance = _EVERY_DIGIT if self._wants_every_digit else EPSILON
            refinement.refine(self.X, self.y, self.weights, self.factor, tolerance)
        return refinement


def projection_of(fit: Fit, purpose: str) -> Projection:
    """The projection behind a fit from `ols` or `polyfit`. Any other fit is refused."""
    needs = f"{purpose} needs a fit from ols or polyfit"
    if not isinstance(fit, Fit):
        raise ValueError(f"{needs}, not a value of type {type(fit).__name__}.")
    if fit.penalized:
        raise ValueError(
            f"{needs}, not a penalized fit. "
            "A penalty biases the coefficients, so the usual theory does not hold."
        )
    if not isinstance(fit.model, Projection):
        raise ValueError(f"{needs}, not this one ({fit.method}).")
    return fit.model
