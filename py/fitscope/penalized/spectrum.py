"""Singular value decompositions that stay accurate when columns differ greatly in scale."""

import math
from typing import NamedTuple

import numpy as np

from ..numerics.arrays import EPSILON, Floats
from ..numerics.products import combine, dot, gram

# LAPACK's errors are relative to the longest column, so it serves only up to this ratio of lengths.
_MILD_RATIO = 1e5
_SAFE_TO_SQUARE = 3e-4
_FEWEST_LANCZOS_STEPS = 30
_MOST_SWEEPS = 60


class Spectrum(NamedTuple):
    """X = U·diag(singular)·axes with the zero singular values left out, and Uᵀy."""

    singular: Floats
    axes: Floats
    rotated_y: Floats


def from_gram(products: Floats, xty: Floats, rank: int) -> Spectrum:
    """From XᵀX and Xᵀy, where the rank is known and squaring has lost little."""
    singular, axes = _largest_roots(products, rank)
    return Spectrum(singular, axes, dot(axes, xty) / singular)


def from_columns(columns: Floats, y: Floats, most: int, noise: float) -> Spectrum:
    """From Xᵀ and y. The rank is at most `most`; below `noise`, a direction is rounding error."""
    if len(columns) > most:
        # The small Gram matrix of wide data's rows is far quicker to decompose, if it is safe.
        rows = np.ascontiguousarray(columns.T)
        singular, left = _largest_roots(gram(rows), most)
        if most and singular[0] > _SAFE_TO_SQUARE * singular[-1]:
            return Spectrum(singular, combine(left / singular[:, None], rows), dot(left, y))
    vectors, singular, left = np.linalg.svd(columns, full_matrices=False)
    real = (singular > noise * singular[0]).nonzero()[0][:most]
    return Spectrum(singular[real], vectors.T[real], dot(left[real], y))


def seen_by_response(products: Floats, xty: Floats) -> Spectrum | None:
    """A stand-in for the spectrum that gives the same ridge weights, but not degrees of freedom.

    At every α they lie in the span of Xᵀy, XᵀX·Xᵀy, …, and a few dozen of these often hold them to
    rounding error (the Lanczos method). None if that would be no quicker than the whole spectrum.
    """
    most, length = len(xty) * 2 // 3, math.sqrt(xty @ xty)
    if most < _FEWEST_LANCZOS_STEPS or length == 0:
        return None
    frame, inner = np.zeros((most + 1, len(xty))), np.zeros((most, most))
    frame[0] = xty / length
    residual, pivot, spread = 1.0, 1.0, 0.0
    for size in range(1, most + 1):
        known, image = frame[:size], dot(products, frame[size - 1])
        inner[size - 1, :size] = along = np.vecdot(known, image)
        image -= along @ known
        image -= np.vecdot(known, image) @ known
        # The residual that conjugate gradients would have at α = 0, the slowest α to converge.
        pivot, spread = along.item(-1) - spread * spread / pivot, math.sqrt(image @ image)
        residual *= spread / pivot
        if residual < 1e-13:
            singular, vectors = _largest_roots(inner[:size, :size], size)
            return Spectrum(singular, combine(vectors, known), vectors[:, 0] * length / singular)
        frame[size] = image / spread
    return None


def _largest_roots(products: Floats, count: int) -> tuple[Floats, Floats]:
    squares, vectors = np.linalg.eigh(products)
    kept = slice(max(len(squares) - count, 0), None)
    return np.sqrt(np.maximum(squares[kept], 0.0)), np.ascontiguousarray(vectors.T[kept])


def rescaled(spectrum: Spectrum, lengths: Floats) -> Spectrum:
    """The spectrum of X·diag(lengths), with axes that still give weights for X itself."""
    if lengths.min() == lengths.max() or not len(spectrum.singular):
        length = float(lengths[0])
        return Spectrum(spectrum.singular * length, spectrum.axes * length, spectrum.rotated_y)
    columns = spectrum.axes.T * spectrum.singular * lengths[:, None]
    if lengths.max() < _MILD_RATIO * lengths.min():
        vectors, singular, left = np.linalg.svd(columns, full_matrices=False)
        axes = vectors.T
    else:
        # Longest first, QR packs the columns into a square whose rows keep their own scales.
        order = np.argsort(-lengths)
        frame, square = np.linalg.qr(columns[order])
        singular, left, rotation = _jacobi(square)
        axes = combine(rotation, frame.T)[:, np.argsort(order)]
    return Spectrum(
        singular, axes * lengths * spectrum.axes.any(axis=0), dot(left, spectrum.rotated_y)
    )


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
