"""Leave-one-out error of least squares, from a single fit.

Leaving out point i turns its residual eᵢ into eᵢ / (1 − hᵢ), where hᵢ is its leverage.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..model.fit import Fit
from ..model.notes import pinned_note
from ..model.summary import number, paragraphs
from ..numerics.arrays import Floats
from ..numerics.products import root_mean_square
from ..numerics.projection import projection_of


@dataclass(frozen=True, eq=False, repr=False)
class LeaveOneOut:
    """`residuals[i]` is the error at row i of the model fitted to all the other rows."""

    residuals: Floats
    mse: float
    notes: list[str]

    def __repr__(self) -> str:
        return paragraphs([f"Leave-one-out mean squared error {number(self.mse)}"], self.notes)


def leave_one_out(fit: Fit) -> LeaveOneOut:
    """Cross-validate a fit from `ols` or `polyfit`, with each row as a fold."""
    slack = projection_of(fit, "The leave-one-out shortcut").slack
    pinned = slack == 0
    residuals = fit.residuals / np.where(pinned, np.nan, slack)
    if pinned.any():
        return LeaveOneOut(residuals, math.nan, [pinned_note(pinned, "leave-one-out error is")])
    error = root_mean_square(residuals)
    return LeaveOneOut(residuals, error * error, [])
