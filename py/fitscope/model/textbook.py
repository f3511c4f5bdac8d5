"""The `Fit` from a solver that works on A = [1 X] as given, with notes on how it failed."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import Floats, with_ones
from ..numerics.factor import singular_values_and_rank
from .data import as_data
from .fit import Fit
from .notes import Note


@dataclass(frozen=True, eq=False)
class RawModel:
    """b + Xw, evaluated as written."""

    parameters: Floats

    def predict(self, X: Floats, baseline: float) -> Floats:
        return np.asarray(X @ self.parameters[1:] + (self.parameters[0] - baseline))


def textbook_fit(
    method: str, solve: Callable[[Floats, Floats], Floats], X: ArrayLike, y: ArrayLike
) -> Fit:
    """`solve` takes A and y, and gives [intercept, w1, …]. If it fails, they are NaN."""
    data = as_data(X, y)
    A = with_ones(data.X)
    _, rank = singular_values_and_rank(A)
    notes = []
    if rank < A.shape[1]:
        text = (
            f"With the column of ones there are {A.shape[1]} columns, but to working precision "
            f"their rank is {rank}, so this method cannot single out one answer."
        )
        notes.append(Note("rank-deficient", text))
    try:
        with np.errstate(all="ignore"):
            parameters = solve(A, data.y)
    except np.linalg.LinAlgError:
        parameters = np.full(A.shape[1], np.nan)
    if not np.isfinite(parameters).all():
        parameters[:] = np.nan
        text = "The matrix is singular or overflows, so this method gives no coefficients."
        notes.append(Note("singular-matrix", text))
    return Fit(data, RawModel(parameters), rank, rank, method, solver_notes=tuple(notes))
