"""Why the lasso gives zeros: two features' loss contours meeting each penalty's region."""

from typing import TypedDict

import numpy as np

from ..methods.coordinate_descent import coordinate_descent
from ..model.data import Data
from ..model.path import Path
from ..numerics import centring
from ..numerics.arrays import Floats
from ..numerics.products import gram
from .contours import Ellipses, ellipses, radius_through
from .matching import at_same_fit
from .remembered import remembered_path
from .replies import Rows, Topic
from .sample import Sample

MOST_SWEEPS = 100

# A multiple of four sides, so that the region's corners are among these directions.
TURNS = np.linspace(0, 2 * np.pi, 121)
DIRECTIONS = np.array([np.cos(TURNS), np.sin(TURNS)])


class Meeting(TypedDict):
    """Where a contour touches a penalty's region. Each matrix has a row for each coordinate."""

    point: list[float]
    radius: float
    region: Rows
    trail: Rows


class Steps(TypedDict):
    points: Rows
    converged: bool


class ZerosReply(TypedDict):
    loss: Ellipses
    outermost: float  # the contour through the origin
    reach: float  # how far the picture must reach from its middle
    ridge: Meeting
    lasso: Meeting
    steps: Steps | None
    topics: list[Topic]


def view(
    sample: Sample,
    lam: float,
    standardize: bool,
    mix: float,
    steps: bool = False,
    same_fit: bool = False,
) -> ZerosReply:
    """Coefficients are in the units that the penalty sees. `sample` has exactly two predictors.

    With `same_fit`, ridge has the lasso's R² and not its λ, so both touch the same contour.
    """
    ridge = remembered_path(sample, 0.0, standardize)
    lasso = remembered_path(sample, mix, standardize)
    scales = ridge.penalty_scales
    curvature = sample.remember(
        "curvature", standardize, lambda: _curvature(ridge.prepared.data, standardize)
    )
    if not curvature.diagonal().all():
        raise ValueError("A constant feature has no contours to draw. Choose another.")
    centre = ridge.over([0.0]).coefs[0] * scales

    lasso_fit = lasso.over([lam])
    ridge_fit = at_same_fit(ridge, lasso_fit) if same_fit else ridge.over([lam])

    def meeting(path: Path, fit: Path) -> Meeting:
        point = fit.coefs[0] * scales
        return {
            "point": point.tolist(),
            "radius": radius_through(point, centre, curvature),
            "region": penalty_region(point, path.penalty.l1_ratio),
            "trail": np.vstack([path.coefs * scales, centre]).T,
        }

    return {
        "loss": ellipses(centre, curvature),
        "outermost": radius_through(np.zeros(2), centre, curvature),
        "reach": 0.95 * np.abs(centre).sum() or 1.0,
        "ridge": meeting(ridge, ridge_fit),
        "lasso": meeting(lasso, lasso_fit),
        "steps": _steps(sample, lam, standardize, mix, scales) if steps else None,
        "topics": ["zeros", "coordinate-descent"] if steps else ["zeros"],
    }


def _curvature(data: Data, standardize: bool) -> Floats:
    """XᵀX for the centred columns, as the penalty sees them."""
    Z, scaling = centring.standardize(data.X, weights=data.weights)
    return gram(Z if standardize else Z * scaling.scale[:, None])


def _steps(sample: Sample, lam: float, standardize: bool, mix: float, scales: Floats) -> Steps:
    run = coordinate_descent(
        sample.X,
        sample.y,
        lam,
        mix,
        standardize,
        tolerance=1e-8,
        max_sweeps=MOST_SWEEPS,
        weights=sample.weights,
    )
    return {"points": (run.steps * scales).T, "converged": run.converged}


def penalty_region(point: Floats, mix: float) -> Floats:
    """The penalty's region holds every w that costs no more than the solution does.

    Its edge is a circle for ridge, and for the lasso a diamond, whose corners lie on the axes.
    Contours tend to touch a corner first, and there a coefficient is exactly 0.
    """
    # The edge is r from the origin in each direction, where linear·r + (1 − mix)·r² = budget.
    budget = mix * np.abs(point).sum() + (1 - mix) * point @ point
    if budget == 0:
        return np.zeros((2, 1))
    linear = mix * np.abs(DIRECTIONS).sum(axis=0)
    edge: Floats = DIRECTIONS * 2 * budget / (linear + np.sqrt(linear**2 + 4 * (1 - mix) * budget))
    return edge
