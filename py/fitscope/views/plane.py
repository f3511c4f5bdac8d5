"""The plane widget: a fit to two predictors, and how it wobbles from sample to sample."""

import math
from collections.abc import Sequence
from typing import Any, Literal, TypedDict

import numpy as np

from ..model.notes import Note
from ..numerics.arrays import Floats, Indices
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
ROUND_NUMBERS = [float(f"{digit}e{power}") for power in range(-3, 8) for digit in (1, 2, 3, 5)]


class Planes(TypedDict):
    """One method on every sample."""

    intercepts: Floats
    slopes: Rows  # a row for each predictor
    wobble: list[float]  # each slope's standard deviation over all possible samples


class Accuracy(TypedDict):
    """What only made-up data can tell."""

    intercept: float
    coef: list[float]
    biases: list[float]
    bias: float  # from here on, each is a root mean square over the two slopes
    wobble: float
    error: float  # √(bias² + wobble²)
    least_squares_error: float
    verdict: Literal["better", "even", "worse"]


class Points(TypedDict):
    rows: Indices  # of the table
    predictors: Rows
    responses: Floats  # those of each sample whose points can be shown, end to end


class PlaneReply(TypedDict):
    names: list[str]
    response: str
    n: int
    points: Points
    ends: list[list[float]]  # of the two predictors' axes, and then the response's
    centre: list[float]
    levels: Floats  # each sample's planes are this high at `centre`, where no digits cancel
    correlation: float
    inflation: float  # how many times larger least squares' wobble is than with no correlation
    noise: float
    lam: float
    lambdas: list[float]  # the slider's stops
    fitted: Planes
    least_squares: Planes
    rss: Floats  # for each sample whose points can be shown
    r2: Floats
    truth: Accuracy | None
    notes: Sequence[Note]
    topics: list[Topic]


def view(sample: Sample, correlation: float | None = None, lam: float = 0.0) -> PlaneReply:
    """Ridge on standardized columns. Only made-up data can be given another `correlation`."""
    fit = sample.remember("plane fit", None, lambda: checked_fit(sample))
    samples = sample.remember("plane", correlation, lambda: Samples(sample, fit, correlation))
    least_squares = sample.remember("plane least squares", correlation, lambda: _planes(samples, 0))
    fitted = _planes(samples, lam) if lam else least_squares
    rss, totals = samples.rss(lam), samples.total_squares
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
        "levels": samples.levels,
        "correlation": round(samples.correlation, 14) + 0.0,
        # The squared singular values are n(1 + r) and n(1 − r), so this is 1 / √(1 − r²).
        "inflation": sample.n / float(samples.svd.s.prod()),
        "noise": samples.noise,
        "lam": lam,
        "lambdas": _lambda_stops(sample.n),
        "fitted": fitted,
        "least_squares": least_squares,
        "rss": rss,
        "r2": 1 - rss / np.where(totals > 0, totals, np.nan),
        "truth": _accuracy(samples, lam, fitted, least_squares),
        "notes": sample.notes,
        "topics": topics,
    }


def _points(sample: Sample, samples: Samples) -> Points:
    drawn = np.linspace(0, sample.n - 1, min(sample.n, MOST_POINTS)).round().astype(int)
    return {
        "rows": np.flatnonzero(sample.complete)[drawn],
        "predictors": samples.X[drawn].T,
        "responses": samples.responses[:, drawn].ravel(),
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
    return [0.0, *(lam for lam in ROUND_NUMBERS if n / 500 <= lam <= 4 * n)]


def _planes(samples: Samples, lam: float) -> Planes:
    slopes, scaling = samples.slopes(lam), samples.scaling
    return {
        "intercepts": samples.levels - slopes @ scaling.mean,
        "slopes": slopes.T,
        "wobble": (slope_deviations(samples.svd, lam, samples.noise) / scaling.scale).tolist(),
    }


def _over_both(values: list[float]) -> float:
    """The root mean square of a figure for each slope."""
    return math.hypot(*values) / math.sqrt(2)


def _accuracy(
    samples: Samples, lam: float, fitted: Planes, least_squares: Planes
) -> Accuracy | None:
    if not samples.truth:
        return None
    slopes, scale = samples.truth["coef"], samples.scaling.scale
    biases = (slope_biases(samples.svd, lam, slopes * scale) / scale).tolist()
    bias, wobble = _over_both(biases), _over_both(fitted["wobble"])
    error, unpenalized = math.hypot(bias, wobble), _over_both(least_squares["wobble"])
    return {
        "intercept": samples.truth["intercept"],
        "coef": slopes.tolist(),
        "biases": biases,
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
