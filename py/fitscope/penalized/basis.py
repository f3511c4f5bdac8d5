"""The lasso's active columns, kept orthogonalized as they come and go.

Let T be any matrix that makes the active columns orthonormal, Q = X_A·Tᵀ, so (X_AᵀX_A)⁻¹ = TᵀT.
With z = Qᵀy and u = T·(signs·l1), the current segment of the path is

    w(α) = Tᵀ(z − αu)          Xᵀ(y − Xw(α)) = Xᵀy − XᵀQ(z − αu)

Both are sums with a term for each row of T. An entry adds a row and its term. A drop reflects the
rows so that only one involves the departing column, and takes that row and its term away.
"""

import math
from abc import ABC, abstractmethod

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.products import HAS_BLAS, combine, dot
from .problem import Problem

# Rounding errors of T's size outlive the column that made it large; past this, start afresh.
_LARGEST_REFLECTED = 1e3
# Below this many cells, einsum's set-up costs more than it saves.
_SMALL = math.inf if HAS_BLAS else 20_000


class Basis(ABC):
    """The active set of one problem, which keeps its share of the homotopy's `state` up to date.

    Each array of `state` has an entry for every column, about its correlation with the residual,
    and then for every slot, about minus the weight of the column in it. That quantity equals
    `level + α·slope`, and times `sign` it must stay below `α·bound`. A move leaves its `term`, and
    in `shift` the multiples of it that the homotopy is to add to `level` and `slope`.
    """

    def __init__(
        self, problem: Problem, state: Floats, shift: Floats, head: int, noise: float
    ) -> None:
        self.problem, self.p, self.head, self.noise = problem, problem.p, head, noise
        self.level, self.slope, self.sign, self.column, self.bound, self.term = state
        self.shift = shift
        p, slots = self.p, len(self.level) - self.p
        self.level[:p], self.bound[:p] = problem.xty, problem.l1
        self.column[:] = np.minimum(np.arange(p + slots), p)
        # A row holds what is known of a column of Q (the head), and then the matching row of T.
        self.rows = np.zeros((slots, head + slots))
        self.free, self.used = list(range(slots))[::-1], 0
        self.refused: list[int] = []

    def enter(self, j: int, alpha: float) -> None:
        """Make column j active at its knot, unless it depends on the active ones."""
        slot, self.bound[j] = self.free[-1], math.inf
        used = max(self.used, slot + 1)
        rows = self.rows[:used, : self.head + used]
        row, squares = self._remainder(j, slot, rows)
        if squares <= 0:
            self.refused.append(j)
            return
        scale = squares**-0.5
        row = np.multiply(row, scale, out=rows[slot])
        # At the knot the new term vanishes, so u = z/α. Taking that as the definition of u keeps
        # the path continuous where rounding has misplaced the knot.
        z = self._along(row, self.level.item(j) * scale)
        self._add_term(row, z, z / alpha)
        self.used, place = used, self.p + self.free.pop()
        self.sign[place], self.column[place] = self.sign[j], j

    def drop(self, slot: int) -> None:
        """Make the column in a slot inactive."""
        place, rows = self.p + slot, self.rows[: self.used, : self.head + self.used]
        for j in (int(self.column[place]), *self.refused):
            self.bound[j] = self.problem.l1[j]
        self.sign[place], self.column[place], self.refused = 0.0, self.p, []
        self.free.append(slot)
        self._remove(slot, rows)

    def _remove(self, slot: int, rows: Floats) -> None:
        place, normal = self.p + slot, rows[:, self.head + slot].copy()
        # Reflecting onto the largest entry keeps a large row from swamping the others.
        last = int(np.abs(normal).argmax())
        length = math.copysign(math.sqrt(normal @ normal), normal.item(last))
        normal[last] += length
        rows -= normal[:, None] * _combine(normal / (length * normal.item(last)), rows)
        z = self._along(rows[last], self.level.item(place) / length)
        self._add_term(rows[last], -z, self.slope.item(place) / length)
        rows[last] = rows[slot]
        rows[slot] = rows[:, self.head + slot] = 0.0
        self.level[place] = self.slope[place] = self.term[place] = 0.0

    @abstractmethod
    def _remainder(self, j: int, slot: int, rows: Floats) -> tuple[Floats, float]:
        """Column j's row less its part along the basis, and its squared length (0 if nothing)."""

    def _add_term(self, row: Floats, z: float, u: float) -> None:
        term = self._term(row)
        self.term[: len(term)] = term
        self.shift[0], self.shift[1] = -z, u

    @abstractmethod
    def _term(self, row: Floats) -> Floats:
        """Xᵀq, and then the row of T."""

    @abstractmethod
    def _along(self, row: Floats, implied: float) -> float:
        """qᵀy, given the value that the segment implies for it."""


