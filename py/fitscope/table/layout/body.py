"""A table's body: the longest run of like rows, and the places where such rows are interrupted."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from ...numerics.arrays import Bools, Indices
from .. import limits
from ..grid import Grid, sample_rows
from .pattern import Pattern

TALLEST = 4  # rows in a header


def _without_asides(grid: Grid, valued: Bools, low: int, high: int) -> Indices:
    """Where comments among the values are the rule, they interrupt nothing, and are passed over."""
    rows = np.arange(low, high)
    may_be = grid.commented[low:high] & ~valued[low:high] & ~grid.after_blank[low:high]
    if not may_be.any():
        return rows
    follows = np.maximum.accumulate(np.where(may_be, low, rows))
    is_aside = may_be & valued[follows]
    return rows[~is_aside] if np.count_nonzero(is_aside & (follows == rows - 1)) > 20 else rows


def longest_run(grid: Grid, valued: Bools, rows: Indices) -> Indices:
    """Like rows have values and are equally wide. A blank line ends a run."""
    widths = np.where(valued[rows], grid.widths[rows], 0)
    starts = np.flatnonzero((np.diff(widths, prepend=-1) != 0) | grid.after_blank[rows])
    lengths = np.diff(starts, append=len(widths))
    widths, counts = widths[starts], np.bincount(widths)
    # In a tie, the commoner width wins, then the greater.
    best = int(np.lexsort((-starts, widths, counts[widths], lengths * (widths > 0)))[-1])
    return rows[starts[best] : starts[best] + lengths[best]]


class Body:
    """The longest run between the rows `low` and `high`. `kept` has lines that are surely data."""

    def __init__(self, grid: Grid, valued: Bools, kept: Collection[int], low: int, high: int):
        self.grid, self.valued, self.kept, self.low, self.high = grid, valued, kept, low, high
        rows = _without_asides(grid, valued, low, high)
        self.run = longest_run(grid, valued, rows)
        limits.check_count(len(grid.row(self.run[-1])), limits.MAX_COLUMNS, "columns")
        self.usual = valued & (grid.widths == grid.widths[self.run[0]])
        is_usual = self.usual[rows]
        self.pattern = Pattern.of(grid, self.run).with_marks(grid, rows[is_usual])

        # Only these rows can begin or end a table, so only these are looked at one by one.
        is_break = ~is_usual | grid.after_blank[rows]
        is_break[1:] |= ~is_usual[:-1]
        is_break[0] = True
        self.breaks: list[int] = rows[is_break].tolist()

        self._with_values = rows[valued[rows]]
        self.first_value = int(self._with_values[0])

    @cached_property
    def preamble(self) -> set[str]:
        return set(self.grid.records[self.low : self.first_value])

    @cached_property
    def sample(self) -> list[list[str]]:
        return [self.grid.row(row) for row in sample_rows(self.run, 12)]

    def is_clean(self, row: int) -> bool:
        """Whether a row has values, and no words, in the numeric columns."""
        cells = self.grid.row(row)
        return self.valued[row] and self.pattern.is_data(cells) and not self.pattern.words(cells)

    def data_above(self, row: int) -> int | None:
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
