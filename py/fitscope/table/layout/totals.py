"""Rows that sum up other rows. Arithmetic decides, wherever they stand and whatever their label.

A label that is unlike the others adds to the evidence, and a search of many places takes from it.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import log10

import numpy as np

from ..grid import is_among, spread
from ..result import Column, Floats, Indices
from .evidence import Evidence, Scales, Terms, is_statistic, sum_tolerance

SURE, DOUBTFUL = 4.5, 3.2  # digits of evidence
_MOST_COLUMNS = 8
_TALLEST_FOOT = 8
# Such a word tips a small table's scales, or raises a question. Alone, it never drops a row.
_HINT = re.compile(
    r"\b((sub-?)?tota+l[es]?|sum|mean|average|median|summe|gesamt\w*|insgesamt|mittelwert|somme"
    r"|suma|std\.? ?dev|итого|всего)\b|合[計计]",
    re.IGNORECASE,
)

Finding = tuple[Indices, float]  # rows, and the digits of evidence for them


@dataclass(frozen=True)
class Totals:
    sure: Indices
    doubtful: list[Indices]
    remarks: Indices  # rows without a number, below a closing total


def find_totals(
    columns: list[Column], numbers: list[Floats], label_of: Callable[[int], str]
) -> Totals:
    """`numbers` has the numeric columns, and `label_of` gives the words of a row."""
    none = np.zeros(0, np.intp)
    if not numbers:
        return Totals(none, [], none)
    # A wide table's last row may have a total under one column only.
    filled = [at for at, column in enumerate(numbers) if not np.isnan(column[-1])]
    chosen = {*spread(np.arange(len(numbers)), _MOST_COLUMNS), *filled[-1:]}
    matrix = np.array([numbers[at] for at in sorted(chosen)])
    rows = present = np.flatnonzero(~np.isnan(matrix).all(axis=0))
    levels = [column.codes for column in columns if column.codes is not None][:4]
    oddness = _oddness(columns)
    sure = [none]
    doubtful: list[Indices] = []
    with np.errstate(all="ignore"):
        # Once subtotals are gone, the grand total adds up, and the other way round.
        while len(rows) > 2 and len(sure) < 20:
            search = _Search(matrix, rows, oddness, label_of)
            findings = []
            for finding in search.findings(levels):
                findings.append(finding)
                if finding[1] >= SURE:
                    break
            found, digits = max(findings, key=lambda finding: finding[1], default=(none, 0.0))
            if digits < DOUBTFUL:
                break
            (sure if digits >= SURE else doubtful).append(rows[found])
            rows = np.delete(rows, found)
            if len(doubtful) > _TALLEST_FOOT:
                break
    totals = np.concatenate(sure)
    if not len(totals):
        return Totals(totals, doubtful, none)
    if len(rest := _below_closing_total(present, totals)):
        doubtful = [found for found in doubtful if found.min() < rest[0]] + [rest]
    remarks = np.arange(totals.max() + 1, matrix.shape[1])
    return Totals(totals, doubtful, remarks if totals.max() == present[-1] else none)


def _below_closing_total(rows: Indices, totals: Indices) -> Indices:
    """A few rows below a closing total may be further statistics, or data that was added later."""
    data = rows[~is_among(rows, totals)]
    below: Indices = data[data > totals.min()]
    return below if len(below) < min(_TALLEST_FOOT, len(data) / 2) else below[:0]


def _oddness(columns: list[Column]) -> Floats:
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


class _Search:
    """One look for totals among `rows`. It counts rows by their place among these."""

    def __init__(
        self, matrix: Floats, rows: Indices, oddness: Floats, label_of: Callable[[int], str]
    ) -> None:
        self.numbers = matrix if len(rows) == matrix.shape[1] else matrix[:, rows]
        self.rows, self.count, self.oddness, self.label_of = (
            rows,
            len(rows),
            oddness[rows],
            label_of,
        )
        inner = np.arange(self.count) if self.count < 12 else np.arange(1, self.count - 4)
        self.scales = Scales(self.numbers[:, spread(inner, 24)])
        # Most looks are at all rows but a few at either end, so those between are added up once.
        self.edge = min(_TALLEST_FOOT, self.count // 2)
        self.middle = Terms.of(self.numbers[:, self.edge : self.count - self.edge])

    def findings(self, levels: list[Indices]) -> Iterator[Finding]:
        order = np.arange(self.count)
        for direction in order, order[::-1]:
            yield from self._at_the_end(direction)
        for codes in levels:
            yield from self._a_category(codes[self.rows])
        for direction in order, order[::-1]:
            yield from self._subtotals(direction)
            yield from self._subtotals(direction[1:])  # past a grand total
        yield from self._anywhere()
        yield from self._unproven()

    def _weigh(self, row: int, terms: Terms) -> Evidence:
        return self.scales.weigh([(self.numbers[:, row], terms)])

    def _terms(self, rows: Indices) -> Terms:
        return Terms.of(self.numbers[:, rows])

    def _all_but(self, rows: list[int]) -> Terms:
        if any(self.edge <= row < self.count - self.edge for row in rows):
            return Terms.of(np.delete(self.numbers, rows, axis=1))
        ends = {*range(self.edge), *range(self.count - self.edge, self.count)}
        return self.middle + self._terms(np.array(sorted(ends.difference(rows)), np.intp))

    def _is_hinted(self, row: int) -> bool:
        label = self.label_of(int(self.rows[row]))
        if not _HINT.search(label):
            return False
        neighbours = self.rows[max(row - 1, 0) : row + 2].tolist()
        return list(map(self.label_of, neighbours)).count(label) == 1

    def _with_label(self, row: int, evidence: Evidence, terms: int) -> float:
        if evidence.matches > evidence.misses and self._is_hinted(row):
            return max(evidence.digits, 0) + SURE - (0 if evidence.sums or terms > 2 else 1)
        oddness = float(self.oddness[row]) if evidence.digits >= 1 else 0
        # Two terms, or means alone, agree too easily in a table that follows a design.
        is_weak = not oddness and (terms < 3 or not evidence.sums)
        digits = evidence.digits + oddness - is_weak
        is_outvoted = not evidence.sums and evidence.matches <= evidence.misses
        return min(digits, DOUBTFUL) if is_outvoted else digits

    def _at_the_end(self, order: Indices) -> Iterator[Finding]:
        """The last row sums up all the others, or the last few give several of their statistics."""
        for size in range(1, min(_TALLEST_FOOT, self.count - 2) + 1):
            foot = order[-size:].tolist()
            terms = self._all_but(foot)
            count = self.count - size
            evidence = {row: self._weigh(row, terms) for row in foot}
            digits = {row: self._with_label(row, evidence[row], count) for row in foot}
            best = max(digits.values())
            if best < DOUBTFUL:
                continue
            others = self.numbers[:, order[:-size]]
            found = [
                row
                for row in foot
                if digits[row] >= DOUBTFUL or is_statistic(self.numbers[:, row], others)
            ]
            if len(found) < size and not any(map(self._is_hinted, found)):
                best -= 2 * log10(size)
            if foot[0] in found:
                yield np.array(found), best
            elif any(each.sums and each.digits > SURE + 1 for each in evidence.values()):
                # The total passes over some rows, as the EU's does over the euro area's.
                yield np.array([row for row in foot if row not in found]), DOUBTFUL

    def _a_category(self, codes: Indices) -> Iterator[Finding]:
        """Each row of one category sums up the rows of the others: World, for every year."""
        sizes = np.bincount(codes + 1)
        used = np.flatnonzero(sizes)
        if not 3 <= len(used) <= 2000:
            return
        if sizes[used].min() < 2 or np.ptp(sizes[used]):
            yield from self._half_of_all(codes + 1, sizes)
            return
        panel = np.argsort(codes.astype(np.int16), kind="stable").reshape(len(used), -1)
        rounds = panel.T[spread(np.arange(panel.shape[1]), 6)]
        sizes = np.nan_to_num(np.abs(self.numbers[:, rounds])).sum(axis=1)
        for level in set(sizes.argmax(axis=1).tolist()):
            claims = [
                (self.numbers[:, rows[level]], self._terms(np.delete(rows, level)))
                for rows in rounds
            ]
            evidence = self.scales.weigh(claims)
            if evidence.sums >= len(claims) and all(self.scales.weigh([c]).sums for c in claims):
                hint = 2 * self._is_hinted(panel[level, 0])
                yield panel[level], evidence.digits + hint - log10(len(used))

    def _half_of_all(self, codes: Indices, sizes: Indices) -> Iterator[Finding]:
        """Where years are absent here and there, World's few rows still hold half of a column."""
        for column, grain in zip(self.numbers, self.scales.grains, strict=True):
            sums = np.bincount(codes, np.fmax(column, 0))
            level = int(sums.argmax())
            is_half = abs(2 * sums[level] - sums.sum()) + grain <= 0.001 * sums[level]
            is_shared = sums[level] > 1.2 * np.fmax.reduce(column)  # among several of its rows
            if is_half and is_shared and sizes[level] <= self.count / 4:
                yield np.flatnonzero(codes == level), DOUBTFUL

    def _subtotals(self, order: Indices) -> Iterator[Finding]:
        """Groups of rows follow one another, each closed by its sum."""
        found: list[int] = []
        groups: list[Terms] = []
        claims: list[tuple[Floats, Terms]] = []
        start, cost = 0, 0.0
        while (end := self._group_end(order, start, bool(found))) is not None:
            groups.append(self._terms(order[start:end]))
            found.append(int(order[end]))
            if len(claims) < 20:
                claims.append((self.numbers[:, order[end]], groups[-1]))
                oddness = 3 if self._is_hinted(found[-1]) else self.oddness[found[-1]]
                cost += 1 + log10(end - start) - oddness
            start = end + 1
            while start < len(order) and self._closes_groups(int(order[start]), groups):
                found.append(int(order[start]))
                start += 1
        if found and not self._is_a_series(order):
            is_complete = start >= len(order) - 2 and len(groups) > 1
            digits = self.scales.weigh(claims).digits - cost - (0 if is_complete else 2)
            yield np.array(found), digits

    def _is_a_series(self, order: Indices) -> bool:
        """Whether row after row is the sum of the two before it, as Fibonacci's numbers are."""
        first = self.numbers[:, order[:5]]
        return len(order) > 4 and np.allclose(first[:, 2:], first[:, 1:-1] + first[:, :-2], atol=0)

    def _group_end(self, order: Indices, start: int, may_be_single: bool) -> int | None:
        """The place of the first row that sums up all from `start` to itself."""
        for reach in 32, 1_000, len(order) if self.oddness.any() else 0:
            rows = order[start : start + reach]
            numbers = self.numbers[:, rows]
            terms = np.where(np.isnan(numbers), 0, numbers)
            before = terms.cumsum(axis=1) - terms
            counts = np.arange(len(rows), dtype=float)
            places, is_odd = self.scales.places[:, None], self.oddness[rows] > 0
            tolerance = sum_tolerance(numbers, counts, places)
            is_sum = ((np.abs(numbers - before) <= tolerance) & (numbers != 0)).any(axis=0)
            is_mean = (np.abs(numbers - before / counts) <= places).all(axis=0) & is_odd
            ends = np.flatnonzero((is_sum | is_mean) & (counts >= 1))[:10].tolist()
            for end in sorted(ends, key=lambda end: not is_odd[end]):
                is_marked = is_odd[end] or self._is_hinted(rows[end])
                evidence = self._weigh(rows[end], self._terms(rows[:end]))
                adds_up = evidence.digits >= 3 or (evidence.matches and not evidence.misses)
                if adds_up and (end > 1 or is_marked or (may_be_single and evidence.matches > 1)):
                    return start + int(end)
            if start + reach >= len(order):
                break
        return None

    def _closes_groups(self, row: int, groups: list[Terms]) -> bool:
        """Whether a row sums up the last several groups, as a region does its districts."""
        values = self.numbers[:, row]
        terms = groups[-1]
        for size, group in enumerate(reversed(groups[-200:-1]), 2):
            terms += group
            if (np.abs(values - terms.total) <= 0.02 * np.abs(values)).any():
                evidence = self._weigh(row, terms)
                if evidence.sums and evidence.digits >= 2 + log10(size):
                    return True
            if not (np.abs(terms.total) < np.abs(values)).any():
                break
        return False

    def _anywhere(self) -> Iterator[Finding]:
        """A row in the middle sums up all the others, as All does between Albania and Angola."""
        every = self._all_but([])
        odd = np.flatnonzero(self.oddness).tolist()
        rows = set(odd if len(odd) <= 3 else ())
        for column, total, high in zip(self.numbers, every.total, every.high, strict=True):
            if abs(2 * high - total) <= 0.02 * high:
                rows.add(int((column == high).argmax()))
        for row in sorted(rows):
            terms = self._all_but([row])
            digits = self._with_label(row, self._weigh(row, terms), self.count - 1)
            yield np.array([row]), digits - min(1, log10(self.count))

    def _unproven(self) -> Iterator[Finding]:
        """A first or last row that is called a total, or is nearly one, raises a question."""
        for row in self.count - 1, 0:
            others = [other for other in spread(np.arange(self.count), 30) if other != row]
            if self._is_hinted(row) and 10 * sum(map(self._is_hinted, others)) <= len(others):
                yield np.array([row]), DOUBTFUL
            values, terms = self.numbers[:, row], self._all_but([row])
            miss, stands_out = np.abs(values - terms.total), values > 3 * terms.high
            # A total may count cells that are withheld, or be exact in one column among rates.
            withheld = np.minimum(0.2, 1 - terms.count / np.ptp(self.rows))
            is_near = stands_out & (miss < (0.1 + 2 * withheld) * values)
            is_exact = stands_out & (miss + self.scales.grains < 0.002 * values)
            if is_exact.any() or (self.count > 8 and is_near.sum() + (self.oddness[row] > 0) > 1):
                yield np.array([row]), DOUBTFUL
