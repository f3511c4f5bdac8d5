"""The elastic net, solved exactly at each λ by searching for the signs of its coefficients.

The elastic net minimizes ‖y − Xw‖² + λ Σ (a·|wⱼ| + (1 − a)·wⱼ²), where a is the mix. The squares
bend its path, so it has no straight pieces to follow, as the lasso has. But once the signs s are
known, |wⱼ| is just sⱼwⱼ, and the nonzero coefficients solve a linear system:

    (XᵀX + λ(1 − a)I)·w = Xᵀy − s·λa/2
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..model.fit import Fit
from ..model.path import fit_at
from ..model.penalized_data import prepare
from ..model.penalty import as_lambda, as_penalty
from ..model.solution import Solution
from ..numerics.arrays import Floats
from ..numerics.problem import Problem
from ..numerics.sign_system import SignSystem, move_until_zero
from ..numerics.warm_start import WarmStart, limit_at_zero
from .lasso_path import lasso
from .least_squares import ols_of
from .proximal_gradient import solve_easy_lambdas
from .ridge import active_df, ridge

_MOST_SOLVES_PER_COLUMN = 30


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

    Start from a guess at w and its signs, and solve. If a coefficient would change sign, stop where
    it reaches zero and leave it out. Otherwise bring in the columns whose correlation with the
    residual is past the penalty. Each round lowers the objective, so it ends at the optimum.
    """
    solved_before = np.zeros(0)  # the last signs that a solve kept
    for _ in range(_MOST_SOLVES_PER_COLUMN * len(w)):
        target = system.solve(lam, signs)
        flipped = target * signs < 0
        if np.count_nonzero(flipped):
            w, at_zero = move_until_zero(w, target, flipped)
            signs[at_zero] = 0.0
            continue
        w = target
        wanted = np.where(signs == 0, system.past_penalty(lam, w), signs)
        if np.count_nonzero(wanted != signs) == 0:
            return w, True
        if np.array_equal(signs, solved_before):
            return w, True  # The last entries all fell out again: only rounding called for them.
        signs, solved_before = wanted, signs
    return w, False


class ElasticNetSolution(Solution):
    """Gradient steps solve the λ that are easy for them, and `search_signs` solves the rest."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.system = problem, SignSystem(problem)
        self.start = WarmStart(self.system)
        self.used_gradient_steps = self.used_search = False

    def coefs(self, lambdas: Floats) -> Floats:
        """From the largest λ down, so that each answer is a good guess at the next."""
        W, solved = solve_easy_lambdas(self.problem, lambdas)
        self.used_gradient_steps |= bool(W[solved].any())
        order = np.argsort(-lambdas)
        for place, i in enumerate(order.tolist()):
            if solved[i]:
                self.start.remember(lambdas.item(i), W[i])
                continue
            W[i] = self._solve(lambdas.item(i))
            # The next few λ often have the same signs, and need no search.
            following = order[place + 1 :]
            same = self.system.while_signs_hold(lambdas[following], np.sign(W[i]))
            W[following[: len(same)]], solved[following[: len(same)]] = same, True
        return W

    def _solve(self, lam: float) -> Floats:
        if lam == 0 and self.problem.full_rank:
            return self.problem.nearest_least_squares(np.zeros(self.problem.p))
        for step in self.start.steps_down_to(lam):
            w, converged = search_signs(self.system, step, *self.start.guess(step))
            self.start.remember(step, w)
            self.converged &= converged
            self.used_search = True
        return w if lam > 0 else limit_at_zero(self.problem, w)

    def df(self, lambdas: Floats, W: Floats) -> Floats:
        return active_df(self.problem, lambdas, W)
