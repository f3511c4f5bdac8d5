"""Results as text to read."""

import math
import textwrap
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from ..numerics.arrays import Floats

_MOST_ROWS = 40


def number(value: float, digits: int = 6) -> str:
    """A number to so many significant digits, or a dash if it is undefined."""
    return "—" if math.isnan(value) else f"{value + 0.0:.{digits}g}"


def rounded_limit(value: float, digits: int, inwards: Callable[[float], int]) -> float:
    """A limit rounded by `floor` or `ceil`, to the side on which the claim about it holds."""
    if not 0 < value < math.inf:
        return value
    exponent = math.floor(math.log10(value)) + 1 - digits
    return float(f"{inwards(value / 10.0**exponent)}e{exponent}")


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Aligned lines: labels to the left, numbers to the right. A long table is cut short."""
    shown = rows[:_MOST_ROWS]
    widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
    lines = [
        "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for label, *cells in shown
    ]
    if len(rows) > len(shown):
        lines.append(f"… and {len(rows) - len(shown):,} more")
    return lines


def paragraphs(lines: Iterable[str], notes: Iterable[str]) -> str:
    """Lines of a summary, followed by its notes."""
    wrapped = (textwrap.fill(f"Note: {note}", 88, subsequent_indent="  ") for note in notes)
    return "\n".join([*lines, *wrapped])


def digits_needed(parameters: Floats, magnitudes: Floats, allowed: float) -> int:
    """The fewest digits, from 6, at which rounding moves no fitted value by more than `allowed`.

    `parameters` start with the intercept, and the rest multiply values of these magnitudes.
    """
    for digits in range(6, 17):
        shifts = abs(np.array([float(f"{v:.{digits}g}") for v in parameters]) - parameters)
        if shifts[0] + shifts[1:] @ magnitudes <= allowed:
            return digits
    return 17
