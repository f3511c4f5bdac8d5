"""CSV that a spreadsheet opens as it was meant: UTF-8, every digit, and text that stays text."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .fitting import Progress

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
