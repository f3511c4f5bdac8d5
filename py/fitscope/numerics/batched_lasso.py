"""The lasso paths of several folds, followed in step so that they share each NumPy call.

These are the knots of `methods/lasso_path.py`, which is the one to read first. Here each column has
one line in λ: its coefficient while it is active, and its correlation while it is not. An entry and
a drop are then the same operation, a sweep of XᵀX on that column, so every fold makes its own move
at once. Sweeps square the condition number, so a path is given up if it cannot be trusted.
"""

from collections.abc import Sequence

import numpy as np

from .arrays import Bools, Floats, Indices
from .knots import TIED, TINY, UNRESOLVED, Knots
from .problem import Problem, breach

# With fewer folds than this, following each path alone is as quick.
_FEWEST_FOLDS = 4
_MOST_KNOTS_PER_COLUMN = 10
# A coefficient or a correlation below this is rounding error.
_TOLERANCE = 1e-12
# The share of an entering column's variance that the active ones must leave unexplained.
_LEAST_PIVOT = 1e-9
# How far the correlations at a path's end may be from optimal.
_MOST_ERROR = 1e-10


def follow_paths(problems: Sequence[Problem], lowest: float) -> list[Knots | None]:
    """Each problem's path down to λ = `lowest`, or None for one that must be followed alone."""
    paths: list[Knots | None] = [None] * len(problems)
    # Tall data that is ill-conditioned would nearly always be given up.
    suited = [k for k, each in enumerate(problems) if each.well_conditioned or _is_wide(each)]
    if len(suited) < _FEWEST_FOLDS:
        return paths
    all_lambdas, all_coefs = _follow([problems[k] for k in suited], lowest)
    for k, lambdas, W in zip(suited, all_lambdas, all_coefs, strict=True):
        end = np.count_nonzero(lambdas > lowest)
        if end < len(lambdas) and _is_sound(problems[k], lowest, W[end]):
            paths[k] = Knots(lambdas[: end + 1], W[: end + 1], converged=True)
    return paths


def _follow(problems: Sequence[Problem], lowest: float) -> tuple[Floats, Floats]:
    """Each fold's knots, and its coefficients at each. One that is given up stays at its λ."""
    matrix, folds = _SweptGram(problems), np.arange(len(problems))
    l1 = np.array([problem.l1 for problem in problems])
    exact_fit_size = np.array([problem.scatter.n - 1 for problem in problems])
    level = np.array([problem.xty for problem in problems])  # Each line is level + λ·slope.
    slope, signs = np.zeros_like(level), np.zeros_like(level)
    lam, going = np.full(len(folds), np.inf), np.ones(len(folds), dtype=bool)
    lambdas, coefs = [], []
    for _ in range(_MOST_KNOTS_PER_COLUMN * problems[0].capacity):
        # A correlation is bounded by λ·l1 on the side it is heading for, and a coefficient by 0.
        inactive = signs == 0
        side = np.where(inactive, np.sign(level), -signs)
        excess = side * level
        excess[excess < _TOLERANCE] = 0.0
        full = matrix.active_count == exact_fit_size
        if np.count_nonzero(full):
            excess[full] *= ~inactive[full]  # They fit y exactly, so only rounding calls for more.
        events = excess / np.maximum(l1 * inactive - side * slope, TINY)
        knot = events.max(axis=1)
        j = (events >= TIED * knot[:, None]).argmax(axis=1)  # the first of a tie
        lam = np.where(going, np.maximum(np.minimum(knot, lam), lowest), lam)
        going &= lam > lowest

        w = np.where(inactive, 0.0, level + lam[:, None] * slope)
        w[folds, j] *= ~going  # The column that moves is exactly 0 at its knot.
        lambdas.append(lam)
        coefs.append(w)
        if np.count_nonzero(going) == 0:
            break

        enters, sign = inactive[folds, j], side[folds, j]
        term, reciprocal = matrix.sweep(j, enters, going)
        going &= reciprocal != 0
        change = term * (level[folds, j] * reciprocal)[:, None]
        level -= change
        # Every other line goes on from where it is. That of column j starts at 0 or at its bound.
        at = np.where(going, lam, 1.0)
        slope += change / at[:, None]
        slope[folds, j] = np.where(enters, 0.0, -sign * l1[folds, j]) - level[folds, j] / at
        signs[folds, j] = sign * enters
    return np.stack(lambdas, axis=1), np.stack(coefs, axis=1)


def _is_wide(problem: Problem) -> bool:
    return problem.p + 1 >= problem.scatter.n


def _is_sound(problem: Problem, lam: float, w: Floats) -> bool:
    """Whether the end of a path is optimal, judged from the problem's own columns."""
    bound = lam * problem.l1
    if breach(problem.correlations(w), w, bound).max() > _MOST_ERROR:
        return False
    if problem.well_conditioned or bound.min() > UNRESOLVED:
        return True
    # With next to no penalty, a column too faint for XᵀX to show may belong in the fit.
    varying = problem.p - np.count_nonzero(problem.constant)
    return bool(np.count_nonzero(w) == min(varying, problem.scatter.n - 1))


class _SweptGram:
    """Each fold's XᵀX, swept on its active columns, so that their block is −(X_AᵀX_A)⁻¹.

    A sweep takes away a matrix of rank one, term·termᵀ / pivot. The terms are kept apart, and only
    the column that is needed is ever summed.
    """

    def __init__(self, problems: Sequence[Problem]) -> None:
        count, room = len(problems), problems[0].capacity
        self._problems, self._folds, self._sweeps = problems, np.arange(count), 0
        self._terms = np.empty((count, room, problems[0].p))
        self._reciprocals = np.empty((count, room))
        self.active_count = np.zeros(count)

    def sweep(self, j: Indices, enters: Bools, going: Bools) -> tuple[Floats, Floats]:
        """Sweep column j[k] of fold k in or out, and give its term and 1 / pivot.

        The latter is 0 for a fold that is not `going`, or whose pivot is too small to trust.
        """
        folds, direction = self._folds, np.where(enters, 1.0, -1.0)
        term = self._column(j)
        # The terms give all of a swept matrix but its active diagonal, which they leave 2 too high.
        pivot = term[folds, j] - 2.0 * ~enters
        term[folds, j] = pivot - direction
        trusted = going & (pivot * direction > _LEAST_PIVOT)
        reciprocal = trusted / np.where(trusted, pivot, 1.0)
        term[~trusted] = 0.0
        self._keep(term, reciprocal)
        self.active_count += direction
        return term, reciprocal

    def _column(self, j: Indices) -> Floats:
        pairs = zip(self._problems, j.tolist(), strict=True)
        column = np.array([problem.gram_column(index) for problem, index in pairs])
        terms = self._terms[:, : self._sweeps]
        shares = terms[self._folds, :, j] * self._reciprocals[:, : self._sweeps]
        column -= np.einsum("ks,ksp->kp", shares, terms)
        return column

    def _keep(self, term: Floats, reciprocal: Floats) -> None:
        if self._sweeps == self._terms.shape[1]:
            self._terms = np.hstack([self._terms, np.empty_like(self._terms)])
            self._reciprocals = np.hstack([self._reciprocals, np.empty_like(self._reciprocals)])
        self._terms[:, self._sweeps], self._reciprocals[:, self._sweeps] = term, reciprocal
        self._sweeps += 1
