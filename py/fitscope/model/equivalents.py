"""The settings at which scikit-learn and glmnet minimize the same objective as Fitscope.

    Fitscope               RSS     + λ(a‖w‖₁ + (1 − a)‖w‖²)
    ElasticNet, Lasso      RSS/2n  + alpha(r‖w‖₁ + (1 − r)‖w‖²/2)       r is its l1_ratio
    Ridge                  RSS     + alpha‖w‖²
    glmnet                 RSS/2n  + lambda(α‖w‖₁ + (1 − α)‖w‖²/2s)     s is the deviation of y

glmnet's s appears because it standardizes y before it applies the penalty. Of weights, only `Ridge`
heeds the scale.
"""

from typing import NamedTuple

from numpy.typing import ArrayLike

from ..numerics.arrays import Measure
from ..numerics.centring import standardize
from .data import as_data, as_vector
from .penalty import as_lambda, as_mix


class Equivalents(NamedTuple):
    """Where Fitscope standardizes, scikit-learn needs a `StandardScaler` first."""

    sklearn_estimator: str
    sklearn_alpha: float
    sklearn_l1_ratio: float
    glmnet_lambda: Measure
    glmnet_alpha: Measure


def equivalents(
    y: ArrayLike, lam: float, l1_ratio: float = 1.0, *, weights: ArrayLike | None = None
) -> Equivalents:
    """What to pass to scikit-learn and glmnet for the fit at this λ and mix to the response y."""
    lam, mix, response = as_lambda(lam), as_mix(l1_ratio), as_vector(y, "y")
    data = as_data(response, response, weights=weights)
    deviation = standardize(data.X, weights=data.weights)[1].scale.item()
    l1, l2 = mix / (2 * len(data.y)), (1 - mix) / len(data.y)
    mean_weight = 1.0 if data.weights is None else data.weights.mean
    return Equivalents(
        {0.0: "Ridge", 1.0: "Lasso"}.get(mix, "ElasticNet"),
        lam * (l1 + l2) if mix else lam * mean_weight,
        l1 / (l1 + l2),
        lam * (l1 + l2 * deviation),
        l1 / (l1 + l2 * deviation),
    )
