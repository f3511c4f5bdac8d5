"""The elastic net's linear systems at many λ, each with its own signs, in a few NumPy calls."""

import numpy as np

from .arrays import Bools, Floats
from .conjugate_gradients import ROUGH, conjugate_gradients
from .problem import Problem, violation
from .products import combine

# With more columns than this, it is quicker to work on the few that are active at each λ.
_MOST_COLUMNS = 200
# Up to this many, the systems are solved by elimination, and past it by conjugate gradients.
_LARGEST_ELIMINATED = 48
_MOST_STEPS = 40


def suits_a_stack(problem: Problem, lambdas: Floats) -> Bools:
    """Where a column depends on others, one wrong sign throws the answer too far to come back."""
    return (lambdas > 0) & (problem.p <= _MOST_COLUMNS and problem.independent)


class SignStack:
    """Each array has a row for each λ, and `lam` is a column."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self.is_slow = False
        """Whether the columns are too correlated for conjugate gradients."""

    def correlations(self, W: Floats) -> Floats:
        return self._problem.xty - combine(W, self._problem.gram)

    def is_optimal(self, lam: Floats, W: Floats, correlations: Floats) -> Bools:
        problem, bound = self._problem, lam * self._problem.l1
        violations = violation(correlations - lam * problem.l2 * W, W, bound)
        return np.asarray((violations <= problem.allowed_violation(bound)).all(axis=1))

    def solve(self, lam: Floats, signs: Floats, near: Floats, roughly: bool) -> Floats:
        """As `SignSystem.solve`."""
        problem, active = self._problem, np.abs(signs)
        right, ridge = (problem.xty - lam * problem.l1 * signs) * active, lam * problem.l2
        if problem.p <= _LARGEST_ELIMINATED:
            # An inactive column's equation is just w = 0.
            matrices = problem.gram * active[:, :, None] * active[:, None]
            matrices.reshape(len(lam), -1)[:, :: problem.p + 1] = 1 + ridge
            return np.linalg.solve(matrices, right[:, :, None])[:, :, 0].astype(np.float64)

        def times(V: Floats) -> Floats:
            return combine(V, problem.gram) * active + ridge * V

        start = near * active
        allowed = problem.allowed_violation(lam * problem.l1.min())
        share = ROUGH if roughly else 0.0
        step, reached = conjugate_gradients(
            times, right - times(start), allowed, share, _MOST_STEPS
        )
        self.is_slow = not reached
        return start + step
