"""Diagnostics of a least-squares fit: its points, its columns and its assumptions."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..model.fit import Fit
from ..model.notes import chosen, listed, pinned_note
from ..model.summary import number, paragraphs, table
from ..numerics.arrays import Floats
from ..numerics.centring import standardize
from ..numerics.projection import Projection, projection_of
from .assumptions import Check, equal_variance, independence, linearity, normality
from .distributions import normal_scores
from .trend import Curve, grouped, smooth


@dataclass(frozen=True, eq=False, repr=False)
class Diagnostics:
    """Arrays have an entry per row, in the data's order. Each is computed when first read."""

    fit: Fit
    projection: Projection

    @cached_property
    def leverage(self) -> Floats:
        """The diagonal of the hat matrix: how much each y pulls on its own fitted value."""
        return np.maximum(1 - self.projection.slack, 0.0)

    @cached_property
    def studentized(self) -> Floats:
        """Each residual over its own standard error, σ√(1 − h)."""
        fit = self.fit
        if fit.df_residual == 0 or fit.is_perfect:
            return np.full(fit.n, np.nan)
        return np.asarray(fit.residuals / fit.rmse / np.sqrt(self._slack * fit.n / fit.df_residual))

    @cached_property
    def studentized_external(self) -> Floats:
        """The same with σ estimated from the other rows, which makes it t-distributed."""
        df = self.fit.df_residual
        if df < 2:
            return np.full(self.fit.n, np.nan)
        others = np.maximum(df - self.studentized**2, 0.0) / (df - 1)
        with np.errstate(divide="ignore"):
            return np.asarray(self.studentized / np.sqrt(others))

    @cached_property
    def cooks(self) -> Floats:
        """Cook's distance: how far all the fitted values move when a row is left out."""
        return self.studentized**2 * self.leverage / (self._slack * max(self.fit.rank, 1))

    @cached_property
    def vif(self) -> Floats:
        """For each column, 1 / (1 − R²) of it on the others; infinite if it is collinear."""
        model, fit = self.projection, self.fit
        if fit.degree is None:
            constant = model.plane.x_scaling.constant
            inflation = fit.n * np.einsum("rk,rk->k", model.factor.W, model.factor.W)
            inflation[model.factor.collinear(constant)] = np.inf
            return np.where(constant, np.nan, inflation)
        with np.errstate(over="ignore", invalid="ignore"):
            powers = fit.data.X ** np.arange(1, fit.degree + 1)
            deviations = standardize(powers, fit.has_intercept)[1].scale
            return fit.n * (model.errors_of_parameters(1.0)[1:] * deviations) ** 2

    @cached_property
    def qq(self) -> Floats:
        """The normal quantile that matches each studentized residual's rank."""
        quantiles = np.full(self.fit.n, np.nan)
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
        return grouped(*self._along_fit(self.fit.residuals), groups=4)[1]

    @cached_property
    def residual_trend(self) -> Curve:
        return smooth(*self._along_fit(self.fit.residuals))

    @cached_property
    def scale_trend(self) -> Curve:
        return smooth(*self._along_fit(self.scale_location))

    @cached_property
    def linearity(self) -> Check:
        return linearity(self.fit, self.projection)

    @cached_property
    def independence(self) -> Check:
        return independence(self.fit, self.projection)

    @cached_property
    def normality(self) -> Check:
        return normality(self.fit, self.studentized[~np.isnan(self.studentized)])

    @cached_property
    def equal_variance(self) -> Check:
        return equal_variance(self.fit, self.projection)

    @property
    def checks(self) -> tuple[Check, Check, Check, Check]:
        return self.linearity, self.independence, self.normality, self.equal_variance

    @property
    def notes(self) -> list[str]:
        notes = self.fit.notes
        undefined = "studentized residual and Cook's distance are"
        if (pinned := self.projection.slack == 0).any():
            notes.append(pinned_note(pinned, undefined))
        if self.fit.is_perfect and not pinned.all():
            notes.append(f"The fit is perfect, so each point's {undefined} undefined.")
        if lacking := chosen(self.fit.names, np.isnan(self.vif)):
            notes.append(f"The variance inflation factor is undefined for {listed(lacking)}.")
        if np.isnan(self.quartile_means).any():
            notes.append("There are too few distinct fitted values to fill all four quartiles.")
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
        findings = dict.fromkeys(check.message for check in self.checks if check.verdict != "ok")
        return paragraphs(lines, [*findings, *self.notes])

    @cached_property
    def _slack(self) -> Floats:
        return np.where(self.projection.slack == 0, np.nan, self.projection.slack)

    @cached_property
    def _by_fitted(self) -> NDArray[np.intp]:
        return np.argsort(self.fit.fitted)

    def _along_fit(self, values: Floats) -> tuple[Floats, Floats]:
        """The fitted values in rising order, and those of `values` that are defined there."""
        order = self._by_fitted[~np.isnan(values)[self._by_fitted]]
        return self.fit.fitted[order], values[order]


def diagnostics(fit: Fit) -> Diagnostics:
    """Leverage, influence, collinearity and assumption checks for `ols` or `polyfit`."""
    return Diagnostics(fit, projection_of(fit, "Diagnosing"))


def _largest(values: Floats) -> int | None:
    return None if np.isnan(values).all() else int(np.nan_to_num(values, nan=-math.inf).argmax())
