"""The lasso paths of several folds, followed in step so that they share each NumPy call.

These are the knots of `methods/lasso_path.py`, which is the one to read first. Here each column has
one line in λ: its coefficient while it is active, and its correlation while it is not. An entry and
a drop are then the same operation, a sweep of XᵀX on that column, so every fold makes its own move
at once. Sweeps square the condition number, so a path is given up if it cannot be trusted.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .arrays import Bools, Floats, Indices
from .downdate import Downdated
from .knots import TIED, TINY, UNRESOLVED, Knots
from .problem import Problem, violation
from .swept_gram import GrowingArray, SweptGram

# With fewer folds than this, following each path alone is as quick.
_FEWEST_FOLDS = 4
_MOST_KNOTS_PER_COLUMN = 10
# A coefficient or a correlation below this is rounding error.
_TOLERANCE = 1e-12
# How far the correlations at a path's end may be from optimal.
_MOST_ERROR = 1e-10


class _Steps(NamedTuple):
    """What happened at each step. The last axis of every array runs over the folds."""

    lambdas: Floats
    columns: Indices
    """The column that moved."""
    coefs: Floats
    """Step after step, the coefficients of the columns that had moved before it."""
    finished: Bools

    def knots(self, k: int, p: int, lowest: float) -> Knots:
        count = int(np.count_nonzero(self.lambdas[:, k] > lowest)) + 1
        steps, earlier = np.tri(count, k=-1, dtype=bool).nonzero()
        W = np.zeros((count, p))
        W.put(steps * p + self.columns[:, k].take(earlier), self.coefs[: len(steps), k])
        # The column that moves is exactly 0 at its knot.
        W[np.arange(count - 1), self.columns[: count - 1, k]] = 0.0
        return Knots(self.lambdas[:count, k], W, converged=True)


def follow_paths(problems: Sequence[Problem], lowest: float) -> Iterator[Knots | None]:
    """Each problem's path down to λ = `lowest`, or None for one that must be followed alone."""
    is_batch = len(problems) >= _FEWEST_FOLDS
    # A `Downdated` scatter has no columns of its own to follow a path on.
    suited = [
        each
        for each in problems
        if isinstance(each.scatter, Downdated) or (is_batch and _is_promising(each))
    ]
    steps = _follow(suited, lowest) if suited else None
    for problem in problems:
        if steps and problem in suited and steps.finished[k := suited.index(problem)]:
            knots = steps.knots(k, problem.p, lowest)
            yield knots if _is_sound(problem, lowest, knots.W[-1]) else None
        else:
            yield None


def _follow(problems: Sequence[Problem], lowest: float) -> _Steps:
    """Arrays have a row for each fold. `take` and `put` reach a cell of each at little cost."""
    matrix, count, p = SweptGram(problems), len(problems), problems[0].p
    l1 = np.array([problem.l1 for problem in problems])
    level = np.array([problem.xty for problem in problems])  # Each line is level + λ·slope.
    slope = np.zeros((count, p))
    towards_zero = np.zeros((count, p))  # against each coefficient's sign, and 0 if it has none
    bound = l1.copy()  # A correlation is bounded by ±λ·l1, and a coefficient by 0.
    exact_fit_size = np.array([problem.scatter.n - 1 for problem in problems])
    lam, trusted, row_starts = np.full(count, np.inf), np.ones(count, bool), np.arange(count) * p
    lambdas, coefs, soonest_fit = [], [], exact_fit_size.min()
    moved = GrowingArray((count,), matrix.room, np.intp)  # each step's cells
    for step in range(_MOST_KNOTS_PER_COLUMN * problems[0].capacity):
        side = np.where(towards_zero, towards_zero, np.sign(level))  # where each line is heading
        excess = side * level
        if step >= soonest_fit:  # Once y is fitted exactly, only rounding calls for more columns.
            full = np.count_nonzero(towards_zero, axis=1) == exact_fit_size
            excess[full] *= towards_zero[full] != 0
        events = np.where(excess > _TOLERANCE, excess, 0.0)
        events /= np.maximum(bound - side * slope, TINY)
        knot = events.take(row_starts + events.argmax(axis=1))
        j = (events >= (TIED * knot)[:, None]).argmax(axis=1)  # the first of a tie
        cell = row_starts + j
        lam = np.maximum(np.minimum(knot, lam) * trusted, lowest)
        going = lam > lowest

        w = level.take(moved.filled) + lam * slope.take(moved.filled)
        coefs.append(np.where(w * towards_zero.take(moved.filled) < -_TOLERANCE, w, 0.0))
        lambdas.append(lam)
        if np.count_nonzero(going) == 0:
            break

        moved.new()[:] = cell
        leaves, sign = np.abs(towards_zero.take(cell)), side.take(cell)
        term, reciprocal = matrix.sweep(j, cell, leaves, going)
        trusted &= going == (reciprocal != 0)
        # Every other line goes on from where it is. That of column j starts at 0 or at its bound.
        change, at = level.take(cell) * reciprocal, np.where(going, lam, 1.0)
        level -= term * change[:, None]
        slope += term * (change / at)[:, None]
        new_bound = l1.take(cell) * leaves
        slope.put(cell, -sign * new_bound - level.take(cell) / at)
        bound.put(cell, new_bound)
        towards_zero.put(cell, sign * (leaves - 1))
    finished = trusted & (lam <= lowest)
    return _Steps(np.array(lambdas), moved.filled - row_starts, np.concatenate(coefs), finished)


def _is_promising(problem: Problem) -> bool:
    """Tall data that is ill-conditioned would nearly always be given up."""
    return problem.p + 1 >= problem.scatter.n or problem.well_conditioned


def _is_sound(problem: Problem, lam: float, w: Floats) -> bool:
    """Whether the end of a path is optimal, judged from the problem's own columns."""
    bound = lam * problem.l1
    if violation(problem.correlations(w), w, bound).max() > _MOST_ERROR:
        return False
    if bound.min() > UNRESOLVED or problem.well_conditioned:
        return True
    # With next to no penalty, a column too faint for XᵀX to show may belong in the fit.
    varying = problem.p - np.count_nonzero(problem.constant)
    return bool(np.count_nonzero(w) == min(varying, problem.scatter.n - 1))
