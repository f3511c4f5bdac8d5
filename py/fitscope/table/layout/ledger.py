"""Rows among which totals are sought: their numbers, and what their labels add to the evidence."""

import re
from collections.abc import Callable

import numpy as np

from ...numerics.arrays import Floats, Indices
from ..grid import sample_rows
from ..result import Column
from .evidence import Evidence, Scales, Terms

SURE, DOUBTFUL = 4.5, 3.2  # digits of evidence
TALLEST_FOOT = 8  # rows
# Such a word adds to the evidence in a row's numbers. Alone, it only raises a question.
_HINT = re.compile(
    r"\b((sub-?)?tota+l[es]?|sum|mean|average|median|summe|gesamt\w*|insgesamt|mittelwert|somme"
    r"|suma|std\.? ?dev|итого|всего)\b|合[計计]",
    re.IGNORECASE,
)

Finding = tuple[Indices, float]  # rows, and the digits of evidence for them


def oddness_of(columns: list[Column]) -> Floats:
    """For each row, the digits of evidence in a label that is blank, or unlike the others."""
    count = len(columns[0].values)
    oddness = np.zeros(count)

    def mark(rows: Indices, digits: float) -> None:
        if len(rows) <= count / 3:
            oddness[rows] = np.maximum(oddness[rows], digits)

    first = columns[0]
    if first.kind != "text":
        mark(np.flatnonzero(np.isnan(first.values)), 2.5 if first.stray_count else 1.5)
    for column in columns[:4]:
        if column.codes is not None and column.levels:
            codes, levels = column.codes, column.levels
            mark(np.flatnonzero(codes < 0), 2.5 if column is first else 1)
            if len(levels) <= 2000:
                is_single = np.append(np.bincount(codes[codes >= 0]) == 1, False)
                is_unnumbered = np.array([not re.search(r"\d", text) for text in levels] + [False])
                mark(np.flatnonzero(is_single[codes]), 1)
                mark(np.flatnonzero(is_unnumbered[codes]), 1.5)
    return oddness


class Ledger:
    """Its methods count rows by their place among `rows`. `label_of` gives the words of a row."""

    def __init__(
        self, matrix: Floats, rows: Indices, oddness: Floats, label_of: Callable[[int], str]
    ) -> None:
        self.numbers = matrix if len(rows) == matrix.shape[1] else matrix[:, rows]
        self.rows, self.count = rows, len(rows)
        self.oddness, self.label_of = oddness[rows], label_of
        inner = np.arange(self.count) if self.count < 12 else np.arange(1, self.count - 4)
        self.scales = Scales(self.numbers[:, sample_rows(inner, 24)])
        # Most looks are at all rows but a few at either end, so those between are added up once.
        self.edge = min(TALLEST_FOOT, self.count // 2)
        self.middle = Terms.of(self.numbers[:, self.edge : self.count - self.edge])

    def weigh(self, row: int, terms: Terms) -> Evidence:
        return self.scales.weigh([(self.numbers[:, row], terms)])

    def terms(self, rows: Indices) -> Terms:
        return Terms.of(self.numbers[:, rows])

    def all_but(self, rows: list[int]) -> Terms:
        if any(self.edge <= row < self.count - self.edge for row in rows):
            return Terms.of(np.delete(self.numbers, rows, axis=1))
        ends = {*range(self.edge), *range(self.count - self.edge, self.count)}
        return self.middle + self.terms(np.array(sorted(ends.difference(rows)), np.intp))

    def is_hinted(self, row: int) -> bool:
        label = self.label_of(int(self.rows[row]))
        if not _HINT.search(label):
            return False
        neighbours = self.rows[max(row - 1, 0) : row + 2].tolist()
        return list(map(self.label_of, neighbours)).count(label) == 1

    def with_label(self, row: int, evidence: Evidence, terms: int) -> float:
        """The digits of evidence in a row's numbers and its label together."""
        if evidence.matches > evidence.misses and self.is_hinted(row):
            return max(evidence.digits, 0) + SURE - (0 if evidence.sums or terms > 2 else 1)
        oddness = float(self.oddness[row]) if evidence.digits >= 1 else 0
        # Two terms, or means alone, agree too easily in a table that follows a design.
        is_weak = not oddness and (terms < 3 or not evidence.sums)
        digits = evidence.digits + oddness - is_weak
        is_outvoted = not evidence.sums and evidence.matches <= evidence.misses
        return min(digits, DOUBTFUL) if is_outvoted else digits
