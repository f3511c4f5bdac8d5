"""Rows within a table that look like data, or let it go on, but may not be meant so."""

import re

import numpy as np

from ...numerics.arrays import Indices
from .. import questions
from ..grid import Grid
from ..result import Question, Span
from ..values.cell import is_value, is_word
from ..values.shapes import zeroed
from ..wording import shortened
from .header import even_step
from .rows import Rows
from .tables import Extent

_PAGE = re.compile(r"\b(page|seite|p[áa]gina|стр)\b|[页頁]", re.IGNORECASE)
_MOST_BLOCKS = 8  # that are offered as choices


def about_rows(rows: Rows, table: Extent) -> list[Question]:
    grid, data = rows.grid, rows.data
    if table.header is not None and not rows.kept[data[0]] and _numbers_columns(grid, data):
        return [questions.numbering(place_of(grid, data[0]))]
    if _alternates(grid, data) and not rows.kept[data[1]]:
        return [questions.alternation(place_of(grid, data[1]), grid.lines[data[1::2]].tolist())]
    titles = _titles_of_blocks(rows, table)
    if len(titles) and not rows.outside.any() and not rows.dropped[titles[0]]:
        blocks = np.split(data, data.searchsorted(titles[:_MOST_BLOCKS]))[:_MOST_BLOCKS]
        names = [_first_title(grid, data[0], titles[0]), *map(grid.text, titles[:_MOST_BLOCKS])]
        spans = [
            Span(int(grid.lines[block[0]]), int(grid.lines[block[-1]]), shortened(name))
            for block, name in zip(blocks, names, strict=False)
            if len(block)
        ]
        return [questions.blocks(place_of(grid, titles[0]), spans)]
    return []


def place_of(grid: Grid, row: int) -> questions.Place:
    return questions.Place(None, int(grid.lines[row]), shortened(grid.text(row)))


def _first_title(grid: Grid, start: int, second: int) -> str:
    """The title above the row `start` that differs from the `second` one only in its digits."""
    above = [row for row in range(max(0, start - 50), start) if grid.lines[row] not in grid.hidden]
    alike = [row for row in above if zeroed(grid.records[row]) == zeroed(grid.records[second])]
    return grid.text(alike[-1]) if alike else ""


def _numbers_columns(grid: Grid, rows: Indices) -> bool:
    """Whether the first row counts the columns off, as official tables do: (1) (2) (3), or 1 2 3.

    Without brackets, it must stand above rows that have few such small numbers.
    """
    cells = [cell for cell in grid.row(rows[0]) if is_value(cell)]
    numbers = [cell.strip("()") for cell in cells]
    if len(cells) < 3 or numbers[0] not in {"1", "2"} or even_step(numbers) != 1:
        return False
    below = [grid.row(row) for row in rows[1:5]]
    small = [sum(cell.isdecimal() and len(cell) == 1 for cell in row) for row in below]
    return numbers != cells or (len(below) == 4 and 2 * max(small) < len(cells))


def _alternates(grid: Grid, rows: Indices) -> bool:
    """Whether every other row annotates the one above, with its coverage or (standard errors).

    Such a row has no label of its own, and all its numbers are spelt another way.
    """
    sample = [grid.row(row) for row in rows[:12]]
    for upper, lower in zip(sample[::2], sample[1::2], strict=False):
        pairs = [pair for pair in zip(upper[1:], lower[1:], strict=False) if is_value(pair[1])]
        differ = [("." in a, "(" in a) != ("." in b, "(" in b) for a, b in pairs]
        if lower[0] not in {"", upper[0]} or any(map(is_word, lower[1:])):
            return False
        if len(differ) < 2 or not all(differ):
            return False
    return len(sample) >= 6


def _titles_of_blocks(rows: Rows, table: Extent) -> Indices:
    """New titles among the data: those above a repeat of the header, and "Run 2" after "Run 1"."""
    grid, data = rows.grid, rows.data
    asides = np.flatnonzero(rows.are("comment") | rows.are("label"))
    inner = asides[(asides > data[0]) & (asides < data[-1])]
    heads = rows.are("repeated-header")[inner + 1]
    is_candidate = heads | ~grid.commented[inner]
    own = set(grid.records[max(0, table.top - 50) : data[0]])
    numbered = set(map(zeroed, own))
    titles = [
        row
        for row, is_head in zip(inner[is_candidate].tolist(), heads[is_candidate], strict=True)
        if (record := grid.records[row]) not in own
        and (is_head or zeroed(record) in numbered)
        and not _PAGE.search(record)
    ]
    return np.array(titles, np.intp)
