"""Array types, and the facts about floats that the rest of the machinery shares."""

import sys
from collections.abc import Iterator
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Indices = NDArray[np.intp]
Measure = Annotated[float, "NaN where undefined"]

EPSILON = sys.float_info.epsilon
_CACHED_CELLS = 1 << 15


def blocks(n: int, p: int) -> Iterator[slice]:
    """Runs of the n observations, each short enough for p features to stay in the cache."""
    return runs(n, max(_CACHED_CELLS // max(p, 1), 256))


def runs(n: int, size: int) -> Iterator[slice]:
    """Slices of at most `size` that cover 0 to n."""
    return (slice(start, start + size) for start in range(0, n, size))


def power_of_two(values: Floats) -> Floats:
    """The largest power of two not above each value: a unit to divide by without rounding."""
    units: Floats = np.ldexp(0.5, np.frexp(values)[1])
    return units


def with_ones(X: Floats) -> Floats:
    """[1 X]: the column of ones makes the intercept a coefficient like the others."""
    return np.column_stack([np.ones(len(X)), X])
