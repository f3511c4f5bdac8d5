"""The rows of a file or sheet, each kept as one CSV record until its cells are needed."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..numerics.arrays import Bools, Indices
from . import limits
from .wording import shortened

CELL_END = "\x1f"  # never in a cell
STORED = "\x1c"  # white space that leads a workbook's own numbers, whose point is not in doubt
RESERVED = "\x00\x1a\x1c\x1f"  # read as spaces; 0x1A is the end-of-file mark of DOS
BLOCK_CELLS = 40_000
# Not #DIV/0!, #N/A, #1, or a column that is called # or %.
COMMENT = re.compile(
    r'\s*"?(#(?![^\W\d][\w/]*[!?]|N/A|\d|"?[,;\t|]+[^,;\t|\r])|%[ %]|%$|! |//|```)'
)

csv.field_size_limit(max(csv.field_size_limit(), limits.LONGEST_LINE))


def record_of(cells: Iterable[str], delimiter: str) -> str:
    return delimiter.join(
        '"' + cell.replace('"', '""') + '"'
        if delimiter in cell or '"' in cell or "\n" in cell or "\r" in cell
        else cell
        for cell in cells
    )


def load(
    records: Iterable[str], delimiter: str, dtype: DTypeLike, columns: Sequence[int] | None = None
) -> NDArray[Any]:
    return np.loadtxt(
        records, dtype, comments=None, delimiter=delimiter, quotechar='"', usecols=columns, ndmin=2
    )


@dataclass(frozen=True)
class Grid:
    """The rows that hold anything. They need not be equally long."""

    records: list[str]
    lines: Indices  # on which each row starts
    widths: Indices  # cells in each row, empty ones included
    openings: NDArray[np.uint32]  # the first three characters of each record, for a quick look
    blank: Indices  # the lines of the other rows
    delimiter: str
    separator: str | None  # as in Table
    hidden: frozenset[int] = frozenset()  # lines

    @classmethod
    def of(
        cls,
        records: list[str],
        lines: Indices,
        widths: Indices,
        delimiter: str,
        separator: str | None,
        hidden: frozenset[int] = frozenset(),
    ) -> "Grid":
        nothing = delimiter + ' \t\n\xa0\u3000"'
        openings = np.fromiter(records, "U3", len(records)).view(np.uint32).reshape(-1, 3)
        is_ink = (openings > ord('"')) & (openings < 128) & (openings != ord(delimiter))
        used = is_ink[:, 0] | is_ink[:, 1] | is_ink[:, 2]
        unsure = np.flatnonzero(~used).tolist()
        used[unsure] = [bool(records[row].lstrip(nothing)) for row in unsure]
        if not used.all():
            records = [records[row] for row in np.flatnonzero(used).tolist()]
        limits.check_with_titles(len(records), int(widths[used].sum(dtype=np.int64)))
        rows = records, lines[used], widths[used], openings[used]
        return cls(*rows, lines[~used], delimiter, separator, hidden)

    def __len__(self) -> int:
        return len(self.records)

    @property
    def is_aligned(self) -> bool:
        """Whether spaces alone part the cells, so that a cell cannot be empty."""
        return self.delimiter == " "

    @cached_property
    def after_blank(self) -> Bools:
        """The rows that a blank line sets off. Where blank lines are the rule, none does."""
        after = np.zeros(len(self) + 1, bool)
        after[self.lines.searchsorted(self.blank)] = True
        count = np.count_nonzero(after[1:-1])
        return after[:-1] & (count <= min(1000, max(2, len(self) // 2)))

    @cached_property
    def commented(self) -> Bools:
        """The rows that begin as a comment does."""
        first, second = self.openings[:, :2].T.copy()
        found: Bools = (first <= ord('"')) & (second <= ord('"'))  # indented
        for sign in map(ord, "#%!/`"):
            found |= (first == sign) | (second == sign)
        rows = np.flatnonzero(found).tolist()
        found[rows] = [bool(COMMENT.match(self.records[row])) for row in rows]
        return found

    def cells(self, row: int) -> list[str]:
        """A row's cells as they are written."""
        record = self.records[row]
        if '"' in record:
            return next(csv.reader([record], delimiter=self.delimiter))
        return record.split(self.delimiter)

    def row(self, row: int) -> list[str]:
        """A row's trimmed cells, up to the last that is filled."""
        cells = [cell.strip() for cell in self.cells(row)]
        while len(cells) > 1 and not cells[-1]:
            cells.pop()
        return cells

    def text(self, row: int) -> str:
        return " ".join(filter(None, self.row(row)))

    def excerpt(self, row: int) -> str:
        """The start of a row, to quote. A row that the sheet hides is never shown."""
        return "" if self.lines[row] in self.hidden else shortened(self.text(row))

    def blocks(self, rows: Indices, width: int) -> Iterator[list[str]]:
        """The records of these rows, a few thousand at a time, none shorter than `width`."""
        size = max(200, BLOCK_CELLS // width)  # each block costs something for each column
        for start in range(0, len(rows), size):
            part = rows[start : start + size]
            if part[-1] - part[0] == len(part) - 1:
                block = self.records[part[0] : part[-1] + 1]
            else:
                block = [self.records[row] for row in part.tolist()]
            lacking = width - self.widths[part]
            for at in np.flatnonzero(lacking > 0).tolist():
                block[at] += self.delimiter * int(lacking[at])
            yield block

    def columns(self, rows: Indices, columns: list[int]) -> list[str]:
        """Each column's cells as one string, with CELL_END between them."""
        pieces: list[list[str]] = [[] for _ in columns]
        for block in self.blocks(rows, max(columns) + 1) if columns else ():
            cells = load(block, self.delimiter, object, columns).T.tolist()
            for piece, column in zip(pieces, cells, strict=True):
                piece.append(CELL_END.join(column))
        return [CELL_END.join(piece) for piece in pieces]


def sample_rows(rows: Indices, count: int) -> list[int]:
    """At most `count` of the rows. Stepping by the golden ratio avoids any period in them."""
    if len(rows) > count:
        rows = rows[(np.arange(count) * 0.6180339887 % 1 * len(rows)).astype(np.intp)]
    return sorted(set(rows.tolist()))


def is_among(values: NDArray[Any], choices: Iterable[float]) -> Bools:
    """As `np.isin`, which may import `numpy.ma`, a part of NumPy that the browser does not load."""
    ordered = np.array([*sorted(choices), np.nan])
    found: Bools = ordered[ordered[:-1].searchsorted(values)] == values
    return found
