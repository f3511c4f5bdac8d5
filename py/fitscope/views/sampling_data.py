"""Shuffles and bootstrap resamples of given points."""

import math
from collections import deque
from collections.abc import Iterator
from typing import Literal

import numpy as np

from ..methods.least_squares import ols
from ..model.fit import Fit
from ..model.notes import Note
from ..numerics.arrays import Floats, Indices
from ..numerics.products import root_mean_square
from ..stats.bootstrap import bootstrap, deviation_of, times_picked
from ..stats.inference import inference
from ..stats.permutation import PermutationTest, permutation_test, shuffles
from ..stats.repeated_samples import t_density, usual_counts
from ..stats.resampling import random_rows
from .progress import Progress
from .remembered import remembered_fit
from .replies import Straight
from .sample import Sample
from .sampling_reply import LEVEL, Bins, Bootstrapped, Shuffled, bins_about

# A long table gets fewer draws, so that they hold about this many rows in all.
_MOST_ROWS_DRAWN, _FEWEST_DRAWS = 20_000_000, 40
# Among more points than this, no one could tell a resample from the data.
_MOST_POINTS_SHOWN = 1000
# An axis reaches at least so many standard errors each way, and is stretched to no more than so
# many to take in the data's own slope.
_LEAST_REACH, _MOST_REACH = 4.5, 12
_BINS_TO_AN_ERROR = 4


def shuffled(sample: Sample, count: int, seed: int, progress: Progress) -> Shuffled:
    fit, line = _centred_fit(sample)
    count, notes = _affordable(sample, count)
    test = permutation_test(fit, count, seed, progress=progress)
    heights, slopes = test.draws.T
    latest = np.zeros(0)
    if sample.n <= _MOST_POINTS_SHOWN:
        latest = sample.per_row(sample.y[_last(shuffles(sample.n, count, seed))])
    return {
        "mode": "shuffle",
        "n": sample.n,
        "line": line,
        "centre": line["x"],
        "heights": heights,
        "slopes": slopes,
        "latest": latest,
        "marked": test.as_extreme,
        "counted": int(test.as_extreme.sum()),
        "spread": deviation_of(slopes),
        "bins": _shuffle_bins(fit),
        "p": test.p,
        "formula_p": float(inference(fit).p[1]),
        "exhaustive": test.exhaustive,
        "verdict": _verdict(test),
        "notes": notes,
        "topics": ["permutation-test"],
    }


def bootstrapped(sample: Sample, count: int, seed: int, progress: Progress) -> Bootstrapped:
    fit, line = _centred_fit(sample)
    if fit.is_perfect:
        raise ValueError("The points lie exactly on a line, so every resample gives that line.")
    count, notes = _affordable(sample, count)
    found, formula = bootstrap(fit, count, seed, progress=progress), inference(fit, LEVEL)
    heights, slopes = found.draws.T
    (lower, upper), error = found.intervals[1].tolist(), float(formula.stderr[1])
    if not math.isnan(lower):
        notes = notes + [note for note in found.notes if note.code == "few-rows"]
    outside = (slopes < lower) | (slopes > upper)
    latest = np.zeros(0)
    if sample.n <= _MOST_POINTS_SHOWN:
        latest = sample.per_row(times_picked(_last(random_rows(sample.n, count, seed))[None])[0])
    # The sandwich's error is what the resamples' spread will come to, so the axis holds still.
    widest = float(np.fmax(error, inference(fit, errors="hc3").stderr[1]))
    width = widest / _BINS_TO_AN_ERROR

    def formula_curve(k: Floats) -> Floats:
        return width / error * t_density(k * width / error, formula.df)

    return {
        "mode": "bootstrap",
        "n": sample.n,
        "line": line,
        "centre": line["x"],
        "heights": heights,
        "slopes": slopes,
        "latest": latest,
        "marked": outside,
        "counted": int(outside.sum()),
        "spread": float(found.stderr[1]),
        "bins": bins_about(line["slope"], width, 4 * _BINS_TO_AN_ERROR, formula_curve),
        "lower": lower,
        "upper": upper,
        "formula_error": error,
        "formula_lower": float(formula.intervals[1, 0]),
        "formula_upper": float(formula.intervals[1, 1]),
        "slopeless": int(np.isnan(slopes).sum()),
        "notes": notes,
        "topics": ["bootstrap"],
    }


def _centred_fit(sample: Sample) -> tuple[Fit, Straight]:
    """With x measured from its mean, an intercept is a height, and keeps its digits."""
    sample.require(rows=3, most_features=1)
    if remembered_fit(sample).rank < 2:
        raise ValueError(f"Every point has the same {sample.names[0]}, so there is no slope.")
    centre = float((sample.X / sample.n).sum())
    fit = sample.remember("centred fit", None, lambda: ols(sample.X - centre, sample.y))
    return fit, {"x": centre, "y": fit.intercept, "slope": float(fit.coef[0])}


def _affordable(sample: Sample, count: int) -> tuple[int, list[Note]]:
    most = max(_MOST_ROWS_DRAWN // sample.n, _FEWEST_DRAWS)
    if count <= most:
        return count, sample.notes
    text = f"With {sample.n:,} rows, this figure stops at {most:,} draws."
    return most, [*sample.notes, Note("fewer-draws", text)]


def _last(blocks: Iterator[Indices]) -> Indices:
    last: Indices = deque(blocks, maxlen=1)[0][-1]
    return last


def _verdict(test: PermutationTest) -> Literal["rare", "common", "undecided"]:
    """Which side of 5% the p-value lies, where more shuffles could hardly change that."""
    if test.exhaustive:
        return "rare" if test.p <= 1 - LEVEL else "common"
    fewest, most = usual_counts(len(test.draws), 1 - LEVEL)
    found = test.as_extreme.sum()
    if found < fewest:
        return "rare"
    return "common" if found > most else "undecided"


def _shuffle_bins(fit: Fit) -> Bins:
    """The curve is Student's t, redrawn in slopes: its tails beyond the data's are the formula's p.

    A shuffle's slope is its correlation r times the steepest possible, and t = r·√(df / (1 − r²)).
    """
    df, slope = fit.n - 2, abs(float(fit.coef[0]))
    steepest = fit.y_spread / root_mean_square(fit.data.X[:, 0])
    error = steepest / math.sqrt(fit.n - 1)
    width = error / _BINS_TO_AN_ERROR
    reach = min(_LEAST_REACH * error, 1.1 * steepest)
    if slope < _MOST_REACH * error:
        reach = max(reach, 1.1 * slope)
    if slope > width:  # A bin starts just short of the data's slope, so a tie counts in the tail.
        width = (1 - 1e-9) * slope / round(slope / width)

    def density(k: Floats) -> Floats:
        r = k * width / steepest
        rest = np.where(np.abs(r) < 1, 1 - r * r, np.nan)
        t_per_bin: Floats = width / steepest * np.sqrt(df / rest**3)
        return t_density(r * np.sqrt(df / rest), df) * t_per_bin

    return bins_about(0.0, width, math.ceil(reach / width), density)
