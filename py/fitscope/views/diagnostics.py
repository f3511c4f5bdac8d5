"""The diagnostics widget: how good a least-squares fit is, and whether to believe it."""

import math
from collections.abc import Sequence
from typing import Any, Literal, NotRequired, Required, TypedDict

import numpy as np

from ..model.notes import Note, leverage_one_note
from ..model.projection import projection_of
from ..numerics.arrays import Floats, Indices, Measure
from ..stats.assumptions import Assumption, Check
from ..stats.diagnostics import LARGE_COOKS, NEED_RESIDUALS, NOTABLE_COOKS, Diagnostics, diagnostics
from ..stats.influence import studentized_at
from ..stats.remedies import CHECK_INFLUENTIAL
from ..stats.trend import Curve, Smoother, trend_of
from .remembered import remembered_fit
from .replies import Straight, Topic
from .sample import Sample

PREVIEWS: dict[str, list[dict[str, Any]]] = {
    name: [{}]
    for name in ["well-specified", "misspecified", *(f"anscombe-{k}" for k in range(1, 5))]
}

TOPICS: list[Topic] = ["influence", "assumptions"]
WORRYING_COOKS = [NOTABLE_COOKS, LARGE_COOKS]
# Past this many rows, a flaw that is too slight to matter can fail a test.
_MANY_ROWS = 5000
# About one studentized residual in 80 is this far out by chance.
_OUTLYING = 2.5
_MOST_NAMED = 3

RowMeasure = Literal["fitted", "residual", "studentized", "quantile", "scale", "leverage", "cooks"]


class CooksContour(TypedDict):
    level: float
    worrying: bool
    studentized: Floats


class CooksContours(TypedDict):
    leverage: Floats
    contours: list[CooksContour]


class Influential(TypedDict):
    row: int
    cooks: Measure
    is_large: bool
    notable_above: float


class Along(TypedDict):
    """What a plot of the residuals shows them against, and their trend along it."""

    trend: Curve
    predictor: NotRequired[str]  # in place of the fitted values, if a fault shows along it
    values: NotRequired[Floats]


class Story(TypedDict):
    """The one thing that the figure's sentence should say."""

    about: Assumption | Literal["point", "leverage one", "untested", "noise"]
    may_be_slight: bool
    remedy: NotRequired[str]


class DiagnosticsReply(TypedDict, total=False):
    n: Required[int]
    notes: Required[Sequence[Note]]
    topics: Required[list[Topic]]
    r2: Measure
    adj_r2: Measure
    rmse: float
    mae: float
    rows: dict[RowMeasure, Floats]
    pinned: Indices  # the rows of leverage 1
    checks: Sequence[Check]
    cooks: CooksContours
    influential: Influential
    outliers: list[int]  # the rows that the plots name, the worst first
    is_weighted: bool  # and so are its residuals
    residual_plot: Along
    scale_plot: Along
    story: Story
    line: Straight


def remembered_diagnostics(sample: Sample, intercept: bool, alphabetical: bool) -> Diagnostics:
    def compute() -> Diagnostics:
        return diagnostics(
            remembered_fit(sample, intercept), ordered=False if alphabetical else None
        )

    return sample.remember("diagnostics", (intercept, alphabetical), compute)


def view(sample: Sample, alphabetical: bool = False, intercept: bool = True) -> DiagnosticsReply:
    """Rows are those of the table: one that is left out has NaN in each array.

    `alphabetical` says that the rows have names, and are in the order of those.
    """
    if sample.n == 0:
        nothing = Note("no-points", "There are no points, so there is no fit yet.")
        return {"n": 0, "notes": [nothing, *sample.notes], "topics": TOPICS}
    found = remembered_diagnostics(sample, intercept, alphabetical)
    fit = found.fit
    rows: dict[RowMeasure, Floats] = {
        "fitted": fit.fitted,
        # The residuals of a perfect fit are rounding error, whose pattern means nothing.
        "residual": np.zeros(fit.n) if fit.is_perfect else found.residuals,
        "studentized": found.studentized,
        "quantile": found.qq,
        "scale": found.scale_location,
        "leverage": found.leverage,
        "cooks": found.cooks,
    }
    rows = {name: sample.per_row(values) for name, values in rows.items()}
    pinned = rows["leverage"] == 1
    notes = [*_what_is_undefined(found), *fit.solver_notes, *sample.notes]
    result: DiagnosticsReply = {
        "n": fit.n,
        "r2": fit.r2,
        "adj_r2": fit.adj_r2,
        "rmse": 0.0 if fit.is_perfect else fit.rmse,
        "mae": 0.0 if fit.is_perfect else fit.mae,
        "rows": rows,
        "is_weighted": sample.weights is not None,
        "pinned": pinned.nonzero()[0],
        "checks": found.checks,
        "cooks": _cooks_contours(found),
        "notes": notes,
        "topics": TOPICS,
    }
    if found.most_influential is not None:
        numbers = np.flatnonzero(sample.complete)
        row = int(numbers[found.most_influential])
        result["outliers"] = numbers[_outliers(found)].tolist()
        result["influential"] = _influential(row, float(rows["cooks"][row]))
        result["residual_plot"] = _along(sample, found, found.linearity, found.residuals)
        result["scale_plot"] = _along(sample, found, found.equal_variance, found.scale_location)
        result["story"] = _story(found)
        if pinned.any():
            notes.insert(0, leverage_one_note(pinned, NEED_RESIDUALS))
    if len(sample.names) == 1 and fit.rank == 2:
        # It is only drawn, so its slope need not be refined.
        slope = projection_of(fit, "Drawing a line").plane.coef[0]
        result["line"] = {"x": sample.X[0, 0], "y": fit.fitted[0], "slope": slope}
    return result


