"""A column of a file, as the page's table holds it (web/data/table.ts)."""

from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from ...model.frame import SECONDS_IN
from ...numerics.arrays import Bools, Floats
from ...table import Column


class NumberColumn(TypedDict):
    name: str
    kind: Literal["number", "date", "time"]
    values: Floats


class TextColumn(TypedDict):
    """`text` is all the levels in UTF-8, end to end, and `ends` says where each one stops."""

    name: str
    kind: Literal["text"]
    values: NDArray[np.int32]
    text: NDArray[np.uint8]
    ends: NDArray[np.int32]


def for_the_page(column: Column) -> NumberColumn | TextColumn:
    if column.kind != "text":
        values = column.values
        if column.kind in SECONDS_IN:
            values = values / SECONDS_IN[column.kind]
        return {"name": column.name, "kind": column.kind, "values": values}
    return text_column(column.name, column.codes, column.levels or [])


def text_column(name: str, codes: Any, names: list[str]) -> TextColumn:
    levels = [level.encode(errors="replace") for level in names]
    return {
        "name": name,
        "kind": "text",
        "values": np.asarray(codes, np.int32),
        "text": np.frombuffer(b"".join(levels), np.uint8),
        "ends": np.fromiter(map(len, levels), np.int32, len(levels)).cumsum(dtype=np.int32),
    }


def is_missing(values: NDArray[Any]) -> Bools:
    """For a column's values: a gap is NaN among numbers, and −1 among the codes of text."""
    missing: Bools = np.isnan(values) if values.dtype.kind == "f" else values == -1
    return missing


def level_of(column: TextColumn, code: int) -> str:
    """The text of a code, which is −1 where the cell is missing."""
    if code < 0:
        return ""
    start = column["ends"][code - 1] if code else 0
    return bytes(column["text"][start : column["ends"][code]]).decode(errors="replace")
