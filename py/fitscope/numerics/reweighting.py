"""The steps of iteratively reweighted least squares, and when to stop.

The rows of Z are orthonormal under weights that sum to 1, and y has a typical size of 1. So the
coefficients, their pull and the residuals' scale are all in one unit.
"""

import numpy as np

from .arrays import EPSILON, Floats, Indices
from .order import median
from .products import combine, gram

_BALANCE = 1e-12
# A direction that only far outliers determine has almost no weight. This keeps it solvable.
_DAMPING = 1e-14
# Steps are on one line if the cosine between them is this near ±1.
_PARALLEL = 0.999
# Steps that shrink faster than this need no short cut.
_SLOW = 0.5
_LONGEST_LEAP = 1000.0


def least_scale(w: Floats) -> float:
    """Residuals this small are the rounding error of a fit with these coefficients."""
    return 1e-13 * (1 + float(abs(w).max(initial=0)))


def is_balanced(pull: Floats, scale: float, w: Floats) -> bool:
    rounding = 4 * EPSILON * abs(w).max(initial=0)
    return bool(abs(pull).max(initial=0) <= _BALANCE * scale + rounding)


class Steps:
    """Weighted least-squares steps, with Aitken's short cut where they creep along one line."""

    def __init__(self, Z: Floats, weights: Floats, clip: float) -> None:
        """Residuals beyond `clip` times their median size are the ones that lose weight."""
        self._Z, self._weights = Z, weights
        self._zone_edges = np.array([-clip, -1 - 1e-6, -1 + 1e-6, 1 - 1e-6, 1 + 1e-6, clip])
        self._damping = _DAMPING * np.eye(len(Z))
        self._last: tuple[Floats, float] | None = None

    def solve(self, u: Floats, pull: Floats, residuals: Floats) -> Floats:
        """The step that solves Z·diag(u)·Zᵀ·step = pull, with any that are sure to follow it."""
        step = np.asarray(np.linalg.solve(gram(self._Z * np.sqrt(u)) + self._damping, pull))
        length = float(np.hypot.reduce(step, initial=0))
        last, self._last = self._last, (step / length, length)
        if last is None:
            return step
        cosine = float(last[0] @ step) / length
        ratio = cosine * length / last[1]
        if abs(cosine) < _PARALLEL or abs(ratio) < _SLOW:
            return step
        self._last = None
        total = 1 / max(1 - ratio, 1 / _LONGEST_LEAP)  # The sum of a geometric series.
        return step * (total if ratio < 0 else self._safe_leap(0.99 * total, step, residuals))

    def _safe_leap(self, leap: float, step: Floats, residuals: Floats) -> float:
        """The series holds only while the same rows are clipped, and the same are the median."""
        zones, shift = self._zones(residuals), combine(step, self._Z)
        while leap > 1 and not np.array_equal(zones, self._zones(residuals - leap * shift)):
            leap /= 2
        return max(leap, 1)

    def _zones(self, residuals: Floats) -> Indices:
        return np.searchsorted(self._zone_edges * median(abs(residuals), self._weights), residuals)
