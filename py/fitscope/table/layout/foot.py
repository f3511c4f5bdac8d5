"""Where a table's data ends, and its sources, footnotes and remarks begin."""

import re

import numpy as np

from ..values.cell import is_value
from .body import Body
from .pattern import Pattern, filled, is_rule

_PROSE = re.compile(r"[#*©(`]|.*: |(\S+ ){4}")


def end_of_data(body: Body, start: int, end: int) -> int:
    """Goes back over what follows a blank line and has no row of data, then over remarks."""
    grid = body.grid
    groups = start + 1 + np.flatnonzero(grid.after_blank[start + 1 : end])
    for group in reversed(groups.tolist()):
        # Narrower rows may lack their response, unless a title or header opens them.
        is_short = body.valued[group:end] & (grid.widths[group:end] < body.pattern.width)
        fitting = body.usual[group:end] | (is_short & body.valued[group])
        if any(_goes_on(body, row) for row in (group + np.flatnonzero(fitting)[:100]).tolist()):
            break
        end = group
    while end > start + 1 and _is_remark(body, end - 1):
        end -= 1
    return end


def _goes_on(body: Body, row: int) -> bool:
    """Whether a row is more data, if only an x to predict for, and not such as "Slope, 1.2"."""
    pattern, cells = body.pattern, body.grid.row(row)
    if body.is_clean(row) and _begins_like_data(pattern, cells):
        return True
    is_full = body.usual[row] and 2 * sum(map(is_value, cells)) > pattern.values
    return bool(is_full and pattern.is_data(cells))


def _begins_like_data(pattern: Pattern, cells: list[str]) -> bool:
    at = next(at for at, cell in enumerate(cells) if cell)
    return at == pattern.first and (at in pattern.numeric or pattern.knows(cells[at]))


def _is_remark(body: Body, row: int) -> bool:
    grid, pattern, cells = body.grid, body.pattern, body.grid.row(row)
    words, is_prose = pattern.words(cells), bool(_PROSE.match(grid.text(row)))
    is_as_wide = grid.widths[row] == pattern.width
    if is_rule(cells) or (is_prose and 0 in pattern.numeric and cells[0] in words):
        return True
    # Between spaces, any sentence with a number in it has cells.
    if grid.is_aligned and not is_as_wide and not is_value(cells[0]):
        return bool(words) or is_prose or 2 * len(cells) <= pattern.width
    if pattern.is_data(cells):
        return False
    # It has no numbers to lose, but may be a row whose numbers are missing or mistyped.
    if not is_as_wide or (grid.is_aligned and body.valued[row]):
        return bool(words) or not body.valued[row]
    if filled(cells) == 1:
        return is_prose or (bool(words) and pattern.filled > 1)
    return is_prose and bool(words)
