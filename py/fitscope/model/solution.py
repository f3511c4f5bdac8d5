"""What a penalized method gives back: the coefficients of a `Problem`, as a function of λ."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from ..numerics.arrays import EPSILON, Bools, Floats
from ..numerics.knots import Knots
from ..numerics.problem import Problem
from ..numerics.ties import stand_ins


class Move(NamedTuple):
    """Just below `lam`, a column (counted from 0) is in the model if it `enters`, or else out."""

    lam: float
    column: int
    enters: bool


class Solution(ABC):
    converged = True
    """False once any answer has fallen short of the optimum."""

    @abstractmethod
    def coefs(self, lambdas: Floats) -> Floats:
        """A row of coefficients for each λ, in the problem's units."""

    @abstractmethod
    def df(self, lambdas: Floats, W: Floats) -> Floats:
        """The degrees of freedom at each λ, given the coefficients W there."""

    def rough_df(self, lambdas: Floats, W: Floats) -> Floats:
        """`df` to a few percent, where that is much quicker."""
        return self.df(lambdas, W)

    def stand_ins(self, problem: Problem, lambdas: Floats) -> Bools:
        """For each λ, the columns at 0 that could replace others. A ridge term allows none."""
        return np.zeros((len(lambdas), problem.p), dtype=bool)

    def lambda_for_df(self, df: float) -> float:
        raise ValueError("Only a ridge path has one λ for each df.")

    @property
    def knots(self) -> Floats:
        """The λ above 0 at which straight pieces of the path meet, if it has any."""
        return np.zeros(0)

    @property
    def moves(self) -> list[Move]:
        return []


class PiecewiseLinear(Solution):
    """The lasso's solution, which runs straight from each knot to the next."""

    def __init__(self, knots: Knots) -> None:
        self._lambdas, self._W, self.converged = knots

    def coefs(self, lambdas: Floats) -> Floats:
        knots = self._lambdas
        above = np.maximum(np.searchsorted(-knots, -lambdas, side="right") - 1, 0)
        below = np.minimum(above + 1, len(knots) - 1)
        # Each end of a piece counts in proportion to the distance from the other end.
        distances = np.array([lambdas - knots[below], knots[above] - lambdas])
        # A λ within rounding of a knot is that knot, with its exact zeros.
        distances[distances <= 4 * EPSILON * lambdas] = 0.0
        distances[0, ~distances.any(axis=0)] = 1.0
        shares = (distances / distances.sum(axis=0))[:, :, None]
        W: Floats = shares[0] * self._W[above]
        W += shares[1] * self._W[below]
        return W

    def df(self, lambdas: Floats, W: Floats) -> Floats:
        return np.asarray((W != 0).sum(axis=1), dtype=np.float64)

    def stand_ins(self, problem: Problem, lambdas: Floats) -> Bools:
        """Each piece is judged at its middle, and a knot by the pieces on both its sides."""
        ends = np.array(sorted(set(self._lambdas.tolist())))
        found = super().stand_ins(problem, lambdas)
        inside = lambdas < ends[-1]
        if inside.any():
            sides = [np.searchsorted(ends, lambdas[inside], side) for side in ("left", "right")]
            above = np.maximum(sides, 1)  # the upper ends of the two pieces
            needed = np.flatnonzero(np.bincount(above.ravel()))
            middles = (ends[needed - 1] + ends[needed]) / 2
            tied = stand_ins(problem, middles, self.coefs(middles))
            found[inside] = tied[np.searchsorted(needed, above)].all(axis=0)
        return found

    @property
    def knots(self) -> Floats:
        return self._lambdas[self._lambdas > 0]

    @property
    def moves(self) -> list[Move]:
        knots, nonzero = self._lambdas, self._W != 0
        has_length = knots[1:] < knots[:-1]
        active = (nonzero[1:] | nonzero[:-1])[has_length]  # a row for each piece
        pieces, columns = np.diff(active, axis=0, prepend=False).nonzero()
        lambdas, enters = knots[:-1][has_length][pieces], active[pieces, columns]
        return list(map(Move, lambdas.tolist(), columns.tolist(), enters.tolist()))
