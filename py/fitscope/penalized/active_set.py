"""The elastic net, solved exactly at each λ by searching for the signs of its weights.

Its path is curved, so no homotopy of straight segments follows it. But given the signs s of the
active weights, they solve the linear system (XᵀX + α·diag(l2))w = Xᵀy − α·l1·s. The search adds
the columns whose correlations are past their bounds, and moves towards that system's solution as
far as the signs allow. Each round lowers the objective, so it ends, and at the optimum.
"""

import numpy as np

from ..numerics.arrays import EPSILON, Floats
from .problem import Problem
from .systems import Systems

_BOLD_SOLVES = 8
_LARGEST_STACKED = 24
_MOST_SOLVES_PER_COLUMN = 30


def search_signs(
    systems: Systems, alpha: float, start: Floats, guess: Floats
) -> tuple[Floats, bool]:
    """The optimal weights, from those at a nearby α and a guess, and whether the search ended."""
    problem = systems.problem
    bound = problem.l1 * (alpha * (1 + 1e-10)) + 4 * EPSILON
    # Changing every doubtful sign at once usually gets there in a solve or two, but can cycle.
    signs, weights = np.sign(start), guess
    for solves in range(_BOLD_SOLVES + 1):
        entering = _past_bound(problem, weights, bound)
        signs, tried = np.where(signs, signs * (weights * signs > 0), entering), signs
        if solves and not np.count_nonzero(signs != tried):
            return weights, True
        if solves == _BOLD_SOLVES or np.count_nonzero(signs) > 4 * np.count_nonzero(tried) + 5:
            break
        weights = systems.solve(alpha, signs)
    return _descend(systems, alpha, bound, start)


def keep_signs(problem: Problem, alphas: Floats, signs: Floats) -> Floats:
    """The weights at each of `alphas`, for as long as these signs stay optimal.

    Small systems cost less than the calls that solve them, so these are solved as one stack.
    """
    active = signs.nonzero()[0]
    weights = np.zeros((len(alphas), problem.p))
    if not problem.independent or len(active) > _LARGEST_STACKED:
        return weights[:0]
    l1 = alphas[:, None] * problem.l1
    systems = problem.gram[active][:, active] + alphas[:, None, None] * np.diag(problem.l2[active])
    right = (problem.xty - l1 * signs)[:, active, None]
    weights[:, active] = np.linalg.solve(systems, right)[:, :, 0]
    inside = np.abs(problem.xty - weights[:, active] @ problem.gram[active]) <= l1
    optimal = np.where(signs, weights * signs > 0, inside).all(axis=1)
    return weights[: np.append(optimal, False).argmin()]


def shed_wrong_signs(problem: Problem, alpha: float, signs: Floats) -> Floats:
    """Solve on independent columns with these signs, leaving out any that comes out against it."""
    systems = Systems(problem)
    while ((weights := systems.solve(alpha, signs)) * signs < 0).any():
        signs = signs * (weights * signs > 0)
    return weights


def _descend(systems: Systems, alpha: float, bound: Floats, weights: Floats) -> tuple[Floats, bool]:
    signs, settled = np.sign(weights), None
    for _ in range(_MOST_SOLVES_PER_COLUMN * (len(signs) + 1)):
        target = systems.solve(alpha, signs)
        wrong = ((target * signs <= 0) & (signs != 0)).nonzero()[0]
        if len(wrong):
            reach = np.abs(weights[wrong]) / (np.abs(weights - target)[wrong] + 1e-300)
            weights = weights + reach.min() * (target - weights)
            blocked = wrong[reach == reach.min()]
            weights[blocked] = signs[blocked] = 0.0
            continue
        # If every column just added has fallen out again, only rounding error called for them.
        if settled is not None and (signs == settled).all():
            return target, True
        weights, settled = target, signs
        signs = np.where(settled, settled, _past_bound(systems.problem, weights, bound))
        if (signs == settled).all():
            return weights, True
    return weights, False


def _past_bound(problem: Problem, weights: Floats, bound: Floats) -> Floats:
    """The sign of each correlation that is past its bound, and 0 for the others."""
    correlations = problem.correlations(weights)
    signs: Floats = np.sign(correlations) * (np.abs(correlations) > bound)
    return signs
