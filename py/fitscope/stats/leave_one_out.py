"""Leave-one-out error of least squares, from a single fit.

Leaving out point i turns its residual eᵢ into eᵢ / (1 − hᵢ), where hᵢ is its leverage.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..model.fit import Fit
from ..model.notes import Note, leverage_one_note
from ..model.projection import projection_of
from ..model.summary import number, paragraphs
from ..numerics.arrays import Floats
from ..numerics.products import root_mean_square
from ..numerics.weighting import weighted
from .influence import one_minus_leverage


@dataclass(frozen=True, eq=False, repr=False)
class LeaveOneOut:
    """`residuals[i]` is the error at row i of the model fitted to all the other rows."""

    residuals: Floats
    mse: float
    notes: list[Note]

    def __repr__(self) -> str:
        return paragraphs([f"Leave-one-out mean squared error {number(self.mse)}"], self.notes)


def leave_one_out(fit: Fit) -> LeaveOneOut:
    """Leave-one-out error needs no refitting: without its own row, a residual is e / (1 − h)."""
    one_minus_h = one_minus_leverage(projection_of(fit, "The leave-one-out shortcut"))
    data = fit.data
    one_minus_h = data.per_row(one_minus_h, 1.0)  # A row of weight 0 is left out already.
    undefined = one_minus_h == 0
    residuals = fit.residuals / np.where(undefined, np.nan, one_minus_h)
    if undefined.any():
        note = leverage_one_note(undefined, "leave-one-out error is")
        return LeaveOneOut(residuals, math.nan, [note])
    error = root_mean_square(weighted(data.counted(residuals), data.weights))
    return LeaveOneOut(residuals, error * error, [])