def _influential(row: int, cooks: float) -> Influential:
    is_large = cooks > LARGE_COOKS
    return {"row": row, "cooks": cooks, "is_large": is_large, "notable_above": NOTABLE_COOKS}


def _outliers(found: Diagnostics) -> Indices:
    """Rows that pull on the fit, and then those that lie far from it."""
    pulling = _largest_over(found.cooks, NOTABLE_COOKS)
    outlying = _largest_over(abs(found.studentized), _OUTLYING)
    return np.array(list(dict.fromkeys(pulling + outlying))[:_MOST_NAMED], np.intp)


def _largest_over(values: Floats, least: float) -> list[int]:
    over = np.flatnonzero(values > least)
    largest: list[int] = over[np.argsort(-values[over])[:_MOST_NAMED]].tolist()
    return largest


def _along(sample: Sample, found: Diagnostics, check: Check, values: Floats) -> Along:
    """A fault along one of several predictors may not show against the fitted values at all."""
    if check.predictor is None or len(sample.names) == 1:
        fitted = found.fit.fitted
        if np.isnan(values).any():
            return {"trend": trend_of(fitted, values)}
        return {"trend": sample.remember("smoother", found, lambda: Smoother(fitted)).trend(values)}
    x = sample.X[:, sample.names.index(check.predictor)]
    return {"trend": trend_of(x, values), "predictor": check.predictor, "values": sample.per_row(x)}


def _story(found: Diagnostics) -> Story:
    """A cause comes before what it may lead to: a curve or a wild point can fail every test."""
    by_weight = found.linearity, found.equal_variance, found.independence, found.normality
    failed = [check for check in by_weight if check.verdict == "violated"]
    pinned = np.count_nonzero(found.has_leverage_one)
    if found.misses_curve:
        return _failure(found.linearity, found.fit.n)
    if found.linearity in failed or (found.cooks > LARGE_COOKS).any():
        return {"about": "point", "may_be_slight": False, "remedy": CHECK_INFLUENTIAL.text}
    # Points of leverage 1 matter more than a failed test only if they alone set every slope.
    if pinned and (not failed or pinned == found.fit.rank - 1):
        return {"about": "leverage one", "may_be_slight": False}
    if failed:
        return _failure(failed[0], found.fit.n)
    is_tested = any(check.verdict == "ok" for check in by_weight)
    return {"about": "noise" if is_tested else "untested", "may_be_slight": False}


def _failure(check: Check, n: int) -> Story:
    assert check.remedy
    return {"about": check.assumption, "may_be_slight": n > _MANY_ROWS, "remedy": check.remedy.text}


def _what_is_undefined(found: Diagnostics) -> list[Note]:
    fit = found.fit
    if fit.n == 1:
        text = "One point leaves nothing to explain or to check, so R² is undefined."
        return [Note("one-point", text)]
    if fit.y_spread == 0:
        text = "The response is constant, so R² is undefined and there are no errors to examine."
        return [Note("constant-response", text)]
    if fit.df_residual == 0:
        text = (
            f"With {fit.n} points and as many free parameters, the fit cannot miss. Every point "
            "has leverage 1, R² = 1 proves nothing, and adjusted R² is undefined."
        )
        return [Note("no-residual-df", text)]
    if fit.is_perfect:
        text = (
            "The fit is perfect. With no errors to measure against, studentized residuals and "
            "Cook's distances are undefined."
        )
        return [Note("perfect-fit", text)]
    return []


def _cooks_contours(found: Diagnostics) -> CooksContours:
    """Where Cook's distance, r²h / (rank · (1 − h)), takes each level: r against leverage h."""
    highest = min(1.15 * float(found.leverage.max()), 1.0)
    h = highest * np.linspace(0.02, 1, 60) ** 2
    largest = float(np.fmax(found.cooks, 0.0).max())
    levels = WORRYING_COOKS
    if 0 < largest < levels[0] / 2 and highest < 1:
        # The usual levels are far out of sight, so a lower one gives the plot a scale.
        levels = [10.0 ** math.floor(math.log10(largest)), *levels]
    contours: list[CooksContour] = [
        {
            "level": level,
            "worrying": level in WORRYING_COOKS,
            "studentized": studentized_at(level, h, found.fit.rank),
        }
        for level in levels
    ]
    return {"leverage": h, "contours": contours}
