"""Samples from a line that the reader sets, and how many of their intervals miss its slope."""

import math
from typing import Literal

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.products import root_mean_square
from ..stats.bootstrap import deviation_of
from ..stats.distributions import t_critical
from ..stats.inference import Errors
from ..stats.repeated_samples import (
    Shape,
    lines_through_noise,
    noise_sizes,
    slope_spread,
    t_density,
    usual_counts,
)
from .sample import Sample
from .sampling_reply import LEVEL, Bins, Simulated, bins_about

WIDTH = 10.0
"""The points are spread evenly from x = 0 to here."""
# With fewer samples, intervals that miss twice as often as they should would often pass.
_ENOUGH = 500
_T_BIN_WIDTH, _FEWEST_T_BINS = 0.25, 18


def simulated(
    memory: Sample,
    *,
    intercept: float,
    slope: float,
    n: int,
    noise: float,
    shape: Shape,
    errors: Errors,
    count: int,
    seed: int,
) -> Simulated:
    x, centre = (np.arange(n) + 0.5) * (WIDTH / n), WIDTH / 2
    key = (n, shape, errors, count, seed)
    lines, latest = memory.remember(
        "noise", key, lambda: lines_through_noise(x, shape, errors, count, seed)
    )
    t, critical = lines.slopes / lines.errors, t_critical(LEVEL, n - 2)
    misses = np.abs(t) > critical
    missed, usual = int(misses.sum()), usual_counts(count, 1 - LEVEL)
    is_exact = shape == "normal" and errors == "classical"
    band_x = np.linspace(0, WIDTH, 41)
    return {
        "mode": "simulate",
        "n": n,
        "shape": shape,
        "errors": errors,
        "line": {"x": 0.0, "y": float(intercept), "slope": float(slope)},
        "x": x,
        "y": intercept + slope * x + noise * latest,
        "band_x": band_x,
        "band": 2 * noise * noise_sizes(shape, x, band_x),
        "centre": centre,
        "heights": intercept + slope * centre + noise * lines.heights,
        "slopes": slope + noise * lines.slopes,
        "margins": critical * noise * lines.errors,
        "bins": _slope_bins(x, slope, noise, shape),
        "t": t,
        "t_critical": critical,
        "t_bins": _t_bins(critical, n - 2),
        "marked": misses,
        "counted": missed,
        "coverage": 1 - missed / count,
        "spread": noise * deviation_of(lines.slopes),
        "typical_error": noise * root_mean_square(lines.errors),
        "usual": list(usual),
        "verdict": _verdict(missed, count, usual, is_exact),
        "notes": [],
        "topics": ["repeated-samples"],
    }


def _verdict(
    missed: int, count: int, usual: tuple[int, int], is_exact: bool
) -> Literal["few", "holds", "fluke", "under", "over"]:
    """Where theory makes the rate exactly 95%, even an unusual count is only luck."""
    fewest, most = usual
    if fewest <= missed <= most:
        return "holds" if count >= _ENOUGH else "few"
    if is_exact:
        return "fluke"
    return "under" if missed > most else "over"


def _t_bins(critical: float, df: int) -> Bins:
    """A bin starts at the critical t. The axis hardly changes, so that fatter tails look fatter."""
    inside = round(critical / _T_BIN_WIDTH)
    width = critical / inside
    each_side = max(_FEWEST_T_BINS, math.ceil(1.15 * inside))
    return bins_about(0.0, width, each_side, lambda k: width * t_density(k * width, df))


def _slope_bins(x: Floats, slope: float, noise: float, shape: Shape) -> Bins:
    """The axis changes only by factors of 3, so that a slider visibly narrows the histogram."""
    spread, assumed = noise * slope_spread(shape, x), noise * slope_spread("normal", x)
    reach = 3.0 ** math.ceil(math.log(4.5 * spread, 3))
    each_side = round(3 * reach / spread)
    width = reach / each_side
    deviation = assumed / width

    def normal(k: Floats) -> Floats:
        return np.exp(-((k / deviation) ** 2) / 2) / (deviation * math.sqrt(2 * math.pi))

    return bins_about(float(slope), width, each_side, normal)
