"""The quantiles of a normal Q–Q plot, for any number of points at once."""

import math
from functools import cache

import numpy as np

from ..numerics.arrays import Floats
from .distributions import normal_tail


def normal_scores(n: int) -> Floats:
    """Where n sorted normal values are expected to lie: the quantiles at (i − ⅜) / (n + ¼)."""
    p = (np.arange(1, n // 2 + 1) - 0.375) / (n + 0.25)
    grid, areas, densities = _normal_table()
    # A Taylor series of the quantile function, from the nearest tabulated point.
    nearest = np.searchsorted((areas[:-1] + areas[1:]) / 2, p)
    z, d = grid[nearest], (p - areas[nearest]) / densities[nearest]
    lower = z + d * (1 + d * (z / 2 + d * ((1 + 2 * z * z) / 6 + d * z * (7 + 6 * z * z) / 24)))
    return np.concatenate([lower, np.zeros(n % 2), -lower[::-1]])


@cache
def _normal_table() -> tuple[Floats, Floats, Floats]:
    grid = np.linspace(-7.0, 0.0, 1401)
    areas = np.array([normal_tail(-z) for z in grid.tolist()])
    return grid, areas, np.exp(-grid * grid / 2) / math.sqrt(2 * math.pi)
