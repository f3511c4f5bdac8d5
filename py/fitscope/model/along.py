"""A model seen as a function of one predictor, however many columns that makes."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ..numerics.arrays import Floats


class Along(NamedTuple):
    """The one predictor: its range in the data, and the rows of X that any values of it make."""

    low: float
    high: float
    rows: Callable[[Floats], Floats]
    is_line: bool
    least: float = -math.inf
    """`rows` is asked for no value below this, as a logarithm needs."""
    weights: Callable[[Floats], Floats] | None = None
    """The weight of an observation at each value, where that is known."""


def require_one_predictor(count: int) -> None:
    if count != 1:
        raise ValueError(f"Finding x from y needs a fit with one predictor, not {count}.")