class GramBasis(Basis):
    """For a well-conditioned problem. The head of a row is Xᵀq, so X itself is never needed."""

    def __init__(self, problem: Problem, state: Floats, shift: Floats) -> None:
        super().__init__(problem, state, shift, problem.p, 1e-12)
        self.gram = problem.gram

    def _remainder(self, j: int, slot: int, rows: Floats) -> tuple[Floats, float]:
        row = _combine(-rows[:, j], rows)
        row[: self.p] += self.gram[j]
        row[self.p + slot] = 1.0
        squares = row.item(j)
        return row, squares if squares > self.noise else 0.0

    def _term(self, row: Floats) -> Floats:
        return row

    def _along(self, row: Floats, implied: float) -> float:
        return implied


class ExplicitBasis(Basis):
    """For a wide or ill-conditioned problem. The head of a row is q, so nothing is squared."""

    def __init__(self, problem: Problem, state: Floats, shift: Floats) -> None:
        super().__init__(problem, state, shift, len(problem.y), 2 * problem.noise)
        self.columns, self.y = problem.columns, problem.y

    def _remainder(self, j: int, slot: int, rows: Floats) -> tuple[Floats, float]:
        head, column = self.head, self.columns[j]
        basis = rows[:, :head]
        row = _combine(-_dot(basis, column), rows)
        vector, recipe = row[:head], row[head:]
        vector += column
        row -= _combine(_dot(basis, vector), rows)  # Once is not enough for orthogonality.
        recipe[slot] = 1.0
        squares = float(vector @ vector)
        # All that is left of a dependent column is the rounding error of the sum that cancels it.
        return row, squares if squares > self.noise**2 * float(recipe @ recipe) else 0.0

    def _term(self, row: Floats) -> Floats:
        return np.concatenate((_dot(self.columns, row[: self.head]), row[self.head :]))

    def _along(self, row: Floats, implied: float) -> float:
        return float(row[: self.head] @ self.y)

    def _remove(self, slot: int, rows: Floats) -> None:
        p, head = self.p, self.head
        leaving = rows[:, head + slot]
        if leaving @ leaving < _LARGEST_REFLECTED**2:
            super()._remove(slot, rows)
            return
        slots = self.sign[p:].nonzero()[0]
        active = self.column[p:][slots].astype(np.intp)
        frame, triangle = np.linalg.qr(self.columns[active].T)
        recipes = np.linalg.inv(triangle).T
        rows[:] = self.level[p:] = self.slope[p:] = 0.0
        rows[slots, :head], rows[slots[:, None], head + slots] = frame.T, recipes
        z, u = self.y @ frame, recipes @ self.slope[active]
        self.level[:p] = _dot(self.columns, self.y - frame @ z)
        self.slope[:p] = _dot(self.columns, frame @ u)
        self.level[p + slots], self.slope[p + slots] = -z @ recipes, u @ recipes


def _dot(rows: Floats, vector: Floats) -> Floats:
    if HAS_BLAS:
        return rows @ vector
    product: Floats = np.vecdot(rows, vector) if rows.size < _SMALL else dot(rows, vector)
    return product


def _combine(weights: Floats, rows: Floats) -> Floats:
    return weights @ rows if rows.size < _SMALL else combine(weights, rows)
