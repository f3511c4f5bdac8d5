"""Standard errors of a least-squares fit. What the data do not determine has none, and is NaN.

The coefficients on standardized columns have covariance σ²(ZZᵀ)⁻¹ = σ²WᵀW, and the mean of y has
variance σ²/n. So the fit at a standardized row z has variance σ²(1/n + ‖Wz‖²).
"""

import numpy as np

from ..model.projection import Projection
from ..numerics.arrays import Floats
from ..numerics.bases import NewtonBasis
from ..numerics.products import column_squares


def error_of_mean(model: Projection, X: Floats) -> Floats:
    """The standard error of the fit at each row of X, for σ = 1."""
    scaling = model.plane.x_scaling
    Z = scaling.apply(model.basis.columns(X))
    return np.where(Z[scaling.constant].any(axis=0), np.nan, _error_at(model, Z))


def errors_of_parameters(model: Projection, sigma: float) -> Floats:
    """The standard errors of the intercept, which is the fit at 0, and of the coefficients."""
    scaling = model.plane.x_scaling
    undefined = scaling.constant | model.factor.collinear(scaling.constant)
    with np.errstate(over="ignore", invalid="ignore"):
        origin = scaling.apply(model.basis.columns(np.zeros((1, model.X.shape[1]))))
        origin[scaling.constant] = 0.0
        of_coef = model.basis.coefficient_norms(model.factor.W, scaling.scale, sigma)
        errors = np.concatenate([sigma * _error_at(model, origin), of_coef])
    if not isinstance(model.basis, NewtonBasis):
        errors[1:][undefined] = np.nan
    elif undefined.any():  # Each power of x draws on all of Newton's columns.
        errors[:] = np.nan
    return errors


def _error_at(model: Projection, Z: Floats) -> Floats:
    variance = column_squares(model.factor.whiten(Z, np.empty((model.factor.rank, Z.shape[1]))))
    if model.intercept:
        variance += 1 / len(model.y)
    return np.where(model.factor.determines(Z), np.sqrt(variance), np.nan)
