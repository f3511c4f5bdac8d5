"""The diagnostics widget: how good a least-squares fit is, and whether to believe it."""

import math
from collections.abc import Sequence
from typing import Any, Literal, Required, TypedDict

import numpy as np

from ..methods.least_squares import ols
from ..model.notes import Note, leverage_one_note
from ..numerics.arrays import Floats, Measure
from ..stats.assumptions import Check
from ..stats.diagnostics import NEED_RESIDUALS, Diagnostics, diagnostics
from ..stats.influence import studentized_at
from ..stats.trend import Curve
from .replies import Indices, Straight, Topic
from .sample import Sample

PREVIEWS: dict[str, list[dict[str, Any]]] = {
    name: [{}]
    for name in ["well-specified", "misspecified", *(f"anscombe-{k}" for k in range(1, 5))]
}

TOPICS: list[Topic] = ["influence", "assumptions"]
WORRYING_COOKS = [0.5, 1.0]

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
    cooks: float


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
    residual_trend: Curve
    scale_trend: Curve
    line: Straight


def view(sample: Sample) -> DiagnosticsReply:
    """Rows are those of the table: one that is left out has NaN in each array."""
    if sample.n == 0:
        nothing = Note("no-points", "There are no points, so there is no fit yet.")
        return {"n": 0, "notes": [nothing, *sample.notes], "topics": TOPICS}
    fit = ols(sample.X, sample.y, names=sample.names)
    found = diagnostics(fit)
    rows: dict[RowMeasure, Floats] = {
        "fitted": fit.fitted,
        # The residuals of a perfect fit are rounding error, whose pattern means nothing.
        "residual": np.zeros(fit.n) if fit.is_perfect else fit.residuals,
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
        "pinned": pinned.nonzero()[0],
        "checks": found.checks,
        "cooks": _cooks_contours(found),
        "notes": notes,
        "topics": TOPICS,
    }
    if not fit.is_perfect and fit.df_residual:
        row = int(np.fmax(rows["cooks"], -1.0).argmax())
        result["influential"] = {"row": row, "cooks": rows["cooks"][row]}
        result["residual_trend"] = found.residual_trend
        result["scale_trend"] = found.scale_trend
        if pinned.any():
            notes.insert(0, leverage_one_note(pinned, NEED_RESIDUALS))
    if len(sample.names) == 1 and fit.rank == 2:
        result["line"] = {"x": sample.X[0, 0], "y": fit.fitted[0], "slope": fit.coef[0]}
    return result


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
