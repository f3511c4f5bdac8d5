"""What the rows of a table's body have in common, and how any other row compares with them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ...numerics.arrays import Bools, Indices
from ..grid import STORED, Grid, sample_rows
from ..values.cell import RULE, is_value, is_word
from ..values.shapes import zeroed

_MARGIN = 200  # rows
_DIGIT = re.compile(r"\d")


def rows_with_values(grid: Grid) -> Bools:
    """Whether each row has a number, date or time."""
    # Deep within a run of equally long rows, to begin with a digit is proof enough.
    chars = grid.openings
    is_digit = (chars >= ord("0")) & (chars <= ord("9"))
    is_lead = (chars == ord("-")) | (chars == ord('"')) | (chars == ord(STORED))
    follows_lead = is_digit[:, 1] | (is_lead[:, 1] & is_digit[:, 2])
    found: Bools = is_digit[:, 0] | (is_lead[:, 0] & follows_lead)
    found[1:] &= (np.diff(grid.widths) == 0) & ~grid.after_blank[1:]
    found[:_MARGIN] = found[-_MARGIN:] = False

    edge = re.escape(grid.delimiter)
    number = re.compile(rf'{edge}[ "{STORED}]{{0,9}}-?[0-9][-0-9.,]{{0,30}}"?(?:{edge}|$)')
    unsure = np.flatnonzero(~found).tolist()
    found[unsure] = [bool(number.search(grid.records[row])) for row in unsure]
    # #ff0000 may be a row's label. So may "% change", except in aligned text.
    label = re.compile(r'"?#\w' if grid.separator == " " else r'"?(#|% )\w')
    is_comment = grid.commented.copy()
    comments = np.flatnonzero(is_comment).tolist()
    is_comment[comments] = [not label.match(grid.records[row]) for row in comments]
    for row in np.flatnonzero(~found & ~is_comment).tolist():
        found[row] = _DIGIT.search(grid.records[row]) and any(map(is_value, grid.cells(row)))
    return found & ~is_comment


def median_high(counts: Iterable[int]) -> int:
    ordered = sorted(counts)
    return ordered[len(ordered) // 2]


def filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def is_rule(cells: list[str]) -> bool:
    return bool(RULE.fullmatch(" ".join(cells)))


@dataclass(frozen=True)
class Pattern:
    width: int  # cells in a row
    filled: int  # of which so many are filled, as a rule
    values: int  # and so many are numbers, dates or times
    numeric: list[int]  # the columns that hold mostly numbers, dates or times
    first: int  # the first column that is used
    labels: frozenset[str]  # the shapes of what it holds
    marks: frozenset[str] = frozenset()  # words that recur among those, such as ND: never names

    @classmethod
    def of(cls, grid: Grid, rows: Indices) -> "Pattern":
        width = int(grid.widths[rows[0]])
        sample = [grid.row(row) for row in sample_rows(rows, min(24, max(3, 5000 // width)))]
        numeric = []
        for column in range(max(map(len, sample))):
            cells = [row[column] for row in sample if column < len(row)]
            values = sum(map(is_value, cells))
            if 2 * values > len(cells) or values >= max(1, sum(map(is_word, cells))):
                numeric.append(column)
        usual = median_high(sum(map(is_value, row)) for row in sample)
        first = min(next((at for at, cell in enumerate(row) if cell), 0) for row in sample)
        labels = frozenset(zeroed(cell) for row in sample for cell in row[first : first + 1])
        return cls(width, median_high(map(filled, sample)), usual, numeric, first, labels)

    def with_marks(self, grid: Grid, rows: Indices) -> "Pattern":
        """Learns the marks from rows that have values."""
        sample = sample_rows(rows, min(100, 2000 // self.width))
        counts = Counter(word for row in sample for word in set(self.words(grid.row(row))))
        return replace(self, marks=frozenset(word for word in counts if counts[word] > 1))

    def knows(self, label: str) -> bool:
        """Whether the body has this label too, as it is or with other digits."""
        return zeroed(label) in self.labels

    def at_numbers(self, cells: list[str]) -> list[str]:
        """What a row has in the numeric columns."""
        return [cells[at] for at in self.numeric if at < len(cells) and cells[at]]

    def words(self, cells: list[str]) -> list[str]:
        return [cell for cell in self.at_numbers(cells) if is_word(cell) and cell not in self.marks]

    def is_full(self, cells: list[str]) -> bool:
        # The header of a column of row names is often empty.
        return 2 * filled(cells) > self.filled or (not cells[0] and len(cells) == self.filled == 2)

    def is_data(self, cells: list[str]) -> bool:
        """Whether a row has values, and no more words than values, where the body has values."""
        return sum(map(is_value, self.at_numbers(cells))) >= max(1, len(self.words(cells)))

    def is_labels(self, cells: list[str]) -> bool:
        """Whether a row has words, and no values, where the body has values."""
        if any(map(is_value, self.at_numbers(cells))) or is_rule(cells):
            return False
        return bool(self.words(cells)) and (filled(cells) > 1 or self.is_full(cells))
