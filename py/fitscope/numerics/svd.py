"""Singular value decompositions that stay accurate when columns differ greatly in scale."""

from typing import NamedTuple

import numpy as np

from .arrays import EPSILON, Floats
from .products import combine, dot, gram

# LAPACK's errors are relative to the longest column, so it serves only up to this ratio of lengths.
_MILD_RATIO = 1e5
SAFE_TO_SQUARE = 3e-4
"""A singular value above this share of the largest keeps enough digits in a Gram matrix."""
_MOST_SWEEPS = 60


class SVD(NamedTuple):
    """X = U·diag(s)·Vᵀ with the zero singular values left out. Of U, only Uᵀy is ever needed."""

    s: Floats
    Vt: Floats
    Uty: Floats


def from_gram(products: Floats, xty: Floats, rank: int) -> SVD:
    """From XᵀX and Xᵀy, where the rank is known and squaring has lost little."""
    singular, axes = _largest_roots(products, rank)
    return SVD(singular, axes, dot(axes, xty) / singular)


def from_columns(columns: Floats, y: Floats, most: int, tolerance: float) -> SVD:
    """From Xᵀ and y. The rank is at most `most`; a direction below `tolerance` is rounding."""
    if len(columns) > most:
        # The small Gram matrix of wide data's rows is far quicker to decompose, if it is safe.
        rows = np.ascontiguousarray(columns.T)
        singular, left = _largest_roots(gram(rows), most)
        if most and singular[0] > SAFE_TO_SQUARE * singular[-1]:
            return SVD(singular, combine(left / singular[:, None], rows), dot(left, y))
    vectors, singular, left = np.linalg.svd(columns, full_matrices=False)
    real = (singular > tolerance * singular[0]).nonzero()[0][:most]
    return SVD(singular[real], vectors.T[real], dot(left[real], y))


def _largest_roots(products: Floats, count: int) -> tuple[Floats, Floats]:
    squares, vectors = np.linalg.eigh(products)
    kept = slice(max(len(squares) - count, 0), None)
    return np.sqrt(np.maximum(squares[kept], 0.0)), np.ascontiguousarray(vectors.T[kept])


def rescaled(svd: SVD, lengths: Floats) -> SVD:
    """The SVD of X·diag(lengths), with axes that still give coefficients for X itself."""
    if lengths.min() == lengths.max() or not len(svd.s):
        length = float(lengths[0])
        return SVD(svd.s * length, svd.Vt * length, svd.Uty)
    columns = svd.Vt.T * svd.s * lengths[:, None]
    if lengths.max() < _MILD_RATIO * lengths.min():
        vectors, singular, left = np.linalg.svd(columns, full_matrices=False)
        axes = vectors.T
    else:
        # Longest first, QR packs the columns into a square whose rows keep their own scales.
        order = np.argsort(-lengths)
        frame, square = np.linalg.qr(columns[order])
        singular, left, rotation = _jacobi(square)
        axes = combine(rotation, frame.T)[:, np.argsort(order)]
    return SVD(singular, axes * lengths * svd.Vt.any(axis=0), dot(left, svd.Uty))


def _jacobi(square: Floats) -> tuple[Floats, Floats, Floats]:
    """Rotate pairs of rows until all are orthogonal: their lengths, directions and the rotation."""
    size = len(square)
    rows = np.hstack([square, np.eye(size)])
    rows = np.vstack([rows, np.zeros((size % 2, 2 * size))])
    half = len(rows) // 2
    # A round-robin tournament: every row meets every other once in a sweep, half at a time.
    seats = np.arange(2 * half)
    for _ in range(_MOST_SWEEPS):
        worst = 0.0
        for _ in range(2 * half - 1):
            upper, lower = seats[:half], seats[: half - 1 : -1]
            a, b = rows[upper], rows[lower]
            aa, bb, ab = (np.vecdot(u[:, :size], v[:, :size]) for u, v in ((a, a), (b, b), (a, b)))
            worst = max(worst, float((np.abs(ab) / (np.sqrt(aa) * np.sqrt(bb) + 1e-300)).max()))
            angle = np.arctan2(2 * ab * np.copysign(1, aa - bb), np.abs(aa - bb))[:, None] / 2
            cos, sin = np.cos(angle), np.sin(angle)
            rows[upper], rows[lower] = cos * a + sin * b, cos * b - sin * a
            seats = np.concatenate([seats[:1], seats[-1:], seats[1:-1]])
        if worst < size * EPSILON:
            break
    directions, rotation = rows[:size, :size], rows[:size, size:]
    singular = np.sqrt(np.vecdot(directions, directions))
    return singular, directions / singular[:, None], rotation
