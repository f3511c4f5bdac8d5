"""A problem as the robust methods take it, and the way back to the user's units."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..numerics.arrays import EPSILON, Floats, Indices, power_of_two
from ..numerics.order import median
from ..numerics.products import combine
from ..numerics.reweighting import least_scale
from ..numerics.weighting import Weights, unweighted
from .data import Data
from .fit import Fit, LinearModel, Model
from .fit_notes import rank_notes
from .notes import Note, counted
from .projection import Projection

LeastSquares = Callable[[Floats, Floats, bool, Floats, Weights | None], Projection]


class RobustFit(Fit):
    """A fit that assumes no law for its errors, and so has no likelihood, AIC or BIC."""

    @cached_property
    def log_likelihood(self) -> float:
        return math.nan

    @cached_property
    def _baseline(self) -> float:
        return median(self.data.y, np.ones(self.n)) if self.has_intercept else 0.0


@dataclass(frozen=True, eq=False)
class PlaneThrough:
    """The plane through some of the rows. It hides their projection, which says nothing of all."""

    _projection: Projection

    @property
    def parameters(self) -> Floats:
        return self._projection.parameters

    def predict(self, X: Floats, baseline: float) -> Floats:
        return self._projection.predict(X, baseline)


class RobustProblem:
    """The weights sum to 1, and under them the rows of Z are orthonormal and span the model.

    y is measured from its median, in units of its typical distance from there. Its mean and
    deviation would let one wild value round away all the rest.
    """

    def __init__(self, data: Data, intercept: bool, least_squares: LeastSquares) -> None:
        self._data, self._intercept, self._least_squares = data, intercept, least_squares
        self._start = start = least_squares(data.X, data.y, intercept, data.precision, data.weights)
        n = len(data.y)
        self.weights = np.full(n, 1 / n) if data.weights is None else data.weights.relative / n
        self.Z = unweighted(start.Q, data.weights) * math.sqrt(n)
        self.precision = 64 * EPSILON * math.sqrt(start.factor.condition)

        self._centre = median(data.y, self.weights) if intercept else 0.0
        y = np.zeros(n) if start.plane.y_scaling.constant[0] else data.y - self._centre
        sizes = np.sort(abs(y[y != 0]))
        self._unit = float(power_of_two(sizes[(len(sizes) - 1) // 2])) if len(sizes) else 1.0
        self.y = y / self._unit

    def rows_on(self, w: Floats) -> Indices:
        """The rows through which the plane with these coefficients passes, but for rounding."""
        return np.flatnonzero(abs(self.y - combine(w, self.Z)) <= 8 * least_scale(w))

    def as_fit(
        self,
        method: str,
        w: Floats,
        exact_rows: Indices | None,
        notes: tuple[Note, ...],
        converged: bool = True,
    ) -> Fit:
        """The fit with coefficients w. Any rows that it passes through give it its last digits."""
        start = self._start
        model = None if exact_rows is None else self._plane_through(exact_rows)
        return RobustFit(
            self._data,
            model or self._plane(w),
            rank=start.rank,
            df=start.rank,
            method=method,
            has_intercept=self._intercept,
            converged=converged,
            solver_notes=rank_notes(start, self._data.names) + notes,
            y_scaling=start.plane.y_scaling,
        )

    def _plane(self, w: Floats) -> Model:
        plane, factor = self._start.plane, self._start.factor
        slopes = (w[: factor.rank] @ factor.W) * math.sqrt(len(self.y))
        level = np.array([self._unit * w[-1] if self._intercept else 0.0])
        y_scaling = replace(plane.y_scaling, mean=np.array([self._centre]), remainder=level)
        return LinearModel(
            plane.x_scaling, y_scaling, slopes * (self._unit / plane.x_scaling.scale)
        )

    def _plane_through(self, rows: Indices) -> Model | None:
        data, full_rank = self._data, len(self._data.names) + self._intercept
        if min(len(rows), self._start.rank) < full_rank or not self.y.any():
            return None
        exact = self._least_squares(
            data.X[rows], data.y[rows], self._intercept, data.precision, None
        )
        return PlaneThrough(exact) if exact.rank == full_rank else None


def huber_notes(converged: bool, exact_rows: Indices | None, n: int) -> tuple[Note, ...]:
    if not converged:
        return (Note("not-converged", "The reweighting did not settle, so this fit is rough."),)
    if exact_rows is None or len(exact_rows) == n:
        return ()
    text = (
        f"The fit passes exactly through {len(exact_rows):,} of the {counted(n, 'row')}, "
        "so the residuals' scale is 0 and the others have no say."
    )
    return (Note("zero-scale", text),)


def quantile_notes(is_unique: bool) -> tuple[Note, ...]:
    if is_unique:
        return ()
    return (Note("equally-good-fits", "The answer is not unique: other fits are just as good."),)
