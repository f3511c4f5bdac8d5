"""The lasso paths of several folds, followed in step so that they share each NumPy call.

These are the knots of `methods/lasso_path.py`, which is the one to read first. Here each column has
one line in λ: its coefficient while it is active, and its correlation while it is not. An entry and
a drop are then the same operation, a sweep of XᵀX on that column, and every fold can make its own
move at once. Sweeps square the condition number, so this serves only well-conditioned folds.
"""

from collections.abc import Sequence

import numpy as np

from .arrays import Bools, Floats, Indices
from .knots import TIED, TINY, Knots
from .problem import Problem

# With fewer folds than this, following each path alone is as quick.
_FEWEST_FOLDS = 3
_MOST_KNOTS_PER_COLUMN = 3
# A coefficient or a correlation below this is rounding error.
_TOLERANCE = 1e-12
# The share of an entering column's variance that the active ones must leave unexplained.
_LEAST_PIVOT = 1e-7


def follow_paths(problems: Sequence[Problem], lowest: float) -> list[Knots | None]:
    """Each problem's path down to λ = `lowest`, or None for one that must be followed alone."""
    suited = [k for k, problem in enumerate(problems) if problem.well_conditioned]
    paths: dict[int, Knots | None] = {}
    if len(suited) >= _FEWEST_FOLDS:
        paths = dict(zip(suited, _follow([problems[k] for k in suited], lowest), strict=True))
    return [paths.get(k) for k in range(len(problems))]


def _follow(problems: list[Problem], lowest: float) -> list[Knots | None]:
    """Every array has a row for each fold."""
    count, most_knots = len(problems), _MOST_KNOTS_PER_COLUMN * problems[0].p + 10
    matrix = _SweptGram(np.array([problem.gram for problem in problems]), most_knots)
    l1 = np.array([problem.l1 for problem in problems])
    level = np.array([problem.xty for problem in problems])  # Each line is level + λ·slope.
    slope, signs = np.zeros_like(level), np.zeros_like(level)
    folds, lam = np.arange(count), np.full(count, np.inf)
    going, failed = np.ones(count, dtype=bool), np.zeros(count, dtype=bool)
    lambdas, coefs = [], []
    for _ in range(most_knots):
        # A correlation is bounded by λ·l1 on the side it is heading for, and a coefficient by 0.
        inactive = signs == 0
        side = np.where(inactive, np.sign(level), -signs)
        excess = side * level
        excess[excess < _TOLERANCE] = 0.0
        events = excess / np.maximum(l1 * inactive - side * slope, TINY)
        j = (events >= TIED * events.max(axis=1, keepdims=True)).argmax(axis=1)  # first of a tie
        moving = folds, j
        lam = np.maximum(np.minimum(events[moving], lam), lowest)
        going &= lam > lowest

        at_knot = level + lam[:, None] * slope
        w = np.where(inactive, 0.0, at_knot)
        w[moving] *= ~going
        lambdas.append(lam)
        coefs.append(w)
        if not going.any():
            break

        enters, sign = inactive[moving], side[moving]
        column = matrix.column(j)
        pivot = column[moving]
        failed |= going & (np.abs(pivot) < _LEAST_PIVOT)
        going &= ~failed
        # A fold that has stopped makes a move of size 0.
        reciprocal = going / np.where(going, pivot, 1.0)
        term = matrix.sweep(j, column, reciprocal, enters)
        change = term * (level[moving] * reciprocal)[:, None]
        divisor = np.where(going, lam, 1.0)
        level -= change
        slope += change / divisor[:, None]  # Every other line goes on from where it is.
        # The line of the column that moved starts at 0 if it entered, or else at its bound.
        start = np.where(enters, 0.0, -sign * l1[moving])
        slope[moving] = np.where(going, start - level[moving] / divisor, slope[moving])
        signs[moving] = np.where(going, sign * enters, signs[moving])

    all_lambdas, all_coefs = np.stack(lambdas, axis=1), np.stack(coefs, axis=1)
    ends = (all_lambdas > lowest).sum(axis=1) + 1
    return [
        None if lost else Knots(all_lambdas[k, : ends[k]], all_coefs[k, : ends[k]], True)
        for k, lost in enumerate((failed | going).tolist())
    ]


class _SweptGram:
    """Each fold's XᵀX, swept on its active columns, so that their block is −(X_AᵀX_A)⁻¹.

    A sweep takes away a matrix of rank one. Those are kept apart, and only the column that is asked
    for is ever summed.
    """

    def __init__(self, grams: Floats, most_sweeps: int) -> None:
        count, p, _ = grams.shape
        self._grams, self._folds, self._sweeps = grams, np.arange(count), 0
        self._terms = np.empty((count, most_sweeps, p))
        self._reciprocals = np.empty((count, most_sweeps))

    def column(self, j: Indices) -> Floats:
        """Column j[k] of fold k's matrix."""
        terms = self._terms[:, : self._sweeps]
        shares = terms[self._folds, :, j] * self._reciprocals[:, : self._sweeps]
        column: Floats = self._grams[self._folds, j] - np.einsum("ks,ksp->kp", shares, terms)
        return column

    def sweep(self, j: Indices, column: Floats, reciprocal: Floats, enters: Bools) -> Floats:
        """Sweep each fold's column j in or out, given 1 / its pivot, and return the term."""
        direction = np.where(enters, 1.0, -1.0)
        term = self._terms[:, self._sweeps]
        term[:] = column
        term[self._folds, j] -= direction
        # That term gives all of the swept matrix but the pivot itself, which it leaves 2 out.
        self._grams[self._folds, j, j] -= 2 * direction
        self._reciprocals[:, self._sweeps] = reciprocal
        self._sweeps += 1
        return term
