"""How sure a least-squares fit is, if its errors are independent, normal and of equal variance."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..model.data import NewRows, as_new_rows, as_number
from ..model.fit import Fit
from ..model.notes import Note, counted
from ..model.projection import Projection, projection_of
from ..model.summary import number, paragraphs, table
from ..numerics.arrays import Floats
from ..numerics.products import root_mean_square
from .distributions import f_tail, t_critical, t_tails
from .standard_errors import error_of_mean, errors_of_parameters


class Interval(NamedTuple):
    lower: Floats
    upper: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Inference:
    """Tests and intervals. Arrays of parameters start with the intercept, if the fit has one."""

    fit: Fit
    projection: Projection
    level: float

    @property
    def df(self) -> int:
        """Residual degrees of freedom."""
        return self.fit.n - self.fit.rank

    @property
    def df_model(self) -> int:
        return self.fit.rank - self.fit.has_intercept

    @property
    def sigma(self) -> float:
        """The estimated deviation of the errors, √(RSS / df)."""
        return self.fit.rmse * math.sqrt(self.fit.n / self.df) if self.df else math.nan

    @property
    def estimates(self) -> Floats:
        return self.fit.parameters

    @cached_property
    def stderr(self) -> Floats:
        """σ times the square root of the diagonal of (XᵀX)⁻¹."""
        errors = errors_of_parameters(self.projection, self.sigma)
        return errors if self.fit.has_intercept else errors[1:]

    @cached_property
    def t(self) -> Floats:
        testable = (self.stderr > 0) & np.isfinite(self.stderr) & (not self.fit.is_perfect)
        return self.estimates / np.where(testable, self.stderr, np.nan)

    @cached_property
    def p(self) -> Floats:
        """The two-sided p-value for each parameter being 0."""
        return np.array([t_tails(t, self.df) if self.df else math.nan for t in self.t.tolist()])

    @cached_property
    def f(self) -> float:
        """The F statistic for all the coefficients being 0."""
        if self.df == 0 or self.df_model == 0 or self.fit.is_perfect:
            return math.nan
        mean = self.projection.plane.level(0.0)
        explained = self.projection.predict(self.fit.data.X, mean)
        explained -= self.projection.plane.level(mean)
        return (root_mean_square(explained) / self.fit.rmse) ** 2 * self.df / self.df_model

    @property
    def f_p(self) -> float:
        return math.nan if math.isnan(self.f) else f_tail(self.f, self.df_model, self.df)

    @property
    def intervals(self) -> Floats:
        """A confidence interval for each parameter: a row of lower and upper."""
        return np.column_stack(self._around(self.estimates, self.stderr))

    def confidence_interval(self, X: NewRows) -> Interval:
        """Where the mean of y lies, at each row of X."""
        return self._band(X, noise=0.0)

    def prediction_interval(self, X: NewRows) -> Interval:
        """Where one new observation will lie, at each row of X."""
        return self._band(X, noise=1.0)

    @property
    def notes(self) -> list[Note]:
        notes = self.fit.notes
        if self.df and self.fit.is_perfect:
            text = "The fit is perfect: with no noise to test against, p-values are undefined."
            notes.append(Note("perfect-fit", text))
        if self.df and self.df_model < len(self.fit.names):
            text = "What the data do not determine has no standard error or interval."
            notes.append(Note("undetermined-errors", text))
        if self.df_model == 0:
            notes.append(Note("no-slope", "The fit has no slope to test, so F is undefined."))
        return notes

    def __repr__(self) -> str:
        percent = f"{100 * self.level:g}%"
        rows = [["", "estimate", "std. error", "t", "p", f"{percent} from", "to"]]
        columns = np.column_stack([self.estimates, self.stderr, self.t, self.p, self.intervals])
        for label, values in zip(self.fit.parameter_names, columns.tolist(), strict=True):
            rows.append([label, *map(number, values, (6, 4, 4, 3, 6, 6))])
        overall = (
            f"σ {number(self.sigma, 4)} with {counted(self.df, 'degree')} of freedom, "
            f"F {number(self.f, 4)}, p {number(self.f_p, 3)}"
        )
        return paragraphs([*table(rows), overall], self.notes)

    def _band(self, X: NewRows, noise: float) -> Interval:
        design = as_new_rows(X, self.fit.data)
        error = self.sigma * np.hypot(error_of_mean(self.projection, design), noise)
        return self._around(self.projection.predict(design, 0.0), error)

    def _around(self, centre: Floats, error: Floats) -> Interval:
        margin = error * (t_critical(self.level, self.df) if self.df else math.nan)
        with np.errstate(invalid="ignore", over="ignore"):
            return Interval(centre - margin, centre + margin)


def inference(fit: Fit, level: float = 0.95) -> Inference:
    """Standard errors, tests and intervals for a fit from `ols` or `polyfit`."""
    level = as_number(level, "level")
    if not 0 < level < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.95, not {level:g}.")
    return Inference(fit, projection_of(fit, "Inference"), level)
