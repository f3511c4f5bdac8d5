"""The few axes that ridge needs, where a whole decomposition would take long.

At every λ, ridge's coefficients lie in the span of b, Ab, A²b, …, where A = XᵀX and b = Xᵀy.
Lanczos's method builds orthonormal rows Q for that span, in which A is a tridiagonal matrix T. Once
they hold least squares, the hardest case, T's small decomposition serves for every λ.
"""

import math
from collections.abc import Callable

import numpy as np

from .arrays import Floats
from .products import combine, matvec, vecmat
from .svd import SAFE_TO_SQUARE, SVD

# Least squares' normal equation is met to this share of its right side.
_TOLERANCE = 2e-15


def krylov_svd(gram_times: Callable[[Floats], Floats], xty: Floats, most: int) -> SVD | None:
    """An SVD that gives the same ridge as X's own, though its singular values are not X's.

    It is None if that takes over `most` axes, or if XᵀX holds too few digits.
    """
    length = math.sqrt(xty @ xty)
    if length == 0:
        return None
    Q, diagonal, beside = np.empty((most, len(xty))), list[float](), list[float]()
    v, size = xty, length
    pivot, residual = math.inf, 1.0  # of T's Cholesky factorization, and of least squares
    for k in range(most):
        Q[k] = v / size
        v = gram_times(Q[k])
        diagonal.append(float(Q[k] @ v))
        pivot = diagonal[k] - size * size / pivot
        if pivot <= SAFE_TO_SQUARE**2 * diagonal[0]:
            return None
        v = v - diagonal[k] * Q[k] - (size * Q[k - 1] if k else 0.0)
        v -= vecmat(matvec(Q[: k + 1], v), Q[: k + 1])  # Rounding brings back the earlier rows.
        size = math.sqrt(v @ v)
        residual *= size / pivot
        if residual <= _TOLERANCE:
            return _decomposed(np.diag(diagonal) + np.diag(beside, -1), Q[: k + 1], length)
        beside.append(size)
    return None


def _decomposed(lower: Floats, Q: Floats, length: float) -> SVD | None:
    """From T's lower half. Xᵀy is `length` times the first row of Q."""
    squares, vectors = np.linalg.eigh(lower)
    if squares[0] <= SAFE_TO_SQUARE**2 * squares[-1]:
        return None
    singular = np.sqrt(squares)
    return SVD(singular, combine(vectors.T, Q), length * vectors[0] / singular)
