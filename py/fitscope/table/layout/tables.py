"""Finding the tables of a grid. A body is the longest run of like rows, and grows up and down
from there until it meets a header, so that prose, comments and other tables fall outside it.
"""

from bisect import bisect
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from ...numerics.arrays import Bools
from ..grid import Grid
from ..values.cell import is_value
from ..values.shapes import zeroed
from .body import TALLEST, Body, longest_run
from .foot import end_of_data
from .header import could_name, is_units, names_by_values, naming_row, skip_subheads
from .pattern import Pattern, is_rule
from .roles import role_of

_MOST_TABLES = 50


@dataclass(frozen=True)
class Extent:
    """A table among the rows of a grid. Its data is within `start` to `end`, not including it."""

    pattern: Pattern
    head: list[int]  # the header's rows, with any of groups, units and rules
    header: int | None  # the one that has the names
    start: int
    end: int
    count: int  # of rows that have values
    doubt: int | None = None  # a header, at the top or just below, that may be a row of data
    columns: range | None = None  # if it is one of several that stand side by side

    @property
    def top(self) -> int:
        return self.head[0] if self.head else self.start

    @property
    def size(self) -> int:
        return self.count * len(self.pattern.numeric)


def find_tables(grid: Grid, valued: Bools, kept: Collection[int]) -> list[Extent]:
    """The tables, from the top down. `kept` has the lines that the user says are data."""
    found: list[Extent] = []
    regions = [(0, len(grid))] if _has_numeric_column(grid, valued) else []
    while regions and len(found) < _MOST_TABLES:
        low, high = regions.pop(0)
        if valued[low:high].any():
            table = _grow(Body(grid, valued, kept, low, high))
            found.append(table)
            regions += [(low, table.top), (table.end, high)]
    largest = max(found, key=lambda table: table.size) if found else _table_of_words(grid)
    tables = [table for table in found if table is not largest and _is_substantial(table)]
    return sorted([largest, *tables], key=lambda table: table.start)


def _is_substantial(table: Extent) -> bool:
    if table.header is None:
        return table.count >= 3 and len(table.pattern.numeric) > 1
    return table.pattern.filled > 1 and (table.count > 1 or table.doubt is not None)


def _has_numeric_column(grid: Grid, valued: Bools) -> bool:
    """A few numbers, scattered down a column of words, do not make one."""
    if not valued.any():
        return False
    if 2 * np.count_nonzero(valued) > len(grid):
        return True
    run = longest_run(grid, valued, np.arange(len(grid)))
    alike = np.flatnonzero((grid.widths == grid.widths[run[0]]) & (valued | ~grid.commented))
    return len(run) >= 3 or len(alike) < 8 or bool(Pattern.of(grid, alike).numeric)


def _table_of_words(grid: Grid) -> Extent:
    """With no values to go by, the header is the first full row, unless it is like the rest."""
    rows = np.flatnonzero(grid.widths == np.bincount(grid.widths).argmax())
    pattern = replace(Pattern.of(grid, rows), numeric=[])
    uncommented = np.flatnonzero(~grid.commented).tolist()
    first = next((row for row in uncommented if pattern.is_full(grid.row(row))), 0)
    # Names differ from the cells below them, as TRUE and FALSE do not.
    names, below = grid.row(first), [grid.row(row) for row in rows[rows > first][:100]]
    others = {cell for cells in below if cells != names for cell in cells}
    if others.issuperset(names):
        return Extent(pattern, [], None, first, len(grid), 0)
    return Extent(pattern, [first], first, first + 1, len(grid), 0)


def _grow(body: Body) -> Extent:
    grid, pattern = body.grid, body.pattern
    last, start, doubt = _look_up(body)
    if last is None:
        last = _header_within(body, start)
    head: list[int] = []
    header = None
    if last is None:
        start = _first_of_any_width(body, start)
    else:
        head, header, start = _head_ending_at(body, last)
        body.usual |= body.valued & (grid.widths == grid.widths[header])
    end, doubt_below = _look_down(body, start, head)
    end = end_of_data(body, start, end)
    count = int(np.count_nonzero(body.valued[start:end]))
    return Extent(pattern, head, header, start, end, count, doubt or doubt_below)


