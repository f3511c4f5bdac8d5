"""Subset selection: for each size, the columns that leave the least RSS.

Forward selection is greedy. It adds the column that lowers the RSS most, takes that column out of y
and out of all the others, and repeats. It is quick, but never goes back on a choice.

The best subsets are found exactly, by branch and bound, without fitting all 2ᵖ of them. Start with
every column in the model, and decide on one at a time: a branch keeps it, and a branch drops it.
Dropping a column can only raise the RSS. So a branch is cut off, with all the subsets beneath it,
once its RSS is too high for any of them to beat the best of their size so far.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..model.data import as_data
from ..model.subsets import Subsets, largest_size, triangle_of
from ..numerics.branches import Branches, Records
from ..numerics.products import dot
from ..numerics.triangle import Selection, Triangle
from .least_squares import least_squares


def subsets(
    X: ArrayLike,
    y: ArrayLike,
    method: str = "best",
    intercept: bool = True,
    *,
    max_size: int | None = None,
    weights: ArrayLike | None = None,
    names: Sequence[str] | None = None,
) -> Subsets:
    """The "best" subset of the columns of each size, or those that "forward" selection finds."""
    data = as_data(X, y, names, weights)
    most = largest_size(method, data, max_size)
    full = least_squares(data.X, data.y, bool(intercept), data.precision, data.weights)
    triangle = triangle_of(full)
    found = forward(triangle, most)
    if method == "best":
        found = best(triangle, found)
    return Subsets(method, data, full, triangle, found)


def forward(triangle: Triangle, most: int) -> list[Selection]:
    """The triangle is a few rows that have the same RSS as the data, for any coefficients."""
    Z, r = triangle.Z.copy(), triangle.y.copy()  # Z has a row for each column of X.
    found = [Selection((), r @ r)]
    for _ in range(min(most, triangle.rank)):
        squares = dot(Z, Z)
        is_new = squares > triangle.least_square
        if not is_new.any():
            break
        gains = np.where(is_new, dot(Z, r) ** 2 / np.where(is_new, squares, 1), -1)
        j = int((gains >= gains.max() * (1 - 1e-12)).argmax())  # A tie goes to the first.
        direction = Z[j] / np.sqrt(squares[j])
        r -= (r @ direction) * direction
        Z -= np.outer(dot(Z, direction), direction)
        Z[j] = 0
        found.append(Selection(tuple(sorted([*found[-1].columns, j])), r @ r))
    return found


def best(triangle: Triangle, to_beat: list[Selection]) -> list[Selection]:
    """For speed, each `Branches` holds many branches, which take their steps together."""
    records = Records(to_beat, triangle)
    waiting = [Branches.roots(triangle)]
    while waiting:
        branches = waiting.pop()
        records.update(branches)
        hopeful = branches.where(records.may_fall_to(branches))
        waiting += hopeful.keep_or_drop(triangle)
    return [triangle.selection(columns) for columns in records.columns]
