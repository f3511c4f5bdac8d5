"""The value at which each predictor is held, for a prediction, until the user types another."""

import math

import numpy as np

from ...numerics.arrays import Floats
from ..sample import selection
from .resolved import ResolvedModel


def typical_values(resolved: ResolvedModel) -> list[float]:
    """For each predictor its baseline category, or else its median in the rows in use."""
    rows = selection(resolved.used)

    def typical(name: str) -> float:
        if categories := resolved.design.levels_of(name):
            return float(categories.levels[0])
        lower, upper = _middle_two(resolved.data[name][rows])
        median = lower if lower == upper else lower / 2 + upper / 2
        # Halfway between two dates that have no time of day is a date, and not its noon.
        is_date = resolved.column(name)["kind"] == "date"
        are_days = is_date and lower.is_integer() and upper.is_integer()
        return float(math.floor(median)) if are_days else median

    names = resolved.predictors
    return resolved.sample.remember("typical", None, lambda: list(map(typical, names)))


def _middle_two(values: Floats) -> tuple[float, float]:
    """They are one value if the count is odd."""
    half = len(values) // 2
    ordered = np.partition(values, half)
    upper = float(ordered[half])
    return upper if len(values) % 2 else float(ordered[:half].max()), upper
