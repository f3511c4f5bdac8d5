"""The longest run of like rows, and whether a row near it is a header or one more row of data."""

from collections.abc import Collection
from typing import Literal

import numpy as np

from .. import limits
from ..grid import Grid, spread
from ..result import Indices, Mask
from ..values.cell import COMMENT
from .header import TALLEST, could_name, header_cells, names_by_values
from .pattern import Pattern

Role = Literal["header", "data", "either"]


def longest_run(grid: Grid, valued: Mask, low: int, high: int) -> Indices:
    widths = np.where(valued[low:high], grid.widths[low:high], 0)
    starts = np.flatnonzero((np.diff(widths, prepend=-1) != 0) | grid.after_blank[low:high])
    lengths = np.diff(starts, append=len(widths))
    widths, counts = widths[starts], np.bincount(widths)
    # In a tie, the commoner width wins, then the greater.
    best = int(np.lexsort((-starts, widths, counts[widths], lengths * (widths > 0)))[-1])
    return np.arange(lengths[best]) + int(low + starts[best])


class Body:
    """The longest run between the rows `low` and `high`. `kept` has lines that are surely data."""

    def __init__(self, grid: Grid, valued: Mask, kept: Collection[int], low: int, high: int):
        self.grid, self.valued, self.kept, self.low, self.high = grid, valued, kept, low, high
        self.run = longest_run(grid, valued, low, high)
        limits.check_count(len(grid.row(self.run[-1])), limits.MAX_COLUMNS, "columns")
        self.usual = valued & (grid.widths == grid.widths[self.run[0]])
        alike = low + np.flatnonzero(self.usual[low:high])
        self.pattern = Pattern.of(grid, self.run).with_marks(grid, alike)
        self.doubt: int | None = None  # the first row that could be either

        # Only these rows can begin or end a table, so only these are looked at one by one.
        breaks = ~self.usual | grid.after_blank
        breaks[1:] |= ~self.usual[:-1]
        breaks[low] = True
        self.breaks: list[int] = (low + np.flatnonzero(breaks[low:high])).tolist()

        self._with_values = low + np.flatnonzero(valued[low:high])
        self.first_value = int(self._with_values[0])
        self._preamble = set(grid.records[low : self.first_value])
        self._sample = [grid.row(row) for row in spread(self.run, 12)]

    def is_clean(self, row: int) -> bool:
        """Whether a row has values, and no words, in the numeric columns."""
        cells = self.grid.row(row)
        return self.valued[row] and self.pattern.is_data(cells) and not self.pattern.words(cells)

    def like_row_above(self, row: int) -> int | None:
        """The nearest row above that has values, if it or a neighbour is like those of the body."""
        place = self._with_values.searchsorted(row)
        above = int(self._with_values[place - 1]) if place else -1
        for near in range(above, max(above - 3, self.low - 1), -1):
            if not self.usual[near]:
                break
            if self.pattern.is_full(self.grid.row(near)) and self.is_clean(near):
                return above
        return None

    def leads_data(self, row: int, other_header: Collection[str] = ()) -> bool:
        """Whether values follow a row closely, with no other header between."""
        for below in range(row + 1, min(row + 1 + TALLEST, self.high)):
            if self.grid.records[below] in other_header:
                return False
            if self.valued[below]:
                return True
        return False

    def is_header(self, row: int) -> bool:
        if self.grid.lines[row] in self.kept:
            return False
        if self.valued[row]:
            return self._is_header_with_values(row)
        if not could_name(self.grid, row, self.pattern):
            return False
        role = self._role_of_words(row)
        if role == "either" and self.doubt is None and self.leads_data(row):
            self.doubt = row
        return role != "data"

    def _is_header_with_values(self, row: int) -> bool:
        grid, pattern, cells = self.grid, self.pattern, self.grid.row(row)
        is_first = row == self.low or grid.after_blank[row] or not self.usual[row - 1]
        is_as_wide = abs(len(cells) - pattern.filled) <= max(1, pattern.width - pattern.filled)
        if not (is_first and is_as_wide and pattern.is_full(cells)):
            return False
        if self.usual[row] and len(pattern.words(cells)) > 1 and row <= self.run[0]:
            return self.like_row_above(row) is None and not grid.is_aligned
        return names_by_values(grid, row, pattern)

    def _role_of_words(self, row: int) -> Role:
        grid = self.grid
        above = self.like_row_above(row)
        if COMMENT.match(grid.records[row]):
            is_last = row + 1 < self.high and self.valued[row + 1]
            is_apart = above is None or grid.after_blank[above + 1]
            return "header" if is_last and is_apart else "data"
        cells = header_cells(grid, row, self.pattern)
        if above is None:
            is_title = not self.pattern.is_full(cells) and grid.after_blank[row + 1 : row + 2].any()
            return "data" if is_title else "header"
        if grid.records[row] in self._preamble:
            return "header"  # the first one, again
        return "data" if self._shares_a_category(cells) else self._role_below(above, row, cells)

    def _role_below(self, above: int, row: int, cells: list[str]) -> Role:
        """Below data, words are slips in one more row, unless something sets them apart."""
        grid, pattern = self.grid, self.pattern
        if grid.after_blank[above + 1 : row].any():
            return "header"  # it has a title
        is_apart = grid.after_blank[row]
        if len(set(pattern.words(cells))) > 1:
            has_title = grid.widths[row - 1] == 1
            return (
                "header" if is_apart or has_title or grid.widths[row] != pattern.width else "either"
            )
        if not is_apart:
            return "data"
        if len(pattern.numeric) > 1:
            return "header" if len(cells) < pattern.filled else "data"
        if self.first_value == self.low or grid.row(self.first_value - 1)[0].endswith(":"):
            return "header"  # above it are settings, and no table
        return "data" if len(cells) > 2 and above == self.first_value else "either"

    def _shares_a_category(self, cells: list[str]) -> bool:
        texts = [(at, cell) for at, cell in enumerate(cells) if at not in self.pattern.numeric]
        return any(
            cell and [cell] == row[at : at + 1] for at, cell in texts for row in self._sample
        )
