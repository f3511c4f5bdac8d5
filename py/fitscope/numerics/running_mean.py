"""The mean and variance of the folds' errors, taken as each fold is scored."""

import numpy as np

from .arrays import Floats

# The values themselves are kept for this many folds, and not for all of a leave-one-out.
_MOST_KEPT = 20


class RunningMean:
    """A weighted mean and variance by Welford's updates, so memory does not grow with the folds."""

    def __init__(self) -> None:
        self.total_weight = 0.0
        self.mean: Floats = np.zeros(1)
        self._squares: Floats = np.zeros(1)
        self.first_values: list[Floats] = []

    def add(self, values: Floats, weight: float) -> None:
        if len(self.first_values) < _MOST_KEPT:
            self.first_values.append(values)
        self.total_weight += weight
        deviation, share = values - self.mean, weight / self.total_weight
        self.mean = self.mean + share * deviation
        self._squares = self._squares + weight * (1 - share) * deviation**2

    @property
    def variance(self) -> Floats:
        return self._squares / self.total_weight
