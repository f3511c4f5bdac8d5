"""Ordinary least squares.

The residuals of the best fit are orthogonal to every column. With an intercept, the fit therefore
passes through the means, and centring removes the intercept from the problem. What remains, for
standardized features Z (a row each) and response t, is the normal equation

    Z(t − Zᵀw) = 0,   so   w = (ZZᵀ)⁺ Zt.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..model.data import Data, as_data
from ..model.fit import Fit, LinearModel
from ..model.notes import chosen, constant_notes, counted, listed
from ..numerics.arrays import Floats
from ..numerics.bases import Basis
from ..numerics.centring import require_storable_slopes, standardize
from ..numerics.factor import factorize
from ..numerics.products import dot
from ..numerics.projection import Projection
from .line import fit_line


def ols(
    X: ArrayLike, y: ArrayLike, intercept: bool = True, *, names: Sequence[str] | None = None
) -> Fit:
    """Minimize ‖y − b − Xw‖² over the intercept b and the coefficients w."""
    data = as_data(X, y, names)
    is_line = intercept and len(data.names) == 1
    model = (is_line and fit_line(data)) or project(data, Basis(), data.X, intercept)
    return Fit(
        data, model, model.rank, model.rank, has_intercept=intercept, solver_notes=_notes(model)
    )


def project(data: Data, basis: Basis, columns: Floats, intercept: bool) -> Projection:
    """Solve the normal equation. The `Projection` refines the answer where it needs more digits."""
    Z, x_scaling = standardize(columns, intercept, precision=data.precision)
    t, y_scaling = standardize(data.y[:, None], centre=intercept)
    require_storable_slopes(x_scaling, y_scaling)
    factor = factorize(Z, x_scaling)
    w = factor.solve(dot(Z, t[0]))
    slopes = w * y_scaling.scale / x_scaling.scale
    return Projection(
        data, basis, Z, factor, LinearModel(x_scaling, y_scaling, slopes), bool(intercept)
    )


def _notes(model: Projection) -> tuple[str, ...]:
    names, n = model.data.names, len(model.data.y)
    if model.rank - model.intercept == len(names):
        return ()
    constant = model.plane.x_scaling.constant
    notes = constant_notes(names, constant)
    if collinear := chosen(names, model.factor.collinear(constant)):
        too_few_rows = np.count_nonzero(~constant) + model.intercept > n
        cause = (
            f"cannot be told apart with {counted(n, 'row')}" if too_few_rows else "are collinear"
        )
        notes.append(
            f"{listed(collinear)} {cause}, so their coefficients are not unique. "
            "Those given are the smallest that fit best, on standardized columns."
        )
    return tuple(notes)
