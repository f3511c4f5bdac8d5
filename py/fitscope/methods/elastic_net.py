"""The elastic net, solved exactly at each λ by searching for the signs of its coefficients.

The elastic net minimizes ‖y − Xw‖² + λ Σ (a·|wⱼ| + (1 − a)·wⱼ²), where a is the mix. The squares
bend its path, so it has no straight pieces to follow, as the lasso has. But once the signs s are
known, |wⱼ| is just sⱼwⱼ, and the nonzero coefficients solve a linear system:

    (XᵀX + λ(1 − a)I)·w = Xᵀy − s·λa/2
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..model.fit import Fit
from ..model.path import fit_at
from ..model.penalized_data import prepare
from ..model.penalty import as_lambda, as_penalty
from ..model.solution import Solution
from ..numerics.arrays import Floats
from ..numerics.problem import Problem
from ..numerics.sign_stack import suits_a_stack
from ..numerics.sign_system import SignSystem, move_until_zero
from ..numerics.warm_start import WarmStart, almost_zero, limit_at_zero
from .lasso_path import lasso
from .least_squares import ols_of
from .ridge import active_df, ridge
from .sign_swaps import swap_signs

_MOST_SOLVES_PER_COLUMN = 30
_MOST_ROUNDS = 40
# The first rounds only look for the signs, so a large system need not be solved exactly in them.
_ROUGH_ROUNDS = 5


def elastic_net(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    l1_ratio: float,
    standardize: bool = True,
    *,
    weights: ArrayLike | None = None,
    names: Sequence[str] | None = None,
) -> Fit:
    """Minimize RSS + λ(a‖w‖₁ + (1 − a)‖w‖²), with a = `l1_ratio` and a free intercept."""
    lam, penalty = as_lambda(lam), as_penalty("elastic_net", l1_ratio, standardize)
    if penalty.l1_ratio == 0:
        return ridge(X, y, lam, standardize, weights=weights, names=names)
    if penalty.l1_ratio == 1:
        return lasso(X, y, lam, standardize, weights=weights, names=names)
    prepared = prepare(X, y, penalty, names, weights)  # It centres and scales X and y.
    return fit_at(lam, prepared, ElasticNetSolution(prepared.problem), at_zero=ols_of)


def search_signs(system: SignSystem, lam: float, w: Floats, signs: Floats) -> tuple[Floats, bool]:
    """The elastic net is a linear system, once its signs are known.

    Start from a guess at w and its signs, and solve. Leave out the coefficients that changed sign,
    bring in the columns whose correlation with the residual is past the penalty, and solve again.
    On wide data a round can overshoot, and then only a share of its move is taken.
    """
    c, is_settled = None, False  # c is Xᵀ(y − Xw)
    for rounds in range(_MOST_ROUNDS if system.is_well_posed(lam) else 0):
        target = system.solve(lam, signs, near=w, roughly=rounds < _ROUGH_ROUNDS and not is_settled)
        c_target = system.problem.correlations(target)
        wanted = np.where(signs, signs * (target * signs >= 0), system.past_penalty(lam, c_target))
        is_settled = np.count_nonzero(wanted != signs) == 0
        if is_settled and system.is_exact:
            return target, True
        if c is None or is_settled or (share := system.damping(lam, w, c, target, c_target)) == 1:
            w, c, signs = target, c_target, wanted
        else:
            w, c = w + share * (target - w), c + share * (c_target - c)
            signs = system.past_penalty(lam, c)
    return drop_one_at_a_time(system, lam, np.where(w * signs > 0, w, 0.0), signs)


def drop_one_at_a_time(
    system: SignSystem, lam: float, w: Floats, signs: Floats
) -> tuple[Floats, bool]:
    """A slower search, which cannot go in circles.

    Each move stops where the first coefficient reaches zero, and columns come in only once none
    changes sign. Every move then lowers the objective, so they end at the optimum.
    """
    solved_before = np.zeros(0)
    for _ in range(_MOST_SOLVES_PER_COLUMN * len(w)):
        target = system.solve(lam, signs, near=w)
        flipped = target * signs < 0
        if np.count_nonzero(flipped):
            w, at_zero = move_until_zero(w, target, flipped)
            signs[at_zero] = 0.0
            continue
        w = target
        wanted = np.where(signs, signs, system.past_penalty(lam, system.problem.correlations(w)))
        # If the last to enter have all fallen out again, only rounding called for them.
        if np.array_equal(signs, wanted) or np.array_equal(signs, solved_before):
            return w, True
        solved_before, signs = signs, wanted
    return w, False


class ElasticNetSolution(Solution):
    """`swap_signs` solves the λ that are easy for it, and `search_signs` solves the rest."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.system = problem, SignSystem(problem)
        self.start = WarmStart(self.system)
        self.used_swaps = self.used_search = False

    def coefs(self, lambdas: Floats) -> Floats:
        W, solved = np.zeros((len(lambdas), self.problem.p)), lambdas >= self.problem.lambda_max
        easy = np.flatnonzero(~solved & suits_a_stack(self.problem, lambdas))
        if len(easy):
            self.used_swaps = True
            guesses = self.start.guesses(lambdas[easy])
            solved[easy] = swap_signs(self.problem, lambdas[easy], guesses)
            W[easy] = guesses
            for i in easy[solved[easy]].tolist():
                self.problem.answers.add(lambdas.item(i), W[i])
        # From the largest λ down, so that each answer is a good guess at the next.
        for i in np.argsort(-lambdas).tolist():
            if not solved[i]:
                W[i] = self._solve(lambdas.item(i)) if lambdas[i] > 0 else self._at_zero
        return W

    @cached_property
    def _at_zero(self) -> Floats:
        """Least squares or, if that has many answers, the one that the path leads to."""
        if self.problem.full_rank:
            return self.problem.nearest_least_squares(np.zeros(self.problem.p))
        return limit_at_zero(self.problem, self._solve(almost_zero(self.problem)))

    def _solve(self, lam: float) -> Floats:
        for step in self.start.steps_down_to(lam):
            self.used_search = True
            w = self.problem.answers.at(step)
            if w is None:
                w, converged = search_signs(self.system, step, *self.start.guess(step))
                self.converged &= converged
                if converged:
                    self.problem.answers.add(step, w)
        assert w is not None
        return w

    def df(self, lambdas: Floats, W: Floats) -> Floats:
        return active_df(self.problem, lambdas, W)

    def rough_df(self, lambdas: Floats, W: Floats) -> Floats:
        pairs = zip(lambdas.tolist(), W, strict=True)
        return np.array([self.system.rough_df(lam, w.nonzero()[0]) for lam, w in pairs])
