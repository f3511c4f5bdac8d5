"""Columns of plain numbers, such as -12.5 or 1.5e-07, which NumPy reads straight from the records.

Most large files hold little else. Any column that this leaves is read by the shapes of its cells.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from operator import length_hint

import numpy as np

from ...numerics.arrays import Floats, Indices
from ..grid import CELL_END, STORED, Grid, load, sample_rows
from .cell import UNCALCULATED, is_missing
from .numbers import MARKS
from .readings import ACCOUNTING_DASH, Reading, Readings
from .shapes import zeroed

_SAMPLE = 40
_MOST_WORDS = 10  # each costs a search of the file
_MOST_RETRIES = 12  # of a block, each after learning the words of one more row
_NUMBER = r" *[-+]?(?:0+(?:[{0}]0*)?|[{0}]0+)(?:[eE][-+]?0{{1,4}})? *"
_PLAIN = {name: re.compile(_NUMBER.format(mark)) for name, mark in MARKS.items()}
# Decimals that cannot be thousands.
_TELLING = r"(?<![\d.,])(?:\d*[{0}](?:\d\d?|\d{{4,}})|(?:0?|\d{{4,}})[{0}]\d+)(?![\d.,])"
_SHOWS = {name: re.compile(_TELLING.format(mark)) for name, mark in MARKS.items()}


@dataclass
class Plain:
    """A missing cell is NaN, and a stray word is infinite."""

    mark: str
    columns: dict[int, Floats] = field(default_factory=dict)
    is_shown: bool = False  # whether these columns leave no doubt about the mark
    is_dotted: bool = False  # whether one has cells like 1.234, which only the format settles
    gaps: set[str] = field(default_factory=set)  # what their missing cells say
    strays: set[str] = field(default_factory=set)

    def readings(self, at: int, places: Indices | None) -> Readings:
        """The one reading of a column, on some of its rows or else on all."""
        values = self.columns[at] if places is None else self.columns[at][places]
        unread = np.flatnonzero(~np.isfinite(values))
        gaps = unread[np.isnan(values[unread])]
        if len(gaps) < len(unread):
            values = np.where(np.isinf(values), np.nan, values)
        return Readings([Reading(f"number:{self.mark}", values)], gaps)


def read_plain(
    grid: Grid, rows: Indices, columns: list[int], progress: Callable[[float], None]
) -> Plain:
    plain, columns = _choose(grid, rows, columns)
    plain.columns = {at: np.empty(len(rows)) for at in columns}
    start = 0
    for block in grid.blocks(rows, columns[-1] + 1) if columns else ():
        numbers = _read_block(block, grid.delimiter, plain)
        for column, part in zip(plain.columns.values(), numbers.T, strict=True):
            column[start : start + len(block)] = part
        start += len(block)
        progress(start / len(rows))
    # Many strays may make it a column of text.
    for at, column in list(plain.columns.items()):
        strays = np.count_nonzero(np.isinf(column))
        if strays and 10 * strays > np.count_nonzero(~np.isnan(column)):
            del plain.columns[at]
    return plain


def _choose(grid: Grid, rows: Indices, columns: list[int]) -> tuple[Plain, list[int]]:
    """The file's decimal mark, and the columns whose sample is plain and leaves no doubt."""
    count = _SAMPLE if len(columns) < 200 else _SAMPLE // 4
    texts = grid.columns(np.array(sample_rows(rows, count)), columns)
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


def _read_block(block: list[str], delimiter: str, plain: Plain) -> Floats:
    """The block's numbers, for each column that is still plain.

    If NumPy stops at a row, that row's words are learnt, and the block is read again.
    """
    for _ in range(_MOST_RETRIES):
        if not plain.columns:
            break
        unread = iter(_as_numpy_reads(block, delimiter, plain))
        try:
            return load(unread, delimiter, float, list(plain.columns))
        except ValueError:
            _learn(block[-1 - length_hint(unread)], delimiter, plain)
    plain.columns = {}
    return np.empty((len(block), 0))


def _learn(record: str, delimiter: str, plain: Plain) -> None:
    """Learns a row's marks for missing and its stray words. Any other cell ends its column."""
    cells = load([record], delimiter, object)[0]
    for at in list(plain.columns):
        cell = cells[at]
        if _is_plain(zeroed(cell), plain.mark):
            continue
        known = plain.gaps if _is_gap(cell) else plain.strays if cell.isalpha() else None
        if known is None or (cell not in known and len(known) >= _MOST_WORDS):
            del plain.columns[at]
        else:
            known |= {cell, f'"{cell}"'} if f'"{cell}"' in record else {cell}


def _as_numpy_reads(block: list[str], delimiter: str, plain: Plain) -> list[str]:
    """The records with decimal points, nan in their gaps, and inf for their stray words."""
    if plain.gaps or plain.strays:
        # With a delimiter on either side of every cell, a word is found by a plain search.
        between = f"{delimiter}\0{delimiter}"
        text = delimiter + between.join(block) + delimiter
        for word in sorted(plain.gaps | plain.strays, reverse=True):
            number = "nan" if word in plain.gaps else "inf"
            # To split and join searches once, and `replace` twice.
            if word[-1:].isalpha():  # no number begins like it
                text = (delimiter + number).join(text.split(delimiter + word))
            else:
                for _ in range(2):  # neighbours share a delimiter
                    cut = text.split(delimiter + word + delimiter)
                    text = (delimiter + number + delimiter).join(cut)
        block = text[1:-1].split(between)
    if plain.mark == "comma":
        return [record.replace(".", "?").replace(",", ".") for record in block]
    return block
