"""The caller's data as a `Problem` for the penalized methods, and the way back to a `Fit`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import Bools, Floats, Indices
from ..numerics.centring import (
    DOUBLE_PRECISION,
    Scaling,
    is_constant,
    require_storable_slopes,
    standardize,
)
from ..numerics.fold import FoldMaker
from ..numerics.folds import Folds
from ..numerics.problem import Problem
from ..numerics.scatter import Scatter, from_gram, scatter_of
from .data import Data, as_data
from .fit import Fit, LinearModel
from .notes import Note, chosen, constant_notes, listed
from .penalty import Penalty


@dataclass(frozen=True, eq=False)
class PenalizedData:
    data: Data
    penalty: Penalty
    x_scaling: Scaling
    y_scaling: Scaling
    problem: Problem

    @property
    def n(self) -> int:
        return len(self.data.y)

    @property
    def uncounted(self) -> Bools | None:
        """Which of the rows given have weight 0, if any do."""
        return None if self.data.uncounted is None else self.data.uncounted.at

    @property
    def title(self) -> str:
        return str(self.penalty) if self.data.weights is None else f"{self.penalty}, weighted"

    @property
    def notes(self) -> list[Note]:
        return constant_notes(self.data.names, self.x_scaling.constant)

    def with_penalty(self, penalty: Penalty) -> "PenalizedData":
        """The same data under another penalty, without another pass over its rows."""
        _require_moderate_scales(self.data, penalty, self.x_scaling)
        problem = replace(self.problem, l1_ratio=penalty.l1_ratio, standardize=penalty.standardize)
        return replace(self, penalty=penalty, problem=problem)

    def in_folds(self, numbers: Indices, rows: Floats | None = None) -> Folds:
        """`numbers` are each counted row's fold, and `rows` those from `prepare_with_rows`."""
        if rows is None:
            rows, _ = _standardized_rows(self.data)
        return Folds(FoldMaker(self.problem, rows, self.is_constant_on, self.data.weights), numbers)

    def is_constant_on(self, j: int, rows: Indices) -> bool:
        """Whether column j, or y if j is past the last, is constant on some of the rows."""
        if j == self.problem.p:
            return is_constant(self.data.y[rows])
        return is_constant(self.data.X[rows, j], self.data.precision[j])

    def fit(self, w: Floats, lam: float, df: float, notes: list[Note], converged: bool) -> Fit:
        """The fit with the problem's coefficients w. `df` is theirs; the intercept adds one."""
        rank = int(np.count_nonzero(w))
        if rank and self.penalty.l1_ratio < 1:  # The lasso's active columns are independent.
            rank = self.problem.only(w != 0).rank
        return Fit(
            self.data,
            LinearModel(self.x_scaling, self.y_scaling, self.problem.in_user_units(w)),
            rank=rank + 1,
            df=df + 1,
            method=f"{self.title}, λ = {lam:.6g}",
            penalized=lam > 0,
            converged=converged,
            solver_notes=(*self.notes, *notes),
        )


def prepare(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    names: Sequence[str] | None,
    weights: ArrayLike | None = None,
) -> PenalizedData:
    """Check the data and reduce it to a problem, without a standardized copy if that is safe."""
    return prepare_data(as_data(X, y, names, weights), penalty)


def prepare_data(data: Data, penalty: Penalty) -> PenalizedData:
    """`prepare` for data that has been checked already."""
    n, p = data.X.shape
    products = None
    if n > p + 1:
        products, scaling = data.gram()
        if scatter := from_gram(products, n):
            return _assemble(data, penalty, scaling, scatter)
    rows, scaling = _standardized_rows(data)
    return _assemble(data, penalty, scaling, scatter_of(rows, scaling.rounding, products))


def prepare_with_rows(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    names: Sequence[str] | None,
    weights: ArrayLike | None = None,
) -> tuple[PenalizedData, Floats]:
    """As `prepare`, and also the standardized columns and response as rows, (p + 1, n)."""
    data = as_data(X, y, names, weights)
    rows, scaling = _standardized_rows(data)
    return _assemble(data, penalty, scaling, scatter_of(rows, scaling.rounding)), rows


def _standardized_rows(data: Data) -> tuple[Floats, Scaling]:
    precision = np.append(data.precision, DOUBLE_PRECISION)
    return standardize(np.vstack([data.X.T, data.y]).T, weights=data.weights, precision=precision)


def _assemble(data: Data, penalty: Penalty, both: Scaling, scatter: Scatter) -> PenalizedData:
    x_scaling, y_scaling = both[:-1], both[-1:]
    require_storable_slopes(x_scaling, y_scaling)
    _require_moderate_scales(data, penalty, x_scaling)
    problem = Problem(
        scatter, penalty.l1_ratio, penalty.standardize, len(data.y), both.scale, both.rounding
    )
    return PenalizedData(data, penalty, x_scaling, y_scaling, problem)


def _require_moderate_scales(data: Data, penalty: Penalty, x_scaling: Scaling) -> None:
    if not penalty.standardize and (extreme := np.abs(np.log10(x_scaling.scale)) > 70).any():
        raise ValueError(
            f"The spread of {listed(chosen(data.names, extreme))} is outside 1e-70 to 1e70, "
            "too extreme for a penalty on raw columns: standardize, or change the units."
        )
