"""A sample of one predictor in lists, which is all that MicroPython can hold."""

from ..numerics.portable import HAS_TYPING
from .points import PlainPoints
from .sample_base import MISSING_VALUE, SampleBase, check_weights

if HAS_TYPING:
    from typing import Any


class PlainSample(SampleBase):
    """It takes the arguments of `Sample.of_columns`."""

    def __init__(
        self,
        names: list[str],
        columns: list[list[float]],
        response: str,
        y: list[float],
        truth: object = None,
        gaps: str = MISSING_VALUE,
        weights: dict[str, Any] | None = None,
        group: dict[str, Any] | None = None,
    ) -> None:
        (x,) = columns
        sizes = weights["values"] if weights else None
        levels = group["values"] if group else None
        rows = [i for i in range(len(y)) if x[i] == x[i] and y[i] == y[i]]  # NaN equals nothing.
        if levels:
            rows = [i for i in rows if levels[i] >= 0]
        weightless = 0
        if weights and sizes:
            given = [sizes[i] for i in rows if sizes[i] == sizes[i]]
            check_weights(weights["name"], min(given, default=0), max(given, default=0))
            rows = [i for i in rows if sizes[i] > 0]
            weightless = len(given) - len(rows)
        super().__init__(names, response, len(y), len(rows), gaps)
        self.weightless, self.group = weightless, group
        self.full_y, self.rows = y, rows
        self._points = PlainPoints(x, y, sizes, levels).in_rows(rows)

    def points(self) -> PlainPoints:
        return self._points
