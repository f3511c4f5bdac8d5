"""What to tell the reader when a least-squares answer is not unique, or cannot be written down."""

import math
from collections.abc import Sequence

import numpy as np

from ..numerics.bases import NewtonBasis
from .notes import Note, chosen, constant_notes, counted, listed
from .projection import Projection

# Floats run from 2⁻¹⁰²² to 2¹⁰²⁴. The room left above is for sums, and for splitting a product.
_LEAST_EXPONENT, _MOST_EXPONENT = -1020, 990


def rank_notes(model: Projection, names: Sequence[str]) -> tuple[Note, ...]:
    """Notes that name any constant or collinear columns."""
    if model.factor.rank == len(names):
        return ()
    n, constant = len(model.y), model.plane.x_scaling.constant
    notes = constant_notes(names, constant)
    if collinear := chosen(names, model.factor.collinear(constant)):
        code, cause = "collinear-columns", "are collinear"
        if np.count_nonzero(~constant) + model.intercept > n:
            code, cause = "too-few-rows", f"cannot be told apart with {counted(n, 'row')}"
        text = (
            f"{listed(collinear)} {cause}, so their coefficients are not unique. "
            "Those given are the smallest that fit best, on standardized columns."
        )
        notes.append(Note(code, text))
    return tuple(notes)


def polynomial_notes(model: Projection, name: str) -> tuple[Note, ...]:
    """Notes on a degree that the points do not determine, and on coefficients out of range."""
    basis, notes = model.basis, []
    assert isinstance(basis, NewtonBasis)
    if model.factor.rank < basis.degree:
        values = counted(
            model.rank, "distinct value" if model.intercept else "distinct nonzero value"
        )
        text = (
            f"{name} has only {values}, so the best polynomial of degree {basis.degree} is not "
            f"unique. The one given has the lowest degree, {model.factor.rank}."
        )
        notes.append(Note("degree-too-high", text))
    if not _can_store_coefficients(model, basis):
        text = (
            f"The coefficients of some powers of {name} may be too large or too small to store. "
            f"The fitted values and predictions are right; centre and rescale {name} to read them."
        )
        notes.append(Note("coefficients-out-of-range", text))
    return tuple(notes)


def _can_store_coefficients(model: Projection, basis: NewtonBasis) -> bool:
    """Judged by their exponents of 2: each is about y / xᵏ, times what cancels among the powers."""
    of_y = math.frexp(model.plane.y_scaling.scale[0])[1]
    of_highest_power = model.factor.rank * basis.x_exponent
    of_highest_coefficient = of_y - of_highest_power
    cancellation = max(of_highest_power - sum(map(math.log2, basis.divisors)), 0)
    largest = max(of_highest_coefficient, of_y, 0) + cancellation
    return of_highest_coefficient >= _LEAST_EXPONENT and largest <= _MOST_EXPONENT
