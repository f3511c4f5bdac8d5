"""The columns that a widget shows, as every view receives them."""

from collections.abc import Callable, Hashable
from typing import Any, TypedDict, TypeVar

import numpy as np

from ..model.notes import Note, counted
from ..numerics.arrays import Bools, Floats

Value = TypeVar("Value")

MISSING_VALUE = "for a missing value"


class Truth(TypedDict, total=False):
    """What generated a synthetic example: a plane or a curve, plus noise of this deviation."""

    intercept: float
    coef: Floats
    curve_x: Floats
    curve_y: Floats
    noise: float


def selection(rows: Bools) -> Bools | slice:
    """An index for these rows. Where they are all the rows, it makes no copy."""
    return slice(None) if rows.all() else rows


class Sample:
    """Predictors `X` and response `y`, in those rows of a table that are `complete`."""

    def __init__(
        self,
        names: list[str],
        X: Floats,
        response: str,
        full_y: Floats,
        complete: Bools,
        truth: Truth | None = None,
        gaps: str = MISSING_VALUE,
    ) -> None:
        """`full_y` covers the other rows too, and `gaps` says why they are left out."""
        self.names, self.X, self.response, self.full_y = names, X, response, full_y
        self.y: Floats = full_y[selection(complete)]
        self.complete, self.gaps = complete, gaps
        self.truth: Truth = truth or {}
        self._remembered: dict[str, tuple[Hashable, Any]] = {}

    @staticmethod
    def of_columns(
        names: list[str],
        columns: list[Floats],
        response: str,
        y: Floats,
        truth: Truth | None = None,
        gaps: str = MISSING_VALUE,
    ) -> "Sample":
        """From whole columns, less the rows in which any of them is missing."""
        missing = np.isnan(y)
        for column in columns:
            missing |= np.isnan(column)
        complete = ~missing
        rows = selection(complete)
        X = np.empty((np.count_nonzero(complete), len(columns)), order="F")
        for j, column in enumerate(columns):
            X[:, j] = column[rows]
        return Sample(names, X, response, y, complete, truth, gaps)

    @property
    def n(self) -> int:
        return len(self.y)

    @property
    def notes(self) -> list[Note]:
        left_out = len(self.complete) - self.n
        if not left_out:
            return []
        rows = "1 row is" if left_out == 1 else f"{left_out:,} rows are"
        return [Note("rows-left-out", f"{rows} left out {self.gaps}.")]

    def require(self, rows: int, most_features: int) -> None:
        """Refuse a sample with fewer complete rows, or more predictors, than a view can take."""
        if self.n < rows:
            needed = f"This figure needs at least {counted(rows, 'complete row')}"
            raise ValueError(" ".join([f"{needed}, and the data has {self.n}.", *self.notes]))
        if len(self.names) > most_features:
            raise ValueError(
                f"This figure takes at most {most_features} predictors, and the data has "
                f"{len(self.names):,}. Choose some with the x attribute."
            )

    def per_row(self, values: Floats) -> Floats:
        """A value for each complete row, spread over all the rows, with NaN for the others."""
        spread = np.full(len(self.complete), np.nan)
        spread[self.complete] = values
        return spread

    def remember(self, name: str, key: Hashable, compute: Callable[[], Value]) -> Value:
        """`compute()`, reused while `key` stays the same, so that a slider pays only its part."""
        if name not in self._remembered or self._remembered[name][0] != key:
            self._remembered[name] = key, compute()
        value: Value = self._remembered[name][1]
        return value
