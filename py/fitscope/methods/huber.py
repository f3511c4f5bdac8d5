"""Huber regression: least squares for small residuals, least absolute values for large ones.

It minimizes Σ ρ(rᵢ), where ρ(r) = r²/2 up to |r| = k·s and goes on as a straight line from there.
The scale s is the residuals' median size over 0.6745, which estimates the deviation of normal
noise whatever the outliers do. Setting the gradient to zero gives

    Σ uᵢ·rᵢ·xᵢ = 0,    with    uᵢ = min(1, k·s / |rᵢ|).

That is the normal equation with weights u, under which no point pulls harder than one at k·s.
As u depends on the answer, start from least squares, reweight, and fit again until nothing moves.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..model.data import as_data
from ..model.fit import Fit
from ..model.robust import RobustProblem, huber_notes
from ..numerics.arrays import Floats
from ..numerics.order import median
from ..numerics.products import combine, dot
from ..numerics.reweighting import Steps, is_balanced, least_scale
from .least_squares import least_squares

K = 1.345  # On normal noise, this keeps 95% of the efficiency of least squares.
NORMAL_MEDIAN = 0.6745  # The median size of a standard normal draw.
MOST_STEPS = 1000


def huber(
    X: ArrayLike,
    y: ArrayLike,
    intercept: bool = True,
    *,
    weights: ArrayLike | None = None,
    names: Sequence[str] | None = None,
) -> Fit:
    """A fit that outliers in y cannot drag far: Huber's M-estimate, as R's `rlm`."""
    problem = RobustProblem(as_data(X, y, names, weights), bool(intercept), least_squares)
    w, scale, converged = reweighted_least_squares(problem.Z, problem.y, problem.weights)

    # If most of the points lie exactly on one plane, the scale can vanish, and that is the fit.
    exact_rows = problem.rows_on(w) if scale <= least_scale(w) else None
    notes = huber_notes(converged, exact_rows, len(problem.y))
    return problem.as_fit("Huber regression", w, exact_rows, notes, converged)


def reweighted_least_squares(Z: Floats, y: Floats, weights: Floats) -> tuple[Floats, float, bool]:
    """The coefficients of Z's rows, the scale, and whether they settled."""
    w = dot(Z, weights * y)  # Least squares, since the rows of Z are orthonormal.
    steps = Steps(Z, weights, clip=K / NORMAL_MEDIAN)
    for _ in range(MOST_STEPS):
        r = y - combine(w, Z)
        s = median(abs(r), weights) / NORMAL_MEDIAN
        if s <= least_scale(w):
            return w, s, True
        u = weights * (K * s / np.maximum(abs(r), K * s))
        pull = dot(Z, u * r)
        if is_balanced(pull, s, w):
            return w, s, True
        w = w + steps.solve(u, pull, r)  # The fit of the residuals, with weights u.
    return w, s, False
