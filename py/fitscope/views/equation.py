"""A fitted polynomial as text, with enough digits that typing it back in gives the same curve."""

import math
from typing import NamedTuple

import numpy as np

from ..model.notes import superscript
from ..model.projection import Projection
from ..numerics.arrays import EPSILON, Floats
from ..numerics.bases import NewtonBasis
from ..numerics.centring import is_constant

FEWEST_DIGITS = 4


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
        divided = f" / {_rounded(self.unit, 0)}" if self.unit != 1 else ""
        return (f"({variable}{_signed(-self.centre)})" if self.centre else variable) + divided


def can_be_written(parameters: Floats, x: Floats, y: Floats) -> bool:
    """Whether a sum of powers of x keeps enough digits, as its terms cancel, to give the curve."""
    with np.errstate(all="ignore"):
        sizes = abs(x).max() ** np.arange(len(parameters))
        rounding = EPSILON * (abs(parameters) * sizes)[1:].sum()
    in_range = not x.any() or 1e-150 < sizes[-1] < 1e150
    return bool(in_range and rounding <= 1e-5 * _height(y))


def nested_equation(model: Projection, variable: str) -> str:
    """Newton's form, which serves even for points so bunched that no sum of powers does."""
    basis = model.basis
    assert isinstance(basis, NewtonBasis)
    *outer, innermost = model.plane.parameters[: model.rank].tolist()
    text = _signed(innermost)
    for value, root, divisor in reversed(
        list(zip(outer, basis.roots, basis.divisors, strict=False))
    ):
        text = f"{_signed(value)} + {Shift(root, divisor).text(variable)} × ({_leading(text)})"
    return _leading(text)


def equation(parameters: Floats, x: Floats, y: Floats, variable: str = "x") -> str:
    """The right-hand side, for `parameters` that go with 1, x, x², … and were fitted to x and y."""
    largest_x = float(abs(x).max())
    # A line may be off by a thousandth of the data's height: under a pixel. Curves get more care.
    budget = _height(y) * (1e-3 if len(parameters) <= 2 else 1e-6) / len(parameters)
    text, size = "", 1.0
    for power, value in enumerate(parameters.tolist()):
        is_rounding_noise = abs(value) * size <= 1e-10 * budget
        if not is_rounding_noise:
            text += _signed(value, budget / size) + _power(variable, power)
        size *= largest_x or 1.0
    return _leading(text)


def _height(y: Floats) -> float:
    ends = np.array([y.min(), y.max()])
    return float(abs(ends[0]) if is_constant(ends) else ends[1] - ends[0])


def _signed(value: float, tolerance: float = 0.0) -> str:
    return (" − " if value < 0 else " + ") + _rounded(abs(value), tolerance)


def _leading(text: str) -> str:
    """A sum of signed terms, with the first sign written as a number's own."""
    if text.startswith(" − "):
        return "−" + text.removeprefix(" − ")
    return text.removeprefix(" + ") or "0"


def _rounded(value: float, tolerance: float) -> str:
    digits = FEWEST_DIGITS
    while digits < 17 and abs(float(f"{value:.{digits}g}") - value) > tolerance:
        digits += 1
    text = repr(float(f"{value:.{digits}g}")).removesuffix(".0")
    return text.replace("e+", "e").replace("e-0", "e-").replace("e-", "e−")


def _power(variable: str, power: int) -> str:
    if power == 0:
        return ""
    name = variable if variable in ("x", "t", "u") or variable.startswith("(") else f" × {variable}"
    return name + (superscript(power) if power > 1 else "")
