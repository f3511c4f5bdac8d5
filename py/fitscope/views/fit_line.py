"""The results of methods/line.py in the data's own units, with 0 for what is only rounding."""

import math

from ..methods.line import (
    best_line,
    correlation,
    extra_error,
    goodness_of_fit,
    slope_error,
    standard_errors,
    unless_rounding,
)
from ..methods.line_through_origin import errors_through_origin, r2_about_zero, slope_through_origin
from ..numerics.portable import HAS_TYPING
from ..stats.distributions import t_critical
from .equation import equation

if HAS_TYPING:
    from ..numerics.sums import Sums
    from .array_points import ArrayPoints
    from .fit_reply import Bands, Edges, Point, Summary, Uncertainty, Working
    from .points import PlainPoints

LEVEL = 0.95
BAND_POINTS = 60
# Values within this factor of 1 can be squared and summed as they are.
_USUAL = 1e100


class Line:
    """Extreme data is rescaled. Attributes with an underscore are in those units."""

    def __init__(self, points: PlainPoints | ArrayPoints, origin: bool) -> None:
        self.points, self.origin = points, origin
        self.df = points.n - (1 if origin else 2)
        self.x_ends, self.y_ends = points.ends()
        self.x_unit, self.y_unit = _unit(self.x_ends, "x"), _unit(self.y_ends, "y")
        self._sums: Sums
        self._sums, self.mean_weight = points.sums(self.x_unit, self.y_unit)

        self._fit_freely()
        if origin:
            self._hold_to_origin()

        self.has_slope = not math.isnan(self._slope)
        self.slope = self._slope * (self.y_unit / self.x_unit) if self._slope else 0.0
        if self.has_slope and self._slope and not 1e-305 < abs(self.slope) < 1e305:
            raise ValueError("The slope is beyond the range of floats. Rescale x or y.")
        self.intercept = self._intercept * self.y_unit

    def summary(self, variable: str) -> Summary:
        sums = self._sums
        centre: Point = {
            "x": sums.x_mean * self.x_unit,
            "y": (sums.y_mean - self._free_slope * sums.x_remainder) * self.y_unit,
        }
        summary: Summary = {
            "n": sums.n,
            "centre": centre,
            "through": {"x": 0.0, "y": 0.0} if self.origin else centre,
            "x_range": self.x_ends,
            "r": correlation(sums),
            "r2": self.r2,
            "rss": self._squares_as_given(self._rss),
        }
        if self.has_slope:
            parameters = [self.intercept, self.slope]
            summary["intercept"], summary["slope"] = parameters
            summary["equation"] = equation(parameters, self.x_ends, self.y_ends, variable)
        return summary

    def working(self) -> Working:
        return {
            "covariance": self._above * self.x_unit * self.y_unit,
            "variance": self._below * self.x_unit * self.x_unit,
        }

    def rss_of_another(self, x0: float, y0: float, x1: float, y1: float) -> float:
        """For the line through two points."""
        if x0 == x1:
            return math.nan
        slope = ((y1 - y0) / self.y_unit) / ((x1 - x0) / self.x_unit)
        lift = (y0 / self.y_unit - self._sums.y_mean) - slope * self._from_mean(x0)
        extra = extra_error(self._sums, lift, slope - self._free_slope)
        return self._squares_as_given(self._free_rss + extra)

    def uncertainty(self) -> Uncertainty:
        if self.origin:  # The slope is the line's height at x = 1.
            error, _ = errors_through_origin(self._sums, self._rss, 1.0)
        else:
            error = slope_error(self._sums, self._rss)
        error *= self.y_unit / self.x_unit
        margin = error * t_critical(LEVEL, self.df)
        return {"error": error, "lower": self.slope - margin, "upper": self.slope + margin}

    def bands(self, low: float, high: float) -> Bands:
        shares = [k / (BAND_POINTS - 1) for k in range(BAND_POINTS)]
        grid = [low * (1 - share) + high * share for share in shares]
        t = t_critical(LEVEL, self.df)
        confidence: Edges = {"lower": [], "upper": []}
        prediction: Edges = {"lower": [], "upper": []}
        for x in grid:
            height, errors = self._height_and_errors(x)
            for edges, error in zip((confidence, prediction), errors):
                edges["lower"].append((height - t * error) * self.y_unit)
                edges["upper"].append((height + t * error) * self.y_unit)
        return {"x": grid, "confidence": confidence, "prediction": prediction}

    def _fit_freely(self) -> None:
        sums = self._sums
        sums.xy = unless_rounding(sums.xy, sums.xx**0.5 * sums.yy**0.5)
        self._slope, intercept = best_line(sums)
        self._intercept = unless_rounding(intercept, sums.y_mean)
        self._above, self._below = sums.xy / sums.n, sums.xx / sums.n
        # With no slope, every line through the means fits as well as the flat one.
        self._free_slope = 0.0 if math.isnan(self._slope) else self._slope
        rss, self.r2 = goodness_of_fit(sums, self._free_slope)
        # The residuals of a perfect fit are only the rounding error of numbers of this size.
        size = sums.yy**0.5 + abs(sums.y_mean) + abs(self._free_slope * sums.x_mean)
        is_perfect = self.r2 == 1 and unless_rounding((rss / sums.n) ** 0.5, size) == 0
        self._rss = self._free_rss = 0.0 if is_perfect else rss

    def _hold_to_origin(self) -> None:
        """It is one of the other lines, so its error is the best one's and some extra."""
        sums = self._sums
        self._slope, self._above, self._below = slope_through_origin(sums)
        slope = 0.0 if math.isnan(self._slope) else self._slope
        lift = unless_rounding(slope * sums.x_mean - sums.y_mean, sums.y_mean)
        tilt = unless_rounding(slope - self._free_slope, slope)
        self._intercept, self._rss = 0.0, self._free_rss + extra_error(sums, lift, tilt)
        self.r2 = r2_about_zero(sums, self._rss)

    def _height_and_errors(self, x: float) -> tuple[float, tuple[float, float]]:
        if self.origin:
            x /= self.x_unit
            return self._slope * x, errors_through_origin(self._sums, self._rss, x)
        dx = self._from_mean(x)
        return self._sums.y_mean + self._slope * dx, standard_errors(self._sums, self._rss, dx)

    def _from_mean(self, x: float) -> float:
        return (x / self.x_unit - self._sums.x_mean) - self._sums.x_remainder

    def _squares_as_given(self, squares: float) -> float:
        return squares * self.mean_weight * self.y_unit * self.y_unit


def _unit(ends: list[float], name: str) -> float:
    """What to divide by: nearly always 1, and otherwise a power of two, which rounds nothing."""
    size = max(map(abs, ends))
    if size == math.inf:
        raise ValueError(f"{name} holds an infinite value.")
    if size == 0 or 1 / _USUAL < size < _USUAL:
        return 1.0
    return math.ldexp(0.5, math.frexp(size)[1])
