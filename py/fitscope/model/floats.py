"""Any array-like as floats, and how many digits it came with. What floats spoil is refused."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import Floats
from ..numerics.centring import (
    DOUBLE_PRECISION,
    SINGLE_PRECISION,
    is_constant,
)
from .named import frame_columns

_EXACT = 2**53  # Floats hold every integer up to here.
_NOT_REAL = (np.complexfloating, np.datetime64, np.timedelta64)


def precision_of(X: ArrayLike, design: Floats) -> Floats:
    """Columns that came as float32 hold fewer digits, unless they are exact whole numbers."""
    p = design.shape[1]
    precision = np.full(p, DOUBLE_PRECISION)
    if getattr(X, "dtype", None) is design.dtype:
        return precision
    types = [getattr(X, "dtype", None)] * p
    if hasattr(X, "columns"):
        types = list(getattr(X, "dtypes", types))
    for j, column in enumerate(design.T):
        if str(types[j]).lower() == "float32" and not _are_exact_in_float32(column):
            precision[j] = SINGLE_PRECISION
    return precision


def is_constant_in_float32(y: ArrayLike, response: Floats) -> bool:
    """Solvers judge y as a float64, and would take a float32's rounding for variation."""
    precision = precision_of(y, response[:, None]).item()
    return precision == SINGLE_PRECISION and is_constant(response, precision)


def _are_exact_in_float32(values: Floats) -> bool:
    return bool((values == np.rint(values)).all() and (abs(values) < 2**24).all())


def as_floats(values: object, name: str, keep_spread: bool = True) -> Floats:
    if type(values) is np.ndarray and values.dtype == np.float64:
        return values
    # NumPy would drop a mask or an imaginary part, and turn NaT into a number, without a word.
    if _has_masked_values(values):
        raise ValueError(f"{name} has masked (missing) values: leave those rows out.")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} must all have the same length.") from None
    types = set(map(type, array.flat)) if array.dtype == object else {array.dtype.type}
    if unreal := sorted(each.__name__ for each in types if issubclass(each, _NOT_REAL)):
        raise ValueError(f"{name} must hold real numbers, not {unreal[0]}.")
    try:
        floats = array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold only numbers: {error}.") from None
    if keep_spread and floats.ndim in (1, 2) and floats.size:
        _require_storable_spread(values, floats, name)
    return floats


def _has_masked_values(values: object) -> bool:
    """In a masked array, or in a list of them."""
    parts = values if isinstance(values, list | tuple) else [values]
    return any(
        isinstance(part, np.ndarray) and hasattr(part, "mask") and part.mask.any() for part in parts
    )


def _require_storable_spread(values: object, floats: Floats, name: str) -> None:
    """Refuse integers that floats would move by a millionth of their range, as nanoseconds can."""
    is_huge = abs(np.atleast_1d(floats[0])) > _EXACT / 2
    if not is_huge.any():
        return
    # In one array with floats, integers have been rounded already, so look at them as they came.
    if hasattr(values, "columns"):
        originals = frame_columns(values)
    else:
        originals = list(np.asarray(values, dtype=object).reshape(len(floats), -1).T)
    for j in np.flatnonzero(is_huge).tolist():
        if not all(isinstance(value, int | np.integer) for value in originals[j]):
            continue
        low, high = int(min(originals[j])), int(max(originals[j]))
        largest = max(-low, high)
        if largest > _EXACT and 0 < high - low < 1e6 * math.ulp(largest):
            raise ValueError(
                f"{name} holds integers near {largest:.2g} whose differences a float would round. "
                "Subtract the smallest from them first."
            )


def require_finite(array: Floats, name: str) -> None:
    # A finite sum is the quickest proof that every term is finite.
    if math.isfinite(np.einsum("ij->" if array.ndim == 2 else "i->", array)):
        return
    finite = np.isfinite(array)
    if not finite.all():
        at = np.unravel_index(finite.argmin(), array.shape)
        cause = "NaN (a missing value)" if np.isnan(array[at]) else "infinity"
        place = f"row {at[0] + 1}" + (f", column {at[1] + 1}" if array.ndim == 2 else "")
        raise ValueError(f"{name} contains {cause} in {place}.")
