"""How sure a least-squares fit is, if its errors are independent, with variance σ² / weight."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..model.along import Along, require_one_predictor
from ..model.data import NewRows, as_count, as_level, as_new_rows, as_vector
from ..model.fit import SOLVER_ERROR, Fit
from ..model.notes import Note, counted, leverage_one_note
from ..model.projection import Projection, projection_of
from ..model.summary import number, paragraphs, table
from ..numerics.arrays import Floats
from ..numerics.products import dot, root_mean_square
from .calibration import Calibration, IntervalMethod, InversePrediction
from .distributions import f_tail, t_critical, t_tails
from .new_weights import WeightRule, weight_rule
from .sandwich import Sandwich
from .standard_errors import error_of_mean, errors_of_parameters

Errors = Literal["classical", "hc3"]


class Interval(NamedTuple):
    lower: Floats
    upper: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Inference:
    """Tests and intervals. Arrays of parameters start with the intercept, if the fit has one."""

    fit: Fit
    projection: Projection
    level: float
    errors: Errors = "classical"

    @property
    def df(self) -> int:
        """Residual degrees of freedom."""
        return self.fit.n - self.fit.rank

    @property
    def df_model(self) -> int:
        return self.fit.rank - self.fit.has_intercept

    @property
    def sigma(self) -> float:
        """The estimated deviation of the errors, √(RSS / df): that of a row of weight 1."""
        return self._typical_sigma * math.sqrt(self.fit.mean_weight)

    @property
    def estimates(self) -> Floats:
        return self.fit.parameters

    @cached_property
    def stderr(self) -> Floats:
        """σ times the square root of the diagonal of (XᵀX)⁻¹, or the sandwich's in its place."""
        errors = self._errors(partial(errors_of_parameters, self.projection, self._typical_sigma))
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
        explained = self.projection.explained()
        if self._sandwich is None:
            return (root_mean_square(explained) / self.fit.rmse) ** 2 * self.df / self.df_model
        coordinates = dot(self.projection.Q[: self.df_model], explained / self._typical_sigma)
        return self._sandwich.wald(coordinates) / self.df_model

    @property
    def f_p(self) -> float:
        return math.nan if math.isnan(self.f) else f_tail(self.f, self.df_model, self.df)

    @property
    def intervals(self) -> Floats:
        """A confidence interval for each parameter: a row of lower and upper."""
        return np.column_stack(self._around(self.estimates, self.stderr))

    def confidence_interval(self, X: NewRows) -> Interval:
        """Where the mean of y lies, at each row of X."""
        design = as_new_rows(X, self.fit.data)
        return self._around(self.projection.predict(design, 0.0), self._error_of_mean(design))

    def prediction_interval(self, X: NewRows, *, weights: ArrayLike | None = None) -> Interval:
        """Where one new observation will lie, at each row of X, given its weight."""
        design = as_new_rows(X, self.fit.data)
        centre = self.projection.predict(design, 0.0)
        source = self.fit.data.source
        noise = self._noise(design, centre, weights, source.weights(X) if source else None)
        return self._around(centre, np.hypot(self._error_of_mean(design), noise))

    def inverse_prediction(
        self,
        y: ArrayLike,
        *,
        weights: ArrayLike | None = None,
        replicates: int = 1,
        method: IntervalMethod | None = None,
        along: Along | None = None,
    ) -> InversePrediction:
        """The x behind each new y, which is the mean of `replicates` readings of that weight.

        The `method` of the interval is "wald" for a line and "inversion" for a curve, unless given.
        `along` says how the columns of X follow from x, if the fit does not know.
        """
        if method not in (None, "wald", "inversion"):
            raise ValueError(f'method must be "wald" or "inversion", not {method!r}.')
        readings, count = as_vector(np.atleast_1d(y), "y"), as_count(replicates, "replicates", 1)
        along = _with_origin(along or _only_predictor(self.fit), self.fit)
        rows, weights_at, mean = along.rows, along.weights, self.projection.plane.level(0.0)

        def fitted(x: Floats) -> Floats:
            return self.projection.predict(rows(x), mean)

        def deviation(x: Floats) -> Floats:
            X, described = rows(x), weights_at(x) if weights_at else None
            noise = self._noise(X, fitted(x) + mean, weights, described) / math.sqrt(count)
            return np.asarray(np.hypot(self._error_of_mean(X), noise))

        rounding = SOLVER_ERROR * self.fit.y_spread
        calibration = Calibration(readings - mean, along, fitted, deviation, self._t, rounding)
        is_clear = not self.f_p > 1 - self.level  # A perfect fit has no p-value.
        found = calibration.read(method or ("wald" if along.is_line else "inversion"), is_clear)
        return replace(found, notes=[*found.notes, *self.notes]) if self.df == 0 else found

    @cached_property
    def weight_rule(self) -> WeightRule | None:
        """What gives a new observation its weight by default. If None, the caller must."""
        return weight_rule(self.fit.data)

    @property
    def notes(self) -> list[Note]:
        notes = self.fit.notes
        if self.df and self.fit.is_perfect:
            text = "The fit is perfect: with no noise to test against, p-values are undefined."
            notes.append(Note("perfect-fit", text))
        if self.df and self.df_model < len(self.fit.names):
            text = "What the data do not determine has no standard error or interval."
            notes.append(Note("undetermined-errors", text))
        if self.df and self._sandwich and self._sandwich.has_leverage_one.any():
            rows = self.fit.data.per_row(self._sandwich.has_leverage_one * 1.0) == 1
            notes.append(
                leverage_one_note(rows, "variance, and any robust error that needs it, is")
            )
        if self.df_model == 0:
            notes.append(Note("no-slope", "The fit has no slope to test, so F is undefined."))
        return notes

    def __repr__(self) -> str:
        percent = f"{100 * self.level:g}%"
        error = "HC3 error" if self.errors == "hc3" else "std. error"
        rows = [["", "estimate", error, "t", "p", f"{percent} from", "to"]]
        columns = np.column_stack([self.estimates, self.stderr, self.t, self.p, self.intervals])
        for label, values in zip(self.fit.parameter_names, columns.tolist(), strict=True):
            rows.append([label, *map(number, values, (6, 4, 4, 3, 6, 6))])
        overall = (
            f"σ {number(self.sigma, 4)} with {counted(self.df, 'degree')} of freedom, "
            f"F {number(self.f, 4)}, p {number(self.f_p, 3)}"
        )
        return paragraphs([*table(rows), overall], self.notes)

    @property
    def _typical_sigma(self) -> float:
        """The deviation of the error in a row of the mean weight."""
        return self.fit.rmse * math.sqrt(self.fit.n / self.df) if self.df else math.nan

    @cached_property
    def _sandwich(self) -> Sandwich | None:
        if self.errors == "classical" or self.df == 0:
            return None
        return Sandwich(self.fit, self.projection, self._typical_sigma)

    def _errors(self, errors_for: Callable[[Floats | None], Floats]) -> Floats:
        return errors_for(None) if self._sandwich is None else self._sandwich.errors(errors_for)

    def _error_of_mean(self, X: Floats) -> Floats:
        return self._typical_sigma * self._errors(partial(error_of_mean, self.projection, X))

    def _noise(
        self, X: Floats, y: Floats, weights: ArrayLike | None, described: Floats | None
    ) -> Floats:
        """The deviation of a new observation at each row of X, where y is expected.

        Its weight is the caller's, or else that `described` by a formula, or else by a rule.
        """
        if weights is not None:
            values = _as_new_weights(weights, len(y))
        elif described is not None:
            values = described
        elif self.weight_rule is not None:
            values = self.weight_rule.at(X, y)
        else:
            raise ValueError(
                "The interval depends on the new observation's weight, and the fit's weights "
                "follow no rule, such as 1/x², that would tell it. Pass it as weights=."
            )
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.asarray(self.sigma / np.sqrt(values))

    @property
    def _t(self) -> float:
        return t_critical(self.level, self.df) if self.df else math.nan

    def _around(self, centre: Floats, error: Floats) -> Interval:
        margin = error * self._t
        with np.errstate(invalid="ignore", over="ignore"):
            return Interval(centre - margin, centre + margin)


