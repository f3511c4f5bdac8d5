"""Some of a file's lines as they stand, to show beside its reading."""

import weakref
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from ...table import REASONS, Raw, open_raw

_MOST_CELLS = 40
_MOST_CHARACTERS = 400
_NEVER_ROWS = ("blank", "repeated-header", "too-many-cells")

# The open file, for as long as the page has the worker hold its bytes.
_opened: dict[tuple[int, str | None, str | None], Raw] = {}


class Line(TypedDict):
    number: int
    cells: list[str]


class LinesReply(TypedDict):
    count: int
    lines: list[Line]
    never_rows: list[str]
    """The reasons for leaving a line out that the user cannot overrule."""


def view(
    data: NDArray[np.uint8],
    encoding: str | None,
    sheet: str | None,
    ranges: list[tuple[int, int]],
) -> LinesReply:
    """Each range is a first and a last line. Very long lines are cut short."""
    raw = _open(data, encoding, sheet)
    lines: list[Line] = [
        {"number": number, "cells": _cut(cells)}
        for first, last in ranges
        if first <= raw.count
        for number, cells in enumerate(raw.between(first, min(last, raw.count)), first)
    ]
    never_rows = [REASONS[code] for code in _NEVER_ROWS]
    return {"count": raw.count, "lines": lines, "never_rows": never_rows}


def _open(data: NDArray[np.uint8], encoding: str | None, sheet: str | None) -> Raw:
    key = id(data), encoding, sheet
    if key not in _opened:
        _opened.clear()
        _opened[key] = open_raw(data.tobytes(), encoding=encoding, sheet=sheet)
        weakref.finalize(data, _opened.pop, key, None)
    return _opened[key]


def _cut(cells: list[str]) -> list[str]:
    most = _MOST_CHARACTERS if len(cells) == 1 else _MOST_CHARACTERS // 10
    shown = [cell if len(cell) <= most else cell[:most] + "…" for cell in cells[:_MOST_CELLS]]
    return shown if len(cells) <= _MOST_CELLS else [*shown, "…"]
