"""Quantile regression: the plane that has a share q of the points below it.

It minimizes Σ ρ(rᵢ), where a residual costs q·|r| above the plane and (1 − q)·|r| below. At q = ½
that is least absolute values. The loss is convex and made of flat pieces, so it is least at a
corner, where the plane passes through as many points as it has coefficients.

The simplex method walks from corner to corner. Each point pulls on the plane with a force that does
not depend on its distance: q upwards, or 1 − q downwards. A point on the plane can resist with any
force in that range. If those on it can balance all the rest, no move lowers the loss: that is the
exact answer. If not, let go of the most overloaded, and tilt the plane about the others. Each point
that it crosses changes sides and pulls back. Stop at the one that restores balance, and hold it.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..model.data import as_data, as_number
from ..model.fit import Fit
from ..model.robust import RobustProblem, quantile_notes
from ..numerics.corner import Corner
from ..numerics.narrowing import best_corner
from .least_squares import least_squares


def quantile_regression(
    X: ArrayLike,
    y: ArrayLike,
    q: float = 0.5,
    intercept: bool = True,
    *,
    weights: ArrayLike | None = None,
    names: Sequence[str] | None = None,
) -> Fit:
    """The exact fit of the q-th quantile of y. The default, 0.5, is the median."""
    q = as_number(q, "q")
    if not 0 < q < 1:
        raise ValueError(f"q must be between 0 and 1, such as 0.5 for the median, not {q:g}.")
    problem = RobustProblem(as_data(X, y, names, weights), bool(intercept), least_squares)
    w, held, is_unique = best_corner(
        problem.Z, problem.y, problem.weights, problem.precision, q, walk=descend
    )
    return problem.as_fit(f"Quantile regression, q = {q:g}", w, held, quantile_notes(is_unique))


def descend(corner: Corner, q: float) -> bool:
    """Walk to the best corner, and say whether it is better than all its neighbours."""
    while True:
        forces = corner.weights * np.where(corner.residuals > 0, q, q - 1)
        load = corner.load(forces)  # The others' net upward pull, as felt at each held point.

        # What the loss falls by, if the plane rises by 1 at a held point, or sinks by 1.
        gain_up = load - (1 - q) * corner.held_weights
        gain_down = -load - q * corner.held_weights
        gains, signs = np.maximum(gain_up, gain_down), np.where(gain_up > gain_down, 1, -1)

        edge = corner.steepest(gains)
        if edge is None:
            return not corner.has_level_edge(gains, signs)
        corner.tilt(edge, signs[edge], gains[edge])
