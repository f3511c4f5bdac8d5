"""Finding the tables of a grid. A body is the longest run of like rows, and grows up and down
from there until it meets a header, so that prose, comments and other tables fall outside it.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from .. import limits
from ..grid import Grid, spread
from ..result import Indices, Mask
from ..values.cell import COMMENT, is_value
from ..values.shapes import zeroed
from .header import could_name, header_cells, is_subhead, is_units, names_by_values, naming_row
from .pattern import Pattern, filled, is_rule

_MOST_TABLES = 50
_TALLEST_HEADER = 4
_REMARK = re.compile(r"[#*©(`]|.*: |(\S+ ){4}")

Role = Literal["header", "data", "either"]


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
            table = _Search(grid, valued, kept, low, high).table()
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
    run = _longest_run(grid, valued, 0, len(grid))
    alike = np.flatnonzero(grid.widths == grid.widths[run[0]])
    return len(run) >= 3 or len(alike) < 8 or bool(Pattern.of(grid, alike).numeric)


def _longest_run(grid: Grid, valued: Mask, low: int, high: int) -> Indices:
    widths = np.where(valued[low:high], grid.widths[low:high], 0)
    starts = np.flatnonzero((np.diff(widths, prepend=-1) != 0) | grid.after_blank[low:high])
    lengths = np.diff(starts, append=len(widths))
    widths, counts = widths[starts], np.bincount(widths)
    # In a tie, the commoner width wins, then the greater.
    best = int(np.lexsort((-starts, widths, counts[widths], lengths * (widths > 0)))[-1])
    return np.arange(lengths[best]) + int(low + starts[best])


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


class _Search:
    """The table that holds the longest run of like rows between `low` and `high`."""

    def __init__(self, grid: Grid, valued: Mask, kept: Collection[int], low: int, high: int):
        self.grid, self.valued, self.kept, self.low, self.high = grid, valued, kept, low, high
        self.run = _longest_run(grid, valued, low, high)
        limits.check_count(len(grid.row(self.run[-1])), limits.MAX_COLUMNS, "columns")
        self.usual = valued & (grid.widths == grid.widths[self.run[0]])
        alike = low + np.flatnonzero(self.usual[low:high])
        self.pattern = Pattern.of(grid, self.run).with_marks(grid, alike)
        # Only these rows can begin or end a table, so only these are looked at one by one.
        breaks = ~self.usual | grid.after_blank
        breaks[1:] |= ~self.usual[:-1]
        breaks[low] = True
        self.breaks: list[int] = (low + np.flatnonzero(breaks[low:high])).tolist()
        self.doubt: int | None = None

    def table(self) -> Extent:
        grid = self.grid
        last, start = self._look_up()
        head, header = [], None
        if last is not None:
            if last > self._first_value():  # it may be a repeat of the true header
                last = grid.records.index(grid.records[last], self.low)
            head = self._head_ending_at(last)
            header = last if self.valued[last] else naming_row(grid, head, self.pattern)
            start = skip_subheads(grid, header + 1, self.high, self.pattern, self.kept)
            head = list(range(head[0], start))
            self.usual |= self.valued & (grid.widths == grid.widths[header])
        end = self._without_foot(start, self._look_down(start, head))
        count = int(np.count_nonzero(self.valued[start:end]))
        return Extent(self.pattern, head, header, start, end, count, self.doubt)

    def _look_up(self) -> tuple[int | None, int]:
        """The last row of the header, if there is one, and else the first row of data."""
        grid, pattern = self.grid, self.pattern
        start = int(self.run[0])
        for row in reversed([row for row in self.breaks if row <= start]):
            if self._is_header(row):
                return row, start
            if self.usual[row] and (pattern.is_data(grid.row(row)) or row == self.run[0]):
                start = row
            elif self.valued[row] and grid.after_blank[row + 1] and not self.usual[row]:
                break  # the end of a table of another width
            elif row > self.low and self.usual[row - 1] and self._like_row_above(row) is None:
                break  # the end of a list of settings
        # Titles that hold a number, such as a year, can be as wide as the table.
        for row in range(start, min(start + 30, int(self.run[-1]) + 1)):
            cells = grid.row(row)
            if pattern.is_full(cells) and self.usual[row]:
                has_names = pattern.words(cells) and grid.lines[row] not in self.kept
                if row + 1 < self.high and (has_names or names_by_values(grid, row, pattern)):
                    return row, row + 1
                break
        while start > self.low and self._is_clean(start - 1):  # a row of another width
            if grid.after_blank[start] or (
                grid.is_aligned and grid.widths[start - 1] < pattern.width
            ):
                break
            start -= 1
        return None, start

    def _is_clean(self, row: int) -> bool:
        cells = self.grid.row(row)
        return self.valued[row] and self.pattern.is_data(cells) and not self.pattern.words(cells)

    def _look_down(self, start: int, head: list[int]) -> int:
        """Where the next table begins. A header that comes again, titles and all, is no new one."""
        grid = self.grid
        repeated = {grid.records[row] for row in head}
        preamble = {zeroed(record) for record in grid.records[max(self.low, start - 50) : start]}
        titles: list[int] = []
        for row in self.breaks:
            if row <= start:
                continue
            if titles and (titles[-1] != row - 1 or not grid.after_blank[titles[0]]):
                titles = []
            if grid.records[row] in repeated:
                if any(zeroed(grid.records[at]) not in preamble for at in titles):
                    return titles[0]
            elif self._is_header(row) and self._leads_data(row, repeated):
                return row
            elif not self.valued[row] and not COMMENT.match(grid.records[row]):
                titles.append(row)
        return self.high

    def _leads_data(self, row: int, repeated: set[str]) -> bool:
        for below in range(row + 1, min(row + 1 + _TALLEST_HEADER, self.high)):
            if self.grid.records[below] in repeated:
                return False
            if self.valued[below]:
                return True
        return False

    def _is_header(self, row: int) -> bool:
        grid = self.grid
        if grid.lines[row] in self.kept:
            return False
        if self.valued[row]:
            is_first = row == self.low or grid.after_blank[row] or not self.usual[row - 1]
            is_wide = is_first and self.pattern.is_full(grid.row(row))
            return is_wide and self._names_with_values(row)
        if not could_name(grid, row, self.pattern):
            return False
        role = self._role(row)
        if role == "either" and self.doubt is None and self._leads_data(row, set()):
            self.doubt = row
        return role != "data"

    def _names_with_values(self, row: int) -> bool:
        cells = self.grid.row(row)
        if abs(len(cells) - self.pattern.filled) > max(1, self.pattern.width - self.pattern.filled):
            return False
        if self.usual[row] and len(self.pattern.words(cells)) > 1 and row <= self.run[0]:
            return self._like_row_above(row) is None and not self.grid.is_aligned
        return names_by_values(self.grid, row, self.pattern)

    def _role(self, row: int) -> Role:
        """What a row of words is. Below data, it may be one more row, with slips in it."""
        grid, pattern = self.grid, self.pattern
        cells = header_cells(grid, row, pattern)
        above = self._like_row_above(row)
        if COMMENT.match(grid.records[row]):
            is_last = row + 1 < self.high and self.valued[row + 1]
            is_apart = above is None or grid.after_blank[above + 1]
            return "header" if is_last and is_apart else "data"
        if above is None:
            is_title = not pattern.is_full(cells) and grid.after_blank[row + 1 : row + 2].any()
            return "data" if is_title else "header"
        if grid.records.index(grid.records[row], self.low) < self._first_value():
            return "header"  # the first one, again
        words = set(pattern.words(cells))
        has_title = above < row - 1 and grid.after_blank[above + 1 : row].any()
        if self._shares_a_category(cells):
            return "data"
        if len(words) == 1 and len(pattern.numeric) > 1:
            is_narrower = len(cells) < pattern.filled and grid.after_blank[row]
            return "header" if has_title or is_narrower else "data"
        if len(words) > 1:
            is_apart = grid.after_blank[above + 1 : row + 1].any() or not self.usual[row - 1]
            if is_apart and (has_title or grid.after_blank[row] or grid.widths[row - 1] == 1):
                return "header"
            return "header" if grid.widths[row] != pattern.width else "either"
        if has_title or not grid.after_blank[row]:
            return "header" if has_title else "data"
        first = self._first_value()
        if first == self.low or grid.row(first - 1)[0].endswith(":"):
            return "header"  # above it are settings, and no table
        return "data" if len(cells) > 2 and above == first else "either"

    def _first_value(self) -> int:
        return self.low + int(self.valued[self.low : self.high].argmax())

    def _like_row_above(self, row: int) -> int | None:
        """The nearest row above that has values, if it or a neighbour is like those of the body."""
        above = row - 1
        while above >= self.low and not self.valued[above]:
            above -= 1
        for near in range(above, max(above - 3, self.low - 1), -1):
            if not self.usual[near]:
                break
            if self.pattern.is_full(self.grid.row(near)) and self._is_clean(near):
                return above
        return None

    def _shares_a_category(self, cells: list[str]) -> bool:
        texts = [(at, cell) for at, cell in enumerate(cells) if at not in self.pattern.numeric]
        others = [self.grid.row(row) for row in spread(self.run, 12)] if texts else []
        return any(cell and [cell] == other[at : at + 1] for at, cell in texts for other in others)

    def _head_ending_at(self, last: int) -> list[int]:
        grid, pattern = self.grid, self.pattern
        head = [last]
        for row in range(last - 1, self.low - 1, -1):
            is_apart = grid.after_blank[row + 1]
            if self.valued[row] or (is_apart and not is_units(grid.row(head[0]), pattern)):
                break
            if could_name(grid, row, pattern) and not grid.row(row)[0].endswith(":"):
                head.insert(0, row)
            elif not is_rule(grid.row(row)):
                break
        # More rows of words than a header has are settings, each with its name.
        if len(head) < _TALLEST_HEADER or pattern.width > 2:
            return head
        return head[-2:] if is_units(grid.row(last), pattern) else [last]

    def _without_foot(self, start: int, end: int) -> int:
        """Goes back over remarks, and over what follows a blank line and has no row of data."""
        grid, pattern = self.grid, self.pattern
        groups = (start + 1 + np.flatnonzero(grid.after_blank[start + 1 : end])).tolist()
        for group in [*reversed(groups), start]:
            rows = group + np.flatnonzero(self.usual[group:end])
            sample = map(grid.row, rows[:100].tolist())
            if group == start or any(pattern.is_data(c) and pattern.is_full(c) for c in sample):
                break
            end = group
        while end > start + 1 and self._is_remark(end - 1):
            end -= 1
        return end

    def _is_remark(self, row: int) -> bool:
        grid, pattern = self.grid, self.pattern
        cells = grid.row(row)
        words, is_lone = pattern.words(cells), filled(cells) == 1
        if is_rule(cells) or (_REMARK.match(grid.text(row)) and words and cells[0] in words):
            return True
        if grid.is_aligned and len(cells) != pattern.width and not is_value(cells[0]):
            return bool(words or _REMARK.match(grid.text(row))) or 2 * len(cells) <= pattern.width
        if pattern.is_data(cells):
            return False
        if _REMARK.match(grid.text(row)) and (is_lone or words):
            return True
        if grid.widths[row] != pattern.width or (grid.is_aligned and self.valued[row]):
            return bool(words) or not self.valued[row]
        return is_lone and pattern.filled > 1 and bool(words)


def skip_subheads(grid: Grid, row: int, end: int, pattern: Pattern, kept: Collection[int]) -> int:
    """The first row of data, at or after the row that follows a header."""
    last = min(row + _TALLEST_HEADER, end - 1)
    while row < last and grid.lines[row] not in kept and is_subhead(grid.row(row), pattern):
        row += 1
    return row
