"""Columns of plain numbers, such as -12.5 or 1.5e-07, which NumPy reads straight from the records.

Most large files hold little else. Any column that this leaves is read by the shapes of its cells.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ..grid import CELL_END, STORED, Grid, load, spread
from ..result import Floats, Indices
from .cell import UNCALCULATED, is_missing
from .numbers import MARKS
from .readings import ACCOUNTING_DASH
from .shapes import zeroed

_SAMPLE = 40
_NUMBER = r" *[-+]?(?:0+(?:[{0}]0*)?|[{0}]0+)(?:[eE][-+]?0{{1,4}})? *"
_PLAIN = {name: re.compile(_NUMBER.format(mark)) for name, mark in MARKS.items()}
# Decimals that cannot be thousands.
_TELLING = r"(?<![\d.,])(?:\d*[{0}](?:\d\d?|\d{{4,}})|(?:0?|\d{{4,}})[{0}]\d+)(?![\d.,])"
_SHOWS = {name: re.compile(_TELLING.format(mark)) for name, mark in MARKS.items()}


@dataclass
class Plain:
    mark: str
    columns: dict[int, Floats] = field(default_factory=dict)
    is_shown: bool = False  # whether these columns leave no doubt about the mark
    is_dotted: bool = False  # whether one has cells like 1.234, which only the format settles
    gaps: set[str] = field(default_factory=set)  # what their missing cells say


def read_plain(
    grid: Grid, rows: Indices, columns: list[int], progress: Callable[[float], None]
) -> Plain:
    plain, columns = _choose(grid, rows, columns)
    if not columns:
        return plain
    plain.columns = {at: np.empty(len(rows)) for at in columns}
    start = 0
    for block in grid.blocks(rows, columns[-1] + 1):
        numbers = _read_block(block, grid.delimiter, plain)
        plain.columns = {at: plain.columns[at] for at in numbers}
        if not plain.columns:
            break
        for at, column in plain.columns.items():
            column[start : start + len(block)] = numbers[at]
        start += len(block)
        progress(start / len(rows))
    plain.columns = {
        at: column for at, column in plain.columns.items() if not np.isinf(column).any()
    }
    return plain


def _choose(grid: Grid, rows: Indices, columns: list[int]) -> tuple[Plain, list[int]]:
    """The file's decimal mark, and the columns whose sample is plain and leaves no doubt."""
    count = _SAMPLE if len(columns) < 200 else _SAMPLE // 4
    texts = grid.columns(np.array(spread(rows, count)), columns)
    samples = dict(zip(columns, texts, strict=True))
    showing = {
        mark: {at for at in columns if MARKS[mark] in samples[at] and shows.search(samples[at])}
        for mark, shows in _SHOWS.items()
    }
    commas = len(showing["comma"]) > len(showing["point"]) and grid.delimiter != ","
    mark, other = ("comma", "point") if commas and grid.separator else ("point", "comma")
    is_rule = mark == "point" and grid.separator in {",", " "} and not showing[other]
    # Further down a column of whole numbers, 1.234 needs the rest of the file to settle it.
    is_settled = is_rule or bool(showing[mark] and not showing[other] and grid.separator)
    is_settled = is_settled or not any("." in record for record in grid.records)

    plain, chosen = Plain(mark), []
    for at, sample in samples.items():
        shapes = set(zeroed(sample).split(CELL_END))
        gaps = set(filter(_is_gap, shapes))
        if shapes == gaps or not all(_is_plain(shape, mark) for shape in shapes - gaps):
            continue
        is_whole = MARKS[mark] not in sample
        is_ruled = is_rule and "000" not in shapes  # beside 840, 12.500 may have thousands
        if at in showing[mark] or STORED in sample or is_ruled or (is_whole and is_settled):
            chosen.append(at)
            plain.gaps |= gaps
            plain.is_shown |= at in showing[mark] and STORED not in sample
            plain.is_dotted |= is_rule and not is_whole
    return plain, chosen


def _is_plain(shape: str, mark: str) -> bool:
    return shape.startswith(STORED) or bool(_PLAIN[mark].fullmatch(shape))


def _is_gap(cell: str) -> bool:
    return is_missing(cell) and cell != UNCALCULATED and not ACCOUNTING_DASH.fullmatch(cell)


def _read_block(block: list[str], delimiter: str, plain: Plain) -> dict[int, Floats]:
    """The block's numbers, for each column that is still plain."""
    records = _with_nan(block, delimiter, plain.gaps) if plain.gaps else block
    if plain.mark == "comma":
        records = [record.replace(".", "?").replace(",", ".") for record in records]
    try:
        numbers = load(records, delimiter, float, list(plain.columns))
    except ValueError:
        return _cell_by_cell(block, delimiter, plain)
    return dict(zip(plain.columns, numbers.T, strict=True))


def _with_nan(block: list[str], delimiter: str, gaps: set[str]) -> list[str]:
    """The records with nan in their gaps. To split and join searches once, and `replace` twice."""
    # With a delimiter on either side of every cell, a gap is found by a plain search.
    between = f"{delimiter}\0{delimiter}"
    text = delimiter + between.join(block) + delimiter
    for gap in sorted(gaps, reverse=True):
        if gap[-1:].isalpha():  # no number begins like it
            text = f"{delimiter}nan".join(text.split(delimiter + gap))
        else:
            for _ in range(2):  # neighbours share a delimiter
                text = f"{delimiter}nan{delimiter}".join(text.split(delimiter + gap + delimiter))
    return text[1:-1].split(between)


def _cell_by_cell(block: list[str], delimiter: str, plain: Plain) -> dict[int, Floats]:
    """Learns the block's marks for missing. A column with any other cell is given up."""
    numbers, columns = {}, list(plain.columns)
    for at, cells in zip(columns, load(block, delimiter, object, columns).T.tolist(), strict=True):
        shapes = set(zeroed(CELL_END.join(cells)).split(CELL_END))
        gaps = set(filter(_is_gap, shapes))
        if all(_is_plain(shape, plain.mark) for shape in shapes - gaps):
            texts = ["nan" if cell in gaps else cell.strip().replace(",", ".") for cell in cells]
            numbers[at] = np.array(texts, float)
            if len(plain.gaps) < 10:
                plain.gaps |= gaps
    text = "".join(block)
    plain.gaps |= {f'"{gap}"' for gap in plain.gaps if f'"{gap}"' in text and '"' not in gap}
    return numbers
