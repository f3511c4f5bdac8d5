"""A least-squares problem cut down to p + 1 rows, on which any subset of its columns is fitted."""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np

from .arrays import Bools, Floats
from .factor import Factor, qr_triangle

_MOST_BASES = 5000


class Selection(NamedTuple):
    columns: tuple[int, ...]
    rss: float
    """As a share of that of the empty model."""


class Triangle:
    """R of the QR factorization of standardized columns and y. Each has a sum of squares of 1."""

    def __init__(self, Z: Floats, y: Floats, factor: Factor, constant: Bools) -> None:
        rows = np.vstack([Z, y]) / math.sqrt(len(y))
        if len(y) > len(rows):
            rows = np.ascontiguousarray(qr_triangle(rows).T)
        self.Z, self.y = rows[:-1], rows[-1]
        self.rank = factor.rank
        self.least_square = factor.tolerance**2
        """A column of which no more than this is left is a combination of those taken out of it."""
        self._rows, self._factor, self._constant = rows, factor, constant

    def fit(self, columns: tuple[int, ...]) -> tuple[Floats, Floats, float]:
        """For independent columns: the coefficients, their own triangle's inverse, and the RSS."""
        k = len(columns)
        R = qr_triangle(self._rows[[*columns, -1]])
        inverse = np.asarray(np.linalg.inv(R[:k, :k]))
        return inverse @ R[:k, k], inverse, float(R[k:, k] @ R[k:, k])

    def selection(self, columns: tuple[int, ...]) -> Selection:
        return Selection(columns, self.fit(columns)[2])

    def bases(self) -> list[tuple[int, ...]]:
        """Every largest set of independent columns. A best subset can be found within one."""
        varying = np.flatnonzero(~self._constant).tolist()
        directions, spare = self._factor.directions, len(varying) - self.rank
        if directions is None:
            return [tuple(varying)]
        collinear = np.flatnonzero(self._factor.collinear(self._constant))
        if math.comb(len(collinear), spare) > _MOST_BASES:
            raise ValueError(
                f"Only {self.rank} of these {len(varying)} columns are independent, which leaves "
                'too many equal fits to search for the best subsets. Use method="forward".'
            )
        # A set can be spared if each of the ways in which the columns cancel draws on it.
        ways = np.linalg.svd(directions[:, collinear])[2][-spare:]
        places = np.array(list(combinations(range(len(collinear)), spare)))
        strength = np.linalg.svdvals(ways.T[places]).min(axis=1)
        can_go = strength >= min(self._factor.tolerance, strength.max())
        return [tuple(sorted({*varying} - {*gone})) for gone in collinear[places[can_go]].tolist()]
