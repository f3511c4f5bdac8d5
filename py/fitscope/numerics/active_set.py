"""The lasso's active columns, with its lines w = u + λv and c = a + λb kept up to date.

Solving afresh at each knot would cost k³ for k active columns. Instead they are kept orthonormal,
as Q = X_A·Tᵀ for some matrix T, so that (X_AᵀX_A)⁻¹ = TᵀT. With z = Qᵀy and t = T·(l1·signs),

    w = Tᵀ(z − λt)          c = Xᵀy − XᵀQ(z − λt)

Both are sums with a term for each column of Q. An entry adds a column and its term. A drop reflects
Q so that only one of its columns involves the one that leaves, and takes that term away.
"""

import math
from abc import ABC, abstractmethod

import numpy as np

from .arrays import Floats
from .problem import Problem
from .products import matvec, vecmat

# Rounding errors of T's size outlive the column that made it large; past this, start afresh.
_LARGEST_REFLECTED = 1e3
# Gram–Schmidt needs a second pass if the first leaves less than this share of a column's squares.
_CANCELLED = 0.25


def active_set_for(problem: Problem) -> "ActiveSet":
    """An empty active set, of the quickest kind that keeps this problem's digits."""
    if problem.well_conditioned:
        return _FromGram(problem, width=problem.p, tolerance=1e-12)
    return _FromColumns(problem, width=len(problem.y), tolerance=2 * problem.tolerance)


class ActiveSet(ABC):
    """`columns`, `signs`, `u` and `v` have an entry for each active column; `a` and `b` for all."""

    def __init__(self, problem: Problem, width: int, tolerance: float) -> None:
        p, capacity = problem.p, problem.capacity
        self.tolerance = tolerance
        """A coefficient or a correlation below this is rounding error."""
        self.least_correlation = np.full(p, tolerance)
        """The |a| that a column needs to enter: infinite if it is active, or depends on those."""
        self._problem, self._p, self._width = problem, p, width
        self._dependent: list[int] = []
        self._members: set[int] = set()
        self._columns = np.zeros(capacity, dtype=np.intp)
        self._signs = np.zeros(capacity)
        # One term changes a and u together, and b and v together.
        self._au, self._bv = np.zeros(p + capacity), np.zeros(p + capacity)
        self.a, self.b = self._au[:p], self._bv[:p]
        self.a[:] = problem.xty
        # A row holds `width` numbers that stand for a column of Q, and then its row of −T.
        self._all_rows = np.zeros((capacity, width + capacity))
        self._resize(0)

    def __contains__(self, j: int) -> bool:
        return j in self._members

    def enter(self, j: int, lam: float) -> None:
        """Make column j active at its knot, unless it depends on the active ones."""
        k = len(self.columns)
        self.least_correlation[j] = math.inf
        row, squares = self._orthogonalized(j, self._all_rows[:k, : self._width + k + 1])
        if squares == 0:
            self._dependent.append(j)
            return
        self._members.add(j)
        self._columns[k], self._signs[k] = j, math.copysign(1, self.a.item(j))
        self._resize(k + 1)
        scale = squares**-0.5
        row = np.multiply(row, scale, out=self._rows[k])
        z = self._inner_with_y(row, self.a.item(j) * scale)
        # At the knot the new term vanishes, so t = z/λ. Taking that as the definition of t keeps
        # the path continuous where rounding has misplaced the knot.
        self._add_term(row, z, z / lam)

    def drop(self, j: int) -> None:
        """Make column j inactive. Those that depended on it may enter again."""
        self.least_correlation[[j, *self._dependent]] = self.tolerance
        self._dependent = []
        self._members.remove(j)
        self._remove(self.columns.tolist().index(j))

    def _remove(self, i: int) -> None:
        rows, normal = self._rows, self._rows[:, self._width + i].copy()
        # Reflecting onto the largest entry keeps a large row from swamping the others.
        pivot = int(np.abs(normal).argmax())
        length = math.copysign(math.sqrt(normal @ normal), normal.item(pivot))
        normal[pivot] += length
        rows -= normal[:, None] * vecmat(normal / (length * normal.item(pivot)), rows)
        z = self._inner_with_y(rows[pivot], self.u.item(i) / length)
        self._add_term(rows[pivot], -z, self.v.item(i) / length)
        rows[pivot] = rows[-1]
        self._close_gap(i)

    def _close_gap(self, i: int) -> None:
        """Put the last active column in place i, and forget the last row."""
        for values in (self.columns, self.signs, self.u, self.v, self._rows.T[self._width :]):
            values[i] = values[-1]
            values[-1] = 0
        self._rows[-1] = 0.0
        self._resize(len(self.columns) - 1)

    def _resize(self, k: int) -> None:
        self.columns, self.signs = self._columns[:k], self._signs[:k]
        self.u, self.v = self._au[self._p : self._p + k], self._bv[self._p : self._p + k]
        self._rows = self._all_rows[:k, : self._width + k]

    def _add_term(self, row: Floats, z: float, t: float) -> None:
        term = self._term(row)
        au, bv = self._au[: len(term)], self._bv[: len(term)]
        au -= z * term
        bv += t * term

    @abstractmethod
    def _orthogonalized(self, j: int, rows: Floats) -> tuple[Floats, float]:
        """Column j's row less its part along Q, and its squared length (0 if nothing is left)."""

    @abstractmethod
    def _term(self, row: Floats) -> Floats:
        """Xᵀq for this row's column q of Q, and then its row of −T."""

    @abstractmethod
    def _inner_with_y(self, row: Floats, implied: float) -> float:
        """qᵀy, given the value that the present lines imply for it."""


