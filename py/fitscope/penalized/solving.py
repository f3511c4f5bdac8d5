"""Choosing the solver for a penalty."""

from collections.abc import Sequence

from .homotopy import follow_lasso
from .knots import LassoSolution
from .mixed import ElasticNetSolution
from .problem import Problem
from .shrinkage import RidgeSolution
from .spectrum import Spectrum, rescaled, seen_by_response

Solution = RidgeSolution | LassoSolution | ElasticNetSolution


def solve(
    problems: Sequence[Problem], floor: float = 0.0, for_scoring: bool = False
) -> Sequence[Solution]:
    """Solutions for α ≥ `floor` of problems that share a penalty.

    `for_scoring` allows shortcuts that give good weights, but no degrees of freedom.
    """
    mix = problems[0].penalty.l1_ratio
    if mix == 1:
        return follow_lasso(problems, floor)
    if mix == 0:
        return [RidgeSolution(_ridge_spectrum(each, for_scoring)) for each in problems]
    return [ElasticNetSolution(each, for_scoring) for each in problems]


def _ridge_spectrum(problem: Problem, for_scoring: bool) -> Spectrum:
    if for_scoring and problem.independent and problem.penalty.standardize:
        seen = seen_by_response(problem.gram, problem.xty)
        if seen is not None:
            return seen
    return rescaled(problem.spectrum, 1 / problem.stretch)


def has_converged(solution: Solution) -> bool:
    return isinstance(solution, RidgeSolution) or solution.converged
