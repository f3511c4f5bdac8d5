"""The elastic net at any set of λ: each is solved from the answer at the one before."""

from bisect import bisect_right

import numpy as np

from ..numerics.arrays import Floats
from .active_set import keep_signs, search_signs
from .momentum import race
from .problem import Problem
from .systems import Systems

_LONGEST_STRIDE = 0.25
_LOOK_AHEAD = 32
_SPACING = 0.97  # between remembered answers, which bounds their number


class ElasticNetSolution:
    """Solves on demand, and remembers its first run of answers to start later ones from."""

    def __init__(self, problem: Problem, for_scoring: bool) -> None:
        self.problem, self.converged = problem, True
        self._systems, self._for_scoring = Systems(problem), for_scoring
        self._known = [(problem.alpha_max, np.zeros(problem.p))]

    def weights(self, alphas: Floats) -> Floats:
        problem = self.problem
        weights = np.zeros((len(alphas), problem.p))
        done = alphas >= problem.alpha_max * (1 - 1e-15)
        positive = ~done & (alphas > 0)
        if problem.well_conditioned and np.count_nonzero(positive) * problem.p > 100:
            weights[positive], done[positive] = race(problem, alphas[positive], self._for_scoring)
        order, signs = np.argsort(-alphas), np.zeros(0)
        for place, i in enumerate(order.tolist()):
            if done[i]:
                self._remember(alphas.item(i), weights[i].copy())
                continue
            weights[i] = self._at(alphas.item(i)) if alphas[i] else self._limit()
            before, signs = signs, np.sign(weights[i])
            if problem.independent and np.array_equal(before, signs):
                ahead = order[place + 1 : place + _LOOK_AHEAD]
                kept = keep_signs(problem, alphas[ahead], signs)
                weights[ahead[: len(kept)]], done[ahead[: len(kept)]] = kept, True
        return weights

    def _at(self, alpha: float) -> Floats:
        """Solve at α, in strides from the nearest known answer above it."""
        above = bisect_right(self._known, -alpha, key=lambda known: -known[0])
        trail = self._known[max(above - 2, 0) : above]
        while (reached := trail[-1][0]) > alpha:
            near = reached > 1e-20 * self.problem.alpha_max
            target = max(alpha, reached * _LONGEST_STRIDE) if near else alpha
            (earlier, before), weights = trail[0], trail[-1][1]
            ahead = min((reached - target) / (earlier - reached), 2.0) if earlier > reached else 0.0
            guess = weights + ahead * (weights - before)
            weights, finished = search_signs(self._systems, target, weights, guess)
            self.converged &= finished
            trail = [trail[-1], (target, weights)]
            self._remember(target, weights)
        return trail[-1][1]

    def _remember(self, alpha: float, weights: Floats) -> None:
        if 0 < alpha < self._known[-1][0] * _SPACING:
            self._known.append((alpha, weights))

    def _limit(self) -> Floats:
        """Least squares; among many such fits, the one that the path leads to."""
        problem = self.problem
        if problem.full_rank:
            return problem.nearest_least_squares(np.zeros(problem.p))
        weakest = max(problem.spectrum.singular.min() ** 2, 1e-4)
        limit = self._at(1e-9 * weakest / max(problem.l1.max(), problem.l2.max())).copy()
        active = limit != 0
        limit[active] = problem.only(active).nearest_least_squares(limit[active])
        return problem.nearest_least_squares(limit)
