"""Coordinate descent for the lasso and the elastic net, stopped by the duality gap.

The objective is ‖y − Xw‖² + λ Σ (a·|wⱼ| + (1 − a)·wⱼ²), where the mix a is 1 for the lasso. The
code gives each column length 1, and writes `l1` for λa/2 and `l2` for λ(1 − a), in its new units.

Hold every coefficient but wⱼ fixed, and let ρ be column j's correlation with the residual that the
others leave. What remains is a parabola with a corner at 0:

    (1 + l2)·wⱼ² − 2ρ·wⱼ + 2·l1·|wⱼ|

While |ρ| ≤ l1 it rises on both sides of the corner, so its minimum is exactly 0.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..model.data import as_count, as_non_negative
from ..model.penalized_data import prepare
from ..model.penalty import as_lambda, as_penalty
from ..model.sweeps import CoordinateDescent, as_start
from ..numerics.arrays import Floats
from ..numerics.problem import Problem
from ..numerics.products import combine
from .ridge import active_df, ridge_coefs


def coordinate_descent(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    l1_ratio: float = 1.0,
    standardize: bool = True,
    *,
    start: ArrayLike | None = None,
    tolerance: float = 1e-12,
    max_sweeps: int = 10_000,
    weights: ArrayLike | None = None,
    names: Sequence[str] | None = None,
) -> CoordinateDescent:
    """Descend from `start` (zeros) until the gap, as a share of the TSS, is below `tolerance`."""
    lam, most = as_lambda(lam), as_count(max_sweeps, "max_sweeps")
    tolerance = as_non_negative(tolerance, "tolerance")
    data = prepare(X, y, as_penalty("elastic_net", l1_ratio, standardize), names, weights)
    problem, gap = data.problem, duality_gap
    if lam == 0 or problem.l1_ratio == 0:
        # An exact gap goes as the square of the error in w, so it must fall further.
        gap, tolerance = _exact_gap, tolerance * 1e-6
    iterates = [as_start(start, problem)]
    gaps = [gap(problem, lam, iterates[0])]
    while gaps[-1] > tolerance and len(iterates) <= most:
        iterates.append(sweep(problem, lam, iterates[-1]))
        gaps.append(gap(problem, lam, iterates[-1]))
    df = float(np.count_nonzero(iterates[-1]))
    if problem.l1_ratio < 1:
        df = active_df(problem, np.array([lam]), iterates[-1][None]).item()
    return CoordinateDescent.of(data, lam, iterates, gaps, df, gaps[-1] <= tolerance)


def soft_threshold(values: Floats, limit: Floats) -> Floats:
    """The soft threshold moves a value towards zero, and stops there.

    Anything within ±`limit` becomes exactly 0. This is where the lasso's zeros come from.
    """
    within_limit = np.minimum(np.maximum(values, -limit), limit)
    shrunk: Floats = values - within_limit
    return shrunk


def sweep(problem: Problem, lam: float, start: Floats) -> Floats:
    """A sweep gives each coefficient in turn its best value, with the others held still.

    The columns have unit length, so least squares would set wⱼ to ρ. The lasso's penalty l1 takes
    a fixed amount off that, and the ridge penalty l2 divides what is left.
    """
    l1, l2, w = lam * problem.l1, lam * problem.l2, start.copy()
    for j in range(len(w)):
        w[j] = 0.0
        rho = problem.xty[j] - problem.gram[j] @ w  # xⱼᵀ(y − Xw), with wⱼ left out
        w[j] = soft_threshold(rho, l1[j]) / (1 + l2[j])
    return w


def duality_gap(problem: Problem, lam: float, w: Floats) -> float:
    """The duality gap bounds how far the objective is above its minimum.

    Shrink the residual until no column's correlation c with it exceeds l1. Any such vector gives a
    lower bound on the minimum, and the gap is the distance down to it. The ridge term counts as
    the RSS of extra rows.
    """
    l1, l2 = lam * problem.l1, lam * problem.l2
    c = problem.correlations(w) - l2 * w
    rss = problem.rss(w) + l2 @ w**2
    shrink = (l1 / np.maximum(np.abs(c), l1)).min()
    gap = (1 - shrink) ** 2 * rss + 2 * (l1 @ np.abs(w) - shrink * c @ w)
    return max(float(gap), 0.0)


def _exact_gap(problem: Problem, lam: float, w: Floats) -> float:
    """With no lasso term, ridge's formula gives the minimum itself."""
    svd = problem.ridge_svd if lam > 0 else problem.svd
    error = w - ridge_coefs(svd, np.array([lam]))[0]
    fitted = combine(error, problem.columns)
    return float(fitted @ fitted + lam * problem.l2 @ error**2)
