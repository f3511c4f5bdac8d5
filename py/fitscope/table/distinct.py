"""Numbering the distinct rows of a matrix, with a hash table made of arrays."""

import numpy as np
from numpy.typing import NDArray

from .result import Indices

_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio


def distinct(words: NDArray[np.uint64]) -> tuple[Indices, Indices]:
    """A code for each row, and for each code one row that has it."""
    count, width = words.shape
    key = words[:, 0] * _MIXER
    for word in words.T[1:]:
        key ^= key >> np.uint64(29)
        key += word
        key *= _MIXER
    bits = count.bit_length() + 1
    slots = (key >> np.uint64(64 - bits)).astype(np.intp)

    # One row comes to own each slot. The few that differ from their slot's owner are sorted out.
    rows = np.arange(count)
    table = np.empty(1 << bits, np.intp)
    table[slots] = rows
    owners = table[slots]
    clashes = np.flatnonzero(words != words.take(owners, axis=0, mode="clip")) // width
    if len(clashes):
        keys = words[clashes].view(f"S{8 * width}").ravel()
        _, firsts, inverse = np.unique(keys, return_index=True, return_inverse=True)
        owners[clashes] = clashes[firsts][inverse]

    examples = np.flatnonzero(owners == rows)
    rows[examples] = np.arange(len(examples))
    return rows[owners], examples
