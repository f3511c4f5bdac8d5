"""CSV that a spreadsheet opens as it was meant: UTF-8, every digit, and text that stays text."""

import math
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.formula.expression import number_text
from ...model.terms import date_text
from ..progress import Progress
from .columns import level_of
from .description import Column, Kind

Cells = Sequence[str] | NDArray[Any]

_BLOCK_CELLS = 100_000
# Where lists are separated by semicolons, a spreadsheet also starts a cell after each of those.
_FORMULA = re.compile(r"(^(?=\s*[=+\-@])|^(?=[\t\r])|[;\t\r\n](?=\s*[=+\-@]))")


def as_csv(columns: Sequence[tuple[str, Cells]], progress: Progress = None) -> bytes:
    """Arrays hold numbers, which are blank where they are undefined. Lists hold text."""
    rows, step = len(columns[0][1]), max(_BLOCK_CELLS // len(columns), 1)
    parts = [("\ufeff" + ",".join(_text(name) for name, _ in columns)).encode()]
    for start in range(0, rows, step):
        block = [_cells(values[start : start + step]) for _, values in columns]
        parts.append("\r\n".join(map(",".join, zip(*block, strict=True))).encode())
        if progress:
            progress(start / rows)
    return b"\r\n".join([*parts, b""])


def cells_of(column: Column) -> Cells:
    if column["kind"] == "text":
        return [level_of(column, code) for code in column["values"].tolist()]
    return in_kind(column["values"], column["kind"])


def texts_of(column: Column) -> list[str]:
    cells = cells_of(column)
    if isinstance(cells, np.ndarray):
        return ["" if math.isnan(value) else number_text(value) for value in cells.tolist()]
    return list(cells)


def in_kind(values: NDArray[Any], kind: Kind) -> Cells:
    """Days since 1970 are written as dates, and hours as times."""
    if kind == "number":
        return values
    write = date_text if kind == "date" else _time_text
    return [write(value) if math.isfinite(value) else "" for value in values.tolist()]


def _time_text(hours: float) -> str:
    minutes, seconds = divmod(round(abs(hours) * 3600), 60)
    return f"{'−' if hours < 0 else ''}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"


def _cells(values: Cells) -> list[str]:
    if not isinstance(values, np.ndarray):
        return list(map(_text, values))
    write: Callable[[Any], str] = repr if np.isfinite(values).all() else _number
    return list(map(write, values.tolist()))


def _number(value: float) -> str:
    return repr(value) if value - value == 0 else ""


def _text(text: str) -> str:
    """A leading apostrophe is how spreadsheets are told that =1+1 is no formula."""
    return '"' + _FORMULA.sub(r"\1'", text).replace('"', '""') + '"'
