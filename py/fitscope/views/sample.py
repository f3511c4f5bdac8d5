"""The columns that a widget shows, as every view receives them."""

from typing import Any, TypedDict

import numpy as np

from ..model.notes import counted
from ..numerics.arrays import Bools, Floats, Indices
from .array_points import ArrayPoints
from .points import PlainPoints
from .sample_base import MISSING_VALUE, SampleBase, check_weights

# Up to here a loop takes a fraction of a millisecond, and the reader can see all that runs.
MOST_PLAIN_POINTS = 100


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


class Sample(SampleBase):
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
        weights: Floats | None = None,
    ) -> None:
        """`full_y` covers the other rows too, and `gaps` says why they are left out.

        There is a positive weight for each complete row, or none at all.
        """
        super().__init__(names, response, len(complete), len(X), gaps)
        self.X, self.full_y, self.complete, self.weights = X, full_y, complete, weights
        self.y: Floats = full_y[selection(complete)]
        self.levels: Indices | None = None
        """Each complete row's level of `group`."""
        self.truth: Truth = truth or {}

    @staticmethod
    def of_columns(
        names: list[str],
        columns: list[Floats],
        response: str,
        y: Floats,
        truth: Truth | None = None,
        gaps: str = MISSING_VALUE,
        weights: dict[str, Any] | None = None,
        group: dict[str, Any] | None = None,
    ) -> "Sample":
        """From whole columns, less the rows in which any of them is missing or the weight is 0."""
        missing = np.isnan(y)
        for column in columns:
            missing |= np.isnan(column)
        if group:
            missing |= group["values"] < 0
        weightless = 0
        if weights:
            missing |= np.isnan(weights["values"])
            given = weights["values"][selection(~missing)]
            check_weights(weights["name"], given.min(initial=0), given.max(initial=0))
            weightless = int(np.count_nonzero(given == 0))
            missing |= weights["values"] == 0
        complete = ~missing
        rows = selection(complete)
        X = np.empty((np.count_nonzero(complete), len(columns)), order="F")
        for j, column in enumerate(columns):
            X[:, j] = column[rows]
        sample = Sample(names, X, response, y, complete, truth, gaps)
        if weights:
            sample.weights, sample.weightless = weights["values"][rows], weightless
        if group:
            sample.group, sample.levels = group, group["values"][rows]
        return sample

    def points(self) -> PlainPoints | ArrayPoints:
        """The first predictor against the response, for a straight line."""
        x, weights, levels = self.X[:, 0], self.weights, self.levels
        if self.n > MOST_PLAIN_POINTS:
            return ArrayPoints(x, self.y, weights, levels)
        return PlainPoints(
            x.tolist(),
            self.y.tolist(),
            None if weights is None else weights.tolist(),
            None if levels is None else levels.tolist(),
        )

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
