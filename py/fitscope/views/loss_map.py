"""A map of the loss over two parameters, with any others held at their best values."""

import numpy as np

from ..model.landscape import Landscape
from ..numerics.arrays import Floats
from .contours import Ellipses, ellipses, radius_through

RINGS = 40
# A valley longer than this looks no different, and a canvas could not draw it.
_LEAST_CURVATURE = 1e-7


class LossMap(Ellipses):
    radii: list[float]
    frame: list[tuple[float, float]]  # the least and greatest value on each axis


def loss_map(landscape: Landscape, plane: list[int], path: Floats) -> LossMap:
    """A frame that holds `path` and the minimum, and evenly spaced contours that cover it."""
    centre = landscape.minimum[plane]
    curvature = landscape.hessian[plane][:, plane] / 2
    seen = np.vstack([path[:, plane], centre])
    low, high = seen.min(axis=0), seen.max(axis=0)
    # A parameter that hardly moves still gets the room in which its effect on the loss shows.
    steepness = np.sqrt(curvature.diagonal())
    rise = float(((high - low) * steepness).max()) or 1.0
    room = np.where(steepness > 0, 0.05 * rise / (steepness + (steepness == 0)), 1.0)
    span = np.maximum(high - low, room)
    low, high = np.minimum(low, centre - 0.3 * span), np.maximum(high, centre + 0.3 * span)

    # In units of the frame, the two parameters are of one size whatever their own units.
    span = high - low
    scaled = curvature * span * span[:, None]
    scaled += np.eye(2) * (_LEAST_CURVATURE * scaled.trace() or 1.0)
    origin = np.zeros(2)
    reach = max(radius_through(np.array([1.0, side]), origin, scaled) for side in (-1, 1))
    axes = np.array(ellipses(origin, scaled)["axes"]) * span
    return {
        "centre": centre.tolist(),
        "axes": axes.tolist(),
        "radii": [2.6 * reach * (ring + 0.5) / RINGS for ring in range(RINGS)],
        "frame": np.column_stack([low, high]).tolist(),
    }
