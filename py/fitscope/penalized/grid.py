"""The range of λ worth looking at: from an all but empty model to all but least squares."""

import numpy as np

from ..numerics.arrays import Floats
from .problem import Problem

GRID_SIZE = 100


def default_alphas(problem: Problem, depth: float) -> Floats:
    """A geometric grid that ends where the penalty on every column is `depth` of a strong one."""
    mix, stretch = problem.penalty.l1_ratio, problem.stretch
    signal = float(np.abs(problem.xty).max())
    if mix == 0:
        # Degrees of freedom are below trace/α, which makes them at most 0.01 at the top.
        top = 100 * float(np.sum(stretch**-2.0))
        bottom = depth * _weakest_variance(problem) / float(problem.l2.max())
    elif signal < 1e-12:  # No column is related to y, so any range shows the same zeros.
        top, bottom = 1.0, depth
    else:
        top = problem.alpha_max
        bottom = depth * min(top, 1 / max(problem.l1.max() / signal, problem.l2.max() / 10))
    return top * (bottom / top) ** (np.arange(GRID_SIZE) / (GRID_SIZE - 1))


def _weakest_variance(problem: Problem) -> float:
    """Roughly the least nonzero eigenvalue of XᵀX."""
    if problem.independent:
        spreads = problem.columns.diagonal()[~problem.constant]
    else:
        spreads = problem.spectrum.singular
    return float(spreads.min(initial=1.0) ** 2)
