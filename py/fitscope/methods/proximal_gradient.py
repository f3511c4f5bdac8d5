"""The elastic net at many λ at once, by gradient steps that are each followed by a soft threshold.

The elastic net minimizes ‖y − Xw‖² + λ Σ (a·|wⱼ| + (1 − a)·wⱼ²), where a is the mix. The squares
are smooth, so gradient descent can lower them. But |wⱼ| has a corner at 0, and no gradient there.
So each step goes downhill on the squares alone, and then moves every coefficient towards 0, without
passing it. In the code, `l1` stands for λa/2 and `l2` for λ(1 − a), in each column's own units.

One matrix product takes this step for every λ. Where the columns are not much correlated, a few
dozen steps reach the optimum. Any λ that they do not solve is left to `elastic_net.py`.
"""

import numpy as np

from ..numerics.arrays import Bools, Floats
from ..numerics.problem import Problem
from ..numerics.products import combine
from .coordinate_descent import soft_threshold

_STEPS_PER_CHECK = 5
# With fewer coefficients than this in all, a linear system for each λ is quicker.
_FEWEST_CELLS = 100


def solve_easy_lambdas(problem: Problem, lambdas: Floats) -> tuple[Floats, Bools]:
    """A row of coefficients for each λ, and which of the rows are optimal."""
    W, before = np.zeros((2, len(lambdas), problem.p))
    solved = lambdas >= problem.lambda_max
    if not problem.well_conditioned or W.size <= _FEWEST_CELLS:
        return W, solved
    # About as many steps as cost one linear system. Each shrinks the error by √momentum.
    most_steps = 45 + problem.p // 3
    rate, momentum = _rate_and_momentum(problem, lambdas)
    todo = np.flatnonzero(~solved & (lambdas > 0) & (momentum ** (most_steps / 2) < 1e-9))
    for _ in range(0, most_steps, _STEPS_PER_CHECK):
        if len(todo) == 0:
            break
        W[todo], before[todo] = proximal_steps(
            problem,
            lambdas[todo, None],
            rate[todo, None],
            momentum[todo, None],
            W[todo],
            before[todo],
        )
        solved[todo] = problem.is_optimal(lambdas[todo], W[todo])
        todo = todo[~solved[todo]]
    return W, solved


def proximal_steps(
    problem: Problem, lam: Floats, rate: Floats, momentum: Floats, w: Floats, before: Floats
) -> tuple[Floats, Floats]:
    """Step downhill on the squares, then let the lasso's penalty pull towards zero.

    Each row of w belongs to one λ. Momentum repeats a share of the last move, from `before` to w.
    """
    l1, l2 = lam * problem.l1, lam * problem.l2
    step = rate / (1 + l2)  # Ridge's term steepens the bowl, so it takes shorter steps.
    limit = step * l1
    for _ in range(_STEPS_PER_CHECK):
        downhill = problem.xty - combine(w, problem.gram) - l2 * w  # Xᵀy − XᵀX·w − l2·w
        moved = w + step * downhill + momentum * (w - before)
        w, before = soft_threshold(moved, limit), w
    return w, before


def _rate_and_momentum(problem: Problem, lambdas: Floats) -> tuple[Floats, Floats]:
    """The best pair at each λ, by Polyak's rule, from the least and the greatest curvature."""
    least, greatest = problem.eigenvalue_range
    ridge = lambdas * problem.l2.min()
    low, high = np.sqrt((least + ridge) / (1 + ridge)), np.sqrt((greatest + ridge) / (1 + ridge))
    return (2 / (high + low)) ** 2, ((high - low) / (high + low)) ** 2
