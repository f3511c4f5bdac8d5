"""The plane widget: a fit to two predictors, and how it wobbles from sample to sample."""

import math
from collections.abc import Sequence
from typing import Any, Literal, TypedDict

import numpy as np

from ..model.notes import Note
from ..numerics.arrays import Floats, Indices, Measure
from ..numerics.products import root_mean_square
from ..stats.bias_variance import slope_biases, slope_deviations
from .plane_samples import Samples, checked_fit
from .replies import Rows, Topic
from .sample import Sample

PREVIEWS: dict[str, list[dict[str, Any]]] = {
    "two-features": [{}],
    "penguins": [{"x": ["flipper_length_mm", "bill_length_mm"]}],
    "cholesterol": [{}],
}

# More would be a solid blot, so an even selection is drawn.
MOST_POINTS = 2000
# Ridge's error counts as less or more than least squares' once they differ by this share.
CLEAR_SHARE = 0.05


class Plane(TypedDict):
    level: float  # its height at `centre`, which keeps the digits that an intercept would lose
    intercept: float
    coef: list[float]


class Planes(TypedDict):
    """One method on every sample."""

    planes: list[Plane]
    wobble: list[float]  # each slope's standard deviation over all possible samples


class Accuracy(TypedDict):
    """What only made-up data can tell. Each figure is a root mean square over the two slopes."""

    plane: Plane  # the true one
    biases: list[float]
    bias: float
    wobble: float
    error: float  # √(bias² + wobble²)
    least_squares_error: float
    verdict: Literal["better", "even", "worse"]


class Points(TypedDict):
    rows: Indices  # of the table
    predictors: Rows
    responses: Rows  # one for each sample whose points can be shown


class PlaneReply(TypedDict):
    names: list[str]
    response: str
    n: int
    points: Points
    ends: list[list[float]]  # of the two predictors' axes, and then the response's
    centre: list[float]
    correlation: float
    inflation: float  # how many times larger least squares' wobble is than with no correlation
    noise: float
    lam: float
    lambdas: list[float]  # the slider's stops
    fitted: Planes
    least_squares: Planes
    rss: list[float]
    r2: list[Measure]
    truth: Accuracy | None
    notes: Sequence[Note]
    topics: list[Topic]


def view(sample: Sample, correlation: float | None = None, lam: float = 0.0) -> PlaneReply:
    """Ridge on standardized columns. Only made-up data can be given another `correlation`."""
    fit = sample.remember("plane fit", None, lambda: checked_fit(sample))
    samples = sample.remember("plane", correlation, lambda: Samples(sample, fit, correlation))
    rss = samples.rss(lam).tolist()
    totals = samples.total_squares.tolist()
    topics: list[Topic] = ["ridge" if lam else "least-squares", "wobble"]
    if lam and samples.truth:
        topics.append("bias")
    return {
        "names": sample.names,
        "response": sample.response,
        "n": sample.n,
        "points": sample.remember("plane points", correlation, lambda: _points(sample, samples)),
        "ends": sample.remember("plane ends", None, lambda: _ends(sample, samples)),
        "centre": samples.scaling.mean.tolist(),
        "correlation": round(samples.correlation, 14) + 0.0,
        # The squared singular values are n(1 + r) and n(1 − r), so this is 1 / √(1 − r²).
        "inflation": sample.n / float(samples.svd.s.prod()),
        "noise": samples.noise,
        "lam": lam,
        "lambdas": _lambda_stops(sample.n),
        "fitted": _planes(samples, lam),
        "least_squares": _planes(samples, 0.0),
        "rss": rss,
        "r2": [
            1 - left / total if total else math.nan for left, total in zip(rss, totals, strict=True)
        ],
        "truth": _accuracy(samples, lam),
        "notes": sample.notes,
        "topics": topics,
    }


def _points(sample: Sample, samples: Samples) -> Points:
    drawn = np.linspace(0, sample.n - 1, min(sample.n, MOST_POINTS)).round().astype(int)
    return {
        "rows": np.flatnonzero(sample.complete)[drawn],
        "predictors": samples.X[drawn].T,
        "responses": samples.responses[:, drawn],
    }


def _ends(sample: Sample, samples: Samples) -> list[list[float]]:
    """For made-up data they suit every correlation, so that the axes hold still."""
    if not samples.truth:
        return [[float(column.min()), float(column.max())] for column in [*sample.X.T, sample.y]]
    mean, scale, slopes = sample.X.mean(axis=0), sample.X.std(axis=0), samples.truth["coef"]
    reach = scale * np.hypot(*((sample.X - mean) / scale).T).max()
    middles = [*mean, samples.truth["intercept"] + mean @ slopes]
    reaches = [*reach, reach @ np.abs(slopes) + samples.noise]
    return [[float(at - far), float(at + far)] for at, far in zip(middles, reaches, strict=True)]


def _lambda_stops(n: int) -> list[float]:
    """Round numbers on either side of n, at which ridge halves an uncorrelated slope."""
    round_numbers = [float(f"{digit}e{power}") for power in range(-3, 9) for digit in (1, 2, 3, 5)]
    return [0.0, *(lam for lam in round_numbers if n / 500 <= lam <= 4 * n)]


def _plane(samples: Samples, level: float, slopes: Floats) -> Plane:
    intercept = level - float(slopes @ samples.scaling.mean)
    return {"level": level, "intercept": intercept, "coef": slopes.tolist()}


def _wobble(samples: Samples, lam: float) -> Floats:
    wobble: Floats = slope_deviations(samples.svd, lam, samples.noise) / samples.scaling.scale
    return wobble


def _planes(samples: Samples, lam: float) -> Planes:
    fits = zip(samples.levels.tolist(), samples.slopes(lam), strict=True)
    return {
        "planes": [_plane(samples, level, slopes) for level, slopes in fits],
        "wobble": _wobble(samples, lam).tolist(),
    }


def _accuracy(samples: Samples, lam: float) -> Accuracy | None:
    if not samples.truth:
        return None
    slopes, scaling = samples.truth["coef"], samples.scaling
    biases = slope_biases(samples.svd, lam, slopes * scaling.scale) / scaling.scale + 0.0
    bias, wobble = root_mean_square(biases), root_mean_square(_wobble(samples, lam))
    error, unpenalized = math.hypot(bias, wobble), root_mean_square(_wobble(samples, 0.0))
    level = samples.truth["intercept"] + float(slopes @ scaling.mean)
    return {
        "plane": _plane(samples, level, slopes),
        "biases": biases.tolist(),
        "bias": bias,
        "wobble": wobble,
        "error": error,
        "least_squares_error": unpenalized,
        "verdict": _verdict(error, unpenalized),
    }


def _verdict(error: float, unpenalized: float) -> Literal["better", "even", "worse"]:
    if abs(error - unpenalized) <= CLEAR_SHARE * unpenalized:
        return "even"
    return "better" if error < unpenalized else "worse"
