"""Samples that might have been, and how much a fitted curve varies among them.

Every draw comes from the bytes of Python's own generator, so a seed means the same on any platform.
Resamples come a row each, in blocks that bound the memory. The first k are the same however many
follow.
"""

import itertools
import math
import random
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..numerics.arrays import Floats, Indices

_BLOCK_CELLS = 1 << 16
# NumPy sorts 16-bit keys in linear time. From this many rows, sorting by halves of a key pays.
_FEWEST_FOR_RADIX = 100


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


def uniform_draws(width: int, count: int, seed: int) -> Iterator[Floats]:
    """Blocks of rows of `width` numbers, each between 0 and 1."""
    for words in _random_words(width, count, seed):
        yield (words + 0.5) / 2.0**32


def random_rows(n: int, count: int, seed: int) -> Iterator[Indices]:
    """Each resample picks n of the n rows, with replacement."""
    for shares in uniform_draws(n, count, seed):
        yield (n * shares).astype(np.intp)


def random_orders(n: int, count: int, seed: int) -> Iterator[Indices]:
    """Each shuffle gives every row a random key, and sorts the rows by those."""
    for keys in _random_words(n, count, seed):
        # Both sorts are stable, so every platform breaks a tie alike.
        if n < _FEWEST_FOR_RADIX:
            yield np.argsort(keys, kind="stable")
        else:
            yield np.lexsort((keys.astype(np.uint16), (keys >> 16).astype(np.uint16)))


def all_orders(n: int) -> Iterator[Indices]:
    """Each of the n! orders of the rows, once."""
    orders = itertools.permutations(range(n))
    for size in _block_sizes(n, math.factorial(n)):
        yield np.array(list(itertools.islice(orders, size)), dtype=np.intp)


def _random_words(width: int, count: int, seed: int) -> Iterator[NDArray[np.uint32]]:
    generator = random.Random(seed)
    for size in _block_sizes(width, count):
        yield np.frombuffer(generator.randbytes(4 * size * width), "<u4").reshape(size, width)


def _block_sizes(width: int, count: int) -> Iterator[int]:
    most = max(_BLOCK_CELLS // width, 1)
    return (min(most, count - done) for done in range(0, count, most))
