"""Results as text to read."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from .notes import counted

if TYPE_CHECKING:
    from .fit import Fit

_MOST_ROWS = 40


def number(value: float, digits: int = 6) -> str:
    """A number to so many significant digits, or a dash if it is undefined."""
    return "—" if math.isnan(value) else f"{value + 0.0:.{digits}g}"


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Aligned lines: labels to the left, numbers to the right. A long table is cut short."""
    shown = rows[:_MOST_ROWS]
    widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
    lines = [
        "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for label, *cells in shown
    ]
    return lines + [f"… and {len(rows) - len(shown):,} more"] * (len(rows) > len(shown))


def paragraphs(lines: Iterable[str], notes: Iterable[str]) -> str:
    """Lines of a summary, followed by its notes."""
    wrapped = (textwrap.fill(f"Note: {note}", 88, subsequent_indent="  ") for note in notes)
    return "\n".join([*lines, *wrapped])


def parameter_labels(fit: "Fit") -> list[str]:
    return ["intercept"] * fit.has_intercept + list(fit.names)


def describe_fit(fit: "Fit") -> str:
    digits = _digits_needed(fit)
    values = fit.model.parameters[int(not fit.has_intercept) :].tolist()
    rows = zip(parameter_labels(fit), (number(value, digits) for value in values), strict=True)
    quality = (
        f"{'R²' if fit.has_intercept else 'Uncentred R²'} {number(fit.r2, 4)}, "
        f"adjusted {number(fit.adj_r2, 4)}, RMSE {number(fit.rmse, 4)}, MAE {number(fit.mae, 4)}"
    )
    heading = f"{fit.method}, {counted(fit.n, 'row')}" + (
        "" if fit.converged else ", not converged"
    )
    return paragraphs([heading, *table(list(rows)), quality], fit.notes)


def _digits_needed(fit: "Fit") -> int:
    """The fewest digits, from 6, at which rounding the parameters barely moves any fitted value."""
    parameters = fit.model.parameters
    with np.errstate(over="ignore", invalid="ignore"):
        allowed = 2e-5 * (fit.y_spread or abs(fit.intercept))
        for digits in range(6, 17):
            shifts = abs(np.array([float(f"{v:.{digits}g}") for v in parameters]) - parameters)
            if shifts[0] + shifts[1:] @ fit.reach <= allowed:
                return digits
    return 17
