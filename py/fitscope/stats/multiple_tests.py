"""Many tests at once. Each may raise a false alarm, so the evidence must be the stronger."""

from collections.abc import Sequence

import numpy as np

from ..numerics.arrays import Floats, Indices

FALSE_ALARM_RATE = 0.05


def simes(p_values: Sequence[float]) -> float:
    """One p-value for "none of these m tests has anything to find": the least m·pᵢ / i.

    The pᵢ are in rising order. Unlike Bonferroni's m·p₁, it charges little for tests that agree.
    """
    return min(len(p_values) * p / i for i, p in enumerate(sorted(p_values), start=1))


def holm(p_values: Floats) -> Indices:
    """The tests that stand when one false alarm among them all is as rare as it is in one test.

    The least of m p-values must be below 5% / m, the next below 5% / (m − 1), and so on.
    """
    order = np.argsort(p_values)
    stands = p_values[order] * np.arange(len(order), 0, -1) < FALSE_ALARM_RATE
    return order[np.logical_and.accumulate(stands)]
