"""All that a solver needs to know of a set of rows: the inner products of their centred columns.

They are kept as a Gram matrix where that is safe, since it is the cheapest form to build and to
solve with. It squares the condition number, though, so other data keeps only a square root of it.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, gram

# The share of a column's variance that the columns before it must leave unexplained.
_LEAST_PIVOT = 1e-4
_LEAST_RESIDUAL = 1e-7


@dataclass(frozen=True, eq=False)
class Scatter:
    """The columns of X and then y over n rows, each centred and scaled to unit length."""

    n: int
    deviations: Floats
    """What each was divided by, over √n; 1 for a constant column."""
    constant: Bools
    root: Floats
    """A row for each column, with the right inner products: at most p + 1 entries long."""
    gram: Floats | None
    """root @ root.T, if it is well conditioned."""

    def only(self, kept: Bools) -> "Scatter":
        products = None if self.gram is None else self.gram[kept][:, kept]
        return Scatter(
            self.n, self.deviations[kept], self.constant[kept], self.root[kept], products
        )


def scatter_of(rows: Floats) -> Scatter:
    """From centred data with a row for each column, (p + 1, n)."""
    width, n = rows.shape
    return (n > width and from_gram(gram(rows), n)) or from_root(rows, n)


def from_gram(products: Floats, n: int) -> Scatter | None:
    """From the inner products themselves, or None if they hold too few digits."""
    lengths, constant = _lengths(products.diagonal(), n)
    unit = products / lengths / lengths[:, None]
    np.fill_diagonal(unit, 1.0)
    root = safe_cholesky(unit, np.append(np.full(len(unit) - 1, _LEAST_PIVOT), _LEAST_RESIDUAL))
    if root is None:
        return None
    unit[constant] = root[constant] = 0.0
    return Scatter(n, lengths / n**0.5, constant, root, unit)


def from_root(rows: Floats, n: int) -> Scatter:
    """From any rows with the right inner products."""
    rows = shortened(rows)
    lengths, constant = _lengths(np.einsum("pm,pm->p", rows, rows), n)
    root = np.divide(rows, lengths[:, None], order="C")
    return Scatter(n, lengths / n**0.5, constant, root, None)


def shortened(rows: Floats) -> Floats:
    """Square rows with the same inner products as long ones: by QR, a block at a time."""
    width, length = rows.shape
    if length <= width:
        return rows
    triangle, block = np.empty((0, width)), max(8 * width, 2048)
    for start in range(0, length, block):
        stacked = np.vstack([triangle, rows[:, start : start + block].T])
        triangle = np.asarray(np.linalg.qr(stacked, mode="r"))
    return np.ascontiguousarray(triangle.T)


def safe_cholesky(products: Floats, least: Floats | float) -> Floats | None:
    """The Cholesky factor, or None unless every squared pivot is above `least`."""
    try:
        root: Floats = np.linalg.cholesky(products).astype(np.float64, copy=False)
    except np.linalg.LinAlgError:
        return None
    return root if (root.diagonal() ** 2 > least).all() else None


def _lengths(squares: Floats, n: int) -> tuple[Floats, Bools]:
    constant = squares == 0
    return np.sqrt(np.where(constant, n, squares)), constant
