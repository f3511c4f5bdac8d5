"""The elastic net, solved exactly at each λ by searching for the signs of its weights.

Its path is curved, so no homotopy of straight segments follows it. But given the signs s of the
active weights, they solve the linear system (XᵀX + α·diag(l2))w = Xᵀy − α·l1·s. The search adds
the columns whose correlations are past their bounds, and moves towards that system's solution as
far as the signs allow. Each round lowers the objective, so it ends, and at the optimum.
"""

import numpy as np
from numpy.typing import NDArray

from ..arrays import EPSILON, Floats, dot, gram
from .problem import Problem

_BOLD_SOLVES = 8
_LARGEST_STACKED = 24
_MOST_SOLVES_PER_COLUMN = 30
# A ridge term above this makes XᵀX safe to solve with, however the columns are related.
_SAFE_RIDGE = 1e-6


def search_signs(
    problem: Problem, alpha: float, start: Floats, guess: Floats
) -> tuple[Floats, bool]:
    """The optimal weights, from those at a nearby α and a guess, and whether the search ended."""
    l1, l2 = alpha * problem.l1, alpha * problem.l2
    slack = l1 * (1 + 1e-10) + 4 * EPSILON
    # Changing every doubtful sign at once usually gets there in a solve or two, but can cycle.
    signs, weights = np.sign(start), guess
    for solves in range(_BOLD_SOLVES + 1):
        correlations = problem.correlations(weights)
        entering = np.sign(correlations) * (np.abs(correlations) > slack)
        signs, tried = np.where(signs, signs * (weights * signs > 0), entering), signs
        if solves and not np.count_nonzero(signs != tried):
            return weights, True
        active, weights = signs.nonzero()[0], np.zeros(problem.p)
        if solves == _BOLD_SOLVES or len(active) > 4 * np.count_nonzero(tried) + 5:
            break
        weights[active] = _solve(problem, active, (l1 * signs)[active], l2[active])
    return _descend(problem, l1, l2, slack, start.copy())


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
    l1, l2, weights = alpha * problem.l1 * signs, alpha * problem.l2, np.zeros(problem.p)
    active = signs.nonzero()[0]
    while True:
        found = _solve(problem, active, l1[active], l2[active])
        agrees = found * signs[active] > 0
        if agrees.all():
            weights[active] = found
            return weights
        active = active[agrees]


def _descend(
    problem: Problem, l1: Floats, l2: Floats, slack: Floats, weights: Floats
) -> tuple[Floats, bool]:
    signs, solved = np.sign(weights), False
    for _ in range(_MOST_SOLVES_PER_COLUMN * (problem.p + 1)):
        active = signs.nonzero()[0]
        held, now = signs[active], weights[active]
        target = _solve(problem, active, l1[active] * held, l2[active])
        wrong = target * held <= 0
        if wrong.any():
            reach = now[wrong] / (now[wrong] - target[wrong] + held[wrong] * 1e-300)
            weights[active] = now + reach.min() * (target - now)
            blocked = active[wrong][reach == reach.min()]
            weights[blocked] = signs[blocked] = 0.0
            solved = solved and reach.min() == 0
            continue
        if solved and not (now == 0).any():
            return weights, True  # Every column that was added fell out again: rounding error.
        weights[active], solved = target, True
        correlations = problem.correlations(weights)
        entering = (np.abs(correlations) > slack) & (signs == 0)
        if not entering.any():
            return weights, True
        signs[entering] = np.sign(correlations[entering])
    return weights, False


def _solve(problem: Problem, active: NDArray[np.intp], pull: Floats, ridge: Floats) -> Floats:
    """(XᵀX + diag(ridge))⁻¹(Xᵀy − pull) on the active columns, in the cheapest safe way."""
    if not len(active):
        return pull
    right = problem.xty[active] - pull
    is_safe = ridge.min() > _SAFE_RIDGE
    if problem.independent or (is_safe and problem.well_conditioned):
        return _solve_shifted(problem.gram.take(active, 0).take(active, 1), ridge, right)
    columns = problem.columns.take(active, axis=0)
    size, length = columns.shape
    if not is_safe:
        frame, triangle = np.linalg.qr(np.vstack([columns.T, np.diag(np.sqrt(ridge))]))
        # Reversed, the lower triangle is an upper one, which `solve` takes without pivoting.
        pulled = np.linalg.solve(triangle.T[::-1, ::-1], pull[::-1])[::-1]
        return np.linalg.solve(triangle, problem.y @ frame[:length] - pulled)
    if size <= 2 * length:
        return _solve_shifted(gram(columns), ridge, right)
    # With far more columns than rows, Woodbury's identity gives a small system. It cancels
    # digits, which a second round wins back.
    kernel = gram(np.divide(columns.T, np.sqrt(ridge), order="C")) + np.eye(length)
    weights, left = np.zeros(size), right
    for _ in range(2):
        fitted = np.linalg.solve(kernel, (left / ridge) @ columns).astype(np.float64)
        weights += (left - dot(columns, fitted)) / ridge
        left = right - dot(columns, weights @ columns) - ridge * weights
    return weights


def _solve_shifted(matrix: Floats, shift: Floats, right: Floats) -> Floats:
    matrix.reshape(-1)[:: len(shift) + 1] += shift
    return np.asarray(np.linalg.solve(matrix, right), dtype=np.float64)
