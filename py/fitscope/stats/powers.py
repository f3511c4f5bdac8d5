"""What the powers of an axis explain of some values, for many axes at once.

Regressing on 1, z, z², … needs only the sums of their products, which are the moments of z. So one
pass over the data serves every axis, and the rest is arithmetic on a few numbers for each.
"""

import numpy as np

from ..numerics.arrays import Bools, Floats, Indices, blocks
from ..numerics.products import dot
from ..numerics.weighting import Weights

# A power with less than this share of its sum of squares left by the lower ones adds nothing.
_LEAST_SHARE = 1e-11


class Powers:
    """For each standardized row of Z, the orthonormal polynomials in it of degree 1 to `degree`.

    With weights, Z and `values` come multiplied by their roots.
    """

    def __init__(
        self, Z: Floats, degree: int, values: Floats, weights: Weights | None = None
    ) -> None:
        self._Z, self._degree = Z, degree
        moments, products = _sums(Z, degree, values, weights)
        exponents = np.arange(degree + 1)
        self._recipes = _orthonormal(moments[:, exponents[:, None] + exponents])[:, 1:]
        self.exists: Bools = np.asarray(self._recipes.any(axis=2))
        """(axes, degree): an axis with k distinct values has no polynomial of degree k."""
        self.explained: Floats = dot(self._recipes, products[:, None]) ** 2
        """(axes, degree): the sum of squares of `values` along each polynomial."""

    def at(self, rows: Indices) -> Floats:
        """(axes, degree, rows): the polynomials' values at some rows, without weights."""
        z = self._Z[:, None, rows]
        values: Floats = self._recipes[:, :, -1:]
        for power in reversed(range(self._degree)):  # Horner's rule
            values = values * z + self._recipes[:, :, power, None]
        return values


def _sums(Z: Floats, degree: int, values: Floats, weights: Weights | None) -> tuple[Floats, Floats]:
    """For each axis, Σzᵏ up to k = 2·degree, and Σzᵏ·values up to k = degree."""
    count, n = Z.shape
    moments, products = np.zeros((count, 2 * degree + 1)), np.zeros((count, degree + 1))
    moments[:, 0] = moments[:, 2] = n
    products[:, 0] = values.sum() if weights is None else dot(values, weights.roots)
    for run in blocks(n, count):
        power = Z[:, run]
        z = power if weights is None else power / weights.roots[run]
        products[:, 1] += dot(power, values[run])
        for k in range(2, degree + 1):
            lower, power = power, power * z
            products[:, k] += dot(power, values[run])
            moments[:, 2 * k - 1] += dot(power, lower)
            moments[:, 2 * k] += dot(power, power)
    return moments, products


def _orthonormal(grams: Floats) -> Floats:
    """Gram–Schmidt, from inner products alone: row k of each result mixes the first k + 1 terms."""
    recipes = np.zeros_like(grams)
    for k in range(grams.shape[1]):
        overlaps = dot(recipes, grams[:, None, k])  # of term k with each earlier direction
        left = grams[:, k, k] - dot(overlaps, overlaps)
        recipes[:, k] = -(overlaps[:, :, None] * recipes).sum(axis=1)
        recipes[:, k, k] = 1.0
        lengths = np.sqrt(np.where(left > _LEAST_SHARE * grams[:, k, k], left, np.inf))
        recipes[:, k] /= lengths[:, None]
    return recipes
