"""Every large product, made quickly with or without BLAS, at any size.

Tall data is held as one contiguous row per feature, shape (p, n). WebAssembly has no BLAS, and
there `einsum` along such rows is several times faster than `@`.
"""

import math
import sys

import numpy as np

from .arrays import Floats, Indices, runs

HAS_BLAS = sys.platform != "emscripten"
# In WebAssembly, one call of einsum refuses 2³¹ multiplications or more.
_MOST_TERMS = 1 << 30
# Rounding errors pile up along one running sum, so a longer one is taken in pieces.
_LONGEST_SUM = 1 << 14
# A band of a Gram matrix with fewer multiplications than this is not worth a call of its own.
_LEAST_BAND = 1 << 17
# A tile of this many cells stays in the cache, while all that it is multiplied by streams past.
_TILE_CELLS = 1 << 15
# From this many on, inner products are long enough to be the quickest way to any product.
_LONG = 128
# Below this many cells, einsum's set-up costs more than it saves.
_SMALL_MATRIX = 20_000


def dot(rows: Floats, other: Floats) -> Floats:
    """Each row's inner product with a vector, or with the same row of another array.

    The leading axes broadcast, so `dot(A[:, None], B)` is A @ B.T.
    """
    n, size = rows.shape[-1], _LONGEST_SUM
    if rows.size * other.size > _MOST_TERMS and rows.ndim + other.ndim > 2:
        sums = math.prod(np.broadcast_shapes(rows.shape[:-1], other.shape[:-1]))
        size = min(size, max(_MOST_TERMS // sums, 1))
    if n > size:
        return np.asarray(sum(dot(rows[..., run], other[..., run]) for run in runs(n, size)))
    product: Floats = np.einsum("...n,...n->...", rows, other)
    return product


def combine(coef: Floats, rows: Floats) -> Floats:
    """coef @ rows: a linear combination of the rows, or one for each row of `coef`."""
    if HAS_BLAS:
        return coef @ rows
    p, n = rows.shape
    if p >= _LONG and coef.ndim == 2 and len(coef) >= 32:
        return _combined_by_tiles(np.ascontiguousarray(coef), rows)
    if coef.size * n > _MOST_TERMS:
        parts = runs(n, max(_MOST_TERMS // coef.size, 1))
        return np.concatenate([np.einsum("...p,pn->...n", coef, rows[:, run]) for run in parts], -1)
    product: Floats = np.einsum("...p,pn->...n", coef, rows)
    return product


def _combined_by_tiles(coef: Floats, rows: Floats) -> Floats:
    p, n = rows.shape
    product = np.empty((len(coef), n))
    for run in runs(n, max(_TILE_CELLS // p, 4)):
        product[:, run] = dot(coef[:, None], np.ascontiguousarray(rows[:, run].T))
    return product


def matvec(matrix: Floats, vector: Floats) -> Floats:
    """matrix @ vector, for an inner loop in which the matrix is often small."""
    if HAS_BLAS or matrix.size < _SMALL_MATRIX:
        return matrix @ vector
    return dot(matrix, vector)


def vecmat(vector: Floats, matrix: Floats) -> Floats:
    """vector @ matrix, likewise."""
    if matrix.size < _SMALL_MATRIX:
        return vector @ matrix
    return combine(vector, matrix)


def sparse_vecmat(vector: Floats, matrix: Floats) -> Floats:
    """vector @ matrix, which skips the rows that count for nothing if there are many."""
    if matrix.size > _SMALL_MATRIX and 3 * np.count_nonzero(vector) < len(vector):
        used = vector.nonzero()[0]
        return vecmat(vector.take(used), matrix.take(used, axis=0))
    return vecmat(vector, matrix)


def gram(rows: Floats) -> Floats:
    """rows @ rows.T: the inner product of every pair of rows."""
    if HAS_BLAS:
        return rows @ rows.T
    p, n = rows.shape
    # The result is symmetric, so bands of its lower triangle are half the work.
    band = max(min(p // 16, 16), 2, _LEAST_BAND // max(p * n, 1))
    if 2 * band > p:
        return dot(rows[:, None], rows)
    lower = np.zeros((p, p))
    for run in runs(n, _TILE_CELLS // min(p // 4 + 1, 16)):
        part = rows[:, run]
        for left in range(0, p, band):
            lower[left:, left : left + band] += dot(part[left:, None], part[left : left + band])
    index = np.arange(p)
    return np.where(index[:, None] >= index, lower, lower.T)


def symmetric_part(matrix: Floats, rows: Indices, columns: Indices) -> Floats:
    """Some rows and columns of a symmetric matrix. Rows are far quicker to take than columns."""
    return matrix.take(columns, axis=0).T.take(rows, axis=0)


def column_squares(rows: Floats) -> Floats:
    """The sum of squares down each column."""
    squares: Floats = np.einsum("pn,pn->n", rows, rows)
    return squares


def root_mean_square(values: Floats) -> float:
    """√mean(values²), even where the squares would overflow or underflow."""
    with np.errstate(over="ignore"):
        squares = float(dot(values, values))
    if 1e-280 < squares < 1e280:
        return math.sqrt(squares / len(values))
    largest = float(np.abs(values).max())
    if 0 < largest < math.inf:
        return largest * root_mean_square(values / largest)
    return largest
