"""Sorting every row of a grid into the table's data, or one of the reasons for leaving it out."""

from collections.abc import Sequence

import numpy as np

from ...numerics.arrays import Bools, Indices
from .. import limits
from ..errors import PLAIN_TEXT, NotATable, TableError
from ..grid import Grid
from ..options import Options
from ..result import REASONS, LeftOut
from ..values.cell import is_value, is_word
from ..values.shapes import zeroed
from .choice import row_on
from .header import labels_of
from .pattern import Pattern, filled, is_rule
from .tables import Extent

_CODES = ["", *REASONS]


class Rows:
    """For each row of a grid, whether it is data, and if not, why. The first reason stands."""

    def __init__(self, grid: Grid, options: Options) -> None:
        self.grid = grid
        self.reasons = np.zeros(len(grid), np.int8)
        self.kept = self.on_lines(options.keep)
        self.dropped = self.on_lines(options.drop)
        first, last = options.rows
        self.outside = (grid.lines < (first or 1)) | (grid.lines > (last or grid.lines[-1]))

    def on_lines(self, lines: Sequence[int]) -> Bools:
        found = np.zeros(len(self.grid), bool)
        found[[row_on(self.grid, line) for line in lines]] = True
        return found

    @property
    def data(self) -> Indices:
        return np.flatnonzero(self.reasons == 0)

    def are(self, code: str) -> Bools:
        found: Bools = self.reasons == _CODES.index(code)
        return found

    def leave_out(self, code: str, where: slice | Bools | Indices | list[int]) -> None:
        rows = np.arange(len(self.grid))[where]
        self.reasons[rows[(self.reasons[rows] == 0) & ~self.kept[rows]]] = _CODES.index(code)

    def left_out(self, header: int | None) -> list[LeftOut]:
        grid, found = self.grid, []
        for reason in np.flatnonzero(np.bincount(self.reasons)[1:]) + 1:
            rows = np.flatnonzero(self.reasons == reason)
            rows = rows[rows != header]
            if len(rows):
                found.append(LeftOut(_CODES[reason], grid.lines[rows], grid.excerpt(rows[0])))
        if len(grid.blank):
            found.append(LeftOut("blank", grid.blank, ""))
        return found


def sort_rows(rows: Rows, table: Extent, others: list[Extent], valued: Bools) -> None:
    """Leaves out all that lies around a table, and the rows within it that hold no data."""
    grid = rows.grid
    outside = np.ones(len(grid), bool)
    outside[table.top : table.end] = False
    for other in others:
        rows.leave_out("other-table", other.top + np.flatnonzero(outside[other.top : other.end]))
    rows.leave_out("above", slice(table.top))
    rows.leave_out("below", slice(table.end, None))
    if table.header is not None:
        rows.kept[table.header] = False
        rows.leave_out("header", table.head)
        head = {grid.records[row] for row in table.head}
        repeated = [record for record in head if grid.records.count(record) > 1]
        repeats = [row for row, r in enumerate(grid.records) if r in repeated] if repeated else []
        if table.pattern.numeric or table.pattern.width > 1:
            rows.leave_out("repeated-header", repeats)
    titles = {zeroed(record) for record in grid.records[max(0, table.top - 50) : table.top]}
    odd = grid.widths != table.pattern.width
    if table.pattern.numeric:
        odd |= ~valued
    rows.leave_out("comment", odd & grid.commented)
    if 0 in table.pattern.numeric:
        odd |= grid.openings[:, 0] == ord("#")
    unusual = np.flatnonzero(odd & (rows.reasons == 0)).tolist()
    rows.leave_out("comment", [row for row in unusual if _is_comment(grid, row, table, titles)])
    rows.leave_out("label", [row for row in unusual if _is_label(grid, row, table.pattern)])


def _is_comment(grid: Grid, row: int, table: Extent, titles: set[str]) -> bool:
    pattern, record = table.pattern, grid.records[row]
    cells = grid.row(row)
    if is_rule(cells) and pattern.width > 1:
        return True
    if 0 in pattern.numeric and record.startswith("#") and is_value(cells[0][1:]):
        return True  # a row that was switched off
    if not pattern.numeric or pattern.is_data(cells):
        return False
    return zeroed(record) in titles or (grid.is_aligned and len(cells) != pattern.width)


