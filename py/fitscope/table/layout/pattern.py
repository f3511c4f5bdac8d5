"""What the rows of a table's body have in common, and how any other row compares with them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ..grid import STORED, Grid, spread
from ..result import Indices, Mask
from ..values.cell import COMMENT, RULE, is_value, is_word

_MARGIN = 200  # rows
_DIGIT = re.compile(r"\d")


def rows_with_values(grid: Grid) -> Mask:
    """Whether each row has a number, date or time."""
    # Deep within a run of equally long rows, to begin with a digit is proof enough.
    chars = grid.openings
    is_digit = (chars >= ord("0")) & (chars <= ord("9"))
    is_lead = (chars == ord("-")) | (chars == ord('"')) | (chars == ord(STORED))
    follows_lead = is_digit[:, 1] | (is_lead[:, 1] & is_digit[:, 2])
    found: Mask = is_digit[:, 0] | (is_lead[:, 0] & follows_lead)
    found[1:] &= (np.diff(grid.widths) == 0) & ~grid.after_blank[1:]
    found[:_MARGIN] = found[-_MARGIN:] = False

    edge = re.escape(grid.delimiter)
    number = re.compile(rf'{edge}[ "{STORED}]{{0,9}}-?[0-9][-0-9.,]{{0,30}}"?(?:{edge}|$)')
    # #ff0000 may be a row's label. So may "% change", except in aligned text.
    label = re.compile(r'"?#\w' if grid.separator == " " else r'"?(#|% )\w')

    def has_value(row: int) -> bool:
        record = grid.records[row]
        if record[0] in ' "#%/`' and COMMENT.match(record) and not label.match(record):
            return False
        return bool(
            number.search(record) or (_DIGIT.search(record) and any(map(is_value, grid.cells(row))))
        )

    unsure = np.flatnonzero(~found).tolist()
    found[unsure] = list(map(has_value, unsure))
    return found


def alternates(grid: Grid, rows: Indices) -> bool:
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
    marks: frozenset[str] = frozenset()  # words that recur among those, such as ND: never names

    @classmethod
    def of(cls, grid: Grid, rows: Indices) -> "Pattern":
        width = int(grid.widths[rows[0]])
        sample = [grid.row(row) for row in spread(rows, min(24, max(3, 5000 // width)))]
        numeric = []
        for column in range(max(map(len, sample))):
            cells = [row[column] for row in sample if column < len(row)]
            values = sum(map(is_value, cells))
            if 2 * values > len(cells) or values >= max(1, sum(map(is_word, cells))):
                numeric.append(column)
        usual = median_high(sum(map(is_value, row)) for row in sample)
        return cls(width, median_high(map(filled, sample)), usual, numeric)

    def with_marks(self, grid: Grid, rows: Indices) -> "Pattern":
        """Learns the marks from rows that have values."""
        sample = spread(rows, min(100, 2000 // self.width))
        counts = Counter(word for row in sample for word in set(self.words(grid.row(row))))
        return replace(self, marks=frozenset(word for word in counts if counts[word] > 1))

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
