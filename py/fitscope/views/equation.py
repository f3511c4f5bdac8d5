"""A fitted polynomial as text, with enough digits that typing it back in gives the same curve."""

from ..arrays import Floats

FEWEST_DIGITS = 4
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def equation(parameters: Floats, x: Floats, y: Floats, variable: str = "x") -> str:
    """The right-hand side, for `parameters` that go with 1, x, x², … and were fitted to x and y."""
    reach = float(abs(x).max())
    height = float(y.max() - y.min()) or float(abs(y[0]))
    # A line may be off by a thousandth of the data's height: under a pixel. Curves get more care.
    budget = height * (1e-3 if len(parameters) <= 2 else 1e-6) / len(parameters)
    text, size = "", 1.0
    for power, value in enumerate(parameters.tolist()):
        is_rounding_noise = abs(value) * size <= 1e-10 * budget
        if not is_rounding_noise:
            sign = " − " if value < 0 else " + "
            text += sign + _rounded(abs(value), budget / size) + _power(variable, power)
        size *= reach or 1.0
    return text.removeprefix(" + ").replace(" − ", "−", text.startswith(" − ")) or "0"


def _rounded(value: float, tolerance: float) -> str:
    digits = FEWEST_DIGITS
    while digits < 17 and abs(float(f"{value:.{digits}g}") - value) > tolerance:
        digits += 1
    text = repr(float(f"{value:.{digits}g}")).removesuffix(".0")
    return text.replace("e+", "e").replace("e-0", "e-").replace("e-", "e−")


def _power(variable: str, power: int) -> str:
    if power == 0:
        return ""
    name = variable if variable == "x" or variable.startswith("(") else f" × {variable}"
    return name + (str(power).translate(SUPERSCRIPTS) if power > 1 else "")
