"""A column of a file, as the page's table holds it (web/data/table.ts)."""

from typing import Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from ...numerics.arrays import Floats
from ...table import Column
from .levels import packed
from .units import in_model_units


class NumberColumn(TypedDict):
    name: str
    kind: Literal["number", "date", "time"]
    values: Floats


class TextColumn(TypedDict):
    name: str
    kind: Literal["text"]
    values: NDArray[np.int32]
    text: NDArray[np.uint8]
    ends: NDArray[np.int32]


def for_the_page(column: Column) -> NumberColumn | TextColumn:
    if column.kind != "text":
        return {"name": column.name, "kind": column.kind, "values": in_model_units(column)}
    levels = packed(column.levels or [])
    return {
        "name": column.name,
        "kind": "text",
        "values": np.asarray(column.codes, np.int32),
        "text": levels["text"],
        "ends": levels["ends"].astype(np.int32),
    }


def level_of(column: TextColumn, code: int) -> str:
    """The text of a code, which is −1 where the cell is missing."""
    if code < 0:
        return ""
    start = column["ends"][code - 1] if code else 0
    return bytes(column["text"][start : column["ends"][code]]).decode(errors="replace")
