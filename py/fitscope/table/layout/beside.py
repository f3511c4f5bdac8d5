"""Tables that stand side by side, with an empty column between them."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from ..grid import CELL_END, Grid
from .header import header_cells, labels_of
from .tables import Extent

_MOST = 50


def parts_of(grid: Grid, table: Extent) -> list[Extent]:
    """An empty column may be mere spacing, unless the sides repeat a name or differ in height."""
    if table.header is None:
        return []
    labels = labels_of(grid, table.head, table.header, table.pattern)
    runs = groupby(range(len(labels)), lambda at: bool(labels[at]))
    sides = [side for is_named, run in runs if is_named and len(side := list(run)) > 1]
    sides = [side for side in sides if set(side) & set(table.pattern.numeric)]
    if not 1 < len(sides) <= _MOST:
        return []
    rows = np.arange(table.start, table.end)
    if any(map(_height, grid.columns(rows, [side[-1] + 1 for side in sides[:-1]]))):
        return []

    columns = [at for side in sides for at in side]
    heights = dict(zip(columns, map(_height, grid.columns(rows, columns)), strict=True))
    ends = [table.start + max(heights[at] for at in side) for side in sides]
    names = [name for side in sides for name in {labels[at] for at in side}]
    # Titles above may tell twins apart, but no column of labels ties their rows together.
    written = header_cells(grid, table.header, table.pattern)
    are_twins = len({tuple(written[side[0] : side[-1] + 1]) for side in sides}) == 1
    are_twins &= len(columns) == sum(map(bool, labels))
    if len(set(ends)) == 1 and len(set(names)) == len(names) and not are_twins:
        return []
    return [
        replace(table, columns=range(side[0], side[-1] + 1), end=end, count=0, doubt=None)
        for side, end in zip(sides, ends, strict=True)
        if end > table.start
    ]


def _height(column: str) -> int:
    """How many cells it has, down to the last that is filled."""
    used = column.rstrip()  # which takes CELL_END for white space
    return used.count(CELL_END) + 1 if used else 0
