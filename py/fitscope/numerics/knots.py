"""The knots of a lasso path: choosing the next, keeping them, and mending rounding's damage."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .active_set import ActiveSet
from .arrays import Floats, Indices
from .problem import Problem
from .sign_system import SignSystem

# The least divisor. A crossing that rounding has already passed then comes out huge, and so first.
TINY = 1e-290
# Knots within this ratio of each other are one knot.
TIED = 1 - 1e-12
# A penalty this small beside a unit correlation is at the mercy of rounding error.
UNRESOLVED = 1e-10


class Knots(NamedTuple):
    """The λ of each knot and of the path's end, descending, and a row of coefficients at each."""

    lambdas: Floats
    W: Floats
    converged: bool


Watcher = Callable[[Callable[[], Knots]], object]
"""Called at each knot with a way to get the path so far, which takes time only if it is used."""


def next_knot(events: Floats, lam: float) -> tuple[int, float]:
    """The column whose event comes first as λ falls from `lam`, and the λ at which it does.

    Rounding must not choose between tied columns. Taking the first cannot cycle (Murty's rule).
    """
    knot = events.item(events.argmax())
    if knot > lam * TIED:
        knot = lam
    return int((events >= knot * TIED).argmax()), knot


class KnotRecorder:
    """Give it each knot from the side with fewer active columns, where the zero is exact."""

    def __init__(self, problem: Problem, watch: Watcher | None) -> None:
        self._problem, self._watch, self._tolerance = problem, watch, 0.0
        self._lambdas: list[float] = []
        self._columns: list[Indices] = []
        self._signs: list[Floats] = []
        self._u: list[Floats] = []
        self._v: list[Floats] = []

    def record(self, lam: float, active: ActiveSet) -> None:
        self._tolerance = active.tolerance
        self._lambdas.append(lam)
        self._columns.append(active.columns.copy())
        self._signs.append(active.signs.copy())
        self._u.append(active.u.copy())
        self._v.append(active.v.copy())
        if self._watch:
            self._watch(lambda: self.finish(converged=True))

    def finish(self, converged: bool) -> Knots:
        problem, lambdas = self._problem, np.array(self._lambdas)
        rows = np.arange(len(lambdas)).repeat([len(columns) for columns in self._columns])
        coefs = np.concatenate(self._u) + lambdas[rows] * np.concatenate(self._v)
        sizes = coefs * np.concatenate(self._signs)
        coefs[sizes < self._tolerance] = 0.0
        W = np.zeros((len(lambdas), problem.p))
        W[rows, np.concatenate(self._columns)] = coefs

        # Among nearly dependent columns, rounding can shift a coefficient well past zero.
        resolved = int(np.count_nonzero(lambdas * problem.l1.min() > UNRESOLVED))
        for i in set(rows[sizes < -1e-11].tolist()):
            if i < resolved:
                W[i] = _without_wrong_signs(problem, lambdas.item(i), np.sign(W[i]))
        knots = Knots(lambdas, W, converged)
        if problem.well_conditioned or resolved in (0, len(lambdas)):
            return knots
        return _with_sound_end(problem, knots, resolved)


def _without_wrong_signs(problem: Problem, lam: float, signs: Floats) -> Floats:
    """Solve afresh with these signs, leaving out any column that comes out against its own."""
    system = SignSystem(problem)
    w = system.solve(lam, signs)
    while (w * signs < 0).any():
        signs = signs * (w * signs > 0)
        w = system.solve(lam, signs)
    return w


def _with_sound_end(problem: Problem, knots: Knots, resolved: int) -> Knots:
    """Cut a path where it is lost, among the knots so low that rounding swamps the penalty.

    The RSS falls all along the true path, so a rise shows where the computed one went wrong. From
    there it runs straight to least squares.
    """
    lambdas, W, converged = knots
    rises = np.diff(problem.rss(W[resolved - 1 :])) > 1e-6
    sound = resolved + int(np.append(rises, True).argmax())
    intact = sound == len(lambdas) and converged
    if intact and lambdas[-1] > 0:
        return knots
    # Columns too faint for the path to see still count in least squares, at λ = 0 itself.
    end = problem.nearest_least_squares(W[sound - 1])
    if intact and (end == W[-1]).all():
        return knots
    return Knots(np.append(lambdas[:sound], 0.0), np.vstack([W[:sound], end]), True)
