"""Centring and standardizing columns without losing digits, at any magnitude.

With `weights`, means and deviations are weighted, and each standardized value is then multiplied by
the root of its row's weight. So plain sums of their products are the weighted sums.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .arrays import EPSILON, Bools, Floats, power_of_two, runs
from .blocked import MANY_COLUMNS
from .products import dot, gram
from .weighting import Weights

# The relative error that a stored value may carry. A few steps of arithmetic, or a spreadsheet,
# leave a float64 with 15 sound digits, and a float32 with 6.
DOUBLE_PRECISION = 16 * EPSILON
SINGLE_PRECISION = 4 * 2.0**-23
# Whole numbers up to here are counts or timestamps, and so are exact to their last bit.
_LARGEST_COUNT = 2.0**64
# A column that varies at all is trusted to this share of its deviation, so it keeps its slope.
_MOST_ROUNDING = 1e-4
# `standardized_gram` centres this many cells at a time, so that they stay in the cache.
_BLOCK_CELLS = 1 << 17


@dataclass(frozen=True, eq=False)
class Scaling:
    """The map z = (x − mean − remainder) / scale, with an entry for each column.

    One float cannot hold the mean of timestamps closely enough, so `remainder` keeps what rounding
    `mean` lost. `scale` is the deviation (dividing by n), or 1 for a constant column, whose z is 0.
    """

    mean: Floats
    remainder: Floats
    scale: Floats
    constant: Bools
    precision: Floats
    """The relative error of each column's stored values."""

    @staticmethod
    def identity(p: int) -> "Scaling":
        """The map that leaves p columns as they are."""
        zeros = np.zeros(p)
        return Scaling(zeros, zeros, np.ones(p), zeros != 0, zeros + DOUBLE_PRECISION)

    def __getitem__(self, columns: slice | Bools) -> "Scaling":
        fields = self.mean, self.remainder, self.scale
        mean, remainder, scale = (field[columns] for field in fields)
        return Scaling(mean, remainder, scale, self.constant[columns], self.precision[columns])

    @property
    def deviation(self) -> Floats:
        """As `scale`, but 0 for a constant column."""
        return np.where(self.constant, 0.0, self.scale)

    @property
    def rounding(self) -> Floats:
        """The error in z. It is larger than that in x where centring cancels leading digits."""
        error: Floats = self.precision * np.hypot(1, self.mean / self.scale)
        return np.minimum(error, _MOST_ROUNDING)

    def centred(self, X: Floats) -> Floats:
        """X (n, p) less the means, as one contiguous row per column: (p, n)."""
        rows: Floats = np.subtract(X.T, self.mean[:, None], order="C")
        rows -= self.remainder[:, None]
        return rows

    def apply(self, X: Floats) -> Floats:
        """X (n, p) standardized, as one contiguous row per column: (p, n)."""
        rows = self.centred(X)
        rows /= self.scale[:, None]
        for j in self.constant.nonzero()[0]:
            rows[j, abs(rows[j]) <= self.precision[j] * abs(self.mean[j])] = 0.0
        return rows


class StandardizedGram(NamedTuple):
    """ZZᵀ and the scaling, for the columns of X and then y."""

    products: Floats
    scaling: Scaling


def standardize(
    X: Floats,
    centre: bool = True,
    *,
    weights: Weights | None = None,
    precision: Floats | float = DOUBLE_PRECISION,
) -> tuple[Floats, Scaling]:
    """The columns of X (n, p) as rows Z (p, n) of mean 0 and mean square 1, and the map used.

    A column is constant if its values differ by no more than their own rounding, `precision`.
    With `centre=False` the columns are only scaled, and only a column of zeros counts as constant.
    """
    if centre and X.shape[1] == 1 and (usual := _standardized_alone(X[:, 0], weights, precision)):
        return usual
    with np.errstate(over="ignore", invalid="ignore"):
        Z, mean, remainder, scale = _standardized(X.T, centre, weights)
    precision = precision + np.zeros(len(Z))
    constant = np.zeros(len(Z), dtype=bool)
    for j in _in_doubt(mean, scale, precision):
        # Its squares may have overflowed or vanished. A power of two as the unit cures both.
        column = X[:, j]
        unit = power_of_two(np.abs(column).max())
        with np.errstate(over="ignore", invalid="ignore"):
            Z[j], *moments = _standardized(column[None] / unit, centre, weights)
        mean[j], remainder[j], scale[j] = (moment[0] * unit for moment in moments)
        if scale[j] == 0 or (centre and is_constant(column, precision[j])):
            Z[j], scale[j], constant[j] = 0.0, 1.0, True
    return Z, Scaling(mean, remainder, scale, constant, precision)


def centre_rows(rows: Floats, weights: Weights | None = None) -> tuple[Floats, Floats, Floats]:
    """Rows (p, n) less their means, in a new array, and each mean as (mean, remainder)."""
    mean = _mean(rows, weights)
    centred: Floats = np.subtract(rows, mean[:, None], order="C")
    remainder = _mean(centred, weights)
    centred -= remainder[:, None]
    if weights is not None:
        centred *= weights.roots
    return centred, mean, remainder


