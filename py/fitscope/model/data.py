"""A caller's X, y, weights and settings, checked, or an error that says what is wrong."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import Bools, Floats, blocks
from ..numerics.centring import (
    StandardizedGram,
    standardized_gram,
)
from ..numerics.weighting import Weights
from .along import Along
from .floats import as_floats, is_constant_in_float32, precision_of, require_finite
from .named import column_labels, matched_columns
from .notes import counted

NewRows = ArrayLike | Mapping[str, ArrayLike]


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

    @property
    def given_weights(self) -> Floats | None:
        """The weights as a method takes them, to fit these rows again."""
        return None if self.weights is None else self.weights.given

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
    if is_converted and is_constant_in_float32(y, response):
        response = np.full_like(response, response.mean())
    precision = precision_of(X, design)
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
    return _as_matrix(as_floats(X, "X"), width=None)


def as_new_rows(X: NewRows, data: Data) -> Floats:
    """Rows to predict, with the columns of `data` in its order. Named input is matched by name."""
    if data.source and (features := data.source.matrix(X)) is not None:
        return features
    columns = matched_columns(X, data.names, data.is_named)
    if columns is None:
        return _as_matrix(as_floats(X, "X", keep_spread=False), len(data.names))
    arrays = [as_floats(values, "X", keep_spread=False) for values in columns]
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
    require_finite(design, "X")
    return design


def as_vector(values: ArrayLike, name: str) -> Floats:
    """A finite (n,) array, not copied. A single column is accepted too."""
    vector = as_floats(values, name)
    if vector.ndim == 2 and vector.shape[1] == 1:
        vector = vector[:, 0]
    if vector.ndim != 1:
        raise ValueError(f"{name} must have shape (n,), not {vector.shape}.")
    require_finite(vector, name)
    return vector


def as_column(values: ArrayLike, name: str) -> tuple[Floats, float]:
    """Numbers that may have gaps, not copied, and their relative rounding error."""
    floats = as_floats(values, name)
    if floats.ndim != 1:
        raise ValueError(f"{name} must be one column, but its shape is {floats.shape}.")
    return floats, precision_of(values, floats[:, None]).item()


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


def as_non_negative(value: float, name: str) -> float:
    """A finite number that is not negative."""
    number = as_number(value, name)
    if number < 0:
        raise ValueError(f"{name} must not be negative, but it is {number:g}.")
    return number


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


def _copy_by_column(X: Floats) -> Floats:
    if X.flags.f_contiguous:
        return X.copy(order="F")
    copy = np.empty(X.shape, order="F")
    for rows in blocks(*X.shape):
        copy[rows] = X[rows]
    return copy
