"""What to try when an assumption fails."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..model.fit import Fit
from ..numerics.arrays import Floats
from ..numerics.products import dot
from ..numerics.weighting import weighted

# Over a narrower range of the response, its logarithm is too nearly straight to change much.
_LEAST_RATIO_FOR_LOG = 3
# Residuals with this skewness have a long upper tail.
_SKEWED = 0.5
# A correlation of this many standard errors is taken to be real.
_CLEAR = 2

RemedyCode = Literal[
    "add-powers",
    "add-interactions",
    "log-response",
    "add-lag",
    "robust-errors",
    "robust-fit",
    "check-influential",
    "mend-curve",
]


@dataclass(frozen=True)
class Remedy:
    """Advice for people, with a `code` for programs. `predictor` is the one to change, if any."""

    code: RemedyCode
    text: str
    predictor: str | None = None


LOG_RESPONSE = Remedy("log-response", "Try the logarithm of the response.")
ADD_INTERACTIONS = Remedy("add-interactions", "Try adding products of the predictors.")
ADD_LAG = Remedy("add-lag", "Try the previous row's response as a predictor.")
ROBUST_ERRORS = Remedy("robust-errors", "Use robust standard errors, or weight the rows.")
OTHER_WEIGHTS = Remedy("robust-errors", "Use robust standard errors, or other weights.")
ROBUST_FIT = Remedy("robust-fit", "Check the outlying points, or try a robust fit.")
CHECK_INFLUENTIAL = Remedy("check-influential", "Check that point, or fit without it.")
MEND_CURVE = Remedy("mend-curve", "Mend the curve first: it can cause this.")


def add_powers(predictor: str) -> Remedy:
    return Remedy("add-powers", f"Try adding powers of {predictor}.", predictor)


def log_may_help(fit: Fit) -> bool:
    """Whether the response is positive, and spans enough for its logarithm to bend."""
    y = fit.data.y
    return bool(0 < y.min() < y.max() / _LEAST_RATIO_FOR_LOG)


def bends_upwards(fit: Fit) -> bool:
    """Whether the response outruns the fit at both ends, as growth by a factor does."""
    squares = weighted(_levels(fit) ** 2, fit.data.weights)
    return bool(dot(squares, fit.weighted_residuals / fit.rmse) > 0)


def spreads_upwards(fit: Fit) -> bool:
    """Whether the residuals are clearly larger where the fitted values are."""
    levels, sizes = _levels(fit), abs(fit.weighted_residuals)
    return bool(dot(levels, sizes / sizes.mean()) > _CLEAR * math.sqrt(dot(levels, levels)))


def leans_upwards(studentized: Floats) -> bool:
    """Whether the residuals have a long upper tail, and not just one outlier above them."""
    bulk = np.clip(studentized, -2, 2)
    return bool((bulk * bulk * bulk).mean() > _SKEWED * (bulk * bulk).mean() ** 1.5)


def _levels(fit: Fit) -> Floats:
    fitted = fit.data.counted(fit.fitted)
    return (fitted - float(fitted.mean())) / fit.y_spread
