"""Ways to write a polynomial whose plain sum of powers would cancel away its digits."""

import math
from typing import NamedTuple

import numpy as np

from ..model.projection import Projection
from ..numerics.arrays import EPSILON, Floats
from ..numerics.bases import NewtonBasis
from .array_points import ends_of
from .equation import height, leading, rounded, signed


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

    def multiplied_out(self, parameters: Floats) -> Floats:
        """A polynomial in this variable as one in x, by Horner's rule."""
        in_x = np.zeros(len(parameters))
        for value in parameters[::-1].tolist():
            in_x = (np.append(0.0, in_x[:-1]) - self.centre * in_x) / self.unit
            in_x[0] += value
        return in_x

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
    text = signed(innermost)
    for value, root, divisor in reversed(
        list(zip(outer, basis.roots, basis.divisors, strict=False))
    ):
        text = f"{signed(value)} + {Shift(root, divisor).text(variable)} × ({leading(text)})"
    return leading(text)
