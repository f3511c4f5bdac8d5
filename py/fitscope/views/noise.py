"""Add noise to the response."""

import random

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.centring import is_constant
from ..stats.resampling import normal_draws
from .sample import Sample

SHARE_OF_SPREAD = 0.25


def view(sample: Sample, seed: int, height: float) -> Floats:
    """The response plus normal noise, sized by its own spread or, if it has none, the plot's."""
    spread = height / 8 if is_constant(sample.y) else float(np.ptp(sample.y)) / 4
    noisy = sample.full_y.copy()
    noisy[sample.complete] += SHARE_OF_SPREAD * spread * normal_draws(random.Random(seed), sample.n)
    return noisy
