"""Add noise to the response."""

import random

import numpy as np

from ..numerics.arrays import Floats
from .sample import Sample

SHARE_OF_SPREAD = 0.25


def view(sample: Sample, seed: int, height: float) -> Floats:
    """The response plus normal noise, sized by its own spread or, if it has none, the plot's."""
    spread = float(sample.y.max() - sample.y.min()) / 4 or height / 8
    noisy = sample.full_y.copy()
    noisy[sample.complete] += SHARE_OF_SPREAD * spread * normal(random.Random(seed), sample.n)
    return noisy


def normal(generator: random.Random, count: int) -> Floats:
    """Standard normal draws by the Box–Muller transform, with no Python loop over them."""
    words = np.frombuffer(generator.randbytes(8 * count), "<u4").reshape(2, count)
    radius, turn = (words + 0.5) / 2.0**32
    draws: Floats = np.sqrt(-2 * np.log(radius)) * np.cos(2 * np.pi * turn)
    return draws