class _FromGram(ActiveSet):
    """For a well-conditioned problem. A row starts with Xᵀq, so X itself is never needed."""

    def _orthogonalized(self, j: int, rows: Floats) -> tuple[Floats, float]:
        row = vecmat(-rows[:, j], rows)
        row[: self._p] += self._problem.gram[j]
        row[-1] = -1.0
        squares = row.item(j)
        return row, squares if squares > self.tolerance else 0.0

    def _term(self, row: Floats) -> Floats:
        return row

    def _inner_with_y(self, row: Floats, implied: float) -> float:
        return implied


class _FromColumns(ActiveSet):
    """For a wide or ill-conditioned problem. A row starts with q itself, so nothing is squared."""

    def __init__(self, problem: Problem, width: int, tolerance: float) -> None:
        super().__init__(problem, width, tolerance)
        self._Xt, self._y = problem.columns, problem.y

    def _orthogonalized(self, j: int, rows: Floats) -> tuple[Floats, float]:
        Qt, column = rows[:, : self._width], self._Xt[j]
        row = vecmat(-matvec(Qt, column), rows)
        q, recipe = row[: self._width], row[self._width :]
        q += column
        recipe[-1] = -1.0
        squares = float(q @ q)
        if squares < _CANCELLED:
            row -= vecmat(matvec(Qt, q), rows)
            squares = float(q @ q)
        # All that is left of a dependent column is the rounding error of the sum that cancels it.
        return row, squares if squares > self.tolerance**2 * float(recipe @ recipe) else 0.0

    def _term(self, row: Floats) -> Floats:
        return np.concatenate((matvec(self._Xt, row[: self._width]), row[self._width :]))

    def _inner_with_y(self, row: Floats, implied: float) -> float:
        return float(row[: self._width] @ self._y)

    def _remove(self, i: int) -> None:
        leaving = self._rows[:, self._width + i]
        if leaving @ leaving < _LARGEST_REFLECTED**2:
            super()._remove(i)
            return
        self._close_gap(i)
        Q, R = np.linalg.qr(self._Xt[self.columns].T)
        T = np.linalg.inv(R).T
        self._rows[:] = np.hstack([Q.T, -T])
        z, t = self._y @ Q, T @ self.b[self.columns]
        self.a[:], self.b[:] = matvec(self._Xt, self._y - Q @ z), matvec(self._Xt, Q @ t)
        self.u[:], self.v[:] = z @ T, -t @ T
