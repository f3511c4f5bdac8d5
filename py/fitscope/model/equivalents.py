"""The settings at which scikit-learn and glmnet minimize the same objective as Fitscope.

    Fitscope               RSS     + λ(a‖w‖₁ + (1 − a)‖w‖²)
    ElasticNet, Lasso      RSS/2n  + alpha(r‖w‖₁ + (1 − r)‖w‖²/2)       r is its l1_ratio
    Ridge                  RSS     + alpha‖w‖²
    glmnet                 RSS/2n  + lambda(α‖w‖₁ + (1 − α)‖w‖²/2s)     s is the deviation of y

glmnet's s appears because it standardizes y before it applies the penalty.
"""

from typing import NamedTuple

from numpy.typing import ArrayLike

from ..numerics.arrays import Measure
from ..numerics.centring import standardize
from .data import as_vector, require_paired
from .penalty import as_lambda, as_mix


class Equivalents(NamedTuple):
    """Where Fitscope standardizes, scikit-learn needs a `StandardScaler` first."""

    sklearn_estimator: str
    sklearn_alpha: float
    sklearn_l1_ratio: float
    glmnet_lambda: Measure
    glmnet_alpha: Measure


def equivalents(y: ArrayLike, lam: float, l1_ratio: float = 1.0) -> Equivalents:
    """What to pass to scikit-learn and glmnet for the fit at this λ and mix to the response y."""
    lam, mix, response = as_lambda(lam), as_mix(l1_ratio), as_vector(y, "y")
    require_paired(response, response)
    deviation = standardize(response[:, None])[1].scale.item()
    l1, l2 = mix / (2 * len(response)), (1 - mix) / len(response)
    return Equivalents(
        {0.0: "Ridge", 1.0: "Lasso"}.get(mix, "ElasticNet"),
        lam * (l1 + l2) if mix else lam,
        l1 / (l1 + l2),
        lam * (l1 + l2 * deviation),
        l1 / (l1 + l2 * deviation),
    )
