"""The fit at every λ, by the method that suits the penalty."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..model.path import Path
from ..model.penalized_data import PenalizedData, prepare
from ..model.penalty import as_penalty
from ..model.solution import PiecewiseLinear, Solution
from ..numerics.batched_lasso import follow_paths
from ..numerics.knots import Knots, Watcher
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
    return path_of(prepare(X, y, as_penalty(penalty, l1_ratio, standardize), names, weights))


def path_of(
    prepared: PenalizedData, watch: Callable[[Callable[[], Path]], object] | None = None
) -> Path:
    """At each of the lasso's knots, `watch` is given a way to get the path down to there."""

    def at_knot(so_far: Callable[[], Knots]) -> None:
        def part() -> Path:
            knots = so_far()
            return _on_grid(prepared, PiecewiseLinear(knots), lowest=knots.lambdas.item(-1))

        if watch:
            watch(part)

    return _on_grid(prepared, solve(prepared.problem, watch=at_knot), lowest=0.0)


def _on_grid(prepared: PenalizedData, solution: Solution, lowest: float) -> Path:
    grid, knots = path_grid(prepared.problem), solution.knots.tolist()
    if knots:
        # The grid starts at the first knot, give or take rounding.
        grid = np.array(sorted({*knots, *grid[1:].tolist()}, reverse=True))
    return Path(prepared, solution, grid[grid >= lowest], at_zero=ols_of)


def solve(problem: Problem, lowest: float = 0.0, watch: Watcher | None = None) -> Solution:
    """The solution for every λ from `lowest` up."""
    if problem.l1_ratio == 0:
        return RidgeSolution(problem)
    if problem.l1_ratio == 1:
        return PiecewiseLinear(follow_path(problem, lowest, watch))
    return ElasticNetSolution(problem)


def solve_together(problems: Sequence[Problem], lowest: float) -> Iterator[Solution]:
    """`solve` for each of several folds. Their lasso paths are quicker to follow in step."""
    if problems[0].l1_ratio < 1:
        return (solve(problem, lowest) for problem in problems)
    return (
        solve(problem, lowest) if knots is None else PiecewiseLinear(knots)
        for problem, knots in zip(problems, follow_paths(problems, lowest), strict=True)
    )
