"""The values of λ that the path widget's slider can rest on."""

import math
from collections.abc import Sequence

import numpy as np

from ..model.path import Path
from ..numerics.arrays import Floats

# How far from least squares the first stop may be, as a share of the largest coefficient.
LOOKS_THE_SAME = 0.005
# The round numbers in each decade, for an axis of up to so many decades.
ROUND_NUMBERS: dict[float, list[float]] = {
    12: [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8],
    40: [1, 2, 5],
    math.inf: [1],
}
_MOST_DECADES = 40


def stops(ridge: Path, sparse: Path, chosen: Sequence[float] = ()) -> Floats:
    """0, every knot, the `chosen` λ, and round numbers that reach past them all.

    They run from where both paths look like least squares, to where `sparse` is empty and ridge
    has under half a degree of freedom.
    """
    top = max(sparse.lambda_max, ridge.lambda_for_df(0.49), *chosen) or 1.0
    knots = sparse.knots.tolist()
    # Where a coefficient is truly 0, rounding can leave a knot: no reason to lengthen the axis.
    lowest_knot = min((knot for knot in knots if knot > 1e-12 * knots[0]), default=top)
    low = min(_still_least_squares(each, lowest_knot / 1.2) for each in (ridge, sparse))
    high = math.ceil(math.log10(top))
    low = min([low, *(math.floor(math.log10(lam)) for lam in chosen)])
    steps = next(steps for most, steps in ROUND_NUMBERS.items() if high - low <= most)
    rounds = [float(f"{step}e{power}") for power in range(low, high + 2) for step in steps]
    last = next(value for value in rounds if value > top)
    return np.array(sorted({0.0, *knots, *chosen, *(value for value in rounds if value <= last)}))


def _still_least_squares(path: Path, below: float) -> int:
    """The largest power of ten under `below` at which the path has hardly left its start."""
    first = math.floor(math.log10(below))
    start = path.over([0.0]).coefs[0] * path.scales
    for power in range(first, max(first - _MOST_DECADES, -300), -1):
        coefs = path.over([10.0**power]).coefs[0] * path.scales
        if np.abs(coefs - start).max() <= LOOKS_THE_SAME * np.abs(start).max():
            break
    return power
