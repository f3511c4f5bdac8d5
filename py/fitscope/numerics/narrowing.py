"""Quantile regression on many rows, by walking among only those that are near the answer.

A point pulls the same however far off it is. So those well above the plane can be merged into one,
and those well below into another (Portnoy and Koenker's idea). If the answer to that small problem
leaves every merged point on its side, it is exactly the answer to the whole.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Indices
from .corner import Corner, crossing
from .products import column_squares, combine, dot, gram

_ROWS_PER_COEFFICIENT = 30
_FEWEST_ROWS = 200
_FEWEST_CELLS = 2000
_MOST_STEPS = 40
# The rows that are kept must spread along every direction, by this share of the widest spread.
_LEAST_SPREAD = 1e-6

Walk = Callable[[Corner, float], bool]


class Answer(NamedTuple):
    w: Floats
    held: Indices
    is_unique: bool


def best_corner(
    Z: Floats, y: Floats, weights: Floats, precision: float, q: float, walk: Walk
) -> Answer:
    """Where the walk would end on all the rows."""

    def solve(Z: Floats, y: Floats, weights: Floats, start: Floats) -> Answer:
        corner = Corner(Z, y, weights, start, precision)
        is_unique = walk(corner, q)
        while corner.correct_drift():
            is_unique = walk(corner, q)
        return Answer(corner.coef(), corner.held, is_unique)

    if Z.size < _FEWEST_CELLS:
        return solve(Z, y, weights, np.zeros(len(Z)))

    start, sizes = _near_answer(Z, y, weights, q), np.sqrt(column_squares(Z))
    residuals = y - combine(start, Z)
    distances = abs(residuals) / np.maximum(sizes, 1e-100)
    count = max(_ROWS_PER_COEFFICIENT * len(Z), _FEWEST_ROWS)
    while 3 * count <= len(y):
        near = np.argpartition(distances, count)[:count]
        sides = np.where(residuals > 0, 1.0, -1.0)
        sides[near] = 0
        few = _merged(Z, y, weights, near, sides)
        spreads = np.linalg.eigvalsh(gram(few[0]))
        if spreads[0] > _LEAST_SPREAD * spreads[-1]:
            w, held, is_unique = solve(*few, start)
            if held.max() < count and (sides * (y - combine(w, Z)) >= 0).all():
                return Answer(w, near[held], is_unique)
        count *= 4
    return solve(Z, y, weights, start)


def _near_answer(Z: Floats, y: Floats, weights: Floats, q: float) -> Floats:
    """Steepest descent, until the pull is no more than that of a few points."""
    w, residuals = np.zeros(len(Z)), y.copy()
    for _ in range(_MOST_STEPS):
        is_above = residuals > 0
        pull = dot(Z, weights * np.where(is_above, q, q - 1))
        gain = float(pull @ pull)
        if gain <= (len(Z) / len(y)) ** 2:
            break
        rates = combine(pull, Z)
        ahead = np.where(is_above, rates, -rates) > 0
        _, distance = crossing(gain, residuals, rates, ahead, weights)
        if distance == 0:
            break
        w += distance * pull
        residuals -= distance * rates
    return w


def _merged(
    Z: Floats, y: Floats, weights: Floats, near: Indices, sides: Floats
) -> tuple[Floats, Floats, Floats]:
    """The near rows, and then the weighted mean of those on each side that has any."""
    groups = [group for side in (1, -1) if (group := weights * (sides == side)).any()]
    totals = np.array([group.sum() for group in groups])
    shares = np.array(groups) / totals[:, None]
    return (
        np.ascontiguousarray(np.hstack([Z[:, near], dot(Z[:, None], shares)])),
        np.append(y[near], dot(shares, y)),
        np.append(weights[near], totals),
    )
