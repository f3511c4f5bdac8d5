"""The values of λ that the path widget's slider can rest on."""

import math

import numpy as np

from ..model.path import Path
from ..numerics.arrays import Floats

# How far from least squares the first stop may be, as a share of the largest coefficient.
LOOKS_THE_SAME = 0.005
ROUND_NUMBERS: dict[float, list[float]] = {
    12: [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8],
    40: [1, 2, 5],
    math.inf: [1],
}


def stops(ridge: Path, sparse: Path) -> Floats:
    """0, round numbers until `sparse` is empty and ridge has under half a df, and every knot."""
    top = max(sparse.lambda_max, ridge.lambda_for_df(0.49)) or 1.0
    knots = [knot for knot in sparse.knots.tolist() if knot > 0]
    # Where a weight is truly 0, rounding can leave a knot that is no reason to lengthen the axis.
    lowest_knot = min((knot for knot in knots if knot > 1e-12 * knots[0]), default=top)
    low = min(_still_least_squares(each, min(lowest_knot, top) / 1.2) for each in (ridge, sparse))
    high = math.ceil(math.log10(top))
    steps = next(steps for most, steps in ROUND_NUMBERS.items() if high - low <= most)
    rounds = [float(f"{step}e{power}") for power in range(low, high + 2) for step in steps]
    last = next(value for value in rounds if value > top)
    return np.array(sorted({0.0, *knots, *(value for value in rounds if value <= last)}))


def _still_least_squares(path: Path, below: float) -> int:
    """The largest power of ten under `below` at which the path has hardly left its start."""
    first = math.floor(math.log10(below))
    start = path.over([0.0]).coefs[0] * path.scales
    for power in range(first, max(first - 40, -300), -1):
        weights = path.over([10.0**power]).coefs[0] * path.scales
        if np.abs(weights - start).max() <= LOOKS_THE_SAME * np.abs(start).max():
            break
    return power
