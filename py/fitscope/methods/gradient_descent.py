"""Gradient descent on the mean squared error.

With A = [1 X], the loss is ‖Aθ − y‖² / n, its gradient is (2/n)·Aᵀ(Aθ − y), and each step is

    θ ← θ − rate · gradient.

Along a direction of curvature c, a step multiplies the error by 1 − rate·c. So descent is stable
only while rate < 2 / c for the largest curvature, and the smallest sets how slowly it converges.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..model.data import as_count, as_data, as_number
from ..model.trajectory import Descent
from ..numerics.landscape import Landscape

MAX_STEPS = 1_000_000
# Every step is recorded, so many columns lower the limit.
_MOST_RECORDED = 10_000_000
# A run is cut short once its loss has grown this many times over, so that it stays finite.
_RUNAWAY = 1e12


def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    rate: float,
    steps: int,
    standardize: bool = True,
    *,
    start: ArrayLike | None = None,
    names: Sequence[str] | None = None,
) -> Descent:
    """Take `steps` steps from zero, or from `start`: [intercept, w1, …] in the user's units."""
    return descend(Landscape(as_data(X, y, names), standardize), rate, steps, start)


def descend(
    landscape: Landscape, rate: float, steps: int, start: ArrayLike | None = None
) -> Descent:
    """The run itself. A landscape can be used for many, and a step costs nothing per row of X."""
    rate, steps = as_number(rate, "rate"), as_count(steps, "steps")
    if rate <= 0:
        raise ValueError(f"rate must be above 0, not {rate:g}.")
    if steps > (most := min(MAX_STEPS, _MOST_RECORDED // len(landscape.data.names))):
        raise ValueError(f"steps must be at most {most:,} for this data, not {steps:,}.")
    A, target, n = landscape.A, landscape.target, landscape.n

    theta = landscape.starting_point(start)
    points, gradients = [], []
    losses: list[float] = []
    with np.errstate(over="ignore", invalid="ignore"):
        for _ in range(steps + 1):
            errors = A @ theta - target
            loss = float(errors @ errors) / n
            gradient = (2 / n) * (errors @ A)
            if losses and not loss < np.inf:
                break
            points.append(theta)
            losses.append(loss)
            gradients.append(gradient)
            if rate > landscape.max_stable_rate and loss > _RUNAWAY * losses[0]:
                break
            theta = theta - rate * gradient
    return Descent(landscape, rate, steps, np.array(points), np.array(losses), np.array(gradients))
