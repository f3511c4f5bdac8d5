"""Where each path moves, and the values of λ that the path widget's slider can rest on."""

import math
from collections.abc import Iterable

import numpy as np

from ..model.path import Path
from ..numerics.arrays import Floats
from ..numerics.blocked import MANY_COLUMNS
from .matching import ridge_lambdas

Range = tuple[float, float]

# How far from least squares an axis may start, as a share of the largest coefficient.
LOOKS_THE_SAME = 0.03
# Ridge never reaches 0. Its axis ends where it has this share of its R² left.
LAST_SHARE = 0.1
# A knot below this share of the first is no reason to lengthen the axis.
FAINTEST_KNOT = 1e-4
# The round numbers in each decade, for an axis of up to so many decades.
ROUND_NUMBERS: dict[float, list[float]] = {
    12: [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8],
    40: [1, 2, 5],
    math.inf: [1],
}
_MOST_DECADES = 40
# With few columns, the elastic net solves a batch of λ in about the time of one.
_DECADES_AT_ONCE = 5


def moving_range(path: Path) -> Range:
    """Round values of λ, from where a path looks like least squares to where it is spent."""
    top = _spent_at(path) or 1.0
    decade = _decade(top)
    high = min(lam for lam in _rounds(decade, decade + 1, ROUND_NUMBERS[12]) if lam > top)
    knots = [knot for knot in path.knots.tolist() if knot > FAINTEST_KNOT * top]
    return _still_least_squares(path, below=min([top / 10, *(knot / 2 for knot in knots)])), high


def stops(ranges: Iterable[Range], special: Iterable[float]) -> Floats:
    """0, the `special` λ, round numbers across each range, and powers of ten between the ranges."""
    found, ends = {0.0, *special}, []
    for low, high in ranges:
        first, last = _decade(low), _decade(high)
        steps = next(steps for most, steps in ROUND_NUMBERS.items() if last - first <= most)
        found |= set(rounds_across((low, high), steps))
        ends += [low, high]
    return np.array(sorted({*found, *_rounds(_decade(min(ends)), _decade(max(ends)), [1])}))


def rounds_across(ends: Range, steps: list[float]) -> list[float]:
    """Both ends, and between them these multiples of each power of ten."""
    low, high = ends
    inside = [lam for lam in _rounds(_decade(low), _decade(high), steps) if low < lam < high]
    return [low, *inside, high]


def _decade(lam: float) -> int:
    return math.floor(math.log10(lam))


def _rounds(first: int, last: int, steps: list[float]) -> list[float]:
    return [float(f"{step}e{power}") for power in range(first, last + 1) for step in steps]


def _spent_at(path: Path) -> float:
    if path.penalty.l1_ratio:
        return path.lambda_max
    lam = ridge_lambdas(path, LAST_SHARE * path.over([0.0]).r2).item()
    return max(lam if math.isfinite(lam) else 0.0, path.lambda_for_df(0.49))


def _still_least_squares(path: Path, below: float) -> float:
    """The largest round λ under `below` at which the path has hardly left its start."""
    first = _decade(below)
    decades = _DECADES_AT_ONCE if len(path.names) < MANY_COLUMNS else 1
    for power in range(first, max(first - _MOST_DECADES, -290), -decades):
        lambdas = np.array(_rounds(power - decades + 1, power, [1, 2, 5]))
        start, *others = path.over([0.0, *lambdas]).coefs * path.penalty_scales
        moved = np.abs(others - start).max(axis=1)
        still = lambdas[(lambdas <= below) & (moved <= LOOKS_THE_SAME * np.abs(start).max())]
        if len(still):
            return float(still[-1])
    return float(lambdas[0])