def _look_up(body: Body) -> tuple[int | None, int, int | None]:
    """The header's last row, if any; the first row of data; and the header, if it is in doubt."""
    grid, start = body.grid, int(body.run[0])
    for row in reversed(body.breaks[: bisect(body.breaks, start)]):
        if (role := role_of(body, row)) != "data":
            return row, start, row if role == "either" and body.leads_data(row) else None
        if body.usual[row] and body.pattern.is_data(grid.row(row)):
            start = row
        elif body.valued[row] and not body.usual[row] and grid.after_blank[row + 1]:
            break  # the end of a table of another width
        elif body.low < row < start and _ends_settings(body, row - 1):
            break
    return None, start, None


def _ends_settings(body: Body, row: int) -> bool:
    """Whether a row is as wide as the data, but only has a name and a figure or two."""
    cells = body.grid.row(row)
    is_sparse = sum(map(is_value, cells)) <= max(1, body.pattern.values // 2)
    return bool(body.usual[row]) and is_sparse and body.data_above(row + 1) is None


def _header_within(body: Body, start: int) -> int | None:
    """A header that holds numbers, such as years, is the first full row of the run itself."""
    grid, pattern = body.grid, body.pattern
    for row in range(start, min(start + 30, int(body.run[-1]) + 1, body.high - 1)):
        if body.usual[row] and pattern.is_full(grid.row(row)):
            has_names = pattern.words(grid.row(row)) or names_by_values(grid, row, pattern)
            return row if has_names and grid.lines[row] not in body.kept else None
    return None


def _first_of_any_width(body: Body, start: int) -> int:
    """With no header, the first rows of data may be wider or narrower than the rest."""
    grid = body.grid
    while start > body.low and not grid.after_blank[start] and body.is_clean(start - 1):
        if grid.is_aligned and grid.widths[start - 1] < body.pattern.width:
            break
        start -= 1
    return start


def _head_ending_at(body: Body, last: int) -> tuple[list[int], int, int]:
    """All the header's rows, the one with the names, and the first row of data."""
    grid, pattern = body.grid, body.pattern
    if last > body.first_value:  # it may be a repeat of the true header
        last = grid.records.index(grid.records[last], body.low)
    head = [last]
    for row in range(last - 1, body.low - 1, -1):
        is_apart = grid.after_blank[row + 1] and not is_units(grid.row(head[0]), pattern)
        if body.valued[row] or is_apart:
            break
        if could_name(grid, row, pattern) and not grid.row(row)[0].endswith(":"):
            head.insert(0, row)
        elif not is_rule(grid.row(row)):
            break
    if len(head) >= TALLEST and pattern.width <= 2:  # so many pairs of words are settings
        head = head[-2:] if is_units(grid.row(last), pattern) else [last]

    header = naming_row(grid, head, pattern)
    if body.valued[last] and len(set(pattern.at_numbers(grid.row(header)))) < len(pattern.numeric):
        header = last  # years, say, under a row of groups
    below = (last if body.valued[last] else header) + 1
    start = skip_subheads(grid, below, body.high, pattern, body.kept)
    return list(range(head[0], start)), header, start


def _look_down(body: Body, start: int, head: list[int]) -> tuple[int, int | None]:
    """Where the next table begins, and its header if that is in doubt.

    A header that comes again begins one only under a blank line and a new title.
    """
    grid = body.grid
    repeated = {grid.records[row] for row in head}
    own_titles = {zeroed(record) for record in grid.records[max(body.low, start - 50) : start]}
    titles: list[int] = []  # the rows of words since the last blank line
    for row in body.breaks[bisect(body.breaks, start) :]:
        if titles and (titles[-1] != row - 1 or not grid.after_blank[titles[0]]):
            titles = []
        record = grid.records[row]
        if record in repeated:
            if any(zeroed(grid.records[at]) not in own_titles for at in titles):
                return titles[0], None
        elif grid.records[row - 1] in repeated and body.valued[row]:
            continue  # data, as under the first
        elif body.leads_data(row, repeated) and (role := role_of(body, row)) != "data":
            return row, row if role == "either" else None
        elif not body.valued[row]:
            titles.append(row)
    return body.high, None
