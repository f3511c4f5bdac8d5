"""Singular value decompositions that stay accurate when columns differ greatly in scale."""

from typing import NamedTuple

import numpy as np

from ..arrays import EPSILON, Floats, combine, dot

# LAPACK's errors are relative to the longest column, so it serves only up to this ratio of lengths.
_MILD_RATIO = 1e5
_MOST_SWEEPS = 60


class Spectrum(NamedTuple):
    """X = U·diag(singular)·axes with the zero singular values left out, and Uᵀy."""

    singular: Floats
    axes: Floats
    rotated_y: Floats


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
