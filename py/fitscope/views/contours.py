"""The level sets of a quadratic loss in two parameters, which are ellipses."""

from typing import TypedDict

import numpy as np

from ..numerics.arrays import Floats


class Ellipses(TypedDict):
    centre: list[float]
    axes: list[list[float]]


def ellipses(centre: Floats, curvature: Floats) -> Ellipses:
    """The ellipses on which the loss (w − centre)ᵀ·curvature·(w − centre) is constant.

    It is r² at centre + r·(cos t·axes[0] + sin t·axes[1]). A flat valley gets a very long axis.
    """
    values, vectors = np.linalg.eigh(curvature)
    lengths = 1 / np.sqrt(np.maximum(values, 1e-12 * values[-1]))
    return {"centre": centre.tolist(), "axes": (vectors * lengths).T.tolist()}


def radius_through(point: Floats, centre: Floats, curvature: Floats) -> float:
    """The r of the ellipse that passes through a point."""
    offset = point - centre
    return float(np.sqrt(max(float(offset @ curvature @ offset), 0)))
