"""Whether a row that interrupts a body is a header, or belongs with the data.

1. A header has names where the body has numbers: words, or values of another sort, such as years.
2. With no data above it, such a row is a header.
3. Below data it must be set apart. Otherwise one word is a slip, and several are asked about.
"""

from typing import Literal

from .body import Body
from .header import could_name, header_cells, names_by_values

Role = Literal["header", "data", "either"]


def role_of(body: Body, row: int) -> Role:
    grid, pattern = body.grid, body.pattern
    if grid.lines[row] in body.kept:
        return "data"
    if body.valued[row]:
        return "header" if _names_despite_values(body, row) else "data"
    if not could_name(grid, row, pattern):
        return "data"

    above = body.data_above(row)
    cells = header_cells(grid, row, pattern)
    if grid.commented[row]:  # only the last line of the comments can name the columns
        is_last = body.valued[row + 1 : row + 2].any()
        return "header" if is_last and (above is None or grid.after_blank[above + 1]) else "data"
    if above is None:
        is_title = not pattern.is_full(cells) and grid.after_blank[row + 1 : row + 2].any()
        return "data" if is_title else "header"
    if grid.records[row] in body.preamble:
        return "header"  # the first one, again
    return "data" if _shares_a_category(body, cells) else _role_below(body, above, row, cells)


def _names_despite_values(body: Body, row: int) -> bool:
    grid, pattern, cells = body.grid, body.pattern, body.grid.row(row)
    is_first = row == body.low or grid.after_blank[row] or not body.usual[row - 1]
    is_as_wide = abs(len(cells) - pattern.filled) <= max(1, pattern.width - pattern.filled)
    if not (is_first and is_as_wide and pattern.is_full(cells)):
        return False
    if body.usual[row] and len(pattern.words(cells)) > 1 and row <= body.run[0]:
        return body.data_above(row) is None and not grid.is_aligned
    return names_by_values(grid, row, pattern)


def _shares_a_category(body: Body, cells: list[str]) -> bool:
    texts = [(at, cell) for at, cell in enumerate(cells) if at not in body.pattern.numeric]
    return any(cell and [cell] == row[at : at + 1] for at, cell in texts for row in body.sample)


def _role_below(body: Body, above: int, row: int, cells: list[str]) -> Role:
    grid, pattern = body.grid, body.pattern
    if grid.after_blank[above + 1 : row].any():
        return "header"  # under a blank line and a title
    if len(set(pattern.words(cells))) > 1:
        has_title, is_as_wide = grid.widths[row - 1] == 1, grid.widths[row] == pattern.width
        return "header" if grid.after_blank[row] or has_title or not is_as_wide else "either"
    if not grid.after_blank[row]:
        return "data"
    # One word, after a blank line. It names all the numbers only if there is one column of them.
    if len(pattern.numeric) > 1:
        return "header" if len(cells) < pattern.filled else "data"
    if body.first_value == body.low or grid.row(body.first_value - 1)[0].endswith(":"):
        return "header"  # above it are settings, and no table
    return "data" if len(cells) > 2 and above == body.first_value else "either"
