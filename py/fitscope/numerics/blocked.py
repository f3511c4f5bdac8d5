"""Factors of large matrices, built from whole products.

Without BLAS, LAPACK works a column at a time and waits on memory. Products run twice as fast.
"""

import math

import numpy as np

from .arrays import Floats, runs
from .products import HAS_BLAS, combine, dot, gram, matvec, vecmat

MANY_COLUMNS = 128
"""With fewer, LAPACK is as quick."""
_PANEL = 32
_POWER_STEPS = 12


def lower_inverse(L: Floats) -> Floats:
    """The inverse of a lower triangle, by halves: that of [A 0; B C] is [A⁻¹ 0; −C⁻¹BA⁻¹ C⁻¹]."""
    if len(L) < MANY_COLUMNS:
        return np.tril(np.linalg.inv(L))
    half, inverse = len(L) // 2, np.zeros(L.shape)
    first = inverse[:half, :half] = lower_inverse(L[:half, :half])
    second = inverse[half:, half:] = lower_inverse(L[half:, half:])
    inverse[half:, :half] = -combine(second, combine(L[half:, :half], first))
    return inverse


def householder_triangle(rows: Floats) -> Floats:
    """R of the QR factorization of rows.T, by a panel of reflections I − τvvᵀ at a time."""
    p, n = rows.shape
    if HAS_BLAS or p < 2 * MANY_COLUMNS or n < p:
        return np.asarray(np.linalg.qr(rows.T, mode="r"))
    rows = rows.copy(order="C")
    for start in range(0, p, _PANEL):
        panel, rest = rows[start : start + _PANEL, start:], rows[start + _PANEL :, start:]
        panel[:], tau = np.linalg.qr(panel.T, mode="raw")
        V = np.triu(panel, 1) + np.eye(*panel.shape)
        pieces = list(runs(n - start, 1024))
        overlaps = sum(dot(rest[:, None, run], V[:, run]) for run in pieces)
        # Each reflection acts on what the earlier ones have left, which is a triangular system.
        system = np.eye(len(V)) + tau[:, None] * np.tril(gram(V), -1)
        shares = combine(overlaps * tau, np.linalg.inv(system).T)
        for run in pieces:
            rest[:, run] -= combine(shares, V[:, run])
    return np.triu(rows[:, :p].T)


def largest_singular_value(A: Floats) -> float:
    """By the power method, which comes within a factor of 1.2 or so, from below."""
    v, growth = np.sin(np.arange(1.0, A.shape[1] + 1) ** 2), 0.0
    for _ in range(_POWER_STEPS):
        v = vecmat(matvec(A, v / math.sqrt(v @ v)), A)
        growth = math.sqrt(v @ v)
    return math.sqrt(growth)
