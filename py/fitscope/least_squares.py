"""Ordinary least squares."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_data
from .fit import Fit, LinearModel
from .scaling import standardize
from .wording import constant_notes


def ols(
    X: ArrayLike, y: ArrayLike, intercept: bool = True, *, names: Sequence[str] | None = None
) -> Fit:
    """Minimize ‖y − b − Xw‖² over the intercept b and the coefficients w."""
    data = as_data(X, y, names)
    Z, x_scaling = standardize(data.X, intercept)
    (target,), y_scaling = standardize(data.y[:, None], intercept)
    weights, _, rank, _ = np.linalg.lstsq(Z.T, target)
    coef = np.where(x_scaling.constant, 0, weights * y_scaling.scale / x_scaling.scale)
    return Fit(
        data,
        LinearModel(x_scaling, y_scaling, coef),
        rank=int(rank) + intercept,
        df=int(rank) + intercept,
        has_intercept=intercept,
        solver_notes=tuple(constant_notes(data.names, x_scaling.constant)),
    )
