"""Ways to write a polynomial whose plain sum of powers would cancel away its digits."""

import math
from typing import NamedTuple

import numpy as np

from ..model.projection import Projection
from ..numerics.arrays import EPSILON, Floats
from ..numerics.bases import NewtonBasis
from ..stats.degrees import multiplied_out
from .array_points import ends_of
from .equation import TOLERANCE, height, leading, rounded, signed

_PLACES_TRIED = 300


class Shift(NamedTuple):
    """The variable (x − centre) / unit, in round numbers, which runs from about −1 to 1."""

    centre: float
    unit: float

    @staticmethod
    def of(x: Floats) -> "Shift":
        low, high = float(x.min()), float(x.max())
        half = high / 2 - low / 2 or 1.0
        places = 1 - math.floor(math.log10(half))
        return Shift(round(low / 2 + high / 2, places), round(half, places))

    def apply(self, x: Floats) -> Floats:
        return (x - self.centre) / self.unit

    def powers(self, x: Floats, degree: int) -> Floats:
        """1, t, t², … as rows."""
        rows = np.ones((degree + 1, len(x)))
        rows[1:] = self.apply(x)
        return np.cumprod(rows, axis=0, out=rows)

    def multiplied_out(self, parameters: Floats) -> Floats:
        """A polynomial in this variable as one in x."""
        size = len(parameters)
        return np.array(
            multiplied_out(parameters.tolist(), [self.centre] * size, [self.unit] * size)
        )

    def text(self, variable: str) -> str:
        divided = f" / {rounded(self.unit, 0)}" if self.unit != 1 else ""
        return (f"({variable}{signed(-self.centre)})" if self.centre else variable) + divided


def can_be_written(parameters: Floats, x: Floats, y: Floats) -> bool:
    """Whether a sum of powers of x keeps enough digits, as its terms cancel, to give the curve."""
    with np.errstate(all="ignore"):
        sizes = abs(x).max() ** np.arange(len(parameters))
        rounding = EPSILON * (abs(parameters) * sizes)[1:].sum()
    in_range = not x.any() or 1e-150 < sizes[-1] < 1e150
    return bool(in_range and rounding <= 1e-5 * height(ends_of(y)))


def nested_equation(model: Projection, variable: str) -> str:
    """Newton's form, which serves even for points so bunched that no sum of powers does."""
    basis = model.basis
    assert isinstance(basis, NewtonBasis)
    *outer, innermost = model.plane.parameters[: model.rank].tolist()
    budget = TOLERANCE * height(ends_of(model.y)) / model.rank
    tolerances = [budget, *(budget / _sizes_in_sight(model)).tolist()]
    text = signed(innermost, tolerances[-1])
    for k in reversed(range(len(outer))):
        factor = Shift(basis.roots[k], basis.divisors[k]).text(variable)
        text = f"{signed(outer[k], tolerances[k])} + {factor} × ({leading(text)})"
    return leading(text)


def _sizes_in_sight(model: Projection) -> Floats:
    """How large each of Newton's products gets: at the points, and where the curve is near them."""
    x, y = model.X[:, 0], model.y
    start, end = with_margin(ends_of(x))
    between = np.linspace(start, end, _PLACES_TRIED)
    columns = model.basis.columns(np.append(x, between)[:, None])
    in_sight = abs(model.plane.predict(columns, y.item(0))) <= 2 * height(ends_of(y))
    in_sight[: len(x)] = True
    return np.asarray(abs(columns[in_sight, : model.rank - 1]).max(axis=0))


def with_margin(ends: list[float]) -> list[float]:
    """A curve is drawn a tenth of the way beyond its points."""
    low, high = ends
    room = high / 10 - low / 10
    return [low - room, high + room]
