"""Standard errors that hold where the rows differ in variance: the sandwich estimator HC3.

The fit's coordinates Qy have covariance Q·diag(variances)·Qᵀ. No row's variance is known, so each
is taken to be the square of its leave-one-out residual, e / (1 − h). Those are poor guesses one by
one, but the sum averages them.
"""

import math
from collections.abc import Callable

import numpy as np

from ..model.fit import Fit
from ..model.projection import Projection
from ..numerics.arrays import Floats
from ..numerics.factor import qr_triangle
from ..numerics.products import gram
from ..numerics.scatter import safe_cholesky
from .influence import one_minus_leverage

# A row that gives an estimate less than this share of its usual error has no bearing on it.
_NO_BEARING = 1e-6
# With a squared pivot below this, in units of σ², Cholesky's factor has lost too many digits.
_LEAST_PIVOT = 1e-4


class Sandwich:
    """RᵀR is the covariance of the fit's coordinates, in units of `sigma`²."""

    def __init__(self, fit: Fit, model: Projection, sigma: float) -> None:
        one_minus_h = one_minus_leverage(model)
        self.has_leverage_one = one_minus_h == 0
        one_minus_h[self.has_leverage_one] = math.inf
        filling = model.Q * (fit.weighted_residuals / (sigma or 1.0) / one_minus_h)
        lower = safe_cholesky(gram(filling), _LEAST_PIVOT)
        self.R = qr_triangle(filling) if lower is None else lower.T
        self._unseen = model.Q[:, self.has_leverage_one].T

    def errors(self, errors_for: Callable[[Floats | None], Floats]) -> Floats:
        """Those that a function gives for R.

        A row of leverage 1 has no residual to show its variance, so what rests on it has none.
        """
        errors = errors_for(self.R)
        if len(self._unseen):
            errors[errors_for(self._unseen) > _NO_BEARING * errors_for(None)] = np.nan
        return errors

    def wald(self, coordinates: Floats) -> float:
        """The squared distance from 0 of the first few coordinates, in their own covariance."""
        _, spreads, axes = np.linalg.svd(self.R[:, : len(coordinates)], full_matrices=False)
        if len(self._unseen) or spreads[-1] <= _NO_BEARING**2 * spreads[0]:
            return math.nan
        return float(np.sum((axes @ coordinates / spreads) ** 2))