def _is_label(grid: Grid, row: int, pattern: Pattern) -> bool:
    """One cell alone heads a section, unless it may be a row whose numbers are all missing."""
    cells = grid.row(row)
    if filled(cells) != 1 or pattern.filled == 1 or not pattern.numeric or pattern.is_data(cells):
        return False
    if grid.after_blank[row] or grid.widths[row] < pattern.width or pattern.words(cells):
        return True
    return pattern.filled > 2 and is_word(cells[-1]) and not pattern.knows(cells[-1])


def fit_to_header(rows: Rows, table: Extent) -> tuple[list[str], Indices]:
    """A label for each column, and the rows with a remark after their last cell.

    Any other row with too many cells is left out, since its cells may be shifted.
    """
    grid, pattern, data = rows.grid, table.pattern, rows.data
    labels, room = [], pattern.width
    if table.header is not None:
        labels = labels_of(grid, table.head, table.header, pattern)
        room = max(len(labels), int(grid.widths[table.header]))
    # Separators at the end of a row make no column, unless some row has a cell there.
    wider = data[grid.widths[data] > len(labels)]
    records = (grid.records[row] for row in wider.tolist())
    trailing = [len(record) - len(record.rstrip(grid.delimiter)) for record in records]
    used = grid.widths[wider] - np.array(trailing, np.intp)
    labels += [""] * (int(used[used <= room].max(initial=0)) - len(labels))
    limits.check_size(len(data) - limits.SPARE_ROWS, len(labels))

    remarked: list[int] = []
    shifted: list[int] = []
    for row in wider[used > room].tolist():
        cells = grid.row(row)
        if len(cells) > room:
            (remarked if _ends_in_remark(cells, room, table) else shifted).append(row)
    _leave_out_few(rows, table, "too-many-cells", np.array(shifted, np.intp))
    if grid.is_aligned:  # which cell is the absent one?
        complete = data[: len(data) - _count_to_predict(grid, data, len(labels))]
        _leave_out_few(rows, table, "too-few-cells", complete[grid.widths[complete] < len(labels)])
    return labels, np.array(remarked, np.intp)


def _count_to_predict(grid: Grid, data: Indices, width: int) -> int:
    """How many rows, straight after the others, lack only their last cell. One could lack any."""
    count = int((grid.widths[data[::-1]] != width - 1).argmax())
    follow_on = data[-1] - data[-1 - count] == count
    return count if follow_on and (count > 1 or width == 2) else 0


def _ends_in_remark(cells: list[str], width: int, table: Extent) -> bool:
    """Whether words follow a row whose numbers, the last cell among them, are all in place."""
    pattern = table.pattern
    extra = next(filter(None, cells[width:]))
    is_whole = pattern.is_data(cells) and not pattern.words(cells) and width - 1 in pattern.numeric
    return is_whole and not (is_value(extra) or extra[0].isdigit())


def _leave_out_few(rows: Rows, table: Extent, code: str, broken: Indices) -> None:
    """A broken row can be left out. Many mean that the file was split in the wrong places."""
    if not len(broken):
        return
    grid = rows.grid
    if code == "too-many-cells":
        rows.kept[broken] = False
    unasked = broken[~(rows.dropped | rows.outside | rows.kept)[broken]]
    if code == "too-few-cells":
        unasked = unasked[unasked < rows.data[-1] - 1]  # a series may stop in mid-year
    if len(unasked) > len(rows.data) // 20:
        if not table.pattern.numeric:
            raise NotATable(PLAIN_TEXT)
        others = f", as do {len(unasked) - 1:,} more" if len(unasked) > 1 else ""
        raise TableError(
            f"Line {grid.lines[unasked[0]]} has {REASONS[code]}{others}. Check that the file is a "
            "table, choose another separator, or put quotes around cells that contain it."
        )
    rows.leave_out(code, broken)
