"""One feature: slope = Cov(x, y) / Var(x), in few enough passes to follow a drag."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..model.data import Data
from ..model.fit import LinearModel
from ..numerics.arrays import Floats
from ..numerics.bases import Basis
from ..numerics.centring import DOUBLE_PRECISION, Scaling, is_usual
from ..numerics.factor import Factor
from ..numerics.products import dot
from ..numerics.projection import Projection


class Moments(NamedTuple):
    """The mean is `centre + drift`."""

    centre: float
    drift: float
    deviation: float

    def scaling(self) -> Scaling:
        centre, drift, scale = np.array(self)[:, None]
        return Scaling(centre, drift, scale, np.zeros(1, dtype=bool), np.array([DOUBLE_PRECISION]))


class Line(Projection):
    """A projection held as a few plain numbers. Its arrays are made only if they are asked for."""

    basis = Basis()
    intercept = True
    rank = 2
    condition = 1.0

    def __init__(self, data: Data, x: Moments, y: Moments, slope: float) -> None:
        self.data, self.x, self.y, self.slope = data, x, y, slope

    @cached_property
    def plane(self) -> LinearModel:  # type: ignore[override]
        return LinearModel(self.x.scaling(), self.y.scaling(), np.array([self.slope]))

    @cached_property
    def factor(self) -> Factor:  # type: ignore[override]
        return Factor(np.array([[len(self.data.y) ** -0.5]]), self.condition)

    @cached_property
    def Z(self) -> Floats:  # type: ignore[override]
        return self.plane.x_scaling.apply(self.data.X)

    def _rough_parameters(self) -> tuple[Floats, float]:
        x, y, slope = self.x, self.y, self.slope
        intercept = (y.centre - slope * x.centre) + (y.drift - slope * x.drift)
        return np.array([intercept, slope]), y.centre + y.drift


@np.errstate(over="ignore", invalid="ignore")
def fit_line(data: Data) -> Line | None:
    """The best line, or None if x or y is constant or extreme and needs the general solver."""
    dx, x = _centred(data.X[:, 0])
    dy, y = _centred(data.y)
    if not (is_usual(x.deviation) and is_usual(y.deviation)):
        return None
    if x.deviation <= data.precision[0] * abs(x.centre):
        return None
    if y.deviation <= DOUBLE_PRECISION * abs(y.centre):
        return None
    covariance = float(dot(dx, dy)) / len(dx) - x.drift * y.drift
    return Line(data, x, y, slope=covariance / x.deviation**2)


def _centred(values: Floats) -> tuple[Floats, Moments]:
    n = len(values)
    # A guess at the mean saves a pass, and the drift makes up the difference.
    centre = (values.item(n // 6) + values.item(n // 2) + values.item(5 * n // 6)) / 3
    offsets = values - centre
    drift = float(np.add.reduce(offsets)) / n
    variance = float(dot(offsets, offsets)) / n - drift * drift
    # After a poor guess that subtraction cancels, and the general solver must take over.
    is_sound = drift * drift < 4 * variance
    return offsets, Moments(centre, drift, math.sqrt(variance) if is_sound else math.nan)
