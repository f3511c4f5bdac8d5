"""The simplex method's bookkeeping: a plane that is held at some of the points.

The rows of Z are orthonormal, and y has a typical size of 1. At first the plane holds no
point; each of the first tilts takes hold of one.

With ties, a plane can pass through more points than it holds, and a walk might then circle for
ever. So a residual of exactly 0 is nudged, by far less than any rounding and by a different amount
for each point. Residuals are then only updated, never recomputed, so that every tilt lowers the
loss of one and the same problem.
"""

import math

import numpy as np

from .arrays import Bools, Floats, Indices
from .order import first_to_reach
from .products import column_squares, combine, dot

_NUDGE = 1e-100
# Gains within this share of the forces at work are rounding error.
_LEAST_GAIN = 1e-12
# So are residuals within this share of the plane's size.
_LEAST_RESIDUAL = 1e-13
_MOST_CORRECTIONS = 8


def crossing(
    gain: float, residuals: Floats, rates: Floats, ahead: Bools, weights: Floats
) -> tuple[int, float]:
    """The point ahead at which a moving plane has used up its gain, and how far off that is."""
    rows = ahead.nonzero()[0]
    speeds = rates[rows]
    distances = residuals[rows] / speeds
    last = first_to_reach(gain, distances, weights[rows] * abs(speeds))
    return int(rows[last]), float(distances[last])


class Corner:
    def __init__(
        self, Z: Floats, y: Floats, weights: Floats, start: Floats, precision: float
    ) -> None:
        self.Z, self.y, self.weights = Z, y, weights
        self.held: Indices = np.full(len(Z), -1)
        self.held_weights = np.zeros(len(Z))
        self.residuals = y - combine(start, Z)
        # Adding row j to the coefficients lifts the plane by 1 at held point j and at no other.
        self._edges = np.eye(len(Z))
        self._count = 0
        self._corrections = 0
        self._row_sizes = np.sqrt(column_squares(Z))
        self._precision = _LEAST_GAIN + precision
        self._lengths, self._noise = np.ones(len(Z)), np.zeros(len(Z))
        self._nudge_ties()

    def coef(self) -> Floats:
        return np.asarray(np.linalg.solve(self.Z[:, self.held].T, self.y[self.held]))

    def load(self, forces: Floats) -> Floats:
        """The work that the free points' forces do along each edge. The held ones' are zeroed."""
        forces[self.held[: self._count]] = 0
        self._lengths = np.sqrt(dot(self._edges, self._edges))
        self._noise = self._lengths * (self._precision * float(abs(forces) @ self._row_sizes))
        return self._edges @ dot(self.Z, forces)

    def steepest(self, gains: Floats) -> int | None:
        """The edge that gains most for how far the plane moves, if any gains at all."""
        if self._count < len(self.Z):
            return self._count
        worth = np.where(gains > self._noise, gains / self._lengths, 0)
        return int(worth.argmax()) if worth.any() else None

    def tilt(self, edge: int, sign: int, gain: float) -> None:
        """Move along an edge until the points crossed have used up its gain, and hold the last."""
        rates, ahead = self._approach(edge, sign)
        if self._count < len(self.Z) and gain <= 2 * self._noise[edge]:
            # A point must be taken though none gains. Either way will do: take the better stocked.
            if 2 * (self.weights * abs(rates)) @ ahead < self.weights @ abs(rates):
                sign = -sign
                rates, ahead = self._approach(edge, sign)
            ahead &= abs(rates) > math.sqrt(self._precision) * abs(rates[ahead]).max()
        gain -= self._noise[edge]
        row, distance = crossing(gain, self.residuals, rates, ahead, self.weights)
        self.residuals -= distance * rates
        self._hold(edge, row)

    def has_level_edge(self, gains: Floats, signs: Indices) -> bool:
        """Whether the plane can move, by more than rounding, at no cost."""
        for edge in (gains >= -self._noise).nonzero()[0].tolist():
            rates, ahead = self._approach(edge, signs[edge])
            in_the_way = ahead & (abs(rates) > self._precision * abs(rates).max())
            if (abs(self.residuals) > self._rounding(self.coef()))[in_the_way].all():
                return True
        return False

    def correct_drift(self) -> bool:
        """Recompute the residuals if that moves any across the plane, as a wild outlier may."""
        w = self.coef()
        fresh = self.y - combine(w, self.Z)
        is_wrong = (abs(fresh) > self._rounding(w)) & ((fresh > 0) != (self.residuals > 0))
        if not is_wrong.any() or self._corrections == _MOST_CORRECTIONS:
            return False
        self._corrections += 1
        self._edges[:] = np.linalg.inv(self.Z[:, self.held])
        self.residuals = fresh
        self._nudge_ties()
        return True

    def _rounding(self, w: Floats) -> Floats:
        return (_LEAST_RESIDUAL * (1 + float(abs(w).max(initial=0)))) * self._row_sizes

    def _approach(self, edge: int, sign: int) -> tuple[Floats, Bools]:
        """How fast the plane rises at each point, and which points it is moving towards."""
        rates = combine(sign * self._edges[edge], self.Z)
        rates[self.held[: self._count]] = 0
        if edge < self._count:
            rates[self.held[edge]] = sign
        return rates, np.sign(self.residuals) * rates > 0

    def _hold(self, edge: int, row: int) -> None:
        lifts = self._edges @ self.Z[:, row]
        new_edge = self._edges[edge] / lifts[edge]
        self._edges -= lifts[:, None] * new_edge
        self._edges[edge] = new_edge
        self.held[edge], self.held_weights[edge] = row, self.weights[row]
        self._count = max(self._count, edge + 1)
        self._nudge_ties()

    def _nudge_ties(self) -> None:
        ties = (self.residuals == 0).nonzero()[0]
        self.residuals[ties] = _NUDGE * np.tan((ties + 1.0) ** 1.5)  # Any irregular numbers do.
        self.residuals[self.held[: self._count]] = 0
