"""The elastic net at many λ at once, by proximal gradient steps with momentum.

A step is one matrix product for all λ. On well-conditioned data a few dozen steps reach the
optimum, for far less than a linear system at each λ. The KKT conditions say which λ got there.
"""

import numpy as np

from ..numerics.arrays import Bools, Floats
from ..numerics.products import combine
from .coordinates import soft_threshold
from .problem import Problem

_STEPS_PER_CHECK = 4


def race(problem: Problem, alphas: Floats, for_scoring: bool) -> tuple[Floats, Bools]:
    """Weights for each α > 0, and whether they are optimal. Slow cases are not attempted."""
    weights, done = np.zeros((len(alphas), problem.p)), np.zeros(len(alphas), dtype=bool)
    # About as many steps as cost one linear system, with its overhead.
    budget, varies = 45 + problem.p // 3, ~problem.constant
    least, most = np.linalg.eigvalsh(problem.gram[varies][:, varies])[[0, -1]]
    # Polyak's step and momentum, from the extreme curvatures once the diagonal is scaled to 1.
    ridge = alphas * problem.l2.min()
    low, high = (np.sqrt((max(end, 0) + ridge) / (1 + ridge)) for end in (least, most))
    rate = (high - low) / (high + low)
    racing = (rate**budget < (1e-7 if for_scoring else 1e-9)).nonzero()[0]

    l1, l2 = alphas[racing, None] * problem.l1, alphas[racing, None] * problem.l2
    momentum = rate[racing, None] ** 2 + np.zeros(problem.p)
    step = (2 / (high + low))[racing, None] ** 2 / (1 + l2)
    keep, limit = 1 + momentum - step * l2, step * l1
    state = np.array([np.zeros_like(l1), np.zeros_like(l1), momentum, step, keep, limit, l1, l2])
    for _ in range(0, budget, _STEPS_PER_CHECK):
        if not len(racing):
            break
        now, before, momentum, step, keep, limit, l1, l2 = state
        for _ in range(_STEPS_PER_CHECK):
            pull = problem.xty - combine(now, problem.gram)
            moved = step * pull + keep * now - momentum * before
            now, before = soft_threshold(moved, limit), now
        state[0], state[1] = now, before
        # The last pull belongs to `before`, so checking that costs no further product.
        pull -= l2 * before
        breach = np.abs(pull - l1 * np.sign(before)) - l1 * (before == 0)
        # A held-out error depends on the weights' absolute accuracy, however small λ is.
        allowed = np.minimum(1e-3 * l1, 1e-8) if for_scoring else 1e-8 * np.minimum(l1, 1e-2)
        optimal = (breach <= allowed + 1e-15).all(axis=1)
        if optimal.any():
            weights[racing[optimal]], done[racing[optimal]] = before[optimal], True
            racing, state = racing[~optimal], state.compress(~optimal, axis=1)
    return weights, done
