"""The lasso's path as a list of knots, and its repair where rounding error has blurred it."""

from dataclasses import dataclass

import numpy as np

from ..numerics.arrays import EPSILON, Bools, Floats
from .active_set import shed_wrong_signs
from .problem import Problem

# A penalty this small beside a unit correlation is at the mercy of rounding error.
_UNRESOLVED = 1e-10


@dataclass(frozen=True, eq=False)
class LassoSolution:
    """The weights at each knot and at the end of the path. Between them they are linear in α."""

    knots: Floats
    knot_weights: Floats
    converged: bool

    def weights(self, alphas: Floats) -> Floats:
        above = np.maximum(np.searchsorted(-self.knots, -alphas, side="right") - 1, 0)
        below = np.minimum(above + 1, len(self.knots) - 1)
        gaps = np.array([alphas - self.knots[below], self.knots[above] - alphas])
        # A knot that has been through λ = nα and back is still that knot, with its exact zeros.
        gaps[gaps <= 4 * EPSILON * alphas] = 0.0
        gaps[0, ~gaps.any(axis=0)] = 1.0
        shares = (gaps / gaps.sum(axis=0))[:, :, None]
        weights: Floats = shares[0] * self.knot_weights[above]
        weights += shares[1] * self.knot_weights[below]
        return weights


def repaired(solution: LassoSolution, problem: Problem, blurred: Bools) -> LassoSolution:
    """Mend what nearly dependent columns do to a path.

    Rounding can shift weight among them past zero, at the knots marked `blurred`. They also have
    knots so low that rounding swamps the penalty. The RSS falls all along the true path, so a rise
    there shows where the computed one lost its way; from there it runs straight to α = 0.
    """
    knots, weights = solution.knots, solution.knot_weights
    resolved = int(np.count_nonzero(knots * problem.l1.min() > _UNRESOLVED))
    for i in blurred[:resolved].nonzero()[0].tolist():
        weights[i] = shed_wrong_signs(problem, knots.item(i), np.sign(weights[i]))
    if problem.well_conditioned or resolved in (0, len(knots)):
        return solution
    rises = np.diff(problem.unexplained(weights[resolved - 1 :])) > 1e-6
    sound = resolved + int(np.append(rises, True).argmax())
    intact = sound == len(knots) and solution.converged
    if intact and knots[-1] > 0:
        return solution
    # Columns too faint for the path to see still count in least squares, at α = 0 itself.
    end = problem.nearest_least_squares(weights[sound - 1])
    if intact and (end == weights[-1]).all():
        return solution
    return LassoSolution(np.append(knots[:sound], 0.0), np.vstack([weights[:sound], end]), True)
