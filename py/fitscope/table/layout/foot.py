"""Where a table's data ends, and its sources, footnotes and remarks begin."""

import re

import numpy as np

from ..grid import Grid
from ..result import Mask
from ..values.cell import is_value
from .pattern import Pattern, filled, is_rule

_PROSE = re.compile(r"[#*©(`]|.*: |(\S+ ){4}")


def end_of_data(grid: Grid, pattern: Pattern, usual: Mask, start: int, end: int) -> int:
    """Goes back over what follows a blank line and has no full row of data, then over remarks."""
    groups = start + 1 + np.flatnonzero(grid.after_blank[start + 1 : end])
    for group in reversed(groups.tolist()):
        rows = map(grid.row, (group + np.flatnonzero(usual[group:end])[:100]).tolist())
        if any(_goes_on(pattern, cells) for cells in rows):
            break
        end = group
    while end > start + 1 and _is_remark(grid, pattern, end - 1):
        end -= 1
    return end


def _goes_on(pattern: Pattern, cells: list[str]) -> bool:
    """Whether a row is more data, and not a label with one figure, such as "Slope, 1.2"."""
    values = sum(map(is_value, cells))
    has_enough = 2 * values > pattern.values or (values > 1 and is_value(cells[0]))
    return has_enough and pattern.is_data(cells)


def _is_remark(grid: Grid, pattern: Pattern, row: int) -> bool:
    cells = grid.row(row)
    words, is_prose = pattern.words(cells), bool(_PROSE.match(grid.text(row)))
    if is_rule(cells) or (is_prose and cells[0] in words):
        return True
    if grid.is_aligned and len(cells) != pattern.width and not is_value(cells[0]):
        return bool(words) or is_prose or 2 * len(cells) <= pattern.width
    if pattern.is_data(cells):
        return False
    # It has no numbers to lose, but may be a row whose numbers are missing or mistyped.
    is_lone, has_values = filled(cells) == 1, any(map(is_value, cells))
    if is_prose and (is_lone or words):
        return True
    if grid.widths[row] != pattern.width or (grid.is_aligned and has_values):
        return bool(words) or not has_values
    return is_lone and pattern.filled > 1 and bool(words)
