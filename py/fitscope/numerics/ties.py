"""Where the lasso has more than one answer.

A column that is out of the fit has a correlation with the residual below the penalty's bound, and
meets it only at the knot where it enters. If it stays on the bound all the way between two knots,
it is a combination of the active columns that costs just what they do, and can stand in for them.
"""

import numpy as np

from .arrays import Bools, Floats
from .problem import Problem
from .products import combine

# A correlation is on its bound if it is within both of these: a share of it, and an amount.
_RELATIVE, _ABSOLUTE = 1e-9, 1e-12


def stand_ins(problem: Problem, lambdas: Floats, W: Floats) -> Bools:
    """For each λ, which must lie between knots, the idle columns that could take others' place."""
    if problem.independent:
        return np.zeros(W.shape, dtype=bool)
    residuals = problem.y - combine(W, problem.columns)
    correlations = combine(residuals, np.ascontiguousarray(problem.columns.T))
    bounds = lambdas[:, None] * problem.l1
    gaps = np.abs(np.abs(correlations) - bounds)
    is_tied: Bools = gaps < np.minimum(_RELATIVE * bounds, _ABSOLUTE)
    return np.asarray(is_tied & (W == 0))
