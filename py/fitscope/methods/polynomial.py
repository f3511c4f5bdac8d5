"""Polynomial regression: least squares on x, x², …, which is still linear in the coefficients.

The powers themselves are nearly collinear, so the fit is made, and evaluated, in another basis of
the same polynomials. Only `coef` is multiplied out into powers.
"""

import math
from collections.abc import Sequence

from numpy.typing import ArrayLike

from ..model.data import as_count, as_data, as_vector
from ..model.fit import Fit
from ..model.notes import counted
from ..numerics.bases import NewtonBasis
from ..numerics.projection import Projection
from .least_squares import project

MAX_DEGREE = 100


def polyfit(
    x: ArrayLike,
    y: ArrayLike,
    degree: int,
    intercept: bool = True,
    *,
    names: Sequence[str] | None = None,
) -> Fit:
    """The polynomial b + w₁x + … + w_d·xᵈ of least squared error."""
    degree = as_count(degree, "degree")
    if degree > MAX_DEGREE:
        raise ValueError(f"degree must be at most {MAX_DEGREE}, not {degree}.")
    data = as_data(as_vector(x, "x"), y, ["x"] if names is None else names)
    basis, columns = NewtonBasis.through(data.X[:, 0], degree, intercept)
    model = project(data, basis, columns, intercept)
    return Fit(
        data,
        model,
        rank=model.rank,
        df=model.rank,
        method=f"Least-squares polynomial of degree {degree}",
        has_intercept=intercept,
        solver_notes=_notes(model, basis),
        degree=degree,
    )


def _notes(model: Projection, basis: NewtonBasis) -> tuple[str, ...]:
    name, notes = model.data.names[0], []
    if model.factor.rank < basis.degree:
        values = counted(
            model.rank, "distinct value" if model.intercept else "distinct nonzero value"
        )
        notes.append(
            f"{name} has only {values}, so the best polynomial of degree {basis.degree} is not "
            f"unique. The one given has the lowest degree, {model.factor.rank}."
        )
    y_exponent = math.frexp(model.plane.y_scaling.scale[0])[1]
    smallest = y_exponent - model.factor.rank * basis.x_exponent
    growth = model.factor.rank * basis.x_exponent - sum(map(math.log2, basis.divisors))
    if smallest < -1020 or max(smallest, y_exponent, 0) + max(growth, 0) > 990:
        notes.append(
            f"The coefficients of some powers of {name} may be too large or too small to store. "
            f"The fitted values and predictions are right; centre and rescale {name} to read them."
        )
    return tuple(notes)
