"""Diagnostics of a least-squares fit: its points, its columns and its assumptions."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..methods.least_squares import ols
from ..methods.polynomial import polyfit
from ..model.fit import Fit
from ..model.notes import Note, chosen, leverage_one_note, listed
from ..model.projection import Projection, projection_of
from ..model.summary import number, paragraphs, table
from ..numerics.arrays import Bools, Floats
from ..numerics.centring import standardize
from ..numerics.products import column_squares
from .assumptions import Check, equal_variance, independence, linearity, normality
from .influence import cooks_distance, one_minus_leverage, studentize
from .normal_scores import normal_scores
from .patterns import Patterns
from .remedies import CHECK_INFLUENTIAL, MEND_CURVE
from .standard_errors import errors_of_parameters
from .trend import Curve, grouped, in_order, trend_of

NEED_RESIDUALS = "studentized residual and Cook's distance are"
# A Cook's distance above the first is worth a look, and one above the second is a lot.
NOTABLE_COOKS, LARGE_COOKS = 0.5, 1.0


@dataclass(frozen=True, eq=False, repr=False)
class Diagnostics:
    """Arrays have an entry per row, in the data's order. Each is computed when first read.

    A row of weight 0 has leverage 0, and NaN for the rest.
    """

    fit: Fit
    projection: Projection
    ordered: bool | None = None

    @cached_property
    def residuals(self) -> Floats:
        """Under weights, each times √(weight / mean weight), so that they should look alike."""
        return self.fit.data.per_row(self.fit.weighted_residuals)

    @cached_property
    def leverage(self) -> Floats:
        """The diagonal of the hat matrix: how much each y pulls on its own fitted value."""
        return np.where(self.has_leverage_one, 1.0, np.maximum(1 - self._one_minus_h, 0.0))

    @cached_property
    def has_leverage_one(self) -> Bools:
        return np.isnan(self._one_minus_h)

    @cached_property
    def studentized(self) -> Floats:
        """Each residual over its own standard error, σ√(1 − h)."""
        fit = self.fit
        if fit.df_residual == 0 or fit.is_perfect:
            return np.full_like(self.residuals, np.nan)
        sigma = fit.rmse * math.sqrt(fit.n / fit.df_residual)
        return studentize(self.residuals, sigma, self._one_minus_h)

    @cached_property
    def studentized_external(self) -> Floats:
        """The same with σ estimated from the other rows, which makes it t-distributed."""
        df = self.fit.df_residual
        if df < 2:
            return np.full_like(self.residuals, np.nan)
        others = np.maximum(df - self.studentized**2, 0.0) / (df - 1)
        with np.errstate(divide="ignore"):
            return np.asarray(self.studentized / np.sqrt(others))

    @cached_property
    def cooks(self) -> Floats:
        """Cook's distance: how far all the fitted values move when a row is left out."""
        return cooks_distance(self.studentized, self._one_minus_h, max(self.fit.rank, 1))

    @cached_property
    def most_influential(self) -> int | None:
        """The row with the largest Cook's distance, or one of leverage 1.

        That has no Cook's distance, since without it part of the fit is not determined at all.
        Only a point that pulls the rest of the fit off course ranks above it.
        """
        row = _largest(self.cooks)
        if row is None or not self.has_leverage_one.any():
            return row
        pulls = self.cooks[row] > LARGE_COOKS or self.linearity.remedy == CHECK_INFLUENTIAL
        return row if pulls else int(self.has_leverage_one.argmax())

    @cached_property
    def vif(self) -> Floats:
        """For each column, 1 / (1 − R²) of it on the others; infinite if it is collinear."""
        model, fit = self.projection, self.fit
        if fit.degree is None:
            constant = model.plane.x_scaling.constant
            inflation = fit.n * column_squares(model.factor.W)
            inflation[model.factor.collinear(constant)] = np.inf
            return np.where(constant, np.nan, inflation)
        with np.errstate(over="ignore", invalid="ignore"):
            powers = fit.data.X ** np.arange(1, fit.degree + 1)
            deviations = standardize(powers, fit.has_intercept, weights=model.weights)[1].scale
            return fit.n * (errors_of_parameters(model, 1.0)[1:] * deviations) ** 2

    @cached_property
    def qq(self) -> Floats:
        """The normal quantile that matches each studentized residual's rank."""
        quantiles = np.full_like(self.residuals, np.nan)
        defined = (~np.isnan(self.studentized)).nonzero()[0]
        quantiles[defined[np.argsort(self.studentized[defined])]] = normal_scores(len(defined))
        return quantiles

    @cached_property
    def scale_location(self) -> Floats:
        """√|studentized residual|, whose trend shows a changing spread."""
        return np.asarray(np.sqrt(abs(self.studentized)))

    @cached_property
    def quartile_means(self) -> Floats:
        """The mean residual in each quarter of the fitted values, lowest first."""
        return grouped(*in_order(self.fit.fitted, self.residuals), groups=4)[1]

    @cached_property
    def residual_trend(self) -> Curve:
        return trend_of(self.fit.fitted, self.residuals)

    @cached_property
    def scale_trend(self) -> Curve:
        return trend_of(self.fit.fitted, self.scale_location)

    @cached_property
    def linearity(self) -> Check:
        curve, row = linearity(self.fit, self._patterns), _largest(self.cooks)
        if curve.verdict != "violated" or row is None:
            return curve
        if self.cooks[row] > NOTABLE_COOKS and self._is_straight_without(row):
            message = "The residuals curve, but only because of the most influential point."
            return replace(curve, message=message, remedy=CHECK_INFLUENTIAL)
        return curve

    @property
    def misses_curve(self) -> bool:
        """Whether linearity is violated, and by more than one point."""
        return self.linearity.remedy not in (None, CHECK_INFLUENTIAL)

    @cached_property
    def independence(self) -> Check:
        return self._after_curve(independence(self.fit, self.projection, self.ordered))

    @cached_property
    def normality(self) -> Check:
        defined = self.studentized[~np.isnan(self.studentized)]
        return self._after_curve(normality(self.fit, defined))

    @cached_property
    def equal_variance(self) -> Check:
        return self._after_curve(equal_variance(self.fit, self._patterns))

    @property
    def checks(self) -> tuple[Check, Check, Check, Check]:
        return self.linearity, self.independence, self.normality, self.equal_variance

    @property
    def notes(self) -> list[Note]:
        notes = self.fit.notes
        if self.has_leverage_one.any():
            notes.append(leverage_one_note(self.has_leverage_one, NEED_RESIDUALS))
        if self.fit.is_perfect and self.has_leverage_one.sum() < self.fit.n:
            text = f"The fit is perfect, so each point's {NEED_RESIDUALS} undefined."
            notes.append(Note("perfect-fit", text))
        if lacking := chosen(self.fit.names, np.isnan(self.vif)):
            text = f"The variance inflation factor is undefined for {listed(lacking)}."
            notes.append(Note("undefined-vif", text))
        if np.isnan(self.quartile_means).any():
            text = "There are too few distinct fitted values to fill all four quartiles."
            notes.append(Note("empty-quartiles", text))
        return notes

    def __repr__(self) -> str:
        rows = [["", "test", "statistic", "p", "verdict"]] + [
            [c.assumption, c.test, number(c.statistic, 4), number(c.p, 3), c.verdict]
            for c in self.checks
        ]
        lines = table(rows)
        for label, values in [("leverage", self.leverage), ("Cook's distance", self.cooks)]:
            if (i := _largest(values)) is not None:
                lines.append(f"Largest {label} {number(values[i], 4)}, in row {i + 1}")
        if (j := _largest(self.vif)) is not None:
            lines.append(f"Largest VIF {number(self.vif[j], 4)}, for {self.fit.names[j]}")
        findings = dict.fromkeys(
            f"{check.message} {check.remedy.text}" if check.remedy else check.message
            for check in self.checks
            if check.verdict != "ok"
        )
        return paragraphs(lines, [*findings, *self.notes])

    @cached_property
    def _patterns(self) -> Patterns:
        leverage, studentized = map(self.fit.data.counted, (self.leverage, self.studentized))
        return Patterns(self.fit, self.projection, leverage, studentized)

    def _is_straight_without(self, row: int) -> bool:
        fit, data = self.fit, self.fit.data
        weights = np.ones(len(self.residuals)) if fit.weights is None else fit.weights.copy()
        weights[row] = 0.0
        X, y, weights = data.X, data.y, data.counted(weights)
        if fit.degree is None:
            refit = ols(X, y, fit.has_intercept, weights=weights)
        else:
            refit = polyfit(X, y, fit.degree, fit.has_intercept, weights=weights)
        return refit.is_perfect or linearity(refit, diagnostics(refit)._patterns).verdict == "ok"

    def _after_curve(self, check: Check) -> Check:
        """A missed curve is left in the residuals, where it can fail any of the other tests."""
        return replace(check, remedy=MEND_CURVE) if check.remedy and self.misses_curve else check

    @cached_property
    def _one_minus_h(self) -> Floats:
        """NaN in place of 0, so that all that divides by it is undefined."""
        rest = self.fit.data.per_row(one_minus_leverage(self.projection), 1.0)
        return np.where(rest == 0, np.nan, rest)


def diagnostics(fit: Fit, *, ordered: bool | None = None) -> Diagnostics:
    """Leverage, influence, collinearity and assumption checks for `ols` or `polyfit`.

    `ordered` says whether the rows are in order of time or space, which independence needs.
    """
    if ordered not in (None, True, False):
        raise ValueError(f"ordered must be True, False or None, not {ordered!r}.")
    is_ordered = None if ordered is None else bool(ordered)
    return Diagnostics(fit, projection_of(fit, "Diagnosing"), is_ordered)


def _largest(values: Floats) -> int | None:
    return None if np.isnan(values).all() else int(np.nan_to_num(values, nan=-math.inf).argmax())
