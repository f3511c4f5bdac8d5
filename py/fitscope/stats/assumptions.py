"""One test for each assumption of least squares. No verdict depends on units."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..model.fit import Fit
from ..model.projection import Projection
from ..numerics.arrays import Floats, Measure
from . import remedies
from .added_terms import NEGLIGIBLE
from .autocorrelation import durbin_watson
from .multiple_tests import FALSE_ALARM_RATE
from .normality import SHAPIRO_WILK_LIMIT, jarque_bera, shapiro_wilk
from .patterns import Axis, Patterns
from .remedies import Remedy
from .row_order import is_sorted_by_response

# With fewer residual degrees of freedom, the tests' reference distributions do not hold.
FEWEST_DEGREES = 6

Assumption = Literal["linearity", "independence", "normality", "equal variance"]
Verdict = Literal["ok", "violated", "undefined"]


@dataclass(frozen=True)
class Check:
    """The outcome of one test. Where it is undefined, the message says why."""

    assumption: Assumption
    test: str
    statistic: Measure
    p: Measure
    verdict: Verdict
    message: str
    predictor: str | None = None
    """The one along which a violation shows, unless it shows best along the fitted values."""
    remedy: Remedy | None = None
    """Every violation has one."""


@dataclass(frozen=True)
class _Test:
    assumption: Assumption
    name: str

    def undefined(self, reason: str) -> Check:
        return Check(self.assumption, self.name, math.nan, math.nan, "undefined", reason)

    def ok(self, statistic: float, p: float, message: str) -> Check:
        return Check(self.assumption, self.name, statistic, p, "ok", message)

    def violated(
        self, statistic: float, p: float, message: str, remedy: Remedy, along: str | None = None
    ) -> Check:
        return Check(self.assumption, self.name, statistic, p, "violated", message, along, remedy)


def linearity(fit: Fit, patterns: Patterns) -> Check:
    """Would the square and cube of a predictor, or of the fitted values, improve the fit?

    Each is tried in turn. The p-value is for the whole search, so more predictors do not bring more
    false alarms.
    """
    test = _Test("linearity", "Ramsey RESET")
    if reason := _untestable(fit):
        return test.undefined(reason)
    curve = patterns.curve
    if curve is None:
        return test.undefined("The fit takes too few distinct values for a curve to show.")
    if not curve.is_clear:
        return test.ok(curve.f, curve.p, "The residuals show no clear curve.")
    name = _name(fit, curve.axis)
    if name is not None:
        remedy = remedies.add_powers(name)
    elif remedies.log_may_help(fit) and remedies.bends_upwards(fit):
        remedy = remedies.LOG_RESPONSE
    else:
        remedy = remedies.ADD_INTERACTIONS
    message = f"The residuals curve along {name or 'the fitted values'}."
    return test.violated(curve.f, curve.p, message, remedy, name)


def independence(fit: Fit, model: Projection, ordered: bool | None) -> Check:
    """Does each residual resemble the one in the row before?

    That is worth asking only if the rows are `ordered` in time or space. Unless told, we take them
    to be, if they do not look sorted by the response.
    """
    test = _Test("independence", "Durbin–Watson")
    if reason := _untestable(fit):
        return test.undefined(reason)
    if ordered is None and is_sorted_by_response(fit.data.X, fit.data.y):
        return test.undefined(
            "The rows look sorted by the response, which in itself makes neighbours alike. "
            "Put them in the order of collection."
        )
    if ordered is False:
        return test.undefined(
            "The rows are listed by name, or in another order that says nothing of when or where "
            "they were collected."
        )
    d, p = durbin_watson(fit.weighted_residuals / fit.rmse, model.Q)
    if p >= FALSE_ALARM_RATE:
        return test.ok(d, p, "Residuals in neighbouring rows show no clear link.")
    link = "are alike" if d < 2 else "tend to alternate in sign"
    return test.violated(d, p, f"Residuals in neighbouring rows {link}.", remedies.ADD_LAG)


def normality(fit: Fit, studentized: Floats) -> Check:
    """Do the studentized residuals look like a normal sample?"""
    is_large = len(studentized) > SHAPIRO_WILK_LIMIT
    test = _Test("normality", "Jarque–Bera" if is_large else "Shapiro–Wilk")
    if reason := _untestable(fit):
        return test.undefined(reason)
    if np.ptp(studentized) < NEGLIGIBLE:
        return test.undefined("The residuals are all equal, so they have no shape to test.")
    statistic, p = jarque_bera(studentized) if is_large else shapiro_wilk(studentized)
    if p >= FALSE_ALARM_RATE:
        return test.ok(statistic, p, "The residuals are consistent with a normal distribution.")
    takes_log = remedies.log_may_help(fit) and remedies.leans_upwards(studentized)
    message = "The residuals are not normal: see the Q-Q plot."
    remedy = remedies.LOG_RESPONSE if takes_log else remedies.ROBUST_FIT
    return test.violated(statistic, p, message, remedy)


def equal_variance(fit: Fit, patterns: Patterns) -> Check:
    """Does the size of the residuals rise, fall or bow along a predictor or the fitted values?"""
    test = _Test("equal variance", "Glejser")
    if reason := _untestable(fit):
        return test.undefined(reason)
    spread = patterns.spread
    if spread is None:
        return test.undefined("Too few points differ in fitted value for spreads to be compared.")
    if not spread.is_clear:
        is_curved = patterns.curve and patterns.curve.is_clear
        subject = "Apart from the curve, the spread" if is_curved else "The spread of the residuals"
        return test.ok(spread.f, spread.p, f"{subject} shows no clear trend.")
    name = _name(fit, spread.axis)
    takes_log = remedies.log_may_help(fit) and remedies.spreads_upwards(fit)
    message = f"The spread changes with {name or 'the fitted values'}."
    remedy = remedies.LOG_RESPONSE if takes_log else remedies.ROBUST_ERRORS
    if fit.data.weights is not None:
        along = "the weights" if spread.axis == "weights" else name or "the fitted values"
        message = f"The spread of the weighted residuals changes with {along}."
        remedy = remedies.OTHER_WEIGHTS
    return test.violated(spread.f, spread.p, message, remedy, name)


def _untestable(fit: Fit) -> str | None:
    if fit.df_residual < FEWEST_DEGREES:
        return f"There are too few rows to tell: this model needs {fit.rank + FEWEST_DEGREES}."
    return "The fit is perfect, so there are no residuals to test." if fit.is_perfect else None


def _name(fit: Fit, axis: Axis) -> str | None:
    return fit.data.names[axis] if isinstance(axis, int) else None
