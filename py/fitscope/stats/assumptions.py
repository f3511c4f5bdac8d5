"""One standard test for each assumption of least squares. No verdict depends on units."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..model.fit import SOLVER_ERROR, Fit
from ..model.projection import Projection
from ..numerics.arrays import Bools, Floats, Measure
from ..numerics.centring import standardize
from ..numerics.products import dot
from .autocorrelation import durbin_watson
from .distributions import chi_square_tail, f_tail
from .normality import SHAPIRO_WILK_LIMIT, jarque_bera, shapiro_wilk

FALSE_ALARM_RATE = 0.05
# With fewer residual degrees of freedom, the tests' reference distributions do not hold.
FEWEST_DEGREES = 6
# Breusch–Pagan's χ² law needs about this many rows for each column that it regresses on.
_ROWS_PER_COLUMN = 10
# A standardized quantity that varies by less than this is only showing its rounding error.
_NEGLIGIBLE = 1e-8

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


@dataclass(frozen=True)
class _Test:
    assumption: Assumption
    name: str

    def undefined(self, reason: str) -> Check:
        return Check(self.assumption, self.name, math.nan, math.nan, "undefined", reason)

    def judge(self, statistic: float, p: float, ok: str, violated: str) -> Check:
        if p < FALSE_ALARM_RATE:
            return Check(self.assumption, self.name, statistic, p, "violated", violated)
        return Check(self.assumption, self.name, statistic, p, "ok", ok)


def linearity(fit: Fit, model: Projection) -> Check:
    """Would the square and the cube of the fitted values improve the fit?"""
    test = _Test("linearity", "Ramsey RESET")
    if reason := _untestable(fit):
        return test.undefined(reason)
    z = _axis(fit, model)
    highest = z
    if fit.degree is not None:  # The terms that a polynomial lacks are its next two powers.
        highest = model.Z[-1] if len(model.Z) else np.ones(fit.n)
    left = fit.residuals / fit.rmse
    explained = 0.0
    added: list[Floats] = []
    for term in (highest * z, highest * z * z):
        new = model.unexplained(term)
        for earlier in added:
            new -= dot(earlier, new) * earlier
        length = math.sqrt(dot(new, new))
        if length > max(_NEGLIGIBLE, min(model.precision, 0.01)) * math.sqrt(dot(term, term)):
            added.append(new / length)
            share = float(dot(added[-1], left))
            explained, left = explained + share * share, left - share * added[-1]
    if not added:
        return test.undefined("The fit takes too few distinct values for a curve to show.")
    df = fit.df_residual - len(added)
    f = (explained / len(added)) / (max(float(dot(left, left)), 1e-30) / df)
    return test.judge(
        f,
        f_tail(f, len(added), df),
        "The residuals show no clear curve.",
        "The residuals follow a curve that the model misses.",
    )


def independence(fit: Fit, model: Projection) -> Check:
    """Does each residual resemble the one in the row before?"""
    test = _Test("independence", "Durbin–Watson")
    if reason := _untestable(fit):
        return test.undefined(reason)
    if _is_sorted(fit.data.y) and not any(map(_is_sorted, fit.data.X.T)):
        return test.undefined(
            "The rows are sorted by the response, which in itself makes neighbouring residuals "
            "alike. Put them in the order in which they were collected."
        )
    d, p = durbin_watson(fit.residuals / fit.rmse, model.Q)
    if d < 2:
        violated = (
            "Residuals in neighbouring rows are alike: the errors are linked, or the rows follow a "
            "pattern that the model misses."
        )
    else:
        violated = "Residuals in neighbouring rows tend to alternate in sign."
    return test.judge(d, p, "Residuals in neighbouring rows show no clear link.", violated)


def normality(fit: Fit, studentized: Floats) -> Check:
    """Do the studentized residuals look like a normal sample?"""
    is_large = len(studentized) > SHAPIRO_WILK_LIMIT
    test = _Test("normality", "Jarque–Bera" if is_large else "Shapiro–Wilk")
    if reason := _untestable(fit):
        return test.undefined(reason)
    if np.ptp(studentized) < _NEGLIGIBLE:
        return test.undefined("The residuals are all equal, so they have no shape to test.")
    statistic, p = jarque_bera(studentized) if is_large else shapiro_wilk(studentized)
    return test.judge(
        statistic,
        p,
        "The residuals are consistent with a normal distribution.",
        "The residuals are not normal: look for skew, heavy tails or outliers in the Q-Q plot.",
    )


def equal_variance(fit: Fit, model: Projection, usable: Bools) -> Check:
    """Do the squared residuals grow or shrink with the columns? Koenker's n·R².

    Where there are too few rows per column for its χ² law, the fitted values stand in for them.
    A row of leverage 1 is not `usable`: its residual is 0 whatever its variance.
    """
    test = _Test("equal variance", "Breusch–Pagan")
    if reason := _untestable(fit):
        return test.undefined(reason)
    pair = np.array([_axis(fit, model)[usable], (fit.residuals[usable] / fit.rmse) ** 2])
    (along, squares), scaling = standardize(pair.T)
    if model.factor.rank == 0 or scaling.constant[0] or scaling.scale[0] < _NEGLIGIBLE:
        rows = "All points" if usable.all() else "Apart from those of leverage 1, all points"
        return test.undefined(f"{rows} have the same fitted value, so no spreads can be compared.")
    if fit.degree is None and fit.has_intercept and fit.n >= _ROWS_PER_COLUMN * fit.rank:
        shares = dot(model.Q[:-1] if usable.all() else model.Q[:-1, usable], squares)
    else:
        shares = dot(along[None], squares) / math.sqrt(len(along))
    statistic = float(shares @ shares) if scaling.scale[1] > _NEGLIGIBLE else 0.0
    return test.judge(
        statistic,
        chi_square_tail(statistic, len(shares)),
        "The spread of the residuals shows no clear trend.",
        "The spread of the residuals changes across the data, so the standard errors may mislead.",
    )


def _untestable(fit: Fit) -> str | None:
    if fit.df_residual < FEWEST_DEGREES:
        return f"There are too few rows to tell: this model needs {fit.rank + FEWEST_DEGREES}."
    return "The fit is perfect, so there are no residuals to test." if fit.is_perfect else None


def _axis(fit: Fit, model: Projection) -> Floats:
    """The standardized fitted values; or a lone predictor, which serves even at a slope of 0."""
    if fit.data.X.shape[1] == 1:
        values = fit.data.X[:, 0]
    else:
        values = model.predict(fit.data.X, model.plane.level(0.0))
        if np.ptp(values) < SOLVER_ERROR * fit.y_spread:
            return np.zeros(fit.n)
    return np.asarray(standardize(values[:, None])[0][0])


def _is_sorted(values: Floats) -> bool:
    if values[0] == values[-1]:
        return False
    rising = values if values[0] < values[-1] else values[::-1]
    return bool((rising[1:] >= rising[:-1]).all())
