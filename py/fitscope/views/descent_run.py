"""A run of descent within a frame, however long it is."""

from dataclasses import replace

import numpy as np

from ..methods.gradient_descent import RUNAWAY, descend
from ..model.landscape import Landscape
from ..model.trajectory import Descent
from ..numerics.arrays import Floats
from ..numerics.leaps import doubled_until

FIRST_POINTS = 32
# A leap costs the cube of the number of parameters, so it pays only in a run this much longer.
_STEPS_PER_PARAMETER = 8


def run_from(landscape: Landscape, theta: Floats, rate: float, steps: int) -> Descent:
    """What `descend` gives, to rounding. A long run starts with that, and goes on in leaps."""
    if steps < max(2 * FIRST_POINTS, _STEPS_PER_PARAMETER * len(theta)):
        return descend(landscape, theta, rate, steps)
    run = replace(descend(landscape, theta, rate, FIRST_POINTS - 1), steps=steps)
    if len(run.losses) < FIRST_POINTS:
        return run
    A, y, n = landscape.A, landscape.y, landscape.n
    points, losses, gradients = doubled_until(steps + 1, run.points, A, y, n, rate)
    losses[:FIRST_POINTS], gradients[:FIRST_POINTS] = run.losses, run.gradients
    if rate > run.max_stable_rate and (ran_away := losses > RUNAWAY * losses.item(0)).any():
        kept = slice(ran_away.argmax() + 1)
        points, losses, gradients = points[kept], losses[kept], gradients[kept]
    if not np.isfinite(losses).all():  # A leap can overflow where the steps would not.
        return descend(landscape, theta, rate, steps)
    return replace(run, points=points, losses=losses, gradients=gradients)
