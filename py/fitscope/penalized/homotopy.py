"""The exact lasso path, followed from the α at which it is empty down to 0.

At the optimum, a column with a nonzero weight has a correlation with the residual of exactly
±α·l1, and no other column's is larger. While the active columns and their signs stay the same,
weights and correlations are therefore linear in α. The segment ends at a knot: the largest α at
which another correlation reaches its bound (an entry) or a weight reaches zero (a drop).
"""

import math
from collections.abc import Sequence

import numpy as np

from ..numerics.arrays import Floats
from .basis import ExplicitBasis, GramBasis
from .knots import LassoSolution, repaired
from .problem import Problem

_TIED = 1 - 1e-12
_MOST_STEPS_PER_SLOT = 50


def follow_lasso(problems: Sequence[Problem], floor: float) -> list[LassoSolution]:
    """The paths down to α = `floor`. Problems are stepped together, to share the NumPy calls."""
    p = problems[0].p
    slots = 1 + min(p, max(len(problem.y) for problem in problems))
    state = np.zeros((6, len(problems), p + slots))
    level, slope, sign, column, bound, term = state
    shift = np.zeros((2, len(problems), 1))
    walks = [
        _Walk(problem, state[:, k], shift[:, k, 0], floor) for k, problem in enumerate(problems)
    ]
    noise = np.array([[walk.basis.noise] for walk in walks]) + np.zeros(p + slots)
    # Rounding must not choose between tied columns, so earlier ones get a slight lead.
    lead = 1 - 1e-13 * column
    correlations, entry_signs, in_slots = level[:, :p], sign[:, :p], state[:4, :, p:]

    segments: list[Floats] = []
    going = list(enumerate(walks))
    with np.errstate(over="ignore"):
        while going and len(segments) < _MOST_STEPS_PER_SLOT * slots:
            segments.append(in_slots.copy())
            np.sign(correlations, out=entry_signs)
            # Only what is past its bound at α = 0 crosses it on the way there. That rules out any
            # column that depends on the active ones, because its correlation at α = 0 is zero.
            excess = sign * level
            excess[excess < noise] = 0.0
            crossing = excess / np.maximum(bound - sign * slope, 1e-300)
            moves = (crossing * lead).argmax(axis=1).tolist()
            going = [(k, walk) for k, walk in going if walk.advance(crossing[k], moves[k])]
            state[:2] += shift * term
            shift.fill(0.0)
    history = np.stack([*segments, in_slots], axis=2)
    del segments
    return [walk.solution(history[:, k]) for k, walk in enumerate(walks)]


class _Walk:
    """One problem's progress along its path."""

    def __init__(self, problem: Problem, state: Floats, shift: Floats, floor: float) -> None:
        self.basis = (GramBasis if problem.well_conditioned else ExplicitBasis)(
            problem, state, shift
        )
        self.p, self.alpha, self.floor = problem.p, math.inf, floor
        self.knots: list[float] = []
        self.drops: list[int] = []

    def advance(self, crossing: Floats, move: int) -> bool:
        """Go to the next knot and make its move. False on reaching the floor instead."""
        knot = crossing.item(move)
        if knot > self.alpha * _TIED:
            # Taking tied moves by lowest column cannot cycle (Murty's rule).
            move = int(np.where(crossing > self.alpha * _TIED, self.basis.column, self.p).argmin())
        elif knot > self.floor:
            self.alpha = knot
        else:
            self.knots.append(self.floor)
            return False
        if move < self.p:
            self.basis.enter(move, self.alpha)
        else:
            self.basis.drop(move - self.p)
            self.drops.append(len(self.knots))
        self.knots.append(self.alpha)
        return True

    def solution(self, segments: Floats) -> LassoSolution:
        knots, steps = np.array(self.knots), np.arange(len(self.knots))
        # A knot is read from its side with fewer columns, which is the better conditioned.
        segments[:, self.drops] = segments[:, [step + 1 for step in self.drops]]
        level, slope, sign, column = segments[:, : len(knots)]
        active = np.subtract(-knots[:, None] * slope, level, out=level)
        sizes = np.multiply(sign, active, out=sign)
        active[sizes < self.basis.noise] = 0.0
        weights = np.zeros((len(knots), self.p + 1))  # The extra column takes the empty slots.
        weights.reshape(-1)[column.astype(np.intp) + steps[:, None] * (self.p + 1)] = active
        solution = LassoSolution(knots, weights[:, :-1], self.knots[-1] == self.floor)
        return repaired(solution, self.basis.problem, blurred=sizes.min(axis=1) < -1e-11)
