"""The least-squares line through the origin, for a y that must be 0 where x is.

With no intercept, RSS = Σ(y − w·x)² has one derivative to set to 0:

    Σ(y − w·x)·x = 0,   so   w = Σxy / Σx²

These sums are about 0. They follow from the ordinary line's, which are about the means.
"""

from ..numerics.portable import HAS_TYPING
from .line import UNDEFINED, unless_rounding

if HAS_TYPING:
    from ..numerics.sums import Sums


def slope_through_origin(sums: Sums) -> tuple[float, float, float]:
    """The slope is the mean of x·y over the mean of x²."""
    mean_xy = sums.xy / sums.n + sums.x_mean * sums.y_mean
    mean_xy = unless_rounding(mean_xy, sums.x_mean * sums.y_mean)
    mean_xx = sums.xx / sums.n + sums.x_mean * sums.x_mean
    if mean_xx == 0:  # Every point has x = 0.
        return UNDEFINED, mean_xy, mean_xx
    return mean_xy / mean_xx, mean_xy, mean_xx


def r2_about_zero(sums: Sums, rss: float) -> float:
    """R² compares the line with y = 0, since the flat line at ȳ misses the origin."""
    total = sums.yy + sums.n * sums.y_mean * sums.y_mean  # Σy²
    return 1 - rss / total if total else UNDEFINED


def errors_through_origin(sums: Sums, rss: float, x: float) -> tuple[float, float]:
    """The uncertainty at x: of the line's height, and of where a new point will fall."""
    noise = rss / (sums.n - 1)  # σ². Fitting w used up one degree of freedom.
    of_slope = noise / (sums.xx + sums.n * sums.x_mean * sums.x_mean)  # σ² / Σx²
    return abs(x) * of_slope**0.5, (x * x * of_slope + noise) ** 0.5
