"""Coordinate descent for the lasso and the elastic net, stopped by the duality gap.

Hold every weight but wⱼ fixed. With a column of unit length, and ρ its correlation with the
residual that the other weights leave, the objective is (1 + l2)wⱼ² − 2ρwⱼ + 2·l1|wⱼ| plus a
constant. Its minimum is at soft_threshold(ρ, l1) / (1 + l2), which is exactly 0 while |ρ| ≤ l1.
"""

from collections.abc import Iterator

import numpy as np

from ..numerics.arrays import Floats
from .problem import Problem


def soft_threshold(values: Floats, limit: Floats) -> Floats:
    """Move each value towards 0 by `limit`, and stop there."""
    shrunk: Floats = values - np.minimum(np.maximum(values, -limit), limit)
    return shrunk


def sweeps(problem: Problem, alpha: float, start: Floats) -> Iterator[Floats]:
    """The weights after each pass over the columns, without end."""
    l1, l2, w = alpha * problem.l1, alpha * problem.l2, start.copy()
    while True:
        for j in range(problem.p):
            w[j] = 0.0
            rho = problem.xty[j] - problem.gram[j] @ w
            w[j] = soft_threshold(rho, l1[j]) / (1 + l2[j])
        yield w.copy()


def duality_gap(problem: Problem, alpha: float, w: Floats) -> float:
    """A bound on how far the objective is above its minimum, as a share of ‖y‖². It needs l1 > 0.

    The ridge term is the RSS of extra rows, so this is a lasso. Its residual, shrunk until no
    correlation exceeds l1, is a feasible point of the dual, whose value is below the minimum.
    """
    l1, l2 = alpha * problem.l1, alpha * problem.l2
    correlations = problem.correlations(w) - l2 * w
    shrink = (l1 / np.maximum(np.abs(correlations), l1)).min()
    rss = problem.unexplained(w) + l2 @ (w * w)
    return max(float((1 - shrink) ** 2 * rss + 2 * (l1 @ np.abs(w) - shrink * correlations @ w)), 0)
