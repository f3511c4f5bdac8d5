"""Gradient descent on the mean squared error.

Put the intercept and the slopes in one vector θ, and let A be X with a column of ones in front. The
predictions are then Aθ, and the loss is ‖Aθ − y‖² / n. Its gradient, (2/n)·Aᵀ(Aθ − y), points
straight uphill, so each step goes the other way:

    θ ← θ − rate · gradient
"""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..model.data import Data, as_data
from ..model.landscape import Landscape
from ..model.trajectory import Descent, as_rate_and_steps
from ..numerics.arrays import Floats
from .least_squares import least_squares

# A run is cut short once its loss has grown this many times over, so that it stays finite.
RUNAWAY = 1e12


def loss_and_gradient(A: Floats, y: Floats, n: int, theta: Floats) -> tuple[float, Floats]:
    """The mean squared error at θ, and its gradient: the direction in which it rises fastest."""
    # Tall data comes compressed, to fewer than n rows that give the same loss and gradient.
    errors = A @ theta - y
    loss = float(errors @ errors) / n
    gradient = (2 / n) * (errors @ A)
    return loss, gradient


@np.errstate(over="ignore", invalid="ignore")
def descend(landscape: Landscape, theta: Floats, rate: float, steps: int) -> Descent:
    """Gradient descent: from θ, step against the gradient again and again."""
    limit = max_stable_rate(landscape)
    points, gradients = [], []
    losses: list[float] = []
    for _ in range(steps + 1):
        loss, gradient = loss_and_gradient(landscape.A, landscape.y, landscape.n, theta)
        if losses and not math.isfinite(loss):  # It has overflowed: keep the steps before.
            break
        points.append(theta)
        losses.append(loss)
        gradients.append(gradient)
        if rate > limit and loss > RUNAWAY * losses[0]:  # It has diverged beyond doubt.
            break
        theta = theta - rate * gradient
    record = np.array(points), np.array(losses), np.array(gradients)
    return Descent(landscape, rate, limit, steps, *record)


def max_stable_rate(landscape: Landscape) -> float:
    """Descent is stable only while the rate is below 2 over the loss's largest curvature."""
    # Along a direction of curvature c, a step multiplies the distance to the minimum by
    # 1 − rate·c. Once rate·c passes 2, each step overshoots by more than it had to go.
    return 2 / landscape.largest_curvature


def landscape_of(data: Data, standardize: bool) -> Landscape:
    """The loss for this data. Least squares finds its minimum, by which a run is judged."""
    solve = partial(least_squares, data.X, data.y, precision=data.precision)
    return Landscape(data, standardize, solve)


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
    data = as_data(X, y, names)
    rate, steps = as_rate_and_steps(rate, steps, len(data.names))
    landscape = landscape_of(data, standardize)
    return descend(landscape, landscape.starting_point(start), rate, steps)