def standardized_gram(
    X: Floats,
    y: Floats,
    *,
    weights: Weights | None = None,
    precision: Floats | float = DOUBLE_PRECISION,
) -> StandardizedGram:
    """It makes no standardized copy of the data, as a rule. `precision` is that of X."""
    n, p = X.shape
    precision = np.append(precision + np.zeros(p), DOUBLE_PRECISION)

    def from_a_copy() -> StandardizedGram:
        Z, scaling = standardize(np.vstack([X.T, y]).T, weights=weights, precision=precision)
        return StandardizedGram(gram(Z), scaling)

    # The products of many columns take too long to find out from them that one is constant.
    if p >= MANY_COLUMNS and (X.min(axis=0) == X.max(axis=0)).any():
        return from_a_copy()
    roots = None if weights is None else weights.roots
    size = min(max(_BLOCK_CELLS // p, 2048), n)
    block, products, sums = np.empty((p + 1, size)), np.zeros((p + 1, p + 1)), np.zeros(p + 1)
    with np.errstate(over="ignore", invalid="ignore"):
        mean = np.append(_mean(X.T, weights), _mean(y[None], weights))
        for run in runs(n, size):
            rows = block[:, : n - run.start]
            np.subtract(X[run].T, mean[:-1, None], out=rows[:-1])
            np.subtract(y[run], mean[-1], out=rows[-1])
            if roots is None:
                sums += np.einsum("pn->p", rows)
            else:
                rows *= roots[run]
                sums += dot(rows, roots[run])
            products += gram(rows)
        remainder = sums / n
        products -= sums * remainder[:, None]
        scale = np.sqrt(products.diagonal() / n)
    if _in_doubt(mean, scale, precision) or (abs(remainder) >= scale).any():
        return from_a_copy()
    products /= scale * scale[:, None]
    scaling = Scaling(mean, remainder, scale, np.zeros(p + 1, dtype=bool), precision)
    return StandardizedGram(products, scaling)


def is_constant(values: Floats, precision: float = DOUBLE_PRECISION) -> bool:
    """Whether the values differ by no more than their own rounding."""
    low, high = float(values.min()), float(values.max())
    size = max(-low, high)
    if high - low > precision * size:
        return False
    are_counts = size < _LARGEST_COUNT and bool((values == np.rint(values)).all())
    return low == high or not are_counts


def intercept_through_means(x: Scaling, y: Scaling, coef: Floats) -> Floats:
    """ȳ − coef·x̄, for coefficients in the user's units, or for each row of them."""
    intercept: Floats = (y.mean[0] - coef @ x.mean) + (y.remainder[0] - coef @ x.remainder)
    return intercept


def require_storable_slopes(x: Scaling, y: Scaling) -> None:
    """Refuse units so far apart that a slope would overflow, or silently round to 0."""
    y_scale = y.scale.item()
    for j, x_scale in enumerate(x.scale.tolist()):
        if not (1e-305 < y_scale / x_scale < 1e305 or x.constant[j] or y.constant[0]):
            raise ValueError(
                f"y varies by about {y_scale:.0e} and column {j + 1} by about {x_scale:.0e}, "
                "so the slope is beyond the range of floats. Rescale one of them."
            )


def is_usual(deviation: float) -> bool:
    """Whether squares and products of values this size are safe from overflow and underflow."""
    return 1e-140 < deviation < 1e140


def _in_doubt(mean: Floats, scale: Floats, precision: Floats) -> list[int]:
    """The columns that may be constant, or whose squares may be beyond the range of floats."""
    columns = enumerate(zip(mean.tolist(), scale.tolist(), precision.tolist(), strict=True))
    return [j for j, (m, s, error) in columns if not is_usual(s) or s <= error * abs(m)]


def _mean(rows: Floats, weights: Weights | None) -> Floats:
    total = np.add.reduce(rows, axis=1) if weights is None else dot(rows, weights.relative)
    mean: Floats = total / rows.shape[1]
    return mean


@np.errstate(over="ignore", invalid="ignore")
def _standardized_alone(
    column: Floats, weights: Weights | None, precision: Floats | float
) -> tuple[Floats, Scaling] | None:
    """`standardize` for one column, such as y, sooner by using plain floats. None if in doubt."""

    def mean_of(values: Floats) -> float:
        total = np.add.reduce(values) if weights is None else dot(values, weights.relative)
        return float(total) / len(values)

    mean = mean_of(column)
    z = column - mean
    remainder = mean_of(z)
    z -= remainder
    if weights is not None:
        z *= weights.roots
    scale = math.sqrt(float(dot(z, z)) / len(z))
    error = precision if isinstance(precision, float) else precision.item()
    if not is_usual(scale) or scale <= error * abs(mean):
        return None
    z *= 1 / scale
    fields = np.array([[mean], [remainder], [scale], [error]])
    return z[None], Scaling(fields[0], fields[1], fields[2], np.zeros(1, dtype=bool), fields[3])


def _standardized(
    rows: Floats, centre: bool, weights: Weights | None
) -> tuple[Floats, Floats, Floats, Floats]:
    if centre:
        Z, mean, remainder = centre_rows(rows, weights)
    else:
        Z = rows.copy() if weights is None else np.multiply(rows, weights.roots, order="C")
        mean, remainder = np.zeros(len(rows)), np.zeros(len(rows))
    scale = np.sqrt(dot(Z, Z) / Z.shape[1])
    Z *= 1 / np.maximum(scale, 1e-140)[:, None]
    return Z, mean, remainder, scale
