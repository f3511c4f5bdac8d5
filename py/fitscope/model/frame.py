"""Named columns, a data frame or a `Table`, read as numbers, dates and categories with gaps."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from numbers import Number
from typing import Any, Literal

import numpy as np

from ..numerics.arrays import Bools
from ..numerics.centring import DOUBLE_PRECISION
from .data import as_column
from .formula.expression import number_text
from .notes import counted
from .terms import Labels, Values

Kind = Literal["number", "flag", "date", "time", "text"]

# Dates enter a model in days and times in hours: slopes per second would be unreadable.
SECONDS_IN = {"date": 86_400, "time": 3_600}


@dataclass(frozen=True, eq=False)
class Series:
    """One column: floats or, for text, places among the `levels`, with −1 for a gap."""

    kind: Kind
    values: Values
    levels: Sequence[str] = ()
    precision: float = DOUBLE_PRECISION

    @property
    def missing(self) -> Bools:
        gaps: Bools = self.values < 0 if self.kind == "text" else np.isnan(self.values)
        return gaps

    def as_text(self) -> "Series":
        """The same column, with each value taken for the name of a category."""
        if self.kind == "text":
            return self
        label = flag_text if self.kind == "flag" else number_text
        return _text(["" if value != value else label(value) for value in self.values.tolist()])


class Frame:
    """A column is read only when asked for, so one that no term uses may hold anything."""

    def __init__(self, data: Any) -> None:
        labels, self._column = _labels_and_getter(data)
        self.names = list(map(str, labels))
        self._labels = dict(zip(self.names, labels, strict=True))
        self._is_table = _is_table(data)

    def series(self, name: str) -> Series:
        if len(self._labels) < len(self.names) and self.names.count(name) > 1:
            raise ValueError(f"The data has two columns called {name}. Rename one of them.")
        column = self._column(self._labels[name])
        return _from_table(column) if self._is_table else as_series(column, name)


def is_frame(data: Any) -> bool:
    """Whether the data names its columns, or is a row that names its values."""
    if hasattr(data, "index") and hasattr(data, "items") and not hasattr(data, "columns"):
        return any(isinstance(label, str) for label in data.index)
    has_fields = getattr(getattr(data, "dtype", None), "names", None) is not None
    return has_fields or any(hasattr(data, part) for part in ("columns", "keys", "_asdict"))


def _is_table(data: Any) -> bool:
    """The reader is built on this layer, so its `Table` is known here only by its shape."""
    return not hasattr(data, "keys") and isinstance(getattr(data, "details", None), Mapping)


def _labels_and_getter(data: Any) -> tuple[list[Any], Callable[[Any], Any]]:
    if not is_frame(data):
        raise ValueError(
            "data must name its columns, as a dict, a data frame or a Table does, "
            f"but it is a {type(data).__name__}."
        )
    if hasattr(data, "_asdict"):
        data = data._asdict()
    elif _is_table(data):
        data = data.details
    if hasattr(data, "keys"):
        return list(data.keys()), data.__getitem__
    return list(data.columns if hasattr(data, "columns") else data.dtype.names), data.__getitem__


def labels_of(columns: Mapping[str, Series]) -> Labels:
    return {name: s.levels.__getitem__ for name, s in columns.items() if s.kind == "text"}


def length_of(columns: Mapping[str, Series]) -> int:
    (first, n), *others = ((name, len(series.values)) for name, series in columns.items())
    for name, length in others:
        if length != n:
            raise ValueError(f"{first} has {counted(n, 'value')}, but {name} has {length:,}.")
    return n


def gaps_in(columns: Mapping[str, Series]) -> tuple[Bools, dict[str, int]]:
    """Which rows lack a value, and how many each column lacks, if any."""
    incomplete, counts = np.zeros(length_of(columns), bool), {}
    for name, series in columns.items():
        missing = series.missing
        if count := int(np.count_nonzero(missing)):
            incomplete |= missing
            counts[name] = count
    return incomplete, counts


def flag_text(value: float) -> str:
    return str(bool(value))


def _from_table(column: Any) -> Series:
    if column.kind == "text":
        return Series("text", column.codes, column.levels)
    unit = SECONDS_IN.get(column.kind)
    return Series(column.kind, column.values / unit if unit else column.values)


def as_series(values: Any, name: str) -> Series:
    """A single value becomes a column of one row."""
    if hasattr(values, "cat") and hasattr(values, "iloc"):
        values = values.cat
    if hasattr(values, "categories"):  # pandas's, whose order is the user's own
        return Series("text", np.asarray(values.codes), list(map(_label, values.categories)))
    # Left to itself, NumPy would turn the numbers in a list into text if one entry were text.
    array = np.atleast_1d(np.asarray(values, object if isinstance(values, list | tuple) else None))
    if array.ndim != 1:
        raise ValueError(f"{name} must be one column, but its shape is {array.shape}.")
    gaps = _marked_gaps(values)
    if gaps is not None and gaps.any() and array.dtype.kind != "M":
        array = np.where(gaps, None, array.astype(object))  # type: ignore[call-overload]
    if array.dtype.kind == "M":
        return _dates(array)
    if array.dtype.kind in "OUST":
        return _from_objects(
            (array.astype(str) if array.dtype.kind == "S" else array).tolist(), name
        )
    floats, precision = as_column(array, name)
    return Series("flag" if array.dtype == bool else "number", floats, precision=precision)


def _marked_gaps(values: Any) -> Bools | None:
    """Gaps that are not NaN: those of a masked array, and pandas's NA."""
    if isinstance(values, np.ndarray):
        return getattr(values, "mask", None)
    is_plain = isinstance(getattr(values, "dtype", None), np.dtype) and values.dtype != object
    return np.asarray(values.isna()) if hasattr(values, "isna") and not is_plain else None


