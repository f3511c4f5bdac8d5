"""The fit at every λ, by the method that suits the penalty."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..model.path import Path
from ..model.penalized_data import prepare
from ..model.penalty import as_penalty
from ..model.solution import PiecewiseLinear, Solution
from ..numerics.batched_lasso import follow_paths
from ..numerics.lambda_grid import path_grid
from ..numerics.problem import Problem
from .elastic_net import ElasticNetSolution
from .lasso_path import follow_path
from .least_squares import ols_of
from .ridge import RidgeSolution


def path(
    X: ArrayLike,
    y: ArrayLike,
    penalty: str = "lasso",
    standardize: bool = True,
    *,
    l1_ratio: float | None = None,
    weights: ArrayLike | None = None,
    names: Sequence[str] | None = None,
) -> Path:
    """The fit at every λ. `lambdas` is a geometric grid, with every knot added for the lasso."""
    prepared = prepare(X, y, as_penalty(penalty, l1_ratio, standardize), names, weights)
    solution, grid = solve(prepared.problem), path_grid(prepared.problem)
    knots = solution.knots.tolist()
    if knots:
        # The grid starts at the first knot, give or take rounding.
        grid = np.array(sorted({*knots, *grid[1:].tolist()}, reverse=True))
    return Path(prepared, solution, grid, at_zero=ols_of)


def solve(problem: Problem, lowest: float = 0.0) -> Solution:
    """The solution for every λ from `lowest` up."""
    if problem.l1_ratio == 0:
        return RidgeSolution(problem)
    if problem.l1_ratio == 1:
        return PiecewiseLinear(follow_path(problem, lowest))
    return ElasticNetSolution(problem)


def solve_together(problems: Sequence[Problem], lowest: float) -> list[Solution]:
    """`solve` for each of several folds. Their lasso paths are quicker to follow in step."""
    if problems[0].l1_ratio < 1:
        return [solve(problem, lowest) for problem in problems]
    return [
        solve(problem, lowest) if knots is None else PiecewiseLinear(knots)
        for problem, knots in zip(problems, follow_paths(problems, lowest), strict=True)
    ]
