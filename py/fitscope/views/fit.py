"""The fit widget: the least-squares line through the reader's points."""

import math
from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

import numpy as np

from ..methods.line import PlainSums, best_line, extra_error, goodness_of_fit, standard_errors
from ..model.data import as_vector
from ..model.notes import Note
from ..numerics.arrays import Floats, Measure, power_of_two
from ..numerics.sums import ArraySums, Sums
from ..stats.distributions import t_critical
from ..stats.inference import Interval
from .equation import equation
from .replies import Topic
from .sample import Sample

PREVIEWS: dict[str, list[dict[str, Any]]] = {
    **{name: [{}] for name in ["empty", "line", *(f"anscombe-{k}" for k in range(1, 5))]},
    "penguins": [{"x": ["flipper_length_mm"]}],
}

BAND_LEVEL = 0.95
BAND_POINTS = 60
# Up to here a loop takes a fraction of a millisecond, and the reader can see all that runs.
MOST_PLAIN_POINTS = 100
# Values within this factor of 1 can be squared and summed as they are.
_USUAL = 1e100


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
    notes: Sequence[Note]
    topics: list[Topic]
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
        nothing = Note("no-points", "There are no points, so there is no line yet.")
        return {"n": 0, "notes": [nothing, *sample.notes], "topics": ["line"]}
    line = sample.remember("line", None, lambda: _Line(sample.X[:, 0], sample.y))
    notes = [*_what_is_undefined(line, sample), *sample.notes]
    reply: FitReply = {
        "n": sample.n,
        "r2": line.r2,
        "rss": line.rss,
        "notes": notes,
        "topics": ["line"],
        "centre": line.centre,
    }
    if line.has_slope:
        parameters = np.array([line.intercept, line.slope])
        right_side = equation(parameters, line.x_ends, line.y_ends, sample.names[0])
        reply |= {"slope": line.slope, "intercept": line.intercept, "equation": right_side}
    if yours:
        reply["your_rss"] = line.rss_of_another(*yours)
        reply["topics"].append("your-line")
    if span and line.has_slope and sample.n > 2:
        reply["bands"] = line.bands(*span)
        reply["topics"].append("bands")
    elif span and line.has_slope:
        text = "Two points leave nothing to estimate the noise from, so there are no bands."
        notes.append(Note("no-residual-df", text))
    if working:
        reply["working"] = line.working
    return reply


class _Line:
    """The results of methods/line.py, in the data's units. It is given extreme data rescaled."""

    def __init__(self, x: Floats, y: Floats) -> None:
        x, self.x_ends, x_unit = _in_usual_units(as_vector(x, "x"))
        y, self.y_ends, y_unit = _in_usual_units(as_vector(y, "y"))
        is_few = len(x) <= MOST_PLAIN_POINTS
        sums: Sums = PlainSums(x.tolist(), y.tolist()) if is_few else ArraySums(x, y)
        slope, intercept, covariance, variance = best_line(sums)
        self.has_slope = not math.isnan(slope)
        if not self.has_slope:
            slope = 0.0  # Every line through the means fits as well as the flat one.
        rss, self.r2 = goodness_of_fit(sums, slope)
        self._sums, self._slope, self._rss, self._units = sums, slope, rss, (x_unit, y_unit)

        self.slope = slope * (y_unit / x_unit) if slope else 0.0
        if slope and not 1e-305 < abs(self.slope) < 1e305:
            raise ValueError("The slope is beyond the range of floats. Rescale x or y.")
        self.intercept, self.rss = intercept * y_unit, rss * y_unit * y_unit
        self.centre: Point = {
            "x": sums.x_mean * x_unit,
            "y": (sums.y_mean - slope * sums.x_remainder) * y_unit,
        }
        self.working: Working = {
            "covariance": covariance * x_unit * y_unit,
            "variance": variance * x_unit * x_unit,
        }

    def rss_of_another(self, x0: float, y0: float, x1: float, y1: float) -> float:
        """For the line through two points."""
        if x0 == x1:
            return math.nan
        x_unit, y_unit = self._units
        slope = ((y1 - y0) / y_unit) / ((x1 - x0) / x_unit)
        lift = (y0 / y_unit - self._sums.y_mean) - slope * self._from_mean(x0)
        return (self._rss + extra_error(self._sums, lift, slope - self._slope)) * y_unit * y_unit

    def bands(self, low: float, high: float) -> Bands:
        sums, (_, y_unit) = self._sums, self._units
        grid = np.linspace(low, high, BAND_POINTS)
        distances = [self._from_mean(x) for x in grid.tolist()]
        errors = np.array([standard_errors(sums, self._rss, dx) for dx in distances])
        of_line, of_point = errors.T * (t_critical(BAND_LEVEL, sums.n - 2) * y_unit)
        heights = (sums.y_mean + self._slope * np.array(distances)) * y_unit
        return {
            "x": grid,
            "confidence": Interval(heights - of_line, heights + of_line),
            "prediction": Interval(heights - of_point, heights + of_point),
        }

    def _from_mean(self, x: float) -> float:
        return (x / self._units[0] - self._sums.x_mean) - self._sums.x_remainder


def _in_usual_units(values: Floats) -> tuple[Floats, Floats, float]:
    """The values over a unit, their least and greatest as given, and the unit: nearly always 1."""
    ends = np.array([values.min(), values.max()])
    size = abs(ends).max()
    if size == 0 or 1 / _USUAL < size < _USUAL:
        return values, ends, 1.0
    unit = float(power_of_two(size))
    return values / unit, ends, unit


def _what_is_undefined(line: _Line, sample: Sample) -> list[Note]:
    if sample.n == 1:
        text = "Every line through one point fits it, so slope, intercept and R² are undefined."
        return [Note("one-point", text)]
    notes = []
    if not line.has_slope:
        text = (
            f"Every point has the same {sample.names[0]}, so slope and intercept are undefined: "
            f"all lines through the mean of {sample.response} fit equally well."
        )
        notes.append(Note("constant-columns", text))
    if math.isnan(line.r2):
        text = f"Every point has the same {sample.response}, so R² is undefined: nothing varies."
        notes.append(Note("constant-response", text))
    return notes
