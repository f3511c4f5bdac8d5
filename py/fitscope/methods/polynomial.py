"""Polynomial regression.

The curve b + w₁x + w₂x² + … is linear in its coefficients, so fitting it is least squares with the
powers of x as columns. High powers are so alike that floats cannot tell them apart. But any columns
of degrees 1, 2, 3, … give the same curves, so the fit uses ones that differ well: Newton's products

    (x − x₀)
    (x − x₀)(x − x₁)
    (x − x₀)(x − x₁)(x − x₂)

Predictions use them too. Only `coef` is multiplied out into powers.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..model.data import Data, as_count, as_data, as_vector
from ..model.fit import Fit
from ..model.fit_notes import polynomial_notes
from ..model.projection import Projection
from ..numerics.arrays import Floats
from ..numerics.bases import NewtonBasis
from ..numerics.centring import is_constant
from ..numerics.weighting import Weights, heaviest, weighted
from .least_squares import least_squares

MAX_DEGREE = 100


def newton_columns(
    x: Floats, degree: int, first_root: float, weights: Weights | None = None
) -> tuple[Floats, NewtonBasis]:
    """In place of x, x², …, the columns (x − x₀), (x − x₀)(x − x₁), …, which are far less alike."""
    columns = np.empty((len(x), min(degree, len(x) + 1)), order="F")
    roots, divisors = [], []
    previous, root = np.ones(1), first_root
    for column in columns.T:
        np.multiply(previous, x - root, out=column)  # column = previous·(x − root)
        peak = abs(weighted(column, weights)).argmax()
        height = column.item(peak)
        roots.append(root)
        divisors.append(2.0 ** (math.frexp(height)[1] - 1))  # a power of 2, so nothing is rounded
        if height == 0:  # Every point is a root, so a higher degree adds nothing.
            break
        column /= divisors[-1]  # Kept near 1, the products cannot overflow.
        # The next column will be 0 just where this one is largest, so the two must differ.
        previous, root = column, x.item(peak)
    return columns[:, : len(roots)], NewtonBasis(roots, divisors, degree, float(abs(x).max()))


def best_polynomial(data: Data, degree: int, intercept: bool) -> Projection:
    """A polynomial is fitted as a plane is: by least squares, with a column for each degree."""
    x = data.X[:, 0]
    if intercept and is_constant(x, data.precision.item()):
        x = np.full_like(x, x[0])  # It differs only by rounding, which is not to be fitted.
    first = x.argmin() if data.weights is None else heaviest(data.weights)
    first_root = x.item(first) if intercept else 0.0  # With no intercept, every curve is 0 at 0.
    columns, basis = newton_columns(x, degree, first_root, data.weights)
    plane = least_squares(columns, data.y, intercept, weights=data.weights)
    return replace(plane, X=data.X, basis=basis)  # The basis turns any x into its columns.


def polyfit(
    x: ArrayLike,
    y: ArrayLike,
    degree: int,
    intercept: bool = True,
    *,
    weights: ArrayLike | None = None,
    names: Sequence[str] | None = None,
) -> Fit:
    """The polynomial b + w₁x + … + w_d·xᵈ of least squared error."""
    degree, intercept = as_count(degree, "degree"), bool(intercept)
    if degree > MAX_DEGREE:
        raise ValueError(f"degree must be at most {MAX_DEGREE}, not {degree}.")
    as_vector(x, "x")  # A fault in it is then reported under its own name.
    data = as_data(x, y, names, weights)
    if not data.is_named:
        data = data._replace(names=("x",))
    model = best_polynomial(data, degree, intercept)
    return model.as_fit(data, polynomial_notes(model, data.names[0]), degree)
