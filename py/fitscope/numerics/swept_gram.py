"""The sweep operator on several folds' XᵀX at once, for `batched_lasso.py`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .arrays import Bools, Floats, Indices
from .downdate import Downdated
from .problem import Problem

# The share of an entering column's variance that the active ones must leave unexplained.
_LEAST_PIVOT = 1e-9
_BLOCK_CELLS = 1 << 18


class SweptGram:
    """Each fold's XᵀX, swept on its active columns, so that their block is −(X_AᵀX_A)⁻¹.

    A sweep takes away a matrix of rank one, term·termᵀ / pivot. The terms are kept apart, and only
    the column that is needed is ever summed. A `Downdated` fold starts from the whole's XᵀX, with
    a term for each row that it lacks.
    """

    def __init__(self, problems: Sequence[Problem]) -> None:
        count, p, scatters = len(problems), problems[0].p, [each.scatter for each in problems]
        self.room = min(problems[0].capacity * 3 // 2 + 2, max(_BLOCK_CELLS // (count * p), 16))
        """How many sweeps a block of terms holds."""
        self._full_blocks: list[tuple[Floats, Floats]] = []
        downdated = {k: each for k, each in enumerate(scatters) if isinstance(each, Downdated)}
        lacking = max((len(each.changes) for each in downdated.values()), default=0)
        self._terms = GrowingArray((count, p), lacking + self.room, filled=lacking)
        self._reciprocals = GrowingArray((count,), lacking + self.room, filled=lacking)
        self._gram_rows = [scatter.row for scatter in scatters]
        self._rescale = np.ones((count, p)) if downdated else None
        for k, each in downdated.items():
            assert self._rescale is not None
            self._gram_rows[k], self._rescale[k] = each.shared.row, each.rescale[:-1]
            self._terms.filled[: len(each.changes), k] = each.changes[:, :-1]
            self._reciprocals.filled[: len(each.changes), k] = -each.signs

    def sweep(
        self, j: Indices, cell: Indices, leaves: Floats, going: Bools
    ) -> tuple[Floats, Floats]:
        """Sweep column j[k] of fold k in or out, and give its term and 1 / pivot.

        The latter is 0 for a fold that is not `going`, or whose pivot is too small to trust.
        """
        rows = np.array([row(i) for row, i in zip(self._gram_rows, j.tolist(), strict=True)])
        rows = rows[:, :-1]
        if self._rescale is not None:
            rows *= self._rescale * self._rescale.take(cell)[:, None]
        if self._terms.is_full:  # To grow it would take room for two copies at once.
            self._full_blocks.append((self._terms.filled, self._reciprocals.filled))
            self._terms = GrowingArray(rows.shape, self.room)
            self._reciprocals = GrowingArray(cell.shape, self.room)
        for terms, reciprocals in self._full_blocks:
            rows -= _summed(terms, reciprocals, cell)
        swept = _summed(self._terms.filled, self._reciprocals.filled, cell)
        term = np.subtract(rows, swept, out=self._terms.new())
        # The terms give all of a swept matrix but its active diagonal, which they leave 2 too high.
        twice = 2 * leaves
        pivot, direction = term.take(cell) - twice, 1 - twice
        term.put(cell, pivot - direction)
        trusted = going & (pivot * direction > _LEAST_PIVOT)
        return term, np.divide(trusted, np.where(trusted, pivot, 1.0), out=self._reciprocals.new())


def _summed(terms: Floats, reciprocals: Floats, cell: Indices) -> Floats:
    """Each fold's column at `cell` of Σ term·termᵀ / pivot."""
    shares = terms.reshape(len(terms), cell.size * terms.shape[2]).take(cell, axis=1)
    column: Floats = np.einsum("sk,skp->kp", shares * reciprocals, terms)
    return column


class GrowingArray:
    """Arrays of one shape, zero at first, in one block of memory that grows with them."""

    def __init__(
        self, shape: tuple[int, ...], room: int, dtype: DTypeLike = float, filled: int = 0
    ) -> None:
        self._block: NDArray[Any] = np.zeros((room, *shape), dtype)
        self.filled = self._block[:filled]

    @property
    def is_full(self) -> bool:
        return len(self.filled) == len(self._block)

    def new(self) -> NDArray[Any]:
        count, block = len(self.filled), self._block
        if self.is_full:
            self._block = np.zeros((count + count // 2, *block.shape[1:]), block.dtype)
            self._block[:count] = block
        self.filled = self._block[: count + 1]
        return self._block[count, ...]
