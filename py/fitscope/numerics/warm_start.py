"""Starting the elastic net at each λ from its answers at the λ around it."""

from collections.abc import Iterator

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

    def steps_down_to(self, lam: float) -> Iterator[float]:
        """The λ to solve on the way to `lam`, ending with it."""
        step = self._known.lambdas[self._known.count_from(lam) - 1] * _LONGEST_STEP
        while step > max(lam, 1e-20 * self._problem.lambda_max) and not self._has_settled(step):
            yield step
            step *= _LONGEST_STEP
        yield lam

    def _has_settled(self, lam: float) -> bool:
        """Whether the steps from here down can be skipped, now that each is slow to solve.

        They can once there is an active column for each row, and the signs have stopped changing.
        """
        above = self._known.count_from(lam)
        if above < 2 or self._system.is_well_posed(lam):
            return False
        earlier, latest = self._known.coefs[above - 2 : above]
        is_fitted = np.count_nonzero(latest) >= self._problem.scatter.n
        return bool(is_fitted and np.array_equal(np.sign(earlier), np.sign(latest)))

    def guess(self, lam: float) -> tuple[Floats, Floats]:
        """Coefficients at `lam`, and the signs that a step of coordinate descent would give."""
        above = self._known.coefs[self._known.count_from(lam) - 1]
        if self._has_settled(lam):
            # A guess's own errors would be past so faint a penalty, and bring in every column.
            return above.copy(), np.sign(above)
        w = self._on_line(lam)
        signs = self._system.past_penalty(lam, self._problem.correlations(w) + w)
        signs *= w * above >= 0
        return np.where(w * signs > 0, w, 0.0), signs

    def guesses(self, lambdas: Floats) -> Floats:
        """Coefficients at many λ. Below all its own answers, a fold starts from another's."""
        rows, known = [], self._known
        for lam in lambdas.tolist():
            w = (
                known.of_first_fold.at(lam)
                if known.of_first_fold and lam < known.lambdas[-1]
                else None
            )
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


def almost_zero(problem: Problem) -> float:
    """A λ at which the penalty only chooses among least-squares fits."""
    weakest = max(problem.svd.s.min() ** 2, 1e-4)
    return min(float(1e-9 * weakest / max(problem.l1.max(), problem.l2.max())), problem.lambda_max)
