"""The later steps of a gradient descent, many at a time.

A step multiplies the gradient by M = I − rate·H, where H is the Hessian. So m steps from any point
move it by −rate·(I + M + … + Mᵐ⁻¹)·gradient, and one product turns the first m points of a run
into the next m. Each gradient comes afresh from its own point, as it does step by step.
"""

import numpy as np

from .arrays import Floats
from .factor import qr_triangle
from .products import column_squares, combine


@np.errstate(over="ignore", invalid="ignore")
def doubled_until(
    count: int, points: Floats, A: Floats, y: Floats, n: int, rate: float
) -> tuple[Floats, Floats, Floats]:
    """From a power of two of a run's points: its first `count`, with losses and gradients."""
    if len(y) > A.shape[1] + 1:  # A rotation leaves fewer rows with the same loss.
        R = qr_triangle(np.vstack([A.T, y]))
        A, y = R[:, :-1].copy(), R[:, -1]
    slopes = (2 / n) * A.T
    leap, power = rate * np.eye(len(slopes)), np.eye(len(slopes)) - rate * (slopes @ A)
    # Each step is a column here, so that the products run along long rows.
    points, length = points.T.copy(), 1
    errors = combine(A, points) - y[:, None]
    gradients = combine(slopes, errors)
    while (known := points.shape[1]) < count:
        while length < known:  # `leap` takes `length` steps, and `power` is M to that.
            leap, power, length = leap + power @ leap, power @ power, 2 * length
        later = points[:, : count - known] - combine(leap, gradients[:, : count - known])
        misses = combine(A, later) - y[:, None]
        points, errors = np.hstack([points, later]), np.hstack([errors, misses])
        gradients = np.hstack([gradients, combine(slopes, misses)])
    return points.T, column_squares(errors) / n, gradients.T
