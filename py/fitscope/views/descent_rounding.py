"""A run of descent as it is shown: what is only rounding error is 0."""

import numpy as np

from ..model.trajectory import Descent
from ..numerics.arrays import EPSILON, Floats

# Descent stalls once a step is below the rounding of θ, which leaves a few times that.
_NOISE = 100 * EPSILON


def without_noise(values: Floats, sizes: Floats | float) -> Floats:
    """0 in place of each value that is lost in the rounding of the `sizes` that went into it."""
    return np.where(np.isfinite(sizes) & (abs(values) < _NOISE * sizes), 0.0, values)


class ShownRun:
    def __init__(self, run: Descent) -> None:
        landscape = run.landscape
        columns = np.sqrt((landscape.A**2).sum(axis=0) / landscape.n)  # each one's typical size
        y = np.sqrt((landscape.y**2).sum() / landscape.n)
        sizes = y + abs(run.points) @ columns  # of the terms that make up each step's ŷ − y
        self.losses = np.where(without_noise(np.sqrt(run.losses), sizes), run.losses, 0.0)
        self.gradients = without_noise(run.gradients, sizes[:, None] * columns)
        points = np.vstack([run.points, run.points[-1] - run.rate * run.gradients[-1]])
        # The first steps of a slow run are tiny beside y, and real. So θ is measured by itself.
        own = abs(points) @ columns
        self.points = without_noise(points, own[:, None] / np.where(columns, columns, 1.0))
        """With one more row than the others: the last update."""
        self.iterates = landscape.to_user_units(self.points[:-1])
        moved = abs(self.iterates[:, 1:]) @ abs(landscape.scaling.mean)
        self.iterates[:, 0] = without_noise(self.iterates[:, 0], moved)
