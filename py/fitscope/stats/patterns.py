"""Looking for a curve or a changing spread along the fitted values, and along each predictor."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ..model.fit import SOLVER_ERROR, Fit
from ..model.projection import Projection
from ..numerics.arrays import Floats
from ..numerics.centring import standardize
from ..numerics.products import dot
from ..numerics.weighting import Weights, unweighted, weighted
from .added_terms import (
    NEGLIGIBLE,
    FTest,
    explained_beyond,
    f_test,
    new_directions,
    robust_f_test,
    studentized_after,
)
from .multiple_tests import FALSE_ALARM_RATE, simes
from .powers import Powers
from .spread import Sizes

# An exact test for a curve takes a pass over the whole design, so only this many predictors get
# one: those that a quick test, which can only understate a curve, finds most promising.
_MOST_EXACT = 8
# The fitted values are named only if they show more than any predictor by this factor.
_HANDICAP = 1.001
# Sums of squares are subtracted only while this many times their rounding error is left.
_SAFE_MARGIN = 1e6

Axis = int | Literal["weights"] | None
"""A column of X, the weights, or None for the fitted values."""


@dataclass(frozen=True)
class Pattern:
    """The axis that shows the most, its F statistic, and one p-value for the whole search."""

    axis: Axis
    f: float
    p: float

    @property
    def is_clear(self) -> bool:
        return self.p < FALSE_ALARM_RATE


def strongest(tests: Mapping[Axis, FTest | None]) -> Pattern | None:
    """Half of the false alarms go to the fitted values, and the predictors share the rest."""
    made = {axis: test for axis, test in tests.items() if test}
    if not made:
        return None
    of_fitted = [test.p for axis, test in made.items() if axis is None]
    of_predictors = [test.p for axis, test in made.items() if axis is not None]
    p = simes([simes(family) for family in (of_fitted, of_predictors) if family])

    def weakness(axis: Axis) -> tuple[float, float]:
        """Where a predictor shows as much as the fitted values, it is the more useful to name."""
        handicap = _HANDICAP if axis is None else 1.0
        return made[axis].p * handicap, -made[axis].f / handicap

    axis = min(made, key=weakness)
    return Pattern(axis, made[axis].f, p)


@dataclass(frozen=True, eq=False)
class Patterns:
    """The two searches. Each fault can pass for the other, so each search allows for the other.

    A pattern is None where no axis has the values to show one.
    """

    fit: Fit
    model: Projection
    leverage: Floats
    studentized: Floats

    @cached_property
    def curve(self) -> Pattern | None:
        """A few noisy rows can look like a curve, so under unequal spread the test is robust."""
        curve = self._plain_curve
        if not (curve and curve.is_clear and self.spread and self.spread.is_clear):
            return curve
        # The quick tests are not robust, so they count as tests that found nothing.
        tests = {axis: test and FTest(0.0, 1.0) for axis, test in self._quick_tests.items()}
        return strongest(tests | {axis: self._robust_test(axis) for axis in self._promising})

    @cached_property
    def spread(self) -> Pattern | None:
        """A curve makes the residuals large at its ends, so it is taken out of them first."""
        curve, studentized, weights = self._plain_curve, self.studentized, self.model.weights
        if curve and curve.is_clear:
            studentized = studentized_after(self._residuals, self._bend(curve.axis), self.leverage)
        sizes = Sizes(studentized, self.model.Q, self.leverage)
        # Weighted residuals should all be alike, so each size counts the same.
        Z = self._columns if weights is None else self._standardized(None)
        tests: dict[Axis, FTest | None] = dict(enumerate(sizes.tests_along(Z)))
        if self._fitted is not None:
            (tests[None],) = sizes.tests_along(standardize(self._fitted[:, None])[0])
        if weights is not None:
            (tests["weights"],) = sizes.tests_along(standardize(np.log(weights.given)[:, None])[0])
        return strongest(tests)

    @cached_property
    def _plain_curve(self) -> Pattern | None:
        exact = {axis: self._exact_test(axis) for axis in self._promising}
        return strongest(self._quick_tests | exact)

    @cached_property
    def _residuals(self) -> Floats:
        """Their sum of squares is n."""
        return self.fit.weighted_residuals / self.fit.rmse

    @cached_property
    def _orthogonal_residuals(self) -> Floats:
        """Rounding leaves a little of the model in those of a very close fit."""
        return self.model.unexplained(self._residuals)

    @cached_property
    def _columns(self) -> Floats:
        """Those of X, standardized and weighted. A constant one is 0."""
        if self.fit.degree is None and self.fit.has_intercept:
            return self.model.Z
        return self._standardized(self.model.weights)

    def _standardized(self, weights: Weights | None) -> Floats:
        return standardize(self.fit.data.X, weights=weights, precision=self.fit.data.precision)[0]

    @cached_property
    def _varying(self) -> list[int]:
        return np.flatnonzero(dot(self._columns, self._columns)).tolist()

    @cached_property
    def _fitted(self) -> Floats | None:
        """Less their mean, if they are worth looking along. A lone predictor stands for them."""
        if len(self._varying) < 2:
            return None
        fitted = self.model.predict(self.fit.data.X, self.model.plane.level(0.0))
        return fitted if np.ptp(fitted) > SOLVER_ERROR * self.fit.y_spread else None

    @cached_property
    def _promising(self) -> list[Axis]:
        """The axes that get an exact test for a curve."""
        axes: list[Axis] = [*self._varying]
        if self._quick_tests:
            sizes = {axis: test.f for axis, test in self._quick_tests.items() if test}
            axes = sorted(sizes, key=lambda axis: -sizes[axis])[:_MOST_EXACT]
        return axes if self._fitted is None else [*axes, None]

    @cached_property
    def _quick_tests(self) -> dict[Axis, FTest | None]:
        """What each predictor's square and cube add to a line in it, if there are many."""
        if len(self._varying) <= _MOST_EXACT:
            return {}
        powers = Powers(self._columns, 3, self._residuals, self.model.weights)
        explained = powers.explained[:, 1:].sum(axis=1).tolist()
        added = powers.exists[:, 1:].sum(axis=1).tolist()
        return {j: self._f_test(explained[j], added[j]) for j in self._varying}

    def _exact_test(self, axis: Axis) -> FTest | None:
        model, terms = self.model, self._next_powers(axis)
        least = _SAFE_MARGIN * model.precision
        explained = explained_beyond(model.Q, terms, self._orthogonal_residuals, least)
        if explained is not None and explained < (1 - least) * self.fit.n:
            return self._f_test(explained, 2)
        bend = self._bend(axis)
        return self._f_test(sum(float(dot(row, self._residuals)) ** 2 for row in bend), len(bend))

    def _f_test(self, explained: float, added: int) -> FTest | None:
        return f_test(explained, self.fit.n, added, self.fit.df_residual) if added else None

    def _robust_test(self, axis: Axis) -> FTest | None:
        bend = self._bend(axis)
        if not len(bend):
            return None
        return robust_f_test(self._residuals, self.fit.df_residual, bend, self.leverage)

    def _bend(self, axis: Axis) -> Floats:
        """Orthonormal rows for what an axis's square and cube add to the model."""
        square, cube = self._next_powers(axis)
        noise = max(NEGLIGIBLE, min(self.model.precision, 0.01)) * math.sqrt(dot(cube, cube))
        return new_directions(map(self.model.unexplained, (square, cube)), noise)

    def _next_powers(self, axis: Axis) -> Floats:
        """The axis's square and cube, weighted. For a polynomial they are its next two terms."""
        model = self.model
        if isinstance(axis, int):
            highest = self._columns[axis]
        else:
            assert self._fitted is not None
            (highest,), _ = standardize(self._fitted[:, None], weights=model.weights)
        z = unweighted(highest, model.weights)
        if self.fit.degree is not None:
            highest = model.Z[-1] if len(model.Z) else weighted(np.ones(len(z)), model.weights)
        terms = np.empty((2, len(z)))
        np.multiply(np.multiply(highest, z, out=terms[0]), z, out=terms[1])
        return terms
