"""How far down the grid of λ cross-validation needs to go, on a large table.

Most of a large path's cost lies at small λ, where it only fits noise. But an error that has turned
upwards can fall again: if y depends on the difference of two columns that are alike, the lasso
finds them only after it has let in much noise. So one fold goes ahead, to the end of the grid.

Its few held-out rows would be a noisy guide. Its training rows say more, by generalized
cross-validation (GCV): a fit with df degrees of freedom errs on new rows by about

    RSS / (n·(1 − df/n)²)

The other folds stop where that has risen for good. The stop stands only if their own held-out error
has turned by then too.
"""

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.folds import Folds
from ..numerics.lambda_grid import coarse_places
from ..numerics.problem import Problem
from .path import solve_together

# With fewer rows or columns than this, the whole grid costs little and the guide is poor.
_FEWEST = 200
# A rise in error is clear once it is this over n, as a share of the error. That is about three
# standard errors of the difference between two fits on the same rows.
_CLEAR_RISE = 40


def is_worth_scouting(problem: Problem) -> bool:
    return problem.l1_ratio > 0 and min(problem.p, problem.scatter.n) >= _FEWEST


def scouted_grid(folds: Folds, grid: Floats) -> Floats:
    """The grid down to the λ below which the first fold's GCV stays clearly above its least."""
    problem, places = folds[0].training, coarse_places(len(grid))
    (solution,), lambdas = solve_together([problem], grid[-1]), grid[places]
    W, n = solution.coefs(lambdas), problem.scatter.n
    unused = np.maximum(n - 1 - solution.rough_df(lambdas, W), 1.0)
    gcv = problem.rss_at_optimum(lambdas, W) / unused**2
    last_close = np.flatnonzero(gcv <= gcv.min() * (1 + _CLEAR_RISE / n))[-1]
    return grid[: places[min(last_close + 1, len(places) - 1)] + 1]


def has_turned(mse: Floats, n: int) -> bool:
    """Whether the error ends above its least by a quarter of a clear rise."""
    return bool(mse[-1] > mse.min() * (1 + _CLEAR_RISE / 4 / n))
