"""Finding the tables of a grid. A body is the longest run of like rows, and grows up and down
from there until it meets a header, so that prose, comments and other tables fall outside it.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from ..grid import Grid
from ..result import Mask
from ..values.cell import COMMENT
from ..values.shapes import zeroed
from .body import Body, longest_run
from .foot import end_of_data
from .header import TALLEST, could_name, is_units, names_by_values, naming_row, skip_subheads
from .pattern import Pattern, is_rule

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

    @property
    def top(self) -> int:
        return self.head[0] if self.head else self.start

    @property
    def size(self) -> int:
        return self.count * len(self.pattern.numeric)


def find_tables(grid: Grid, valued: Mask, kept: Collection[int]) -> list[Extent]:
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


def _has_numeric_column(grid: Grid, valued: Mask) -> bool:
    """A few numbers, scattered down a column of words, do not make one."""
    if not valued.any():
        return False
    run = longest_run(grid, valued, 0, len(grid))
    alike = np.flatnonzero(grid.widths == grid.widths[run[0]])
    return len(run) >= 3 or len(alike) < 8 or bool(Pattern.of(grid, alike).numeric)


def _table_of_words(grid: Grid) -> Extent:
    """With no values to go by, the header is the first row that is as full as most."""
    rows = np.flatnonzero(grid.widths == np.bincount(grid.widths).argmax())
    pattern = replace(Pattern.of(grid, rows), numeric=[])
    full = (
        row
        for row in range(len(grid))
        if pattern.is_full(grid.row(row)) and not COMMENT.match(grid.records[row])
    )
    header = next(full, 0)
    return Extent(pattern, [header], header, header + 1, len(grid), 0)


def _grow(body: Body) -> Extent:
    grid = body.grid
    last, start = _look_up(body)
    head, header = [], None
    if last is not None:
        if last > body.first_value:  # it may be a repeat of the true header
            last = grid.records.index(grid.records[last], body.low)
        head = _head_ending_at(body, last)
        header = naming_row(grid, head, body.pattern)
        names = set(body.pattern.at_numbers(grid.row(header)))
        if body.valued[last] and len(names) < len(body.pattern.numeric):
            header = last  # years, say, under a row of groups
        below = (last if body.valued[last] else header) + 1
        start = skip_subheads(grid, below, body.high, body.pattern, body.kept)
        head = list(range(head[0], start))
        body.usual |= body.valued & (grid.widths == grid.widths[header])
    end = end_of_data(grid, body.pattern, body.usual, start, _look_down(body, start, head))
    count = int(np.count_nonzero(body.valued[start:end]))
    return Extent(body.pattern, head, header, start, end, count, body.doubt)


def _look_up(body: Body) -> tuple[int | None, int]:
    """The last row of the header, if there is one, and else the first row of data."""
    grid, pattern = body.grid, body.pattern
    start = int(body.run[0])
    for row in reversed([row for row in body.breaks if row <= start]):
        if body.is_header(row):
            return row, start
        if body.usual[row] and (pattern.is_data(grid.row(row)) or row == body.run[0]):
            start = row
        elif body.valued[row] and grid.after_blank[row + 1] and not body.usual[row]:
            break  # the end of a table of another width
        elif row > body.low and body.usual[row - 1] and body.like_row_above(row) is None:
            break  # the end of a list of settings

    # A header that holds numbers, such as years, is the first full row of the run itself.
    opening = range(start, min(start + 30, int(body.run[-1]) + 1, body.high - 1))
    row = next((row for row in opening if body.usual[row] and pattern.is_full(grid.row(row))), -1)
    has_names = row >= 0 and (pattern.words(grid.row(row)) or names_by_values(grid, row, pattern))
    if has_names and grid.lines[row] not in body.kept:
        return row, row + 1

    # The first rows of data may be of another width.
    while start > body.low and not grid.after_blank[start] and body.is_clean(start - 1):
        if grid.is_aligned and grid.widths[start - 1] < pattern.width:
            break
        start -= 1
    return None, start


def _head_ending_at(body: Body, last: int) -> list[int]:
    grid, pattern = body.grid, body.pattern
    head = [last]
    for row in range(last - 1, body.low - 1, -1):
        is_apart = grid.after_blank[row + 1] and not is_units(grid.row(head[0]), pattern)
        if body.valued[row] or is_apart:
            break
        if could_name(grid, row, pattern) and not grid.row(row)[0].endswith(":"):
            head.insert(0, row)
        elif not is_rule(grid.row(row)):
            break
    if len(head) < TALLEST or pattern.width > 2:
        return head
    # So many pairs of words are settings, each with its name.
    return head[-2:] if is_units(grid.row(last), pattern) else [last]


def _look_down(body: Body, start: int, head: list[int]) -> int:
    """Where the next table begins. A header that comes again, titles and all, is no new one."""
    grid = body.grid
    repeated = {grid.records[row] for row in head}
    own_titles = {zeroed(record) for record in grid.records[max(body.low, start - 50) : start]}
    titles: list[int] = []  # the rows of words since the last blank line
    for row in (row for row in body.breaks if row > start):
        if titles and (titles[-1] != row - 1 or not grid.after_blank[titles[0]]):
            titles = []
        if grid.records[row] in repeated:
            if any(zeroed(grid.records[at]) not in own_titles for at in titles):
                return titles[0]
        elif body.is_header(row) and body.leads_data(row, repeated):
            return row
        elif not body.valued[row]:
            titles.append(row)
    return body.high