def _from_objects(items: list[Any], name: str) -> Series:
    types = set(map(type, items)) - {type(None)}
    if not any(issubclass(each, str | date | np.datetime64 | bool | np.bool_) for each in types):
        floats, _ = as_column([np.nan if item is None else item for item in items], name)
        return Series("number", floats)
    items = [None if _is_gap(item) else item for item in items] if types != {str} else items
    types = set(map(type, items)) - {type(None)}
    if all(issubclass(each, str) for each in types):
        return _text(items)
    if all(issubclass(each, date | np.datetime64) for each in types):
        return _dates(np.array(list(map(_in_utc, items)), "datetime64[us]"))
    if all(issubclass(each, Number | np.bool_) for each in types):
        kind: Kind = "flag" if types <= {bool, np.bool_} else "number"
        return Series(kind, np.array(items, np.float64))
    row = next((i for i, item in enumerate(items) if isinstance(item, str)), None)
    example = "" if row is None else f": row {row + 1:,} has the text {items[row]!r}"
    raise ValueError(f"{name} mixes different kinds of value{example}. Use None for a gap.")


def _is_gap(item: object) -> bool:
    return (isinstance(item, str) and not item) or bool(item != item)


def _text(items: list[Any]) -> Series:
    levels = sorted(set(items) - {None, ""})
    places = {None: -1, "": -1} | {level: place for place, level in enumerate(levels)}
    return Series("text", np.fromiter(map(places.__getitem__, items), np.int32, len(items)), levels)


def _dates(array: Values) -> Series:
    since_1970 = array.astype("datetime64[us]") - np.datetime64(0, "us")
    return Series("date", since_1970 / np.timedelta64(1, "D"))


def _in_utc(item: object) -> object:
    if isinstance(item, datetime) and item.tzinfo:
        return item.astimezone(UTC).replace(tzinfo=None)
    return item


def _label(level: object) -> str:
    return number_text(level) if isinstance(level, float) else str(level)