def inference(fit: Fit, level: float = 0.95, *, errors: Errors = "classical") -> Inference:
    """Standard errors, tests and intervals for a fit from `ols` or `polyfit`.

    With `errors="hc3"` they hold even if the rows differ in variance in some unknown way.
    """
    if errors not in ("classical", "hc3"):
        raise ValueError(f'errors must be "classical" or "hc3", not {errors!r}.')
    level = as_level(level)
    return Inference(fit, projection_of(fit, "Inference"), level, errors)


def _only_predictor(fit: Fit) -> Along:
    X, source = fit.data.X, fit.data.source
    if source:
        along = source.along()
    else:
        require_one_predictor(X.shape[1])
        along = Along(float(X.min()), float(X.max()), lambda x: x[:, None], is_line=True)
    return along._replace(is_line=along.is_line and fit.degree in (None, 1))


def _with_origin(along: Along, fit: Fit) -> Along:
    """For a line through it, the origin is a known point, so one standard makes a calibration."""
    if fit.has_intercept or not along.is_line:
        return along
    return along._replace(low=min(along.low, 0.0), high=max(along.high, 0.0))


def _as_new_weights(weights: ArrayLike, count: int) -> Floats:
    """A positive weight for each of `count` new observations, or one for them all."""
    values = as_vector(np.atleast_1d(weights), "weights")
    if len(values) not in (1, count):
        raise ValueError(f"weights must be one number or {count:,}, not {len(values):,}.")
    if not (values > 0).all():
        raise ValueError(f"A new observation's weight must be above 0, not {values.min():g}.")
    return values
