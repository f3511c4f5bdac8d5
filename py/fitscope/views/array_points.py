"""The methods of `PlainPoints`, by NumPy, for more points than a loop can follow."""

from functools import partial

import numpy as np

from ..numerics.arrays import Bools, Floats, Indices
from ..numerics.sums import ArraySums
from ..numerics.weighting import Weights


class ArrayPoints:
    def __init__(
        self, x: Floats, y: Floats, weights: Floats | None, levels: Indices | None
    ) -> None:
        self.n, self.x, self.y, self.weights, self.levels = len(x), x, y, weights, levels

    def ends(self) -> tuple[list[float], list[float]]:
        return ends_of(self.x), ends_of(self.y)

    def sums(self, x_unit: float, y_unit: float) -> tuple[ArraySums, float]:
        x = self.x if x_unit == 1 else self.x / x_unit
        y = self.y if y_unit == 1 else self.y / y_unit
        if self.weights is None:
            return ArraySums(x, y), 1.0
        weights = Weights(self.weights)
        return ArraySums(x, y, weights), weights.mean

    def logged(self, log_x: bool, log_y: bool) -> "ArrayPoints":
        positive = np.ones(self.n, dtype=bool)
        if log_x:
            positive &= self.x > 0
        if log_y:
            positive &= self.y > 0
        kept = self._where(positive)
        x = np.log10(kept.x) if log_x else kept.x
        y = np.log10(kept.y) if log_y else kept.y
        return ArrayPoints(x, y, kept.weights, kept.levels)

    def levels_present(self) -> list[int]:
        return [] if self.levels is None else np.bincount(self.levels).nonzero()[0].tolist()

    def of_level(self, level: int) -> "ArrayPoints":
        return self._where(np.asarray(self.levels == level))

    def _where(self, chosen: Bools) -> "ArrayPoints":
        if chosen.all():
            return self
        (rows,) = chosen.nonzero()
        # Nothing is clipped, but this mode checks no index, and takes a third of the time.
        take = partial(np.take, indices=rows, mode="clip")
        weights = None if self.weights is None else take(self.weights)
        levels = None if self.levels is None else take(self.levels)
        return ArrayPoints(take(self.x), take(self.y), weights, levels)


def ends_of(values: Floats) -> list[float]:
    return [float(values.min()), float(values.max())]
