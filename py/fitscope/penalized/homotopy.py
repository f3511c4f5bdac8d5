"""The exact lasso path, followed from the α at which it is empty down to 0.

At the optimum, a column with a nonzero weight has a correlation with the residual of exactly
±α·l1, and no other column's is larger. While the active columns and their signs stay the same,
weights and correlations are therefore linear in α. The segment ends at a knot: the largest α at
which another correlation reaches its bound (an entry) or a weight reaches zero (a drop).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import EPSILON, Floats
from .basis import ExplicitBasis, GramBasis
from .problem import Problem

_TIED = 1 - 1e-12
_UNRESOLVED = 1e-10
_MOST_STEPS_PER_SLOT = 50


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


def follow_lasso(problems: Sequence[Problem], floor: float) -> list[LassoSolution]:
    """The paths of problems that are conditioned alike, stepped together down to α = `floor`."""
    walk = _Walk(problems, floor)
    with np.errstate(over="ignore"):
        for _ in range(_MOST_STEPS_PER_SLOT * walk.basis.slots):
            if not walk.step():
                break
    return walk.solutions()


class _Walk:
    """Each array has a row per problem: an entry per column of X, then one per active slot."""

    def __init__(self, problems: Sequence[Problem], floor: float) -> None:
        count, p = len(problems), problems[0].p
        slots = 1 + min(p, max(len(problem.y) for problem in problems))
        self.basis = (GramBasis if problems[0].well_conditioned else ExplicitBasis)(problems, slots)
        self.problems, self.p, self.floor = problems, p, floor
        self.l1 = np.array([problem.l1 for problem in problems])
        # A correlation stays within ±α·l1, and a weight on its own side of 0.
        self.bound = np.hstack([self.l1, np.zeros((count, slots))])
        self.sign = np.zeros_like(self.bound)
        self.column = np.tile(np.minimum(np.arange(p + slots), p), (count, 1))
        self.free = [list(range(slots))[::-1] for _ in problems]
        self.knots: list[list[float]] = [[] for _ in problems]
        self.dropped: list[list[bool]] = [[] for _ in problems]
        self.alpha = [np.inf] * count
        self.segments: list[Floats] = []

    def step(self) -> bool:
        """Take every problem to its next knot. False once all have reached the floor."""
        p, sign = self.p, self.sign
        level, slope = self.basis.segment()
        self.segments.append(np.array([a[:, p:] for a in (level, slope, sign, self.column)]))
        np.sign(level[:, :p], out=sign[:, :p])
        # Only what is past its bound at α = 0 crosses it on the way there. That rules out any
        # column that depends on the active ones, because its correlation at α = 0 is zero.
        excess = sign * level
        excess[excess < self.basis.noise] = 0.0
        closing = self.bound - sign * slope
        crossing = excess / np.maximum(closing, 1e-300)

        # Rounding must not choose between tied columns, so the first of them goes first.
        largest = crossing.max(axis=1, keepdims=True)
        moves = (crossing >= largest * _TIED).argmax(axis=1).tolist()

        entries, drops = {}, []
        for k, move in enumerate(moves):
            alpha, knot = self.alpha[k], largest.item(k)
            if alpha <= self.floor:
                continue
            if knot <= alpha * _TIED:
                self.alpha[k] = alpha = max(knot, self.floor)
            else:
                # Taking tied moves by lowest column cannot cycle (Murty's rule).
                move = int(np.where(crossing[k] > alpha * _TIED, self.column[k], p).argmin())
            self.knots[k].append(alpha)
            self.dropped[k].append(alpha > self.floor and move >= p)
            if self.dropped[k][-1]:
                drops.append((k, move - p))
            elif alpha > self.floor:
                entries[k] = (move, sign.item(k, move) * closing.item(k, move))
        if entries:
            self._enter(entries)
        for k, slot in drops:
            self._drop(k, slot)
        return max(self.alpha) > self.floor

    def _enter(self, entries: dict[int, tuple[int, float]]) -> None:
        columns, pulls = zip(
            *(entries.get(k, (-1, 0.0)) for k in range(len(self.free))), strict=True
        )
        added = self.basis.add(columns, [free[-1] for free in self.free], pulls)
        for k, (j, _) in entries.items():
            # A column that the basis refused, as dependent on it, also waits for the next drop.
            self.bound[k, j] = np.inf
            if added[k]:
                place = self.p + self.free[k].pop()
                self.sign[k, place], self.column[k, place] = self.sign[k, j], j

    def _drop(self, k: int, slot: int) -> None:
        p, l1 = self.p, self.l1[k]
        sign, column = self.sign[k, p:], self.column[k, p:]
        sign[slot], column[slot] = 0.0, p
        self.free[k].append(slot)
        self.bound[k, :p] = l1
        self.bound[k, column[column < p]] = np.inf
        self.basis.drop(k, slot, column, sign * l1.take(column, mode="clip"))

    def solutions(self) -> list[LassoSolution]:
        self.segments.append(self.segments[-1])
        segments = np.array(self.segments)
        self.segments.clear()
        solutions = []
        for k, (knots, dropped) in enumerate(zip(self.knots, self.dropped, strict=True)):
            # A knot is read from its side with fewer columns, which is the better conditioned.
            steps, alphas = np.arange(len(knots)), np.array(knots)
            level, slope, sign, column = segments[steps + dropped, :, k].transpose(1, 0, 2)
            active = -level - alphas[:, None] * slope
            active[sign * active < self.basis.noise] = 0.0
            weights = np.zeros((len(knots), self.p + 1))
            weights[steps[:, None], column.astype(np.intp)] = active
            solution = LassoSolution(alphas, weights[:, :-1], knots[-1] <= self.floor)
            solutions.append(_settle_tail(solution, self.problems[k]))
        return solutions


def _settle_tail(solution: LassoSolution, problem: Problem) -> LassoSolution:
    """Where rounding error swamps the penalty, run straight from the last sound knot to α = 0.

    Nearly dependent columns have knots down there. The RSS falls all along the true path, so a
    rise shows where the computed one lost its way.
    """
    knots, weights = solution.knots, solution.knot_weights
    resolved = int(np.count_nonzero(knots * problem.l1.min() > _UNRESOLVED))
    if problem.well_conditioned or resolved in (0, len(knots)):
        return solution
    rises = np.diff(problem.unexplained(weights[resolved - 1 :])) > 1e-6
    sound = resolved + int(np.append(rises, True).argmax())
    if sound == len(knots) and knots[-1] > 0 and solution.converged:
        return solution
    end = problem.nearest_least_squares(weights[sound - 1])
    kept = np.count_nonzero(knots[:sound])
    return LassoSolution(np.append(knots[:kept], 0.0), np.vstack([weights[:kept], end]), True)
