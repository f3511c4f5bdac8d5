"""The textbook's three solvers for AᵀA·w = Aᵀy, exactly as printed, to compare with `ols`.

Least squares solves the normal equation, AᵀA·w = Aᵀy. A is X with a column of ones in front, which
makes the intercept a coefficient like the others. There is no centring, scaling or refinement here,
so each method's failures are its real ones.
"""

import numpy as np
from numpy.typing import ArrayLike

from ..model.fit import Fit
from ..model.textbook import textbook_fit
from ..numerics.arrays import Floats
from ..numerics.factor import rank_cutoff
from .least_squares import ols


def by_inverse(A: Floats, y: Floats) -> Floats:
    """The normal equation as printed: w = (AᵀA)⁻¹Aᵀy."""
    # Forming AᵀA squares the condition number, so this loses twice the digits that it must.
    return np.linalg.inv(A.T @ A) @ (A.T @ y)


def by_pseudoinverse(A: Floats, y: Floats) -> Floats:
    """The pseudoinverse: w = A⁺y, the shortest of all the w that fit best."""
    U, s, Vt = np.linalg.svd(A, full_matrices=False)  # A = U·diag(s)·Vᵀ
    # A singular value that is only rounding error is left out, where an inverse would blow it up.
    kept = s > rank_cutoff(A) * s[0]
    w: Floats = Vt[kept].T @ ((y @ U)[kept] / s[kept])
    return w


def by_qr(A: Floats, y: Floats) -> Floats:
    """QR factorization: with A = QR and QᵀQ = I, the normal equation becomes Rw = Qᵀy."""
    Q, R = np.linalg.qr(A)
    # The condition number is not squared, but R has an inverse only if A has full rank.
    return np.linalg.solve(R, Q.T @ y)


def solve_normal_equation(X: ArrayLike, y: ArrayLike) -> Fit:
    """The fit from (AᵀA)⁻¹Aᵀy, or NaN if the inverse fails."""
    return textbook_fit("Normal equation", by_inverse, X, y)


def solve_pseudoinverse(X: ArrayLike, y: ArrayLike) -> Fit:
    """The fit from A⁺y: the best with the shortest w, intercept included."""
    return textbook_fit("Pseudoinverse", by_pseudoinverse, X, y)


def solve_qr(X: ArrayLike, y: ArrayLike) -> Fit:
    """The fit from R⁻¹Qᵀy."""
    return textbook_fit("QR factorization", by_qr, X, y)


def linear_regression_normal_equation(X: ArrayLike, y: ArrayLike) -> list[float]:
    """The solution of AᵀAw = Aᵀy, as `ols` finds it, in a plain list [intercept, w1, …]."""
    return [float(value) for value in ols(X, y).model.parameters]
