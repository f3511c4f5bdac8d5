"""Starting the elastic net at each λ from its answers at the λ above."""

from bisect import bisect_right

import numpy as np

from .arrays import Floats
from .problem import Problem
from .sign_system import SignSystem

# One step takes λ down to no less than this share, so that few signs change in it.
_LONGEST_STEP = 0.25
# Answers closer in λ than this ratio are not both kept, which bounds their number.
_CLOSEST = 0.97


class WarmStart:
    """The answers found so far, by descending λ from the empty model."""

    def __init__(self, system: SignSystem) -> None:
        self._system, self._problem = system, system.problem
        self._known = [(self._problem.lambda_max, np.zeros(self._problem.p))]

    def remember(self, lam: float, w: Floats) -> None:
        place = self._count_above(lam)
        if place > 0 and lam < self._known[place - 1][0] * _CLOSEST:
            self._known.insert(place, (lam, w.copy()))

    def steps_down_to(self, lam: float) -> list[float]:
        """The λ to solve on the way to `lam`, ending with it. For 0, they end just above."""
        if lam == 0:
            lam = _almost_zero(self._problem)
        steps, reached = [], self._known[self._count_above(lam) - 1][0] * _LONGEST_STEP
        while reached > max(lam, 1e-20 * self._problem.lambda_max):
            steps.append(reached)
            reached *= _LONGEST_STEP
        return [*steps, lam]

    def guess(self, lam: float) -> tuple[Floats, Floats]:
        """Coefficients and signs at `lam`, on the line through the two answers above it."""
        place = self._count_above(lam)
        lam_1, w_1 = self._known[place - 1]
        lam_2, w_2 = self._known[max(place - 2, 0)]
        ahead = min((lam_1 - lam) / (lam_2 - lam_1), 2.0) if place > 1 else 0.0
        w = w_1 + ahead * (w_1 - w_2)
        staying = w * np.sign(w_1) > 0
        signs = np.where(w_1 == 0, self._system.past_penalty(lam, w), np.sign(w) * staying)
        return w * staying, signs

    def _count_above(self, lam: float) -> int:
        return bisect_right(self._known, -lam, key=lambda known: -known[0])


def limit_at_zero(problem: Problem, w: Floats) -> Floats:
    """Of the many least-squares fits, the one that a path which has reached w leads to."""
    limit, active = np.zeros(problem.p), w != 0
    limit[active] = problem.only(active).nearest_least_squares(w[active])
    return problem.nearest_least_squares(limit)


def _almost_zero(problem: Problem) -> float:
    """A λ at which the penalty only chooses among least-squares fits."""
    weakest = max(problem.svd.s.min() ** 2, 1e-4)
    return float(1e-9 * weakest / max(problem.l1.max(), problem.l2.max()))
