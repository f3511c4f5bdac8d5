"""The result of subset selection: a model of each size."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.centring import standardize
from ..numerics.products import combine
from ..numerics.triangle import Selection, Triangle
from .data import Data, NewRows, as_count, as_new_rows
from .fit import SOLVER_ERROR
from .notes import Note, counted, listed
from .projection import Projection
from .summary import number, paragraphs, table

MOST_BEST_COLUMNS = 32
_MOST_PRINTED = MOST_BEST_COLUMNS + 1


def largest_size(method: str, data: Data, max_size: int | None) -> int:
    """The largest subset that is wanted. A search that could take hours is refused."""
    p = len(data.names)
    if method not in ("best", "forward"):
        raise ValueError(f'method must be "best" or "forward", not {method!r}.')
    if method == "best" and p > MOST_BEST_COLUMNS:
        raise ValueError(
            f"The best subsets can be found among at most {MOST_BEST_COLUMNS} columns, and X has "
            f'{p:,}. Use method="forward", or the lasso.'
        )
    return p if max_size is None else as_count(max_size, "max_size")


def triangle_of(full: Projection) -> Triangle:
    (y,), _ = standardize(full.y[:, None], full.intercept, weights=full.weights)
    return Triangle(full.Z, y, full.factor, full.plane.x_scaling.constant)


@dataclass(frozen=True, eq=False, repr=False)
class Subsets:
    """Everything is indexed by size, from 0 up to the number of independent columns."""

    method: str
    data: Data
    _full: Projection
    _triangle: Triangle
    _found: list[Selection]

    @property
    def columns(self) -> list[tuple[int, ...]]:
        """The places in X of each subset's columns, in rising order."""
        return [selection.columns for selection in self._found]

    @property
    def names(self) -> list[tuple[str, ...]]:
        return [tuple(self.data.names[j] for j in columns) for columns in self.columns]

    @property
    def rss(self) -> Floats:
        weights, spread = self.data.weights, self._full.plane.y_scaling.scale.item()
        total = len(self.data.y) * (1.0 if weights is None else weights.mean)
        return self._unexplained * spread * spread * total

    @property
    def r2(self) -> Floats:
        return 1 - self._unexplained * (math.nan if self._full.plane.y_scaling.constant[0] else 1)

    @property
    def aic(self) -> Floats:
        """Each is that of its subset's `Fit`, as is `bic`."""
        return self._criterion(2)

    @property
    def bic(self) -> Floats:
        return self._criterion(math.log(len(self.data.y)))

    def predict(self, X: NewRows) -> Floats:
        """For each size, a row with that subset's prediction at each row of X."""
        plane = self._full.plane
        coefs = np.zeros((len(self._found), len(self.data.names)))
        for size, columns in enumerate(self.columns):
            coefs[size, list(columns)] = self._triangle.fit(columns)[0]
        Z = plane.x_scaling.apply(as_new_rows(X, self.data))
        return combine(coefs * plane.y_scaling.scale, Z) + plane.level(0.0)

    @property
    def notes(self) -> list[Note]:
        rank, p = self._triangle.rank, len(self.data.names)
        if rank == p:
            return []
        text = (
            f"Of the {counted(p, 'column')}, no more than {rank:,} can be told apart, so the sizes "
            "stop there. Other subsets may fit just as well as those given."
        )
        return [Note("dependent-columns", text)]

    def __repr__(self) -> str:
        rows = [["size", "RSS", "R²", "BIC"]]
        for size, values in enumerate(np.column_stack([self.rss, self.r2, self.bic]).tolist()):
            rows.append([str(size), *map(number, values, (6, 4, 6))])
        labels = ["columns", *(listed(names) if names else "none" for names in self.names)]
        pairs = zip(table(rows[: _MOST_PRINTED + 1]), labels, strict=False)
        lines = [f"{line}  {label}" for line, label in pairs]
        if len(lines) < len(rows):
            lines.append(f"… and {len(rows) - len(lines):,} more")
        title = "Best subsets" if self.method == "best" else "Forward selection"
        return paragraphs([f"{title}, {counted(len(self.data.y), 'row')}", *lines], self.notes)

    @cached_property
    def _unexplained(self) -> Floats:
        shares = np.array([selection.rss for selection in self._found])
        return np.where(shares > SOLVER_ERROR**2, shares, 0.0)

    def _criterion(self, cost: float) -> Floats:
        n, weights = len(self.data.y), self.data.weights
        with np.errstate(divide="ignore"):
            log_variance = np.log(self._unexplained) + 2 * np.log(self._full.plane.y_scaling.scale)
        of_weights = 0.0 if weights is None else 2 * float(np.log(weights.roots).sum())
        parameters = np.arange(len(self._found)) + self._full.intercept + 1
        deviance: Floats = n * (log_variance + math.log(2 * math.pi * math.e)) - of_weights
        return deviance + cost * parameters
