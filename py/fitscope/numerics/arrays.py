"""Array types, and products that are quick with or without BLAS.

Tall data is held as one contiguous row per feature, shape (p, n). WebAssembly has no BLAS, and
there `einsum` along such rows is several times faster than `@`.
"""

import math
import sys
from collections.abc import Iterator
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Measure = Annotated[float, "NaN where undefined"]

EPSILON = sys.float_info.epsilon
HAS_BLAS = sys.platform != "emscripten"
_CACHED_CELLS = 1 << 15
_LONGEST_SUM = 1 << 14


def blocks(n: int, p: int) -> Iterator[slice]:
    """Runs of the n observations, each short enough for p features to stay in the cache."""
    size = max(_CACHED_CELLS // max(p, 1), 256)
    return (slice(start, start + size) for start in range(0, n, size))


def dot(rows: Floats, other: Floats) -> Floats:
    """Each row's inner product with a vector, or with the same row of another array."""
    n = rows.shape[-1]
    if n > _LONGEST_SUM:
        # Rounding errors pile up along one running sum, so a long one is taken in pieces.
        runs = (slice(start, start + _LONGEST_SUM) for start in range(0, n, _LONGEST_SUM))
        return np.asarray(sum(dot(rows[..., run], other[..., run]) for run in runs))
    product: Floats = np.einsum("...n,...n->...", rows, other)
    return product


def combine(weights: Floats, rows: Floats) -> Floats:
    """weights @ rows: a weighted sum of the rows, or one for each row of `weights`."""
    product: Floats = weights @ rows if HAS_BLAS else np.einsum("...p,pn->...n", weights, rows)
    return product


def gram(rows: Floats) -> Floats:
    """rows @ rows.T: the inner product of every pair of rows."""
    if HAS_BLAS:
        return rows @ rows.T
    p, n = rows.shape
    # Bands of the lower triangle save half the work, if each is big enough to be worth a call.
    band = max(p // 16, 2, 4 * _CACHED_CELLS // max(p * n, 1))
    if 2 * band > p:
        return dot(rows[:, None], rows)
    lower = np.zeros((p, p))
    for run in blocks(n, p // 4):
        part = rows[:, run]
        for top in range(0, p, band):
            end = top + band
            lower[top:end, :end] += np.einsum("in,jn->ij", part[top:end], part[:end])
    index = np.arange(p)
    return np.where(index[:, None] >= index, lower, lower.T)


def root_mean_square(values: Floats) -> float:
    """√mean(values²), even where the squares would overflow or underflow."""
    with np.errstate(over="ignore"):
        squares = float(dot(values, values))
    if 1e-280 < squares < 1e280:
        return math.sqrt(squares / len(values))
    largest = float(np.abs(values).max())
    return largest * root_mean_square(values / largest) if 0 < largest < math.inf else largest


def triangle(rows: Floats) -> Floats:
    """R of the QR factorization of rows.T: at most p × p, with RᵀR = rows @ rows.T."""
    p, n = rows.shape
    size = max(2048, 16 * p)
    parts = [np.linalg.qr(rows[:, at : at + size].T, mode="r") for at in range(0, n, size)]
    return np.asarray(parts[0]) if len(parts) == 1 else triangle(np.concatenate(parts).T)


def power_of_two(values: Floats) -> Floats:
    """The largest power of two not above each value: a unit to divide by without rounding."""
    units: Floats = np.ldexp(0.5, np.frexp(values)[1])
    return units
