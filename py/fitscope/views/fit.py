"""The fit widget: the least-squares line through the reader's points."""

import math
from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

import numpy as np

from ..methods.least_squares import ols
from ..model.fit import Fit
from ..numerics.arrays import Floats, Measure
from ..numerics.products import root_mean_square
from ..stats.inference import Interval, inference
from .equation import equation
from .sample import Sample

PREVIEWS: dict[str, list[dict[str, Any]]] = {
    **{name: [{}] for name in ["empty", "line", *(f"anscombe-{k}" for k in range(1, 5))]},
    "penguins": [{"x": ["flipper_length_mm"]}],
}


class Point(TypedDict):
    x: float
    y: float


class Working(TypedDict):
    covariance: Measure
    variance: Measure


class Bands(TypedDict):
    x: Floats
    confidence: Interval
    prediction: Interval


class FitReply(TypedDict):
    n: int
    notes: Sequence[str]
    centre: NotRequired[Point]
    slope: NotRequired[Measure]
    intercept: NotRequired[Measure]
    equation: NotRequired[str]
    r2: NotRequired[Measure]
    rss: NotRequired[Measure]
    your_rss: NotRequired[Measure]
    working: NotRequired[Working]
    bands: NotRequired[Bands]


def view(
    sample: Sample,
    yours: list[float] | None = None,
    span: list[float] | None = None,
    working: bool = False,
) -> FitReply:
    """`yours` is the reader's own line, through (x₀, y₀) and (x₁, y₁). `span` asks for bands."""
    if sample.n == 0:
        return {"n": 0, "notes": ["There are no points, so there is no line yet.", *sample.notes]}
    fit = sample.remember("fit", None, lambda: ols(sample.X, sample.y, names=sample.names))
    x, y = sample.X[:, 0], sample.y
    has_slope = fit.rank == 2
    x_mean = float(x.mean())
    notes = _what_is_undefined(fit, sample) + sample.notes
    result: FitReply = {
        "n": fit.n,
        "r2": fit.r2,
        "rss": fit.rss,
        "notes": notes,
        "centre": {"x": x_mean, "y": float(fit.predict([x_mean])[0])},
    }
    if has_slope:
        right_side = equation(fit.model.parameters, x, y, sample.names[0])
        result |= {"slope": fit.coef[0], "intercept": fit.intercept, "equation": right_side}
    if yours:
        result["your_rss"] = _rss_of_line(x, y, *yours)
    if span and has_slope and fit.df_residual > 0:
        result["bands"] = _bands(fit, *span)
    elif span and has_slope:
        notes.append("Two points leave nothing to estimate the noise from, so there are no bands.")
    if working:
        result["working"] = _working(x, y)
    return result


def _what_is_undefined(fit: Fit, sample: Sample) -> list[str]:
    if fit.n == 1:
        return ["Every line through one point fits it, so slope, intercept and R² are undefined."]
    flat = f"Every point has the same {sample.response}, so R² is undefined: nothing varies."
    upright = (
        f"Every point has the same {sample.names[0]}, so slope and intercept are undefined: "
        f"all lines through the mean of {sample.response} fit equally well."
    )
    return [upright] * (fit.rank < 2) + [flat] * math.isnan(fit.r2)


def _bands(fit: Fit, low: float, high: float) -> Bands:
    grid, uncertainty = np.linspace(low, high, 60), inference(fit)
    return {
        "x": grid,
        "confidence": uncertainty.confidence_interval(grid),
        "prediction": uncertainty.prediction_interval(grid),
    }


def _rss_of_line(x: Floats, y: Floats, x0: float, y0: float, x1: float, y1: float) -> float:
    if x0 == x1:
        return math.nan
    rmse = root_mean_square(y - y0 - (y1 - y0) / (x1 - x0) * (x - x0))
    return len(y) * rmse * rmse


def _working(x: Floats, y: Floats) -> Working:
    """The textbook's route to the slope. Starting from the first point keeps equal values exact."""
    dx, dy = x - x[0], y - y[0]
    dx -= dx.mean()
    dy -= dy.mean()
    return {"covariance": float((dx * dy).mean()), "variance": float((dx * dx).mean())}
