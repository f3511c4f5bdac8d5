"""Turning what a caller passes into float64 arrays, or saying what is wrong with it."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import Bools, Floats, blocks
from ..numerics.centring import (
    DOUBLE_PRECISION,
    SINGLE_PRECISION,
    StandardizedGram,
    is_constant,
    standardized_gram,
)
from ..numerics.weighting import Weights
from .along import Along
from .named import column_labels, frame_columns, matched_columns
from .notes import counted

NewRows = ArrayLike | Mapping[str, ArrayLike]

_EXACT = 2**53  # Floats hold every integer up to here.
_NOT_REAL = (np.complexfloating, np.datetime64, np.timedelta64)


class Uncounted(NamedTuple):
    """The rows of weight 0, and where they stand among all those given."""

    at: Bools
    X: Floats
    y: Floats


class Source(Protocol):
    """The formula that X was made by."""

    def matrix(self, data: Any) -> Floats | None:
        """X for new rows of named data, or None if they are to be taken as they are."""

    def weights(self, data: Any) -> Floats | None:
        """Those of new rows, if the weights were described by columns that the rows have."""

    def along(self) -> Along:
        """Its one predictor. A formula with any other number is refused."""


class Data(NamedTuple):
    """The checked rows that count. `X` is (n, p), stored by column: `X.T` has contiguous rows."""

    X: Floats
    y: Floats
    names: tuple[str, ...]
    precision: Floats
    """The relative rounding error of each column of X, which depends on the type it came in."""
    is_named: bool
    """Whether `names` are the caller's own."""
    weights: Weights | None = None
    uncounted: Uncounted | None = None
    source: Source | None = None
    known_gram: StandardizedGram | None = None
    """Whoever will fit several methods to many columns can keep `gram()` here, for them all."""

    def gram(self) -> StandardizedGram:
        return self.known_gram or standardized_gram(
            self.X, self.y, weights=self.weights, precision=self.precision
        )

    def per_row(self, values: Floats, of_uncounted: Floats | float = math.nan) -> Floats:
        """Values for the rows that count, with an entry added for each row of weight 0."""
        if self.uncounted is None:
            return values
        every = np.empty(len(self.uncounted.at))
        every[~self.uncounted.at], every[self.uncounted.at] = values, of_uncounted
        return every

    def counted(self, values: Floats) -> Floats:
        """The reverse of `per_row`."""
        return values if self.uncounted is None else values[~self.uncounted.at]


def as_data(
    X: ArrayLike,
    y: ArrayLike,
    names: Sequence[str] | None = None,
    weights: ArrayLike | None = None,
    *,
    may_have_no_columns: bool = False,
) -> Data:
    """Check a problem and take a copy of it, which later edits by the caller cannot reach."""
    design = np.asarray(X) if may_have_no_columns and not np.size(X) else as_design(X)
    response = as_vector(y, "y")
    require_paired(design, response)
    given = column_labels(X) if names is None else names
    names = as_names(given, design.shape[1])
    is_converted, positive, uncounted = response is not y, None, None
    if weights is not None:
        every = as_weights(weights, len(response))
        if np.count_nonzero(zero := every == 0):
            uncounted = Uncounted(zero, design[zero], response[zero])
            design, response, every = design[~zero], response[~zero], every[~zero]
        positive = Weights(every.copy())
    if is_converted and _is_constant_in_float32(y, response):
        response = np.full_like(response, response.mean())
    precision = _precision(X, design)
    design, response = _copy_by_column(design), response.copy()
    return Data(design, response, names, precision, given is not None, positive, uncounted)


def as_weights(weights: ArrayLike, n: int) -> Floats:
    """A weight of 0 or more for each of n rows, not copied. At least one is above 0."""
    values = as_vector(weights, "weights")
    if len(values) != n:
        raise ValueError(f"X has {counted(n, 'row')} but weights has {len(values):,}.")
    if np.count_nonzero(values > 0) == n:
        return values
    if (negative := values < 0).any():
        row = negative.argmax()
        raise ValueError(f"weights must not be negative, but row {row + 1} has {values[row]:g}.")
    if not (values > 0).any():
        raise ValueError("The weights are all 0, so no row is counted.")
    return values


def require_paired(X: Floats, y: Floats) -> None:
    """Refuse X and y unless they have the same number of rows, and at least one."""
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} rows but y has {len(y)} values.")
    if len(y) == 0:
        raise ValueError("X and y are empty: at least one row is needed.")


def as_design(X: ArrayLike) -> Floats:
    """X as a finite (n, p) array, not copied."""
    return _as_matrix(_as_floats(X, "X"), width=None)


def as_new_rows(X: NewRows, data: Data) -> Floats:
    """Rows to predict, with the columns of `data` in its order. Named input is matched by name."""
    if data.source and (features := data.source.matrix(X)) is not None:
        return features
    columns = matched_columns(X, data.names, data.is_named)
    if columns is None:
        return _as_matrix(_as_floats(X, "X", keep_spread=False), len(data.names))
    arrays = [_as_floats(values, "X", keep_spread=False) for values in columns]
    shapes = {array.shape for array in arrays if array.ndim}  # One number serves every row.
    if len(shapes) > 1 or any(len(shape) > 1 for shape in shapes):
        raise ValueError("Each name in X must have one number, or one number for each row.")
    return _as_matrix(np.column_stack(np.broadcast_arrays(*arrays)), len(data.names))


def _as_matrix(design: Floats, width: int | None) -> Floats:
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


def as_column(values: ArrayLike, name: str) -> tuple[Floats, float]:
    """Numbers that may have gaps, not copied, and their relative rounding error."""
    floats = _as_floats(values, name)
    if floats.ndim != 1:
        raise ValueError(f"{name} must be one column, but its shape is {floats.shape}.")
    return floats, _precision(values, floats[:, None]).item()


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


def as_level(value: float) -> float:
    """A confidence level."""
    level = as_number(value, "level")
    if not 0 < level < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.95, not {level:g}.")
    return level


def as_number(value: float, name: str) -> float:
    """A finite number."""
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"{name} must be a finite number, not {value!r}.")
    return number


def _precision(X: ArrayLike, design: Floats) -> Floats:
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


def _as_floats(values: object, name: str, keep_spread: bool = True) -> Floats:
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
