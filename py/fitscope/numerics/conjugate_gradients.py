"""Positive definite systems, solved with nothing but products by their matrices."""

from collections.abc import Callable

import numpy as np

from .arrays import Floats

# A rough answer leaves this share of the error that it started with.
ROUGH = 0.05
_TINY = 1e-290


def conjugate_gradients(
    times: Callable[[Floats], Floats], right: Floats, allowed: Floats, share: float, most_steps: int
) -> tuple[Floats, bool]:
    """The x with `times(x)` = `right`, for a vector or for each row of a matrix.

    It says whether the error's length came within `allowed`, or a `share` of that of `right`.
    """
    x, direction, residual = np.zeros(right.shape), right, right.copy()
    squares = np.vecdot(residual, residual)[..., None]
    enough = np.maximum(allowed**2, share**2 * squares)
    for _ in range(most_steps):
        if np.count_nonzero(squares > enough) == 0:
            return x, True
        change = times(direction)
        distance = squares / (np.vecdot(direction, change)[..., None] + _TINY)
        x += distance * direction
        residual -= distance * change
        squares, before = np.vecdot(residual, residual)[..., None], squares
        direction = residual + squares / (before + _TINY) * direction
    return x, False
