"""Weighted medians and their kin, without sorting more than is needed."""

import numpy as np

from .arrays import EPSILON, Floats

_FIRST_FEW = 256


def median(values: Floats, weights: Floats) -> float:
    """The median, which for whole-number weights is that of the values repeated so often."""
    n = len(values)
    if weights.min() == weights.max():
        middle = [(n - 1) // 2, n // 2]
        low, high = np.partition(values, middle)[middle]
    else:
        order = np.argsort(values)
        totals = np.cumsum(weights[order])
        half, rounding = totals[-1] / 2, totals[-1] * n * EPSILON / 2
        low, high = values[order[np.searchsorted(totals, [half - rounding, half + rounding])]]
    return float(low / 2 + high / 2)


def first_to_reach(total: float, keys: Floats, amounts: Floats) -> int:
    """In order of key, the entry at which the amounts add up to `total`, or else the last."""
    count = _FIRST_FEW
    while True:
        is_all = 4 * count >= len(keys)
        first = np.arange(len(keys)) if is_all else np.argpartition(keys, count)[:count]
        order = first[np.argsort(keys[first])]
        place = int(np.searchsorted(np.cumsum(amounts[order]), total))
        if place < len(order) or is_all:
            return int(order[min(place, len(order) - 1)])
        count *= 16
