"""The active columns of several lasso problems, kept orthogonalized as columns come and go.

Let T be a matrix that makes the active columns orthonormal, Q = X_A·Tᵀ, so (X_AᵀX_A)⁻¹ = TᵀT.
With z = Qᵀy and u = T·(signs·l1), the whole current segment of the path is four sums:

    w(α) = Tᵀz − α·Tᵀu          Xᵀ(y − Xw(α)) = Xᵀy − XᵀQz + α·XᵀQu

An entry adds one row to T and one term to each sum. A drop reflects the rows so that one alone
involves the departing column, and deletes that row. Neither refactorizes anything.

Problems are stacked on the first axis, because a NumPy call costs more than a short row does.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..arrays import HAS_BLAS, Floats, combine
from .problem import Problem

Indices = NDArray[np.intp]

_LARGEST_REFLECTED = 1e5
_SMALL = 10_000  # cells, below which einsum's set-up costs more than it saves


class Basis(ABC):
    """`rows[k, slot]` is a basis vector of problem k (the head), then its row of T."""

    noise: float
    """The size below which a correlation or a weight is rounding error."""

    def __init__(self, count: int, head: int, slots: int) -> None:
        self.head, self.slots, self.used = head, slots, 0
        self.each = np.arange(count)
        self.rows = np.zeros((count, slots, head + slots))
        self.zu = np.zeros((count, 2, slots))
        self.sums = np.zeros((count, 2, head + slots))

    @abstractmethod
    def segment(self) -> tuple[Floats, Floats]:
        """The value at α = 0, and the slope in α, of each correlation and each slot's −w."""

    @abstractmethod
    def _orthogonalize(self, columns: Indices, slots: Indices) -> tuple[Floats, Floats, Floats]:
        """Each column's row less its part in the basis, its squared length, and y along it."""

    def add(
        self, columns: Sequence[int], slots: Sequence[int], pulls: Sequence[float]
    ) -> list[bool]:
        """Put a column (or nothing, for −1) in a free slot of each problem, and say if it went in.

        A pull is the column's sign·l1 less the present slope of its correlation.
        """
        self.used = max(self.used, max(slots) + 1)
        column, slot = np.array([columns, slots])
        row, squares, along = self._orthogonalize(column, slot)
        added = (squares > 0) & (column >= 0)
        row *= (scale := np.where(added, squares, np.inf) ** -0.5)[:, None]
        zu = (np.array([along, pulls]) * scale).T
        width = row.shape[1]
        self.rows[self.each, slot, :width] = row
        self.zu[self.each, :, slot] = zu
        self.sums[:, :, :width] += zu[:, :, None] * row[:, None]
        return list(added.tolist())

    def drop(self, k: int, slot: int, columns: Indices, pulls: Floats) -> None:
        """Empty a slot of problem k, given the column and sign·l1 (0 if empty) of each slot."""
        head, used = self.head, self.used
        rows, zu = self.rows[k, :used, : head + used], self.zu[k, :, :used]
        self._remove(k, slot, columns[:used], rows, zu[0])
        zu[1] = rows[:, head:] @ pulls[:used]
        self.sums[k, :, : head + used] = combine(zu, rows)

    def _remove(self, k: int, slot: int, columns: Indices, rows: Floats, z: Floats) -> None:
        # Reflecting onto the largest entry keeps a huge row from swamping the others.
        normal = rows[:, self.head + slot].copy()
        largest = int(np.abs(normal).argmax())
        normal[largest] += math.copysign(math.sqrt(normal @ normal), normal[largest])
        normal /= math.sqrt(normal @ normal / 2)
        rows -= normal[:, None] * (normal @ rows)
        z -= normal * (normal @ z)
        rows[largest], z[largest] = rows[slot], z[slot]
        rows[slot] = rows[:, self.head + slot] = z[slot] = 0.0

    def _live_rows(self) -> Floats:
        return self.rows[:, : self.used, : self.head + self.used]


