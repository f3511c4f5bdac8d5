"""The caller's data, standardized, with the way back from a solver's weights to a `Fit`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, dot
from ..checks import Data, as_data
from ..fit import Fit, LinearModel
from ..scaling import Scaling, standardize
from ..wording import chosen, constant_notes, listed
from .penalty import Penalty
from .problem import Problem
from .scatter import scatter_of

_LARGEST_RAW_SCALE = 1e70


@dataclass(frozen=True, eq=False)
class Design:
    data: Data
    x_scaling: Scaling
    y_scaling: Scaling
    problem: Problem

    @property
    def n(self) -> int:
        return len(self.data.y)

    @property
    def notes(self) -> list[str]:
        return constant_notes(self.data.names, self.x_scaling.constant)

    def intercepts(self, coefs: Floats) -> Floats:
        """For each row of coefficients, the intercept that takes the fit through the means."""
        x, y = self.x_scaling, self.y_scaling
        return (y.centre - dot(coefs, x.centre)) + (y.drift - dot(coefs, x.drift))

    def fit(self, weights: Floats, lam: float, df: float, notes: list[str], converged: bool) -> Fit:
        """The fit with these weights. `df` is theirs; the intercept adds one."""
        problem, used = self.problem, weights != 0
        rank = int(np.count_nonzero(used))
        if rank and problem.penalty.l1_ratio < 1:  # The lasso's active columns are independent.
            rank = problem.only(used).rank
        return Fit(
            self.data,
            LinearModel(self.x_scaling, self.y_scaling, self.problem.coef(weights)),
            rank=rank + 1,
            df=df + 1,
            method=f"{self.problem.penalty}, λ = {lam:.6g}",
            penalized=lam > 0,
            converged=converged,
            solver_notes=(*self.notes, *notes),
        )


def prepare(
    X: ArrayLike, y: ArrayLike, penalty: Penalty, names: Sequence[str] | None
) -> tuple[Design, Floats]:
    """The design, and its standardized columns and response as rows, (p + 1, n)."""
    data = as_data(X, y, names)
    columns, x_scaling = standardize(data.X)
    response, y_scaling = standardize(data.y[:, None])
    rows = np.vstack([columns, response])
    del columns
    extreme = np.abs(np.log(x_scaling.scale)) > np.log(_LARGEST_RAW_SCALE)
    if extreme.any() and not penalty.standardize:
        raise ValueError(
            f"The spread of {listed(chosen(data.names, extreme))} is outside 1e-70 to 1e70, "
            "too extreme for a penalty on raw columns: standardize, or change the units."
        )
    units = np.append(x_scaling.scale, y_scaling.scale)
    blur = np.append(x_scaling.blur, y_scaling.blur)
    problem = Problem(scatter_of(rows, blur), penalty, units, blur)
    return Design(data, x_scaling, y_scaling, problem), rows
