"""The range of λ worth looking at: from an all but empty model to all but least squares."""

import numpy as np

from .arrays import Floats
from .problem import Problem

GRID_SIZE = 100
# A grid's depth is the penalty on every column at its end, as a share of a strong penalty.
_PATH_DEPTH = 1e-3
_TALL_DEPTHS = (1e-4, 1e-9)
# Few rows seldom support a weak penalty, and the end of a wide path is most of its cost.
_WIDE_DEPTHS = (1e-2, 1e-3, 1e-5, 1e-9)


def path_grid(problem: Problem) -> Floats:
    return _grids(problem, (_PATH_DEPTH,))[0]


def validation_grids(problem: Problem) -> list[Floats]:
    """The grid for cross-validation, and then deeper ones for an error that is still falling."""
    is_wide = problem.p >= problem.n_total and problem.l1_ratio > 0
    return _grids(problem, _WIDE_DEPTHS if is_wide else _TALL_DEPTHS)


def _grids(problem: Problem, depths: tuple[float, ...]) -> list[Floats]:
    """A descending geometric grid for each depth."""
    signal = float(np.abs(problem.xty).max())
    if problem.l1_ratio == 0:
        # Degrees of freedom are below trace/λ, which makes them at most 0.01 at the top.
        top = 100 * float(np.sum(1 / problem.l2))
        strong = _weakest_variance(problem) / float(problem.l2.max())
    elif signal < 1e-12:  # No column is related to y, so any range shows the same zeros.
        top = strong = float(problem.n_total)
    else:
        top = problem.lambda_max
        strong = min(top, 1 / max(problem.l1.max() / signal, problem.l2.max() / 10))
    steps = np.arange(GRID_SIZE) / (GRID_SIZE - 1)
    return [top * (depth * strong / top) ** steps for depth in depths]


def _weakest_variance(problem: Problem) -> float:
    """Roughly the least nonzero eigenvalue of XᵀX."""
    if problem.independent:
        spreads = problem.columns.diagonal()[~problem.constant]
    else:
        spreads = problem.svd.s
    return float(spreads.min(initial=1.0) ** 2)
