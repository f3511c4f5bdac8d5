"""The elastic net at any set of λ: each is solved from the answer at the one before."""

import numpy as np

from ..arrays import Floats
from .active_set import search_signs
from .problem import Problem
from .shrinkage import RidgeSolution
from .spectrum import rescaled

_LONGEST_STRIDE = 0.25


class ElasticNetSolution:
    """Solves on demand, and remembers its first run of answers to start later ones from."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.converged = problem, True
        self._known = [(problem.alpha_max, np.zeros(problem.p))]

    def weights(self, alphas: Floats) -> Floats:
        weights = np.zeros((len(alphas), self.problem.p))
        for i in np.argsort(-alphas).tolist():
            alpha = float(alphas[i])
            if alpha < self.problem.alpha_max * (1 - 1e-15):
                weights[i] = self._at(alpha) if alpha else self._limit()
        return weights

    def df(self, weights: Floats, alphas: Floats) -> Floats:
        """The degrees of freedom of ridge on the active columns alone."""
        df = np.zeros(len(alphas))
        support, ridge = None, None
        for i, active in enumerate(weights != 0):
            if not active.any():
                continue
            if ridge is None or (active != support).any():
                lengths = self.problem.l2[active] ** -0.5
                support, ridge = (
                    active,
                    RidgeSolution(rescaled(self.problem.only(active).spectrum, lengths)),
                )
            df[i] = ridge.df(alphas[i : i + 1])[0]
        return df

    def _at(self, alpha: float) -> Floats:
        reached, weights = next(known for known in reversed(self._known) if known[0] >= alpha)
        while reached > alpha:
            reached = max(
                alpha, reached * _LONGEST_STRIDE if reached > 1e-20 * self.problem.alpha_max else 0
            )
            weights, finished = search_signs(self.problem, reached, weights)
            self.converged &= finished
            if reached < self._known[-1][0] * 0.95:
                self._known.append((reached, weights))
        return weights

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
