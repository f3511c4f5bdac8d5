"""A training fold of a large or wide table, held as the whole table less the fold's own rows.

A sparse fit looks at few columns of XᵀX, and an iterative one only multiplies by it. Either is the
whole's answer less the held-out rows' part, so a fold needs no matrix, factor or rows of its own.
Taking rows out of a product in this way is called downdating.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Bools, Floats, Indices
from .products import combine, gram, matvec, sparse_vecmat, vecmat
from .scatter import Scatter

# With up to this many columns for each row, most rows of the Gram matrix will be asked for.
_MOST_COLUMNS_PER_ROW = 2.5


class SharedProducts:
    """The whole's Gram matrix, of which the folds between them compute each row only once."""

    def __init__(self, whole: "Scatter | Downdated") -> None:
        self.whole = whole
        width, length = whole.root.shape
        self.is_formed_at_once = width <= _MOST_COLUMNS_PER_ROW * length
        self._rows: dict[int, Floats] = {}

    @cached_property
    def _gram(self) -> Floats | None:
        if self.whole.gram is None and self.is_formed_at_once:
            return gram(self.whole.root)
        return self.whole.gram

    def times(self, v: Floats) -> Floats:
        if self._gram is None or np.count_nonzero(v) > self.whole.root.shape[1]:
            return self.whole.times(v)
        return sparse_vecmat(v, self._gram)

    def row(self, j: int) -> Floats:
        if self._gram is not None:
            row: Floats = self._gram[j]
            return row
        if j not in self._rows:
            self._rows[j] = self.whole.row(j)
        return self._rows[j]


@dataclass(frozen=True, eq=False)
class Downdated:
    """A fold's `Scatter`, which is built in earnest only if `root` or `gram` is read."""

    n: int
    deviations: Floats
    constant: Bools
    shared: SharedProducts
    rescale: Floats
    """What brings each of the whole's columns back to unit length here; 0 for a constant one."""
    changes: Floats
    """Rows whose outer products, times `signs`, turn the whole's Gram matrix into this one."""
    signs: Floats
    build: Callable[[], Scatter]

    def row(self, j: int) -> Floats:
        row = self.shared.row(j) * (self.rescale * self.rescale.item(j))
        row += vecmat(self.signs * self.changes[:, j], self.changes)
        return row

    def block(self, rows: Indices, columns: Indices) -> Floats:
        block = np.array([self.shared.row(j).take(columns) for j in rows.tolist()])
        block *= self.rescale[rows, None] * self.rescale[columns]
        block += combine(self.changes.T[rows] * self.signs, self.changes.take(columns, axis=1))
        return block

    def times(self, v: Floats) -> Floats:
        product = self.rescale * self.shared.times(self.rescale * v)
        product += vecmat(self.signs * matvec(self.changes, v), self.changes)
        return product

    @cached_property
    def _built(self) -> Scatter:
        return self.build()

    @property
    def root(self) -> Floats:
        return self._built.root

    @property
    def gram(self) -> Floats | None:
        return self._built.gram

    @property
    def dependent(self) -> Bools | None:
        return self._built.dependent

    def only(self, kept: Bools) -> Scatter:
        return self._built.only(kept)
