"""Turning what a caller passes into float64 arrays, or saying what is wrong with it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..numerics.arrays import Floats, blocks
from ..numerics.centring import DOUBLE_PRECISION, SINGLE_PRECISION, is_constant
from .notes import counted, listed

_EXACT = 2**53  # Floats hold every integer up to here.


class Data(NamedTuple):
    """Checked data. `X` is (n, p), stored by column, so that `X.T` has contiguous rows."""

    X: Floats
    y: Floats
    names: tuple[str, ...]
    precision: Floats
    """The relative rounding error of each column of X, which depends on the type it came in."""


def as_data(X: ArrayLike, y: ArrayLike, names: Sequence[str] | None = None) -> Data:
    """Check a problem and take a copy of it, which later edits by the caller cannot reach."""
    design, response = as_design(X), as_vector(y, "y")
    require_paired(design, response)
    names = as_names(_labels(X) if names is None else names, design.shape[1])
    if response is not y and _is_constant_in_float32(y, response):
        response = np.full_like(response, response.mean())
    return Data(_copy_by_column(design), response.copy(), names, _precision(X, design))


def require_paired(X: Floats, y: Floats) -> None:
    """Refuse X and y unless they have the same number of rows, and at least one."""
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} rows but y has {len(y)} values.")
    if len(y) == 0:
        raise ValueError("X and y are empty: at least one row is needed.")


def as_design(X: ArrayLike, names: Sequence[str] | None = None) -> Floats:
    """X as a finite (n, p) array, not copied. Rows to predict must have their fit's `names`."""
    design = _as_floats(X, "X", keep_spread=names is None)
    width = None if names is None else len(names)
    if names and (labels := _labels(X)) and labels != [*names] and set(labels) == set(names):
        raise ValueError(f"The columns of X must be in the fit's order: {listed(names)}.")
    if design.ndim > 2 or (design.ndim == 0 and width != 1):
        raise ValueError(f"X must have shape (n,) or (n, p), not {design.shape}.")
    if design.ndim < 2:
        design = design.reshape((1, -1) if design.size == width else (-1, 1))
    if design.shape[1] == 0:
        raise ValueError("X is empty: it has no columns.")
    if width is not None and design.shape[1] != width:
        raise ValueError(
            f"X must have the fit's {counted(width, 'column')}, not {design.shape[1]}."
        )
    _require_finite(design, "X")
    return design


def as_vector(values: ArrayLike, name: str) -> Floats:
    """A finite (n,) array, not copied. A single column is accepted too."""
    vector = _as_floats(values, name)
    if vector.ndim == 2 and vector.shape[1] == 1:
        vector = vector[:, 0]
    if vector.ndim != 1:
        raise ValueError(f"{name} must have shape (n,), not {vector.shape}.")
    _require_finite(vector, name)
    return vector


def as_names(names: Sequence[str] | None, count: int) -> tuple[str, ...]:
    """One name per column: x1, x2, … unless given."""
    if names is None:
        return tuple([f"x{j + 1}" for j in range(count)])
    given = (names,) if isinstance(names, str) else tuple(map(str, names))
    if len(given) != count:
        raise ValueError(f"X has {count} columns but names has {len(given)}.")
    return given


def as_count(value: float, name: str, least: int = 0) -> int:
    """A whole number of at least `least`."""
    number = as_number(value, name)
    if number < least or not number.is_integer():
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value}.")
    return int(number)


def as_number(value: float, name: str) -> float:
    """A finite number."""
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"{name} must be a finite number, not {value!r}.")
    return number


def _labels(X: ArrayLike) -> list[str] | None:
    """The names of a data frame's columns, or the name of a series, if they are text."""
    labels = list(getattr(X, "columns", [getattr(X, "name", None)]))
    return labels if all(isinstance(label, str) for label in labels) else None


def _precision(X: ArrayLike, design: Floats) -> Floats:
    """Columns that came as float32 hold fewer digits, unless they are exact whole numbers."""
    p = design.shape[1]
    precision = np.full(p, DOUBLE_PRECISION)
    if design is X:
        return precision
    types = [getattr(X, "dtype", None)] * p
    if hasattr(X, "columns"):
        types = list(getattr(X, "dtypes", types))
    for j, column in enumerate(design.T):
        if str(types[j]).lower() == "float32" and not _are_exact_in_float32(column):
            precision[j] = SINGLE_PRECISION
    return precision


def _is_constant_in_float32(y: ArrayLike, response: Floats) -> bool:
    """Solvers judge y as a float64, and would take a float32's rounding for variation."""
    precision = _precision(y, response[:, None]).item()
    return precision == SINGLE_PRECISION and is_constant(response, precision)


def _are_exact_in_float32(values: Floats) -> bool:
    return bool((values == np.rint(values)).all() and (abs(values) < 2**24).all())


def _copy_by_column(X: Floats) -> Floats:
    if X.flags.f_contiguous:
        return X.copy(order="F")
    copy = np.empty(X.shape, order="F")
    for rows in blocks(*X.shape):
        copy[rows] = X[rows]
    return copy


def _as_floats(values: ArrayLike, name: str, keep_spread: bool = True) -> Floats:
    if type(values) is np.ndarray and values.dtype == np.float64:
        return values
    # NumPy would drop a mask or an imaginary part, and turn NaT into a number, without a word.
    if isinstance(values, np.ndarray) and hasattr(values, "mask") and values.mask.any():
        raise ValueError(f"{name} has masked (missing) values: leave those rows out.")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} must all have the same length.") from None
    if array.dtype.kind in "cmM":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype}.")
    if keep_spread and array.dtype.kind in "iu" and array.ndim and array.size:
        _require_storable_spread(array, name)
    try:
        return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold only numbers: {error}.") from None


def _require_storable_spread(integers: NDArray[np.integer], name: str) -> None:
    """Refuse integers that floats would move by a millionth of their range, as nanoseconds can."""
    if int(integers.min()) >= -_EXACT and int(integers.max()) <= _EXACT:
        return
    for column in integers.reshape(len(integers), -1).T:
        low, high = int(column.min()), int(column.max())
        largest = max(-low, high)
        if largest > _EXACT and 0 < high - low < 1e6 * math.ulp(largest):
            raise ValueError(
                f"{name} holds integers near {largest:.2g} whose differences a float would round. "
                "Subtract the smallest from them first."
            )


def _require_finite(array: Floats, name: str) -> None:
    # A finite sum is the quickest proof that every term is finite.
    if math.isfinite(np.einsum("ij->" if array.ndim == 2 else "i->", array)):
        return
    finite = np.isfinite(array)
    if not finite.all():
        at = np.unravel_index(finite.argmin(), array.shape)
        cause = "NaN (a missing value)" if np.isnan(array[at]) else "infinity"
        place = f"row {at[0] + 1}" + (f", column {at[1] + 1}" if array.ndim == 2 else "")
        raise ValueError(f"{name} contains {cause} in {place}.")
