"""Whether one fit is a special case of another, judged by their columns and not by their names."""

import math

import numpy as np

from ..model.fit import Fit
from ..model.projection import Projection, projection_of
from ..numerics.products import combine, dot

# Bounds on the share of a direction that may lie outside the larger model through rounding alone.
_LEAST_TILT, _MOST_TILT = 1e-9, 1e-3


def in_order_of_nesting(first: Fit, second: Fit) -> tuple[Fit, Fit]:
    """The smaller fit and the larger. Two that an F test cannot compare are refused."""
    small, large = sorted([first, second], key=lambda fit: fit.rank)
    inner, outer = (projection_of(fit, "An analysis of variance") for fit in (small, large))
    _require_same_rows(first, second)
    outside = inner.Q - combine(dot(inner.Q[:, None], outer.Q), outer.Q)
    allowed = min(max(_tilt(inner) + _tilt(outer), _LEAST_TILT), _MOST_TILT)
    if (dot(outside, outside) > allowed**2).any():
        raise ValueError(
            "The models are not nested: each can fit something that the other cannot. "
            "Compare them by AIC or by cross-validation."
        )
    if small.rank == large.rank:
        raise ValueError("The two models make the same fit, so there is nothing to test.")
    return small, large


def _require_same_rows(first: Fit, second: Fit) -> None:
    if first.n != second.n:
        raise ValueError(
            f"The models were fitted to different rows: {first.n:,} and {second.n:,}. "
            "If one leaves out rows with missing values, fit the other without them too."
        )
    if not np.array_equal(first.data.y, second.data.y):
        raise ValueError("The models do not have the same response on the same rows.")
    weights = [
        1.0 if fit.data.weights is None else fit.data.weights.relative for fit in (first, second)
    ]
    if not np.allclose(weights[0], weights[1], rtol=1e-12, atol=0):
        raise ValueError("The models do not have the same weights.")


def _tilt(model: Projection) -> float:
    """How far rounding, in the solver or in the columns themselves, may have turned a row of Q."""
    scaling = model.plane.x_scaling
    rounding = float(scaling.rounding[~scaling.constant].max(initial=0))
    return model.precision + rounding * math.sqrt(model.factor.condition)
