"""What a notebook gives as `data`, as an element's table (web/data/table.ts), and back."""

import itertools
import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model.frame import Frame, Series, length_of
from ..table import Table, check_size, read_table
from ..table.limits import check_bytes
from ..views.studio.columns import NumberColumn, TextColumn, text_column
from ..views.studio.dataset import ReadTable, for_a_widget

_MILLISECONDS_IN_A_DAY = 86_400_000


def table_of(data: Any, read: dict[str, Any] | None = None) -> ReadTable:
    """`read` holds the options of `read_table`, for a file."""
    if isinstance(data, str | os.PathLike):
        data = _read(Path(data).expanduser(), read or {})
    elif read:
        raise ValueError("read says how to read a file, but data is not the path of one.")
    return for_a_widget(data) if isinstance(data, Table) else _from_frame(data)


def columns_of(table: dict[str, Any]) -> dict[str, NDArray[Any]]:
    """Named columns, which cannot be changed in place. A gap is NaN, NaT or, in text, None."""
    columns = {column["name"]: _values_of(column) for column in table["columns"]}
    for values in columns.values():
        values.flags.writeable = False
    return columns


def _read(path: Path, options: dict[str, Any]) -> Table:
    if not os.path.isfile(path):  # noqa: PTH113 - Path's raises if the name is too long
        raise ValueError(
            f"There is no file {str(path)[:200]!r}. data takes the path of a file on the kernel's "
            "computer, and example= the name of a built-in example."
        )
    if not isinstance(options, dict):
        raise ValueError('read must be options by name, as in read={"header": 3}.')
    check_bytes(path.stat().st_size)
    return read_table(path.read_bytes(), path.name, **options)


def _from_frame(data: Any) -> ReadTable:
    """A column that cannot be read is left out, and said to be, since no figure may need it."""
    data, index = _with_index_as_columns(_with_flat_names(_in_memory(data)))
    frame = Frame(data)
    check_size(0, len(frame.names), "data")
    series, left_out = {}, []
    for name in dict.fromkeys(frame.names):
        try:
            series[name] = _finite(frame.series(name), name)
        except ValueError as error:
            left_out.append(f"The column {name} is left out: {error}")
        else:
            check_size(len(series[name].values), len(frame.names), "data")
    if not series:
        raise ValueError(" ".join(["data has no columns that a figure can show.", *left_out]))
    length_of(series)
    return {
        "columns": [_column(name, values) for name, values in series.items()],
        "notes": left_out,
        "changes": left_out,
        "asides": [
            (name, "the index") for name in index if name in series and series[name].kind != "text"
        ],
    }


def _in_memory(data: Any) -> Any:
    if hasattr(data, "collect_schema") and hasattr(data, "collect"):  # polars's LazyFrame
        return data.collect()
    if hasattr(data, "to_frame"):  # a Series, which is drawn against its index
        return data.to_frame("y" if data.name is None else data.name)
    return data


def _with_flat_names(data: Any) -> Any:
    """pandas's `agg` names a column by a tuple, such as ("price", "mean")."""
    if getattr(getattr(data, "columns", None), "nlevels", 1) == 1:
        return data
    return data.set_axis([" ".join(map(str, parts)).strip() for parts in data.columns], axis=1)


def _with_index_as_columns(data: Any) -> tuple[Any, list[str]]:
    """pandas keeps dates and the rows' names in an index. One that only counts rows is no data."""
    if not hasattr(data, "reset_index"):
        return data, []
    index = data.index
    only_counts = index.name is None and index.dtype.kind in "iu" and len(data.columns) > 1
    if only_counts or any(name in data.columns for name in index.names):
        return data, []
    if hasattr(index, "to_timestamp"):  # Periods, such as months, stand at their first moment.
        data = data.to_timestamp()
    data = data.reset_index()
    return data, list(map(str, data.columns[: index.nlevels]))


def _finite(series: Series, name: str) -> Series:
    infinite = np.flatnonzero(np.isinf(series.values))
    if len(infinite):
        raise ValueError(f"row {infinite[0] + 1:,} of {name} is infinite.")
    return series


def _column(name: str, series: Series) -> NumberColumn | TextColumn:
    if series.kind != "text":
        values = np.asarray(series.values, np.float64)
        return {
            "name": name,
            "kind": "number" if series.kind == "flag" else series.kind,
            "values": values,
        }
    # A categorical may list levels that no row has, each of which would become a column of zeros.
    codes = series.values.astype(np.int32)
    is_used = np.bincount(codes + 1, minlength=len(series.levels) + 1)[1:] > 0
    places = np.append(np.cumsum(is_used) - 1, -1)
    return text_column(name, places[codes], list(itertools.compress(series.levels, is_used)))


def _values_of(column: dict[str, Any]) -> NDArray[Any]:
    values: NDArray[Any] = column["values"]
    if column["kind"] == "date":
        # Days in a float hold a date to a few microseconds, and the page to a millisecond.
        milliseconds = np.round(values * _MILLISECONDS_IN_A_DAY)
        dates: NDArray[Any] = milliseconds.astype("datetime64[ms]")
        return dates
    if column["kind"] != "text":
        return values
    text, ends = column["text"].tobytes(), column["ends"].tolist()
    levels = [text[start:end].decode() for start, end in itertools.pairwise([0, *ends])]
    cells: NDArray[Any] = np.array([*levels, None], object)[values]
    return cells
