"""Looking for a curve or a changing spread along the fitted values, and along each predictor."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..model.fit import SOLVER_ERROR, Fit
from ..model.projection import Projection
from ..numerics.arrays import Floats
from ..numerics.centring import standardize
from ..numerics.products import dot
from .added_terms import NEGLIGIBLE, FTest, f_test, new_directions, robust_f_test, studentized_after
from .multiple_tests import FALSE_ALARM_RATE, simes
from .spread import Sizes

# An exact test for a curve takes a pass over the whole design, so only this many predictors get
# one: those that a quick test, which can only understate a curve, finds most promising.
_MOST_EXACT = 8
_HANDICAP = 1.001

Axis = int | None
"""A column of X, or None for the fitted values."""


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
        if curve and curve.is_clear and self.spread and self.spread.is_clear:
            return self._strongest_curve(robust=True)
        return curve

    @cached_property
    def spread(self) -> Pattern | None:
        """A curve makes the residuals large at its ends, so it is taken out of them first."""
        curve, studentized = self._plain_curve, self.studentized
        if curve and curve.is_clear:
            bend = self._bend(curve.axis, exact=True)
            studentized = studentized_after(self._residuals, bend, self.leverage)
        sizes = Sizes(studentized, self.model.Q)
        return strongest({axis: sizes.test_along(z) for axis, z in self._axes.items()})

    @cached_property
    def _plain_curve(self) -> Pattern | None:
        return self._strongest_curve(robust=False)

    @cached_property
    def _residuals(self) -> Floats:
        return self.fit.residuals / self.fit.rmse

    @cached_property
    def _axes(self) -> dict[Axis, Floats]:
        """What to look along, standardized. A lone predictor stands for the fitted values too."""
        fit, model = self.fit, self.model
        if fit.degree is None and fit.has_intercept:
            Z, scaling = model.Z, model.plane.x_scaling
        else:
            Z, scaling = standardize(fit.data.X, precision=fit.data.precision)
        axes: dict[Axis, Floats] = {j: Z[j] for j in np.flatnonzero(~scaling.constant).tolist()}
        if len(axes) > 1:
            fitted = model.predict(fit.data.X, model.plane.level(0.0))
            if np.ptp(fitted) > SOLVER_ERROR * fit.y_spread:
                axes[None] = standardize(fitted[:, None])[0][0]
        return axes

    def _strongest_curve(self, *, robust: bool) -> Pattern | None:
        tests: dict[Axis, FTest | None] = {}
        chosen: list[Axis] = [axis for axis in self._axes if axis is not None]
        if len(chosen) > _MOST_EXACT:
            tests = {j: self._curve_test(self._bend(j, exact=False), robust) for j in chosen}
            sizes = {j: test.f for j, test in tests.items() if test}
            chosen = sorted(sizes, key=lambda j: -sizes[j])[:_MOST_EXACT]
        if None in self._axes:
            chosen.append(None)
        tests |= {axis: self._curve_test(self._bend(axis, exact=True), robust) for axis in chosen}
        return strongest(tests)

    def _curve_test(self, bend: Floats, robust: bool) -> FTest | None:
        if not len(bend):
            return None
        if robust:
            return robust_f_test(self._residuals, self.fit.df_residual, bend, self.leverage)
        return f_test(self._residuals, self.fit.df_residual, bend)

    def _bend(self, axis: Axis, *, exact: bool) -> Floats:
        """What an axis's square and cube add to the model or, if not `exact`, to a line in it."""
        model, z = self.model, self._axes[axis]
        highest = z
        if self.fit.degree is not None:  # The terms that a polynomial lacks are its next two.
            highest = model.Z[-1] if len(model.Z) else np.ones(len(z))
        square = highest * z
        cube = square * z
        noise = max(NEGLIGIBLE, min(model.precision, 0.01)) * math.sqrt(dot(cube, cube))
        new = [model.unexplained(term) if exact else _off_line(term, z) for term in (square, cube)]
        return new_directions(new, noise)


def _off_line(term: Floats, z: Floats) -> Floats:
    """What is left of a term after fitting it with a line in the standardized z."""
    return term - float(term.mean()) - float(dot(term, z)) / len(z) * z
