"""Ridge at every λ from only the directions that the response reaches: Lanczos's method.

Whatever λ is, the coefficients lie in the span of Xᵀy, XᵀX·Xᵀy, (XᵀX)²·Xᵀy, … Unless the columns
are much alike, a few dozen of these hold them to rounding error, and only XᵀX within that span need
be decomposed.
"""

import math

import numpy as np

from .arrays import Floats
from .products import combine, dot
from .svd import SVD, from_gram

# With fewer columns, the whole decomposition is as quick.
_FEWEST_COLUMNS = 45
_TOLERANCE = 1e-13


def reached_by_response(products: Floats, xty: Floats) -> SVD | None:
    """A stand-in for the SVD, with the same ridge coefficients but not degrees of freedom.

    It is None where it would save nothing.
    """
    p, length = len(xty), math.sqrt(xty @ xty)
    if p < _FEWEST_COLUMNS or length == 0:
        return None
    most = 2 * p // 3
    frame, within = np.zeros((most + 1, p)), np.zeros((most, most))
    frame[0] = xty / length
    residual, pivot, remaining = 1.0, 1.0, 0.0
    for size in range(1, most + 1):
        known, image = frame[:size], dot(products, frame[size - 1])
        within[size - 1, :size] = along = np.vecdot(known, image)
        image -= along @ known
        image -= np.vecdot(known, image) @ known  # Twice, or rounding would skew the frame.
        # The residual that conjugate gradients would have at λ = 0, the slowest λ to converge.
        pivot = along.item(-1) - remaining * remaining / pivot
        remaining = math.sqrt(image @ image)
        residual *= remaining / pivot
        if residual < _TOLERANCE:
            s, Vt, Uty = from_gram(within[:size, :size], dot(known, xty), size)
            return SVD(s, combine(Vt, known), Uty)
        frame[size] = image / remaining
    return None
