"""Rows that sum up other rows. Arithmetic decides, wherever they stand and whatever their label.

A total may close or open the table, be a category, close a group, or stand anywhere. Each is tried,
and weighed in digits (evidence.py): an unusual label adds to them, and a search of many places
takes from them. A sure total is left out, a doubtful one is asked about, and the search goes on.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import log10

import numpy as np

from ...numerics.arrays import Floats, Indices
from ..grid import is_among, sample_rows
from ..result import Column
from .evidence import is_statistic
from .ledger import DOUBTFUL, SURE, TALLEST_FOOT, Finding, Ledger, oddness_of
from .subtotals import subtotals

_MOST_COLUMNS = 8
_FULL_MARKS = re.compile(
    r"\b(possibles?|posibles?|out of|m[aá]x(im\w+)?|full marks|barème)\b|[満满][点分]",
    re.IGNORECASE,
)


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
    chosen = {*sample_rows(np.arange(len(numbers)), _MOST_COLUMNS), *filled[-1:]}
    matrix = np.array([numbers[at] for at in sorted(chosen)])
    rows = present = np.flatnonzero(~np.isnan(matrix).all(axis=0))
    levels = [column.codes.astype(np.intp) for column in columns if column.codes is not None][:4]
    oddness = oddness_of(columns)
    sure = [none]
    doubtful: list[Indices] = []
    with np.errstate(all="ignore"):
        # Once subtotals are gone, the grand total adds up, and the other way round.
        while len(rows) > 2 and len(sure) < 20:
            findings = []
            for finding in _findings(Ledger(matrix, rows, oddness, label_of), levels):
                findings.append(finding)
                if finding[1] >= SURE:
                    break
            found, digits = max(findings, key=lambda finding: finding[1], default=(none, 0.0))
            if digits < DOUBTFUL:
                break
            (sure if digits >= SURE else doubtful).append(rows[found])
            rows = np.delete(rows, found)
            if len(doubtful) > TALLEST_FOOT:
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
    return below if len(below) < min(TALLEST_FOOT, len(data) / 2) else below[:0]


def _findings(ledger: Ledger, levels: list[Indices]) -> Iterator[Finding]:
    order = np.arange(ledger.count)
    directions = order, order[::-1]
    # Groups may also begin past a grand total.
    grouped = [
        found for way in directions for at in (0, 1) for found in subtotals(ledger, way[at:])
    ]
    # The first of several subtotals looks like a closing total, with the other groups below it.
    yield from (found for found in grouped if len(found[0]) > 1)
    for direction in directions:
        yield from _at_the_end(ledger, direction)
    for codes in levels:
        yield from _a_category(ledger, codes[ledger.rows])
    yield from (found for found in grouped if len(found[0]) == 1)
    yield from _anywhere(ledger)
    yield from _unproven(ledger)
    yield from _a_count(ledger)
    yield from _full_marks(ledger)


def _at_the_end(ledger: Ledger, order: Indices) -> Iterator[Finding]:
    """The last row sums up all the others, or the last few give several of their statistics."""
    for size in range(1, min(TALLEST_FOOT, ledger.count - 2) + 1):
        foot = order[-size:].tolist()
        terms = ledger.all_but(foot)
        count = ledger.count - size
        evidence = {row: ledger.weigh(row, terms) for row in foot}
        digits = {row: ledger.with_label(row, evidence[row], count) for row in foot}
        best = max(digits.values())
        if best < DOUBTFUL:
            continue
        others = ledger.numbers[:, order[:-size]]
        found = [
            row
            for row in foot
            if digits[row] >= DOUBTFUL or is_statistic(ledger.numbers[:, row], others)
        ]
        if len(found) < size and not any(map(ledger.is_hinted, found)):
            best -= 2 * log10(size)
        if foot[0] in found:
            yield np.array(found), best
        elif any(each.sums and each.digits > SURE + 1 for each in evidence.values()):
            # The total passes over some rows, as the EU's does over the euro area's.
            yield np.array([row for row in foot if row not in found]), DOUBTFUL


def _a_category(ledger: Ledger, codes: Indices) -> Iterator[Finding]:
    """Each row of one category sums up the rows of the others: World, for every year."""
    sizes = np.bincount(codes + 1)
    used = np.flatnonzero(sizes)
    if not 3 <= len(used) <= 2000:
        return
    if sizes[used].min() < 2 or np.ptp(sizes[used]):
        yield from _half_of_all(ledger, codes + 1, sizes)
        return
    panel = np.argsort(codes.astype(np.int16), kind="stable").reshape(len(used), -1)
    rounds = panel.T[sample_rows(np.arange(panel.shape[1]), 6)]
    sizes = np.nan_to_num(np.abs(ledger.numbers[:, rounds])).sum(axis=1)
    for level in set(sizes.argmax(axis=1).tolist()):
        claims = [
            (ledger.numbers[:, rows[level]], ledger.terms(np.delete(rows, level)))
            for rows in rounds
        ]
        evidence = ledger.scales.weigh(claims)
        if evidence.sums >= len(claims) and all(ledger.scales.weigh([c]).sums for c in claims):
            hint = 2 * ledger.is_hinted(panel[level, 0])
            yield panel[level], evidence.digits + hint - log10(len(used))


def _half_of_all(ledger: Ledger, codes: Indices, sizes: Indices) -> Iterator[Finding]:
    """Where years are absent here and there, World's few rows still hold half of a column."""
    for column, grain in zip(ledger.numbers, ledger.scales.grains, strict=True):
        sums = np.bincount(codes, np.fmax(column, 0))
        level = int(sums.argmax())
        is_half = abs(2 * sums[level] - sums.sum()) + grain <= 0.001 * sums[level]
        is_shared = sums[level] > 1.2 * np.fmax.reduce(column)  # among several of its rows
        if is_half and is_shared and sizes[level] <= ledger.count / 4:
            yield np.flatnonzero(codes == level), DOUBTFUL


