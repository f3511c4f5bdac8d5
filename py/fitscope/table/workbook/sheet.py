"""A sheet's cells, written out as a grid of text that reads back as exactly the same values."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING

import numpy as np

from ...numerics.arrays import Bools, Indices
from .. import limits
from ..grid import CELL_END, RESERVED, STORED, Grid, record_of
from ..values.cell import UNCALCULATED
from .outline import UNPACKED, Outline

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ODS_DURATION = re.compile(r"(-?)PT(\d+)H(\d\d)M([\d.]+)S")  # if it is no time of day
_RESERVED = dict.fromkeys(map(ord, RESERVED), " ")


@dataclass(frozen=True)
class Sheet:
    """A sheet without its hidden columns. As a `Raw`, it gives its rows by their numbers."""

    grid: Grid
    count: int
    hidden_columns: list[str]  # the letters of those that hold anything
    merged_lines: Indices  # that took a value from a merged cell above

    def between(self, first: int, last: int) -> list[list[str]]:
        start, end = self.grid.lines.searchsorted([first, last + 1]).tolist()
        rows = {int(self.grid.lines[row]): self.grid.row(row) for row in range(start, end)}
        return [rows.get(line, []) for line in range(max(first, 1), min(last, self.count) + 1)]

    def in_encodings(self, line: int = 1) -> dict[str, str]:
        return {}


def read_sheet(
    sheet: "CalamineSheet", outline: Outline, progress: Callable[[float], None]
) -> Sheet:
    height, width = (end + 1 for end in sheet.end or (-1, -1))
    for row, column in outline.uncalculated:
        height, width = max(height, row + 1), max(width, column + 1)
    formulas, spans = defaultdict(list), defaultdict(list)
    for row, column in outline.uncalculated:
        formulas[row].append(column)
    for (top, left), (bottom, _) in outline.merged:
        if bottom > top and left < width:
            spans[top].append((left, bottom))
    hidden = np.flatnonzero(_covered(outline.hidden_columns, width)).tolist()

    records, merged_lines, size = [], [], 0
    used: set[int] = set()
    carried: dict[int, tuple[str, int]] = {}  # by column: a merged cell's text and its last row
    for row, cells in enumerate(_rows(sheet, height, width)):
        for column in formulas.get(row, ()):
            cells[column] = UNCALCULATED
        carried = {column: span for column, span in carried.items() if span[1] >= row}
        for column, (text, _) in carried.items():
            cells[column] = text
        if carried:
            merged_lines.append(row + 1)
        carried |= {at: (cells[at], last) for at, last in spans.get(row, ()) if cells[at]}
        for column in reversed(hidden):
            if cells.pop(column):
                used.add(column)
        records.append(record_of(cells, CELL_END))
        size += len(records[-1])
        limits.check_bytes(size, UNPACKED)
        progress((row + 1) / height)

    lines = np.arange(1, height + 1, dtype=np.intp)
    widths = np.full(height, max(1, width - len(hidden)), np.intp)
    hidden_lines = frozenset(lines[_covered(outline.hidden_rows, height)].tolist())
    grid = Grid.of(records, lines, widths, CELL_END, None, hidden_lines)
    return Sheet(grid, height, list(map(_letters, sorted(used))), np.array(merged_lines, int))


def _rows(sheet: "CalamineSheet", height: int, width: int) -> Iterator[list[str]]:
    """Every row from A1 on. Calamine leaves out the empty columns on the left."""
    margin = [""] * (sheet.start or (0, 0))[1]
    rows: Iterator[Sequence[object]] = iter(())
    if sheet.end is not None:
        rows = sheet.iter_rows(preserve_errors=True)
    for _ in range(height):
        cells = margin + [_text(cell) for cell in next(rows, ())]
        yield cells + [""] * (width - len(cells))


def _covered(ranges: list[range], count: int) -> Bools:
    covered = np.zeros(count, bool)
    for span in ranges:
        covered[span.start : span.stop] = True
    return covered


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell)
        return text[:-2] if text.endswith(".0") else STORED + text
    if isinstance(cell, str) and (duration := _ODS_DURATION.fullmatch(cell)):
        return "{}{}:{}:{}".format(*duration.groups())
    if isinstance(cell, str):
        return cell if cell.isprintable() else cell.translate(_RESERVED)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, timedelta):
        hours, rest = divmod(abs(cell), timedelta(hours=1))
        sign = "-" if cell < timedelta(0) else ""
        return f"{sign}{hours}:{str(rest).removeprefix('0:')}"
    return str(getattr(cell, "value", cell))  # an error such as #DIV/0!, a date, or an integer
