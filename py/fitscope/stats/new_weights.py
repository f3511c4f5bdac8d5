"""The weight of an observation that is yet to be made, which sets the width of its interval.

Weights are often a power of a predictor or of the response, such as 1/x² where the noise is
proportional to x. Then the same rule gives the new one's. Whole numbers are taken to count
observations, so that a new one has weight 1. Any other weights say nothing of the next.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..model.data import Data
from ..numerics.arrays import Floats

# Weights copied from a spreadsheet are rounded, so a rule need only hold to this share.
_TOLERANCE = 0.01
_HIGHEST_POWER = 4


@dataclass(frozen=True)
class WeightRule:
    """weight = factor·|v|^power, where v is a column of X, or the response if `column` is None."""

    factor: float
    power: float = 0.0
    column: int | None = None

    def at(self, X: Floats, y: Floats) -> Floats:
        values = y if self.column is None else X[:, self.column]
        with np.errstate(divide="ignore", over="ignore"):
            return np.asarray(self.factor * abs(values) ** self.power)


def weight_rule(data: Data) -> WeightRule | None:
    """The rule that the data's weights follow, if there is one."""
    if data.weights is None:
        return WeightRule(1.0)
    weights = data.weights.given
    if np.ptp(weights) == 0:
        return WeightRule(weights.item(0))
    logs = np.log(weights)
    columns = [*enumerate(data.X.T), (None, data.y)]
    matches = [match for j, values in columns if (match := _as_power(logs, values, j))]
    if matches:
        return min(matches, key=lambda match: match[0])[1]
    return WeightRule(1.0) if (weights == np.rint(weights)).all() else None


def _as_power(logs: Floats, values: Floats, column: int | None) -> tuple[float, WeightRule] | None:
    """The misfit and the rule, if the weights with these logarithms are a whole or half power."""
    sizes = abs(values)
    low, high = sizes.argmin(), sizes.argmax()
    span = math.log(sizes[high]) - math.log(sizes[low]) if sizes[low] else 0.0
    if span == 0:
        return None
    power = round(2 * (logs[high] - logs[low]) / span) / 2
    if not 0 < abs(power) <= _HIGHEST_POWER:
        return None
    rest = logs - power * np.log(sizes)
    misfit = float(np.ptp(rest))
    if misfit > 2 * _TOLERANCE:
        return None
    return misfit, WeightRule(math.exp(rest.mean()), power, column)
