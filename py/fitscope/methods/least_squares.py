"""Ordinary least squares.

It finds the intercept b and the slopes w that minimize RSS = ‖y − b − Xw‖². Where that is least,
its gradient is 0, which says that the residuals are orthogonal to every column. For the intercept's
column of ones, that means they sum to 0: the fit passes through the means. So centring X and y
removes b from the problem, and what remains is the normal equation,

    Xᵀ(y − Xw) = 0,    or    XᵀX·w = Xᵀy.

Weights multiply the squared residuals. The fit then passes through the weighted means, and each
centred row is multiplied by the root of its weight, which leaves the same equation to solve.
"""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from ..model.data import Data, as_data
from ..model.fit import Fit, LinearModel
from ..model.fit_notes import rank_notes
from ..model.projection import Projection
from ..numerics.arrays import Floats
from ..numerics.centring import DOUBLE_PRECISION, require_storable_slopes, standardize
from ..numerics.factor import factorize
from ..numerics.products import dot
from ..numerics.weighting import Weights


def least_squares(
    X: Floats,
    y: Floats,
    intercept: bool = True,
    precision: Floats | float = DOUBLE_PRECISION,
    weights: Weights | None = None,
    products: Floats | None = None,
) -> Projection:
    """Least squares: centre the data, solve the normal equation, and return to the user's units."""
    # Z is X, and t is y, with mean 0 and standard deviation 1. Z has a row for each column of X.
    Z, x_scaling = standardize(X, centre=intercept, weights=weights, precision=precision)
    (t,), y_scaling = standardize(y[:, None], centre=intercept, weights=weights)
    require_storable_slopes(x_scaling, y_scaling)

    # So the normal equation reads ZZᵀ·w = Z·t. If many w satisfy it, `solve` gives the shortest.
    factor = factorize(Z, x_scaling, products)  # of ZZᵀ, which `products` is if it is known
    w = factor.solve(dot(Z, t))

    # The plane with these slopes through the means has the intercept ȳ − coef·x̄.
    coef = w * y_scaling.scale / x_scaling.scale
    plane = LinearModel(x_scaling, y_scaling, coef)
    return Projection(X, y, Z, factor, plane, intercept, weights)  # It polishes the last digits.


def ols(
    X: ArrayLike,
    y: ArrayLike,
    intercept: bool = True,
    *,
    weights: ArrayLike | None = None,
    names: Sequence[str] | None = None,
) -> Fit:
    """Minimize Σ weight·(y − b − Xw)² over the intercept b and the coefficients w."""
    return ols_of(as_data(X, y, names, weights), bool(intercept))


def ols_of(data: Data, intercept: bool = True) -> Fit:
    """`ols` on data that has been checked already."""
    products = data.known_gram.products[:-1, :-1] if data.known_gram and intercept else None
    model = least_squares(data.X, data.y, intercept, data.precision, data.weights, products)
    return model.as_fit(data, rank_notes(model, data.names))
