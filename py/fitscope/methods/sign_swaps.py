"""The elastic net at many λ at once, by guessing its signs and correcting all the wrong ones.

The elastic net minimizes ‖y − Xw‖² + λ Σ (a·|wⱼ| + (1 − a)·wⱼ²), where a is the mix. Once the signs
s are known, |wⱼ| is just sⱼwⱼ, and the nonzero coefficients solve a linear system:

    (XᵀX + λ(1 − a)I)·w = Xᵀy − s·λa/2

Its answer shows which signs were wrong. A few rounds usually settle them, and each round serves
every λ. Any λ that does not settle is left to the slower, surer search in `elastic_net.py`.
"""

import numpy as np

from ..numerics.arrays import Bools, Floats
from ..numerics.problem import Problem
from ..numerics.sign_stack import SignStack
from .coordinate_descent import soft_threshold

_MOST_ROUNDS = 12


def swap_signs(problem: Problem, lambdas: Floats, W: Floats) -> Bools:
    """The elastic net is a linear system, once its signs are known.

    Each row of W is a guess at one λ, and is improved in place. Take the signs that the soft
    threshold would give it, solve with those, and repeat until the row is optimal.
    """
    stack, solved = SignStack(problem), np.zeros(len(W), dtype=bool)
    todo, signs = np.arange(len(W)), np.sign(W)
    for _ in range(_MOST_ROUNDS):
        w, lam = W[todo], lambdas[todo, None]
        c = stack.correlations(w)  # Xᵀ(y − Xw)
        wanted = np.sign(soft_threshold(c + w, lam * problem.l1))
        wanted[wanted * signs[todo] < 0] = 0.0  # A coefficient passes through 0 to change sign.
        solved[todo] = done = stack.is_optimal(lam, w, c)
        todo, wanted = todo[~done], wanted[~done]
        if len(todo) == 0 or stack.is_slow:
            break
        is_settled = np.array_equal(wanted, signs[todo])
        W[todo], signs[todo] = stack.solve(lam[~done], wanted, W[todo], not is_settled), wanted
    return solved
