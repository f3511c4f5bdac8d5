"""The one result that every solver returns."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import EPSILON, Floats
from ..numerics.centring import DOUBLE_PRECISION, Scaling, intercept_through_means, standardize
from ..numerics.products import combine, dot, root_mean_square
from ..numerics.weighting import Weights, heaviest, weighted
from .data import Data, NewRows, as_new_rows, as_vector, as_weights, require_paired
from .notes import Note, counted, power_names
from .summary import digits_needed, number, paragraphs, table

# What plain floats may leave in the residuals of an exact fit, as a share of y's deviation.
SOLVER_ERROR = 1e-12
# The rounding of X is blamed for no more than this share, at which R² is still exactly 1.
_MOST_ERROR_FROM_X = 1e-8
# The parameters as printed give the fitted values to this share of y's deviation.
_PRINTED_ERROR = 2e-5


class Model(Protocol):
    """A fitted function, kept in a form that can be evaluated without cancellation."""

    @property
    def parameters(self) -> Floats:
        """The intercept, then the coefficients, in the user's units."""

    def predict(self, X: Floats, baseline: float) -> Floats:
        """The predictions less `baseline`, which keeps small residuals of a large y exact."""


@dataclass(frozen=True, eq=False)
class LinearModel:
    """The plane with slopes `coef` (user's units) through the means of X and y."""

    x_scaling: Scaling
    y_scaling: Scaling
    coef: Floats

    @cached_property
    def parameters(self) -> Floats:
        intercept = intercept_through_means(self.x_scaling, self.y_scaling, self.coef)
        return np.concatenate([[intercept], self.coef])

    def predict(self, X: Floats, baseline: float) -> Floats:
        return combine(self.coef, self.x_scaling.centred(X)) + self.level(baseline)

    def level(self, baseline: float) -> float:
        """The mean of y, less `baseline`."""
        return float(self.y_scaling.mean[0] - baseline + self.y_scaling.remainder[0])


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A fitted model and how well it fits. Each figure is computed when it is first read."""

    data: Data
    model: Model
    rank: int
    """The number of independent columns in use, counting the intercept."""
    df: float
    """Degrees of freedom used, counting the intercept: the rank, or less under a penalty."""
    method: str = "Least squares"
    """The heading of the printed summary."""
    has_intercept: bool = True
    penalized: bool = False
    converged: bool = True
    solver_notes: tuple[Note, ...] = ()
    degree: int | None = None
    """Set for a polynomial, whose `coef` belong to x, x², … of the one column of X."""
    y_scaling: Scaling | None = None
    """The mean and deviation of y, if the solver has found them already."""

    def __repr__(self) -> str:
        with np.errstate(over="ignore", invalid="ignore"):
            allowed = _PRINTED_ERROR * (self.y_spread or abs(self.intercept))
            digits = digits_needed(self.model.parameters, self.magnitudes, allowed)
        values = [number(value, digits) for value in self.parameters.tolist()]
        heading = f"{self.method}, {counted(self.n, 'row')}"
        if not self.converged:
            heading += ", not converged"
        quality = (
            f"{'R²' if self.has_intercept else 'Uncentred R²'} {number(self.r2, 4)}, "
            f"adjusted {number(self.adj_r2, 4)}, "
            f"RMSE {number(self.rmse, 4)}, MAE {number(self.mae, 4)}"
        )
        rows = list(zip(self.parameter_names, values, strict=True))
        return paragraphs([heading, *table(rows), quality], self.notes)

    @property
    def n(self) -> int:
        """The number of rows that count: those of weight 0 do not."""
        return len(self.data.y)

    @property
    def weights(self) -> Floats | None:
        """Each row's weight as it was given, or None if none were."""
        weights = self.data.weights
        return None if weights is None else self.data.per_row(weights.given, 0.0)

    @property
    def mean_weight(self) -> float:
        return 1.0 if self.data.weights is None else self.data.weights.mean

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each entry of `coef`."""
        if self.degree is None:
            return self.data.names
        return power_names(self.data.names[0], self.degree)

    @property
    def intercept(self) -> float:
        return float(self.model.parameters[0])

    @property
    def coef(self) -> Floats:
        return self.model.parameters[1:]

    @property
    def parameters(self) -> Floats:
        """The intercept, if there is one, and then `coef`."""
        return self.model.parameters if self.has_intercept else self.coef

    @property
    def parameter_names(self) -> tuple[str, ...]:
        return ("intercept", *self.names) if self.has_intercept else self.names

    @property
    def df_residual(self) -> float:
        return self.n - self.df

    def predict(self, X: NewRows) -> Floats:
        """The model's value at each row of X."""
        return self.model.predict(as_new_rows(X, self.data), 0.0)

    @cached_property
    def fitted(self) -> Floats:
        return self.data.per_row(self._explained, self._explained_uncounted) + self._baseline

    @cached_property
    def residuals(self) -> Floats:
        """y − fitted, for every row given, whatever its weight."""
        if self.data.uncounted is None:
            return self._residuals
        others = (self.data.uncounted.y - self._baseline) - self._explained_uncounted
        return self.data.per_row(self._residuals, others)

    @cached_property
    def weighted_residuals(self) -> Floats:
        """√(weight / mean weight) times the residual, for each row that counts."""
        return weighted(self._residuals, self.data.weights)

    @cached_property
    def rmse(self) -> float:
        return root_mean_square(self.weighted_residuals)

    @property
    def rss(self) -> float:
        return self.n * self.mean_weight * self.rmse * self.rmse

    @cached_property
    def mae(self) -> float:
        sizes, weights = np.abs(self._residuals), self.data.weights
        return float(sizes.mean() if weights is None else dot(sizes, weights.relative) / self.n)

    @property
    def aic(self) -> float:
        """Akaike's criterion. As in R, the errors' variance counts as a parameter."""
        return -2 * self.log_likelihood + 2 * (self.df + 1)

    @property
    def bic(self) -> float:
        return -2 * self.log_likelihood + math.log(self.n) * (self.df + 1)

    @cached_property
    def log_likelihood(self) -> float:
        """For normal errors of variance σ² / weight, at the best σ. A perfect fit's is infinite."""
        if self.is_perfect:
            return math.inf
        weights = self.data.weights
        of_weights = 0.0 if weights is None else float(np.log(weights.roots).sum())
        return of_weights - self.n * (math.log(self.rmse) + math.log(2 * math.pi * math.e) / 2)

    @cached_property
    def y_spread(self) -> float:
        """The RMSE of predicting the mean of y, or of predicting 0 if there is no intercept."""
        if self.y_scaling is None:
            return _spread(self.data.y, self.has_intercept, self.data.weights)
        return self.y_scaling.deviation.item()

    @property
    def r2(self) -> float:
        r2 = 1 - _squared_ratio(self.rmse, self.y_spread)
        return 0.0 if abs(r2) <= DOUBLE_PRECISION else r2  # The mean alone explains nothing.

    @property
    def adj_r2(self) -> float:
        if self.df_residual <= 0:
            return math.nan
        return 1 - (1 - self.r2) * (self.n - self.has_intercept) / self.df_residual

    @property
    def is_perfect(self) -> bool:
        """Whether the residuals are only rounding error: the solver's, or that of y or of X."""
        if self.y_spread == 0:
            return self.rmse <= DOUBLE_PRECISION * abs(self._baseline)
        excess = self.rmse - SOLVER_ERROR * self.y_spread - EPSILON / 2 * abs(self._baseline)
        if excess <= 0:
            return True
        if not excess <= _MOST_ERROR_FROM_X * self.y_spread:
            return False
        with np.errstate(over="ignore", invalid="ignore"):
            return bool(excess <= EPSILON / 2 * abs(self.coef) @ self.magnitudes)

    @cached_property
    def magnitudes(self) -> Floats:
        """The largest magnitude of what each coefficient multiplies."""
        largest: Floats = np.maximum(self.data.X.max(axis=0), -self.data.X.min(axis=0))
        return largest if self.degree is None else largest ** np.arange(1, self.degree + 1)

    def r2_on(self, X: NewRows, y: ArrayLike, *, weights: ArrayLike | None = None) -> float:
        """R² on held-out rows: negative if their own mean does better, NaN if y is constant."""
        design, response = as_new_rows(X, self.data), as_vector(y, "y")
        require_paired(design, response)
        positive = None
        if weights is not None:
            every = as_weights(weights, len(response))
            counts = every > 0
            design, response, positive = design[counts], response[counts], Weights(every[counts])
        errors = (response - self._baseline) - self.model.predict(design, self._baseline)
        error = root_mean_square(weighted(errors, positive))
        return 1 - _squared_ratio(error, _spread(response, True, positive))

    @property
    def notes(self) -> list[Note]:
        """Plain sentences on anything that is undefined, not unique or unusual."""
        notes = list(self.solver_notes)
        if self.y_spread == 0:
            text = "The response is constant, so R² is undefined: nothing varies to explain."
            notes.append(Note("constant-response", text))
        elif not self.has_intercept:
            text = "With no intercept, R² is uncentred: it compares the fit with y = 0."
            notes.append(Note("uncentred-r2", text))
        if self.df_residual <= 0:
            text = (
                "There are no residual degrees of freedom, so adjusted R², standard errors, "
                "p-values and bands are undefined."
            )
            notes.append(Note("no-residual-df", text))
        return notes

    @cached_property
    def _baseline(self) -> float:
        return self.data.y.item(heaviest(self.data.weights)) if self.has_intercept else 0.0

    @cached_property
    def _explained(self) -> Floats:
        return self.model.predict(self.data.X, self._baseline)

    @cached_property
    def _explained_uncounted(self) -> Floats:
        uncounted = self.data.uncounted
        return np.zeros(0) if uncounted is None else self.model.predict(uncounted.X, self._baseline)

    @cached_property
    def _residuals(self) -> Floats:
        return (self.data.y - self._baseline) - self._explained


def _spread(y: Floats, centre: bool, weights: Weights | None) -> float:
    return standardize(y[:, None], centre, weights=weights)[1].deviation.item()


def _squared_ratio(error: float, spread: float) -> float:
    return (error / spread) * (error / spread) if spread else math.nan