def _anywhere(ledger: Ledger) -> Iterator[Finding]:
    """A row in the middle sums up all the others, as All does between Albania and Angola."""
    every = ledger.all_but([])
    odd = np.flatnonzero(ledger.oddness).tolist()
    rows = set(odd if len(odd) <= 3 else ())
    for column, total, high in zip(ledger.numbers, every.total, every.high, strict=True):
        if abs(2 * high - total) <= 0.02 * high:
            rows.add(int((column == high).argmax()))
    for row in sorted(rows):
        terms = ledger.all_but([row])
        digits = ledger.with_label(row, ledger.weigh(row, terms), ledger.count - 1)
        yield np.array([row]), digits - min(1, log10(ledger.count))


def _unproven(ledger: Ledger) -> Iterator[Finding]:
    """A first or last row that is called a total, or is nearly one, raises a question."""
    for row in ledger.count - 1, 0:
        others = [other for other in sample_rows(np.arange(ledger.count), 30) if other != row]
        if ledger.is_hinted(row) and 10 * sum(map(ledger.is_hinted, others)) <= len(others):
            yield np.array([row]), DOUBTFUL
        values, terms = ledger.numbers[:, row], ledger.all_but([row])
        miss, stands_out = np.abs(values - terms.total), values > 3 * terms.high
        # A total may count cells that are withheld, or be exact in one column among rates.
        withheld = np.minimum(0.2, 1 - terms.count / np.ptp(ledger.rows))
        is_near = stands_out & (miss < (0.1 + 2 * withheld) * values)
        is_exact = stands_out & (miss + ledger.scales.grains < 0.002 * values)
        if is_exact.any() or (ledger.count > 8 and is_near.sum() + (ledger.oddness[row] > 0) > 1):
            yield np.array([row]), DOUBTFUL


def _a_count(ledger: Ledger) -> Iterator[Finding]:
    """A last row whose few numbers only count the rows above it raises a question."""
    row = ledger.count - 1
    last, previous = ledger.numbers[:, row], ledger.numbers[:, row - 1]
    is_given = ~np.isnan(last)
    counts = ((last == row) | (last == ledger.all_but([row]).count)) & (previous != last - 1)
    # Below a few rows, a small number with gaps beside it is as likely an x to predict for.
    has_gaps = row >= 10 and np.isnan(last).sum() > np.isnan(previous).sum()
    # Among names its label does not stand out, but its numbers may: whole, or out of range.
    terms, sample = ledger.all_but([row]), ledger.numbers[:, sample_rows(np.arange(row), 24)]
    is_unlike = (
        ((sample % 1 > 0).mean(axis=1) > 0.5) | (last < terms.low / 2) | (last > 2 * terms.high)
    )
    stands_out = row >= 5 and np.count_nonzero(is_given & is_unlike) > 1
    if (has_gaps or stands_out or ledger.oddness[row] > 1) and counts[is_given].all():
        yield np.array([row]), DOUBTFUL


def _full_marks(ledger: Ledger) -> Iterator[Finding]:
    """A first or last row that the others approach but do not pass may be the points possible.

    So may the top of a sorted list, unless its label says so, or its numbers are all oddly round.
    """
    for row in 0, ledger.count - 1:
        top = ledger.numbers[:, row]
        sample = ledger.numbers[
            :, [at for at in sample_rows(np.arange(ledger.count), 40) if at != row]
        ]
        count = np.count_nonzero(~np.isnan(sample), axis=1)
        # One mark in ten may have extra credit.
        is_ceiling = (10 * (sample > top[:, None]).sum(axis=1) <= count) & (count >= 4)
        is_ceiling &= 2 * (sample >= 0.4 * top[:, None]).sum(axis=1) > count
        ceilings, given = np.count_nonzero(is_ceiling), np.count_nonzero(top > 0)
        if ceilings < 2 or 2 * ceilings <= given:
            continue
        round_share = np.maximum(0.2, (sample % 5 == 0).sum(axis=1) / count)[is_ceiling]
        is_round = ceilings == given and not (top[is_ceiling] % 5).any()
        is_named = bool(_FULL_MARKS.search(ledger.label_of(int(ledger.rows[row]))))
        if is_named or (is_round and round_share.prod() < 10**-DOUBTFUL):
            yield np.array([row]), DOUBTFUL
