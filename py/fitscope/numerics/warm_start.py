"""Starting the elastic net at each λ from its answers at the λ around it."""

import numpy as np

from .arrays import Floats
from .problem import Problem
from .sign_system import SignSystem

# One step takes λ down to no less than this share, so that few signs change in it.
_LONGEST_STEP = 0.25


class WarmStart:
    """Guesses at any λ up to the empty model's."""

    def __init__(self, system: SignSystem) -> None:
        self._system, self._problem, self._known = system, system.problem, system.problem.answers
        self._known.add(self._problem.lambda_max, np.zeros(self._problem.p))

    def steps_down_to(self, lam: float) -> list[float]:
        """The λ to solve on the way to `lam`, ending with it. For 0, they end just above."""
        if lam == 0:
            lam = min(_almost_zero(self._problem), self._problem.lambda_max)
        steps, reached = [], self._known.lambdas[self._known.count_from(lam) - 1] * _LONGEST_STEP
        while reached > max(lam, 1e-20 * self._problem.lambda_max):
            steps.append(reached)
            reached *= _LONGEST_STEP
        return [*steps, lam]

    def guess(self, lam: float) -> tuple[Floats, Floats]:
        """Coefficients at `lam`, and the signs that a step of coordinate descent would give."""
        w, above = self._on_line(lam), self._known.coefs[self._known.count_from(lam) - 1]
        signs = self._system.past_penalty(lam, self._problem.correlations(w) + w)
        signs *= w * above >= 0
        return np.where(w * signs > 0, w, 0.0), signs

    def guesses(self, lambdas: Floats) -> Floats:
        """Coefficients at many λ. Below all its own answers, a fold starts from another's."""
        rows, known = [], self._known
        for lam in lambdas.tolist():
            w = known.alike.at(lam) if known.alike and lam < known.lambdas[-1] else None
            rows.append(self._on_line(lam) if w is None else w)
        return np.array(rows)

    def _on_line(self, lam: float) -> Floats:
        """On the line through the answers on either side, or else the two above."""
        lambdas, coefs = self._known.lambdas, self._known.coefs
        other = self._known.count_from(lam)
        above = other - 1
        if other == len(lambdas) or lambdas[other] < lam * _LONGEST_STEP:
            other = above - 1
        if other < 0:
            return coefs[above]
        share = max((lam - lambdas[above]) / (lambdas[other] - lambdas[above]), -2.0)
        return coefs[above] + share * (coefs[other] - coefs[above])


def limit_at_zero(problem: Problem, w: Floats) -> Floats:
    """Of the many least-squares fits, the one that a path which has reached w leads to."""
    limit, active = np.zeros(problem.p), w != 0
    limit[active] = problem.only(active).nearest_least_squares(w[active])
    return problem.nearest_least_squares(limit)


def _almost_zero(problem: Problem) -> float:
    """A λ at which the penalty only chooses among least-squares fits."""
    weakest = max(problem.svd.s.min() ** 2, 1e-4)
    return float(1e-9 * weakest / max(problem.l1.max(), problem.l2.max()))
