"""Samples that might have been, and how much a fitted curve varies among them."""

import math
import random
from collections.abc import Iterator

import numpy as np

from ..numerics.arrays import Floats


def simulated_responses(means: Floats, noise: float, count: int, seed: int) -> Iterator[Floats]:
    """Other samples that might have been: the same x, and fresh normal noise about the means."""
    generator = random.Random(seed)
    for _ in range(count):
        yield means + noise * normal_draws(generator, len(means))


def deviation_among(curves: Floats) -> float:
    """How far curves, a row each, differ: the root of their variance, averaged along them."""
    return math.sqrt(curves.var(axis=0, ddof=1).mean())


def normal_draws(generator: random.Random, count: int) -> Floats:
    """Standard normal draws by the Box–Muller transform, with no Python loop over them."""
    words = np.frombuffer(generator.randbytes(8 * count), "<u4").reshape(2, count)
    radius, turn = (words + 0.5) / 2.0**32
    draws: Floats = np.sqrt(-2 * np.log(radius)) * np.cos(2 * np.pi * turn)
    return draws
