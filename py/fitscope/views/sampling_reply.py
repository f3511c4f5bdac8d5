"""What the sampling figure draws: lines, a histogram of them, and a verdict."""

from collections.abc import Callable
from typing import Literal, TypedDict

import numpy as np

from ..model.notes import Note
from ..numerics.arrays import Bools, Floats, Measure
from ..stats.inference import Errors
from ..stats.repeated_samples import Shape
from .replies import Straight, Topic

LEVEL = 0.95
_CURVE_POINTS = 161


class Bins(TypedDict):
    """Equal bins from `low` to `high`, and the curve that the formulas expect of the histogram."""

    low: float
    high: float
    count: int
    curve: Floats
    """At even steps from `low` to `high`, the share of the draws that a bin there would hold."""


class Pile(TypedDict):
    """A line for each draw, in the order drawn."""

    n: int
    centre: float
    heights: Floats
    """At x = `centre`."""
    slopes: Floats
    marked: Bools
    """The draws that are counted."""
    counted: int
    spread: Measure
    """The standard deviation of the slopes."""
    bins: Bins
    line: Straight
    """The true line, or the data's own."""
    notes: list[Note]
    topics: list[Topic]


class Simulated(Pile):
    """The samples whose interval misses the true slope are counted."""

    mode: Literal["simulate"]
    shape: Shape
    errors: Errors
    x: Floats
    y: Floats
    """The latest sample."""
    band_x: Floats
    band: Floats
    """Twice the size of the noise, at each of `band_x`."""
    margins: Floats
    """Each interval is its slope ± this."""
    t: Floats
    t_critical: float
    t_bins: Bins
    typical_error: float
    """The root mean square of the standard errors."""
    coverage: float
    usual: list[int]
    """The fewest and the most misses that true 95% intervals give, in 99 runs of 100."""
    verdict: Literal["few", "holds", "fluke", "under", "over"]


class Shuffled(Pile):
    """The shuffles whose slope is as steep as the data's are counted."""

    mode: Literal["shuffle"]
    latest: Floats
    """The latest shuffle's y for each row, or nothing if there are too many to show."""
    p: float
    formula_p: Measure
    exhaustive: bool
    verdict: Literal["rare", "common", "undecided"]


class Bootstrapped(Pile):
    """The resamples outside the interval are counted. One with no slope has NaN."""

    mode: Literal["bootstrap"]
    latest: Floats
    """How often the latest resample holds each row, or nothing if there are too many to show."""
    lower: Measure
    upper: Measure
    formula_error: float
    formula_lower: float
    formula_upper: float
    slopeless: int


def bins_about(
    centre: float, width: float, each_side: int, density: Callable[[Floats], Floats]
) -> Bins:
    """Bins of this width about a centre. `density` is of the distance from that, in bins."""
    reach = each_side * width
    curve = density(np.linspace(-each_side, each_side, _CURVE_POINTS))
    return {"low": centre - reach, "high": centre + reach, "count": 2 * each_side, "curve": curve}
