"""The lasso at every λ, by following its path from the empty model down to least squares.

The lasso minimizes ‖y − Xw‖² + λ Σ|wⱼ|, with X and y centred. Call c = Xᵀ(y − Xw) the columns'
correlations with the residual. Growing wⱼ lowers the squared error at the rate 2cⱼ, and raises the
penalty at the rate λ. So w is optimal exactly when no such move pays:

    cⱼ = sign(wⱼ)·λ/2   if wⱼ ≠ 0
    |cⱼ| ≤ λ/2          if wⱼ = 0

The columns with wⱼ ≠ 0 are called active. Put them in a matrix A, and their signs in s. The first
condition is then a linear system, whose solution is a straight line in λ. So are the correlations:

    w = u + λv       c = a + λb
    u = (AᵀA)⁻¹Aᵀy   a = Xᵀ(y − Au)
    v = −(AᵀA)⁻¹s/2  b = −XᵀAv

`ActiveSet` keeps u, v, a and b up to date, and this file decides when columns come and go. The code
rescales X and y, which turns the ½ into a number for each column, called `l1`.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..model.fit import Fit
from ..model.path import fit_at
from ..model.penalized_data import prepare
from ..model.penalty import Penalty, as_lambda
from ..model.solution import PiecewiseLinear
from ..numerics.active_set import ActiveSet, active_set_for
from ..numerics.arrays import Floats
from ..numerics.knots import TINY, KnotRecorder, Knots, Watcher, next_knot
from ..numerics.problem import Problem
from .least_squares import ols_of

# A path has about one knot for each column that it can hold. Many times that means it is lost.
_MOST_KNOTS_PER_COLUMN = 50


def lasso(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    standardize: bool = True,
    *,
    weights: ArrayLike | None = None,
    names: Sequence[str] | None = None,
) -> Fit:
    """Minimize RSS + λ‖w‖₁, with a free intercept."""
    lam = as_lambda(lam)
    penalty = Penalty(l1_ratio=1.0, standardize=standardize)
    prepared = prepare(X, y, penalty, names, weights)  # It centres and scales X and y.
    knots = follow_path(prepared.problem, lowest=lam)
    return fit_at(lam, prepared, PiecewiseLinear(knots), at_zero=ols_of)


def follow_path(problem: Problem, lowest: float, watch: Watcher | None = None) -> Knots:
    """The lasso's path runs straight from one knot to the next.

    Start with λ so large that no column is active, and lower it. The coefficients move in straight
    lines until a knot, where one column enters the model or drops out. Stop at λ = `lowest`.
    """
    active = active_set_for(problem)  # empty at first
    knots = KnotRecorder(problem, watch)
    lam = np.inf
    for _ in range(_MOST_KNOTS_PER_COLUMN * problem.capacity):
        events = entry_points(active, problem.l1)  # for each column, the λ at which it would move
        events[active.columns] = drop_points(active)
        j, lam = next_knot(events, lam)  # the largest of them comes first
        if lam <= lowest:
            knots.record(lowest, active)
            return knots.finish(converged=True)
        # A knot is recorded while column j is out, so that its coefficient there is exactly 0.
        if j in active:
            active.drop(j)
            knots.record(lam, active)
        else:
            knots.record(lam, active)
            active.enter(j, lam)  # declined if the active columns already span it
    return knots.finish(converged=False)


def entry_points(active: ActiveSet, l1: Floats) -> Floats:
    """A column enters when its correlation with the residual reaches the penalty.

    Between knots the correlation is a + λb, and the penalty allows it up to ±λ·l1. As λ falls, it
    meets the bound on the side of a: solve |a| + λ·sign(a)·b = λ·l1 for λ.
    """
    a, b = active.a, active.b
    size = np.abs(a)
    size[size < active.least_correlation] = 0.0  # It has nothing to add, so it never enters.
    lambdas: Floats = size / np.maximum(l1 - np.sign(a) * b, TINY)  # never divide by 0
    return lambdas


def drop_points(active: ActiveSet) -> Floats:
    """A column drops out when its coefficient reaches zero.

    Between knots the coefficient is u + λv, so it is heading for u. It crosses zero on the way only
    if u is against its present sign s, and then at λ = −u / v.
    """
    u, v, s = active.u, active.v, active.signs
    overshoot = -s * u  # how far past zero it is heading
    overshoot[overshoot < active.tolerance] = 0.0  # It keeps its sign all the way to λ = 0.
    lambdas: Floats = overshoot / np.maximum(s * v, TINY)  # −u / v
    return lambdas
