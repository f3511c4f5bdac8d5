"""The columns that a widget shows, as every view receives them."""

from collections.abc import Callable, Hashable
from typing import Any, TypedDict, TypeVar

import numpy as np

from ..model.notes import counted
from ..numerics.arrays import Floats

Value = TypeVar("Value")


class Truth(TypedDict, total=False):
    """What generated a synthetic example: a plane or a curve, plus noise of this deviation."""

    intercept: float
    coef: Floats
    curve_x: Floats
    curve_y: Floats
    noise: float


class Sample:
    """Predictors `X` and response `y`, less the rows in which any of them is missing."""

    def __init__(
        self,
        names: list[str],
        columns: list[Floats],
        response: str,
        y: Floats,
        truth: Truth | None = None,
        gaps: str = "for a missing value",
    ) -> None:
        self.gaps = gaps
        self.names, self.response, self.full_y = names, response, y
        self.truth: Truth = truth or {}
        missing = np.isnan(y)
        for column in columns:
            missing |= np.isnan(column)
        self.complete = ~missing
        self.left_out = int(np.count_nonzero(missing))
        rows = self.complete if self.left_out else slice(None)
        self.y: Floats = y[rows]
        self.X: Floats = np.empty((len(self.y), len(columns)), order="F")
        for j, column in enumerate(columns):
            self.X[:, j] = column[rows]
        self._remembered: dict[str, tuple[Hashable, Any]] = {}

    @property
    def n(self) -> int:
        return len(self.y)

    @property
    def notes(self) -> list[str]:
        if not self.left_out:
            return []
        rows = "1 row is" if self.left_out == 1 else f"{self.left_out:,} rows are"
        return [f"{rows} left out {self.gaps}."]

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
