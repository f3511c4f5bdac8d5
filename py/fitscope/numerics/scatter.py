"""All that a solver needs to know of a set of rows: the inner products of their centred columns.

They are kept as a Gram matrix where that is safe, since it is the cheapest form to build and to
solve with. It squares the condition number, though, so other data keeps only a square root of it.
Exact dependence, as among a full set of dummy columns, is safe once the data has confirmed it.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, Indices
from .factor import qr_triangle
from .products import combine, dot, gram, matvec, sparse_vecmat, symmetric_part

# The share of a column's variance, and of y's, that the columns before it must leave unexplained.
_LEAST_PIVOT = 1e-4
_LEAST_RESIDUAL = 1e-7
# With this added to the diagonal, a dependent column has a tiny pivot rather than a failed one.
_NUDGE = 1e-12


@dataclass(frozen=True, eq=False)
class Scatter:
    """The columns of X and then y over n rows, each centred and scaled to unit length."""

    n: int
    deviations: Floats
    """What each was divided by, over √n; 1 for a constant column."""
    constant: Bools
    root: Floats
    """A row for each column, with the right inner products: at most p + 1 entries long."""
    gram: Floats | None = None
    """root @ root.T, if it is safe to use."""
    dependent: Bools | None = None
    """With a Gram matrix: which columns are combinations of earlier ones, if any are."""

    def row(self, j: int) -> Floats:
        """Row j of the Gram matrix, without forming the rest."""
        return matvec(self.root, self.root[j]) if self.gram is None else self.gram[j]

    def block(self, rows: Indices, columns: Indices) -> Floats:
        """Likewise, some of its rows and columns."""
        if self.gram is None:
            return dot(self.root.take(rows, axis=0)[:, None], self.root.take(columns, axis=0))
        return symmetric_part(self.gram, rows, columns)

    def times(self, v: Floats) -> Floats:
        """The Gram matrix times v."""
        if self.gram is None:
            return matvec(self.root, sparse_vecmat(v, self.root))
        return sparse_vecmat(v, self.gram)

    def only(self, kept: Bools) -> "Scatter":
        """The scatter of some of the columns."""
        products = None
        if self.gram is not None and self.dependent is None:
            products = self.gram[kept][:, kept]
        return Scatter(
            self.n, self.deviations[kept], self.constant[kept], self.root[kept], products
        )


def scatter_of(rows: Floats, rounding: Floats, products: Floats | None = None) -> Scatter:
    """From centred data with a row for each column, whose relative rounding errors are `rounding`.

    `products` is their Gram matrix, where it has been tried already and was not safe as it stood.
    """
    width, n = rows.shape
    scatter = None
    if products is None and n > width:
        scatter = from_gram(products := gram(rows), n)
    if scatter is None and products is not None:
        dependent = _find_dependent(rows, products, rounding)
        scatter = None if dependent is None else from_gram(products, n, dependent)
    return scatter or from_root(rows, n)


def from_gram(products: Floats, n: int, dependent: Bools | None = None) -> Scatter | None:
    """From the inner products themselves, or None if they hold too few digits."""
    unit, lengths, constant = _normalized(products, n)
    least = np.full(len(unit), _LEAST_PIVOT)
    least[-1] = _LEAST_RESIDUAL
    if dependent is None:
        root = safe_cholesky(unit, least)
    else:
        free = ~dependent
        if (root := safe_cholesky(unit[free][:, free], least[free])) is not None:
            factor, root = root, np.zeros((len(unit), len(root)))
            root[free] = factor
            root[dependent, :-1] = np.linalg.solve(factor[:-1, :-1], unit[free][:-1, dependent]).T
    if root is None:
        return None
    unit[constant] = root[constant] = 0.0
    return Scatter(n, lengths / n**0.5, constant, root, unit, dependent)


def from_root(rows: Floats, n: int) -> Scatter:
    """From any rows with the right inner products."""
    rows = shortened(rows)
    lengths, constant = _lengths(dot(rows, rows), n)
    return Scatter(n, lengths / n**0.5, constant, np.divide(rows, lengths[:, None], order="C"))


def shortened(rows: Floats) -> Floats:
    """Rows with the same inner products, and no longer than there are rows."""
    return rows if rows.shape[1] <= len(rows) else np.ascontiguousarray(qr_triangle(rows).T)


def safe_cholesky(products: Floats, least: Floats | float) -> Floats | None:
    """The Cholesky factor, or None unless every squared pivot is above `least`."""
    try:
        root: Floats = np.linalg.cholesky(products).astype(np.float64, copy=False)
    except np.linalg.LinAlgError:
        return None
    return root if (root.diagonal() ** 2 > least).all() else None


def _find_dependent(rows: Floats, products: Floats, rounding: Floats) -> Bools | None:
    """The columns with tiny pivots, if in the data too they are combinations of the others."""
    unit, lengths, _ = _normalized(products, rows.shape[1])
    root = safe_cholesky(unit + _NUDGE * np.eye(len(unit)), 0.0)
    if root is None:
        return None
    dependent = root.diagonal() ** 2 < _LEAST_PIVOT
    dependent[-1] = False
    if not dependent.any() or root.diagonal()[dependent].max() ** 2 > _LEAST_RESIDUAL:
        return None
    free = (~dependent).nonzero()[0][:-1]
    recipes, correlations = np.eye(len(unit))[dependent], unit[dependent]
    # The second round corrects the first with residuals from the data, which the Gram matrix lacks.
    for last in (False, True):
        recipes[:, free] -= np.linalg.solve(unit[free][:, free], correlations[:, free].T).T
        residuals = combine(recipes / lengths, rows)
        if not last:
            correlations = dot(residuals[:, None], rows) / lengths
    return dependent if (dot(residuals, residuals) <= dot(recipes**2, rounding**2)).all() else None


def _normalized(products: Floats, n: int) -> tuple[Floats, Floats, Bools]:
    lengths, constant = _lengths(products.diagonal(), n)
    unit = products / (lengths * lengths[:, None])
    unit.reshape(-1)[:: len(unit) + 1] = 1.0
    return unit, lengths, constant


def _lengths(squares: Floats, n: int) -> tuple[Floats, Bools]:
    constant = squares == 0
    return np.sqrt(np.where(constant, n, squares)), constant
