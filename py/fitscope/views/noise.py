"""Add noise to the response. Like the line, this also runs on MicroPython."""

import math
import random
from array import array

from ..methods.line import is_constant
from ..numerics.portable import HAS_TYPING
from .plain_sample import PlainSample

if HAS_TYPING:
    from ..numerics.arrays import Floats
    from .sample import Sample

SHARE_OF_SPREAD = 0.25


def view(sample: Sample | PlainSample, seed: int, height: float) -> Floats | array:  # type: ignore[type-arg]
    """The response plus normal noise, sized by its own spread or, if it has none, the plot's."""
    _, ends = sample.points().ends()
    spread = height / 8 if is_constant(ends) else (ends[1] - ends[0]) / 4
    if isinstance(sample, PlainSample):
        return _row_by_row(sample, SHARE_OF_SPREAD * spread, seed)
    return _all_at_once(sample, SHARE_OF_SPREAD * spread, seed)


def _all_at_once(sample: Sample, noise: float, seed: int) -> Floats:
    from ..stats.resampling import normal_draws  # It needs NumPy.

    noisy = sample.full_y.copy()
    noisy[sample.complete] += noise * normal_draws(random.Random(seed), sample.n)
    return noisy


def _row_by_row(sample: PlainSample, noise: float, seed: int) -> array:  # type: ignore[type-arg]
    noisy = array("d", sample.full_y)
    random.seed(seed)  # MicroPython has only the module's own generator.
    for row in sample.rows:
        noisy[row] += noise * _normal_draw()
    return noisy


def _normal_draw() -> float:
    """By the Box–Muller transform."""
    radius = math.sqrt(-2 * math.log(1 - random.random()))
    return radius * math.cos(2 * math.pi * random.random())