class GramBasis(Basis):
    """For well-conditioned problems. A basis vector q is known only by Xᵀq."""

    noise = 1e-12

    def __init__(self, problems: Sequence[Problem], slots: int) -> None:
        self.p = problems[0].p
        super().__init__(len(problems), self.p, slots)
        self.gram = np.array([problem.gram for problem in problems])
        self.start = np.zeros((len(problems), self.p + slots))
        self.start[:, : self.p] = [problem.xty for problem in problems]

    def segment(self) -> tuple[Floats, Floats]:
        self.level = self.start - self.sums[:, 0]
        return self.level, self.sums[:, 1]

    def _orthogonalize(self, columns: Indices, slots: Indices) -> tuple[Floats, Floats, Floats]:
        rows, each = self._live_rows(), self.each
        row = _combine(-rows[each, :, columns], rows)
        row[:, : self.p] += self.gram[each, columns]
        row[each, self.p + slots] = 1.0
        return row, row[each, columns], self.level[each, columns]


class ExplicitBasis(Basis):
    """For wide or ill-conditioned problems. Basis vectors are stored, so nothing is squared."""

    def __init__(self, problems: Sequence[Problem], slots: int) -> None:
        p, head = problems[0].p, max(len(problem.y) for problem in problems)
        super().__init__(len(problems), head, slots)
        self.noise = 2 * max(problem.noise for problem in problems)
        padded = np.zeros((len(problems), p + 1, head))
        for stacked, problem in zip(padded, problems, strict=True):
            stacked[:, : len(problem.y)] = problem.scatter.root
        self.columns = padded[:, :-1]
        self.start = np.zeros_like(self.sums)
        self.start[:, 0, :head] = padded[:, -1]

    def segment(self) -> tuple[Floats, Floats]:
        self.residual = self.start - self.sums
        correlations = _dot(self.columns[:, None], self.residual[:, :, : self.head])
        both = np.concatenate([correlations, self.residual[:, :, self.head :]], axis=2)
        return both[:, 0], -both[:, 1]

    def _orthogonalize(self, columns: Indices, slots: Indices) -> tuple[Floats, Floats, Floats]:
        rows, head = self._live_rows(), self.head
        row = np.zeros((len(rows), rows.shape[2]))
        vector = row[:, :head]
        vector += self.columns[self.each, columns]
        for _ in range(2):  # Gram–Schmidt is orthogonal to rounding error only when done twice.
            row -= _combine(_dot(rows[:, :, :head], vector), rows)
        row[self.each, head + slots] = 1.0
        squares, recipe = np.vecdot(vector, vector), row[:, head:]
        # What is left of a dependent column is the rounding error of the sum that cancelled it.
        squares[squares < self.noise**2 * np.vecdot(recipe, recipe)] = 0.0
        return row, squares, np.vecdot(vector, self.residual[:, 0, :head])

    def _remove(self, k: int, slot: int, columns: Indices, rows: Floats, z: Floats) -> None:
        leaving = rows[:, self.head + slot]
        if leaving @ leaving < _LARGEST_REFLECTED**2:
            return super()._remove(k, slot, columns, rows, z)
        # Rounding errors of T's present size would outlive the column that made it so large.
        kept = (columns < self.columns.shape[1]).nonzero()[0]
        frame, triangle = np.linalg.qr(self.columns[k, columns[kept]].T)
        rows[:] = 0.0
        rows[kept, : self.head] = frame.T
        rows[kept[:, None], self.head + kept] = np.linalg.inv(triangle).T
        z[:] = rows[:, : self.head] @ self.start[k, 0, : self.head]
        return None


def _dot(rows: Floats, vectors: Floats) -> Floats:
    """For each problem, every row's inner product with its vector."""
    if HAS_BLAS or rows.size < _SMALL:
        return (rows @ vectors[..., None])[..., 0]
    product: Floats = np.einsum("...sn,...n->...s", rows, vectors)
    return product


def _combine(weights: Floats, rows: Floats) -> Floats:
    """For each problem, a weighted sum of its rows."""
    if HAS_BLAS or rows.size < _SMALL:
        return (weights[:, None] @ rows)[:, 0]
    product: Floats = np.einsum("ks,ksn->kn", weights, rows)
    return product
