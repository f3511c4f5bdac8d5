"""The range of λ worth looking at: from an all but empty model to all but least squares."""

import numpy as np

from .arrays import Floats, Indices
from .problem import Problem

GRID_SIZE = 100
# A grid's depth is the penalty on every column at its end, as a share of a strong penalty.
_PATH_DEPTH = 1e-3
_TALL_DEPTHS = (1e-4, 1e-9)
# Few rows seldom support a weak penalty, and the end of a wide path is most of its cost.
_WIDE_DEPTHS = (1e-2, 1e-3, 1e-5, 1e-9)
_STRIDE = 4
# How far the error may dip between two scored λ, in second differences. A parabola dips by ⅛, but
# the error of one far-out row can dip much more sharply.
_SAG = 1.0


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


def coarse_places(count: int) -> Indices:
    """The places on a grid that are scored first: both ends, and every few between them."""
    return np.append(0, np.arange(count - 1, 0, -_STRIDE)[::-1])


def places_in_doubt(places: Indices, mse: Floats, se: Floats) -> Indices:
    """Given the error at some places on a grid, the others at which λ-min or λ-1se might lie.

    Between two places the curve can sag below their chord, by less than it bends at either.
    """
    every = np.arange(places[-1] + 1)
    coarse = coarse_places(len(every))
    bends = np.abs(np.diff(np.interp(coarse, places, mse), 2))
    bends = np.concatenate([bends[:1], bends, bends[-1:]])
    sag = _SAG * np.maximum(bends[:-1], bends[1:])[np.searchsorted(coarse[1:], every)]
    least_possible = np.interp(every, places, mse) - sag
    best = mse.argmin()
    good_enough = mse[best] + se[best]
    is_simpler = every < places[(mse <= good_enough).argmax()]
    in_doubt = least_possible <= np.where(is_simpler, good_enough, mse[best] * (1 + 1e-12))
    in_doubt[-_STRIDE:] |= best == len(mse) - 1  # They tell whether to try a deeper grid.
    in_doubt[places] = False
    return np.flatnonzero(in_doubt)
