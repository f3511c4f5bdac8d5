"""Standard errors of a least-squares fit. What the data do not determine has none, and is NaN.

The fit is Qᵀ(Qy), where the rows of Q are orthonormal and span the model. If the errors have equal
variance σ², the coordinates Qy have covariance σ²I. A standardized row z has the coordinates
q = (Wz, 1/√n), so the fit there has variance σ²‖q‖² = σ²(‖Wz‖² + 1/n).

If the variances differ, the covariance is some RᵀR in place of I, and the variance is σ²‖Rq‖².
"""

import numpy as np

from ..model.projection import Projection
from ..numerics.arrays import Floats
from ..numerics.bases import NewtonBasis
from ..numerics.products import column_squares, combine


def error_of_mean(model: Projection, X: Floats, R: Floats | None = None) -> Floats:
    """The standard error of the fit at each row of X, for σ = 1."""
    scaling = model.plane.x_scaling
    Z = scaling.apply(model.basis.columns(X))
    return np.where(Z[scaling.constant].any(axis=0), np.nan, _error_at(model, Z, R))


def errors_of_parameters(model: Projection, sigma: float, R: Floats | None = None) -> Floats:
    """The standard errors of the intercept, which is the fit at 0, and of the coefficients."""
    scaling, W = model.plane.x_scaling, model.factor.W
    undefined = scaling.constant | model.factor.collinear(scaling.constant)
    with np.errstate(over="ignore", invalid="ignore"):
        root = W if R is None else combine(R[:, : len(W)], W)
        of_coef = model.basis.coefficient_norms(root, scaling.scale, sigma)
        errors = np.concatenate([sigma * _error_at(model, model.origin(), R), of_coef])
    if not isinstance(model.basis, NewtonBasis):
        errors[1:][undefined] = np.nan
    elif undefined.any():  # Each power of x draws on all of Newton's columns.
        errors[:] = np.nan
    return errors


def _error_at(model: Projection, Z: Floats, R: Floats | None) -> Floats:
    q = model.coordinates(Z)
    variance = column_squares(q if R is None else combine(R, q))
    return np.where(model.factor.determines(Z), np.sqrt(variance), np.nan)
