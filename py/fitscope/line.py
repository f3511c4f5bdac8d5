"""One feature: slope = Cov(x, y) / Var(x), in few enough passes to follow a drag."""

import math

import numpy as np

from .arrays import Floats, dot
from .bases import Basis
from .checks import Data
from .factor import Factor
from .fit import LinearModel
from .projection import Projection
from .scaling import Scaling, is_usual

_VARIES = np.zeros(1, dtype=bool)


def fit_line(data: Data) -> Projection | None:
    """The best line, or None if x or y is constant or extreme and needs the general solver."""
    n = len(data.y)
    with np.errstate(over="ignore", invalid="ignore"):
        dx, x_centre, x_drift, x_variance = _moments(data.X[:, 0])
        dy, y_centre, y_drift, y_variance = _moments(data.y)
    x_scale, y_scale = math.sqrt(x_variance), math.sqrt(y_variance)
    if not (is_usual(x_scale) and is_usual(y_scale)):
        return None
    slope = (float(dot(dx, dy)) / n - x_drift * y_drift) / x_variance

    # One array for all the figures: at this speed, making each its own would show.
    row = np.array([x_centre, x_drift, x_scale, y_centre, y_drift, y_scale, slope, n**-0.5])
    x_scaling = Scaling(row[0:1], row[1:2], row[2:3], _VARIES)
    y_scaling = Scaling(row[3:4], row[4:5], row[5:6], _VARIES)
    plane = LinearModel(x_scaling, y_scaling, row[6:7])
    return Projection(data, Basis(), Factor(row[None, 7:], 1.0), plane, intercept=True)


def _moments(values: Floats) -> tuple[Floats, float, float, float]:
    """Offsets from a centre, that centre, its drift from the true mean, and the variance."""
    n = len(values)
    # The mean of a sample is near enough to the true one, and saves a pass.
    sample = values[:: n // 256 + 1]
    centre = float(np.add.reduce(sample)) / len(sample)
    offsets = values - centre
    drift = float(np.add.reduce(offsets)) / n
    variance = float(dot(offsets, offsets)) / n - drift * drift
    # If the drift outweighs the spread, that subtraction cancelled and cannot be trusted.
    return offsets, centre, drift, variance if drift * drift < variance else 0.0
