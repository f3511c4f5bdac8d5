"""The smooth curve through a cloud of residuals, in O(n log n)."""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.products import dot

# Averaging the points in this many groups leaves the curve as it looks, at a fixed cost.
_GROUPS = 100
_POINTS = 60
# Each local line looks at this share of the groups, but at enough not to chase single points.
_SPAN = 0.5
_FEWEST_NEIGHBOURS = 8


class Curve(NamedTuple):
    x: Floats
    y: Floats


def grouped(x: Floats, values: Floats, groups: int) -> tuple[Floats, Floats]:
    """Sizes and means of `values` between quantiles of the sorted x.

    Equal x stay together, so the order of rows plays no part; a group left empty has mean NaN.
    """
    quantiles = x[(len(x) - 1) * np.arange(1, groups + 1, dtype=np.int64) // groups]
    ends = np.searchsorted(x, quantiles, side="right")
    sizes = np.diff(ends, prepend=0)
    filled = sizes > 0
    means = np.full(groups, np.nan)
    means[filled] = np.add.reduceat(values, (ends - sizes)[filled]) / sizes[filled]
    return sizes.astype(float), means


def in_order(x: Floats, values: Floats) -> tuple[Floats, Floats]:
    """Those of `values` that are defined, with their x, in rising order of x."""
    order = np.argsort(x)
    order = order[~np.isnan(values)[order]]
    return x[order], values[order]


def trend_of(x: Floats, values: Floats) -> Curve:
    defined = ~np.isnan(values)
    return Smoother(x[defined]).trend(values[defined])


class Smoother:
    """Local linear regression (loess, with tricube weights) on x, of any values.

    Many points are first averaged in groups. The curve is a weighted sum of the groups' means, with
    weights that depend on x alone. It is empty if x does not vary.
    """

    def __init__(self, x: Floats) -> None:
        self._order = np.argsort(x)
        x = x[self._order]
        self._places = np.empty(0)
        if len(x) == 0 or x[0] == x[-1]:
            return
        width = x[-1] - x[0]
        position = (x - x[0]) / width
        sizes, u = grouped(position, position, _GROUPS)
        self._sizes, u = sizes[sizes > 0], u[sizes > 0]
        grid = np.linspace(u[0], u[-1], _POINTS)
        self._places, self._weights = x[0] + width * grid, _local_lines(u, self._sizes, grid)

    def trend(self, values: Floats) -> Curve:
        if not len(self._places):
            return Curve(self._places, np.empty(0))
        starts = (self._sizes.cumsum() - self._sizes).astype(np.intp)
        means = np.add.reduceat(values[self._order], starts) / self._sizes
        return Curve(self._places, dot(self._weights, means))


def _local_lines(u: Floats, sizes: Floats, grid: Floats) -> Floats:
    """For each point of the grid, each group's share in the height of the line fitted there."""
    offsets = u - grid[:, None]
    ratios = np.minimum(abs(offsets) / _bandwidth(u, grid), 1)
    closeness = 1 - ratios * ratios * ratios
    weights = sizes * closeness * closeness * closeness
    weights /= weights.sum(axis=1, keepdims=True)

    centre = dot(weights, offsets)
    offsets -= centre[:, None]
    pulls = weights * offsets
    # The floor keeps a tight cluster of points from throwing a steep line across a gap.
    spread = np.maximum(dot(pulls, offsets), (centre / 4) ** 2 + 1e-200)
    return np.asarray(weights - pulls * (centre / spread)[:, None])


def _bandwidth(u: Floats, grid: Floats) -> Floats:
    """How far the fit at each point of the grid looks among the sorted u, as a column.

    The distance to the last neighbour zigzags as neighbours change, and would kink the curve.
    √3 times their root-mean-square distance is the same for even spacing, and changes gently.
    """
    neighbours = min(max(int(_SPAN * len(u)), _FEWEST_NEIGHBOURS), len(u))
    # The nearest are consecutive, so they make the window with the least mean square.
    sums = np.zeros((2, len(u) + 1))
    sums[:, 1:] = np.cumsum([u, u * u], axis=1)
    mean, square = (sums[:, neighbours:] - sums[:, :-neighbours]) / neighbours
    least = ((grid[:, None] - mean) ** 2 + abs(square - mean * mean)).min(axis=1, keepdims=True)
    bandwidth: Floats = np.sqrt(3 * least) + 1e-6
    return bandwidth
