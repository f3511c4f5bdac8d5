"""The F test of adding a term or two to a regression, without fitting it again."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.products import column_squares, combine, dot, root_mean_square
from .distributions import f_tail

# A standardized quantity that varies by less than this is only showing its rounding error.
NEGLIGIBLE = 1e-8
# What an exact fit leaves of a unit of variance.
_ROUNDING = 1e-20
# The difference of two sums of squares is rounding error below this share of them.
_RESOLUTION = 1e-12


@dataclass(frozen=True)
class FTest:
    f: float
    p: float


def new_directions(terms: Iterable[Floats], least_length: float) -> Floats:
    """Orthonormal rows that span the terms (Gram–Schmidt). One with too little left is dropped."""
    directions: list[Floats] = []
    for term in terms:
        new = term
        for earlier in directions:
            new = new - dot(earlier, new) * earlier
        length = math.sqrt(dot(new, new))
        if length > least_length:
            directions.append(new / length)
    return np.array(directions)


def f_test(explained: float, total: float, added: int, df: float, inflation: float = 1.0) -> FTest:
    """Do `added` directions explain more of a sum of squares, with `df` degrees, than chance would?

    Where the rows are correlated, chance explains `inflation` times as much.
    """
    variance = inflation * max(total - explained, _RESOLUTION * total) / (df - added)
    return _tested(explained / (variance + _ROUNDING), added, df)


def explained_beyond(Q: Floats, terms: Floats, residuals: Floats, least: float) -> float | None:
    """The sum of squares that two terms add to a model with orthonormal rows Q.

    It is found from inner products, in half the time that `new_directions` would take. That loses
    digits, so it is None if the model leaves less than the share `least` of either term.
    """
    inside = dot(Q[:, None], terms).T
    (aa, ab), (_, bb) = (whole := dot(terms[:, None], terms)) - inside @ inside.T
    if not (aa > least * whole[0, 0] and bb - ab * ab / aa > least * whole[1, 1]):
        return None
    a, b = dot(terms, residuals)
    return float(a * a / aa + (b - a * ab / aa) ** 2 / (bb - ab * ab / aa))


def robust_f_test(residuals: Floats, df: float, directions: Floats, leverage: Floats) -> FTest:
    """The same where rows differ in variance, which each one's own residual then stands for (HC3).

    `leverage` is that of the model without the new directions.
    """
    shares, left = _regressed(residuals, directions)
    weighted = directions * np.nan_to_num(left / _one_minus_leverage(directions, leverage))
    covariance = dot(weighted[:, None], weighted)
    covariance += (_ROUNDING + 1e-12 * covariance.trace()) * np.eye(len(directions))
    return _tested(float(shares @ np.linalg.solve(covariance, shares)), len(directions), df)


def studentized_after(residuals: Floats, directions: Floats, leverage: Floats) -> Floats:
    """What the new directions leave of residuals of unit size, each over its own deviation."""
    _, left = _regressed(residuals, directions)
    is_exact = root_mean_square(left) < NEGLIGIBLE
    scaled = np.zeros(len(left)) if is_exact else left / root_mean_square(left)
    return np.asarray(scaled / np.sqrt(_one_minus_leverage(directions, leverage)))


def _one_minus_leverage(directions: Floats, leverage: Floats) -> Floats:
    """In the larger model. It is NaN for a row that the model passes through."""
    rest = 1 - leverage - column_squares(directions)
    return np.where(rest > NEGLIGIBLE, rest, np.nan)


def _regressed(residuals: Floats, directions: Floats) -> tuple[Floats, Floats]:
    shares = dot(directions, residuals)
    return shares, residuals - combine(shares, directions)


def _tested(explained: float, added: int, df: float) -> FTest:
    return FTest(explained / added, f_tail(explained / added, added, df - added))
