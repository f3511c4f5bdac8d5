"""Starting the elastic net at each λ from its answers at the λ above."""

import numpy as np

from .arrays import Floats
from .problem import Problem

# One step takes λ down to no less than this share, so that few signs change in it.
_LONGEST_STEP = 0.25


class WarmStart:
    """The last two answers on the way down from the empty model. `w` is the latest."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._lam = self._lam_before = problem.lambda_max
        self.w = self._w_before = np.zeros(problem.p)

    def remember(self, lam: float, w: Floats) -> None:
        if lam < self._lam:
            self._lam_before, self._w_before = self._lam, self.w
            self._lam, self.w = lam, w

    def steps_down_to(self, lam: float) -> list[float]:
        """The λ to solve on the way to `lam`, ending with it. For 0, they end just above."""
        if lam == 0:
            if self._problem.full_rank:
                return []
            lam = _almost_zero(self._problem)
        steps, reached = [], self._lam
        while reached > lam:
            too_low_to_matter = reached < 1e-20 * self._problem.lambda_max
            reached = lam if too_low_to_matter else max(lam, reached * _LONGEST_STEP)
            steps.append(reached)
        return steps

    def guess(self, lam: float) -> Floats:
        """Carry on in a straight line, but not past zero."""
        if self._lam == self._lam_before:
            return self.w
        ahead = min((self._lam - lam) / (self._lam_before - self._lam), 2.0)
        guess: Floats = self.w + ahead * (self.w - self._w_before)
        guess[guess * self.w < 0] = 0.0
        return guess


def limit_at_zero(problem: Problem, w: Floats) -> Floats:
    """Least squares; among many such fits, the one that a path which has reached w leads to."""
    limit, active = np.zeros(problem.p), w != 0
    if not problem.full_rank and active.any():
        limit[active] = problem.only(active).nearest_least_squares(w[active])
    return problem.nearest_least_squares(limit)


def _almost_zero(problem: Problem) -> float:
    """A λ at which the penalty only chooses among least-squares fits."""
    weakest = max(problem.svd.s.min() ** 2, 1e-4)
    return float(1e-9 * weakest / max(problem.l1.max(), problem.l2.max()))
