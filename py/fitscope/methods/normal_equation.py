"""The textbook solvers, exactly as printed, to compare with `ols`.

Each works on A = [1 X] with no centring, scaling or refinement, so its failures are the real ones.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..model.data import as_data, as_design
from ..model.fit import Fit
from ..numerics.arrays import EPSILON, Floats
from .least_squares import ols


def solve_normal_equation(X: ArrayLike, y: ArrayLike) -> Fit:
    """w = (AᵀA)⁻¹Aᵀy. Forming AᵀA squares the condition number."""
    return _fit("Normal equation", X, y, lambda A, y: np.linalg.inv(A.T @ A) @ (A.T @ y))


def solve_pseudoinverse(X: ArrayLike, y: ArrayLike) -> Fit:
    """w = A⁺y: of all the best fits, the one with the shortest w, intercept included."""
    return _fit("Pseudoinverse", X, y, lambda A, y: np.linalg.pinv(A, _cutoff(A)) @ y)


def solve_qr(X: ArrayLike, y: ArrayLike) -> Fit:
    """A = QR, then Rw = Qᵀy. The condition number is not squared, but A needs full rank."""

    def solve(A: Floats, y: Floats) -> Floats:
        Q, R = np.linalg.qr(A)
        return np.linalg.solve(R, Q.T @ y)

    return _fit("QR factorization", X, y, solve)


def linear_regression_normal_equation(X: ArrayLike, y: ArrayLike) -> list[float]:
    """The solution of AᵀAw = Aᵀy, as `ols` finds it, in a plain list [intercept, w1, …]."""
    return [float(value) for value in ols(X, y).model.parameters]


@dataclass(frozen=True, eq=False)
class Conditioning:
    """How close A = [1 X] is to having dependent columns, in the units given."""

    gram: Floats
    """AᵀA."""
    singular_values: Floats
    rank: int
    condition: float
    """The largest singular value of A over the smallest."""
    gram_condition: float
    """The same for AᵀA: the square of `condition`."""


def conditioning(X: ArrayLike) -> Conditioning:
    """AᵀA with the numerical rank and the condition numbers of A = [1 X]."""
    A = with_ones(as_design(X))
    if len(A) == 0:
        raise ValueError("X is empty: at least one row is needed.")
    singular, rank = _spectrum(A)
    smallest = float(singular[-1]) if len(singular) == A.shape[1] else 0.0
    condition = float(singular[0]) / smallest if smallest else math.inf
    with np.errstate(over="ignore", invalid="ignore"):
        return Conditioning(A.T @ A, singular, rank, condition, condition * condition)


def with_ones(X: Floats) -> Floats:
    """[1 X]: the column of ones makes the intercept a coefficient like the others."""
    return np.column_stack([np.ones(len(X)), X])


@dataclass(frozen=True, eq=False)
class RawModel:
    """b + Xw, evaluated as written."""

    parameters: Floats

    def predict(self, X: Floats, baseline: float) -> Floats:
        return np.asarray(X @ self.parameters[1:] + (self.parameters[0] - baseline))


def _cutoff(A: Floats) -> float:
    """The usual rule: singular values below this share of the largest count as 0."""
    return float(max(A.shape) * EPSILON)


def _spectrum(A: Floats) -> tuple[Floats, int]:
    singular: Floats = np.linalg.svdvals(A)
    return singular, int(np.count_nonzero(singular > singular[0] * _cutoff(A)))


def _fit(method: str, X: ArrayLike, y: ArrayLike, solve: Callable[[Floats, Floats], Floats]) -> Fit:
    data = as_data(X, y)
    A = with_ones(data.X)
    _, rank = _spectrum(A)
    notes = []
    if rank < A.shape[1]:
        notes.append(
            f"With the column of ones there are {A.shape[1]} columns, but to working precision "
            f"their rank is {rank}, so this method cannot single out one answer."
        )
    try:
        with np.errstate(all="ignore"):
            parameters = solve(A, data.y)
    except np.linalg.LinAlgError:
        parameters = np.full(A.shape[1], np.nan)
    if not np.isfinite(parameters).all():
        parameters[:] = np.nan
        notes.append("The matrix is singular or overflows, so this method gives no coefficients.")
    return Fit(data, RawModel(parameters), rank, rank, method, solver_notes=tuple(notes))
