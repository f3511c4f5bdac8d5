"""The caller's data, standardized, with the way back from a solver's weights to a `Fit`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..model.data import Data, as_data
from ..model.fit import Fit, LinearModel
from ..model.notes import chosen, constant_notes, listed
from ..numerics.arrays import Floats
from ..numerics.centring import Scaling, require_storable_slopes, standardize, standardized_gram
from ..numerics.products import dot
from .penalty import Penalty
from .problem import Problem
from .scatter import Scatter, from_gram, scatter_of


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
        return (y.mean - dot(coefs, x.mean)) + (y.remainder - dot(coefs, x.remainder))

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


def prepare(X: ArrayLike, y: ArrayLike, penalty: Penalty, names: Sequence[str] | None) -> Design:
    """Check the data and reduce it to a problem."""
    data = as_data(X, y, names)
    n, p = data.X.shape
    products = None
    if n > p + 1:
        products, scaling = standardized_gram(data.X, data.y, precision=data.precision)
        if scatter := from_gram(products, n):
            return _design(data, scaling, scatter, penalty)
    return with_rows(data, penalty, products)[0]


def with_rows(
    data: Data, penalty: Penalty, products: Floats | None = None
) -> tuple[Design, Floats]:
    """The design, and its standardized columns and response as rows, (p + 1, n)."""
    rows, scaling = standardize(np.vstack([data.X.T, data.y]).T)
    return _design(data, scaling, scatter_of(rows, scaling.rounding, products), penalty), rows


def _design(data: Data, both: Scaling, scatter: Scatter, penalty: Penalty) -> Design:
    x_scaling, y_scaling = both[:-1], both[-1:]
    require_storable_slopes(x_scaling, y_scaling)
    if not penalty.standardize and (extreme := np.abs(np.log10(x_scaling.scale)) > 70).any():
        raise ValueError(
            f"The spread of {listed(chosen(data.names, extreme))} is outside 1e-70 to 1e70, "
            "too extreme for a penalty on raw columns: standardize, or change the units."
        )
    return Design(data, x_scaling, y_scaling, Problem(scatter, penalty, both.scale, both.rounding))
