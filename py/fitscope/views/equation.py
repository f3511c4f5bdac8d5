"""A fitted polynomial as text, with enough digits that typing it back in gives the same curve."""

import math

from ..methods.line import is_constant
from ..model.notes import superscript

FEWEST_DIGITS = 4
SOUND_DIGITS = 15
TOLERANCE = 1e-3
"""Typed back in, a curve may be off by this share of the data's height: under a pixel."""


def equation(
    parameters: list[float], x_ends: list[float], y_ends: list[float], variable: str = "x"
) -> str:
    """The right-hand side, for `parameters` that go with 1, x, x², … over data with these ends."""
    largest_x = max(map(abs, x_ends))
    # A curve in the like of years is only of use for calculating, and that shows smaller errors.
    is_far_curve = len(parameters) > 2 and largest_x > 10 * (x_ends[1] - x_ends[0])
    budget = (1e-6 if is_far_curve else TOLERANCE) * height(y_ends) / len(parameters)
    text, size = "", 1.0
    for power, value in enumerate(parameters):
        is_rounding_noise = abs(value) * size <= 1e-10 * budget
        if not is_rounding_noise:
            text += signed(value, budget / size) + _power(variable, power)
        size *= largest_x or 1.0
    return leading(text)


def unlogged_equation(
    parameters: list[float], x_ends: list[float], y_ends: list[float], variable: str, log_x: bool
) -> str | None:
    """A line in log₁₀ y, solved for y: a power law or a steady growth. None if out of range."""
    intercept, slope = parameters
    if abs(intercept) > 300 or (abs(slope) > 300 and not log_x):
        return None
    budget = height(y_ends) * 5e-4
    slope_budget = budget / (max(map(abs, x_ends)) or 1.0)
    start = rounded(antilog(intercept), antilog(intercept) * budget)
    if log_x:
        return f"{start} × {variable}^{leading(signed(slope, slope_budget))}"
    return f"{start} × {rounded(antilog(slope), antilog(slope) * slope_budget)}^{variable}"


def antilog(value: float) -> float:
    return math.pow(10, value) if value < 308 else math.inf


def height(y_ends: list[float]) -> float:
    return abs(y_ends[0]) if is_constant(y_ends) else y_ends[1] - y_ends[0]


def signed(value: float, tolerance: float = 0.0) -> str:
    return (" − " if value < 0 else " + ") + rounded(abs(value), tolerance)


def leading(text: str) -> str:
    """A sum of signed terms, with the first sign written as a number's own."""
    sign, rest = text[:3], text[3:]
    return "−" + rest if sign == " − " else rest or "0"


def rounded(value: float, tolerance: float) -> str:
    digits = FEWEST_DIGITS
    if 0 < tolerance < abs(value) < math.inf:
        # Fewer digits than this could do only by ending in zeros, which are not written anyway.
        digits = max(digits, min(int(math.log10(abs(value)) - math.log10(tolerance)) - 1, 17))
    while digits < 17 and abs(float(f"{value:.{digits}g}") - value) > tolerance:
        digits += 1
    nearest = float(f"{value:.{digits}g}")
    # With room for more digits, 12000 is not 1.2e+04. MicroPython's repr gives 8.643000000000001.
    text = f"{nearest:.{max(digits, SOUND_DIGITS)}g}"
    return text.replace("e+", "e").replace("e-0", "e-").replace("e-", "e−")


def _power(variable: str, power: int) -> str:
    if power == 0:
        return ""
    name = variable if variable in ("x", "t", "u") or variable.startswith("(") else f" × {variable}"
    return name + (superscript(power) if power > 1 else "")
