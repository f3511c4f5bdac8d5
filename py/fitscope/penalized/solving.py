"""Choosing the solver for a penalty, and the range of λ worth looking at."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from .homotopy import LassoSolution, follow_lasso
from .mixed import ElasticNetSolution
from .problem import Problem
from .shrinkage import RidgeSolution
from .spectrum import rescaled

Solution = RidgeSolution | LassoSolution | ElasticNetSolution

GRID_SIZE = 100


def solve(problems: Sequence[Problem], floor: float = 0.0) -> Sequence[Solution]:
    """Solutions for α ≥ `floor` of problems that share a penalty."""
    mix = problems[0].penalty.l1_ratio
    if mix == 1:
        return follow_lasso(problems, floor)
    if mix == 0:
        return [RidgeSolution(rescaled(each.spectrum, 1 / each.stretch)) for each in problems]
    return [ElasticNetSolution(each) for each in problems]


def has_converged(solution: Solution) -> bool:
    return isinstance(solution, RidgeSolution) or solution.converged


def default_alphas(problem: Problem, solution: Solution | None) -> Floats:
    """A geometric grid from an all but empty model down to one that is all but least squares."""
    top, bottom = 1.0, 1e-3
    if isinstance(solution, RidgeSolution):
        squares = solution.spectrum.singular**2
        if len(squares):
            top, bottom = 1e3 * squares.max(), 1e-3 * squares.min()
    elif problem.alpha_max > 1e-12 * (1 / problem.l1).min():
        top = problem.alpha_max
        bottom = top * 1e-3
    return top * (bottom / top) ** np.linspace(0, 1, GRID_SIZE)
