"""Groups of rows that follow one another, each closed by its sum."""

from collections.abc import Iterator
from math import log10

import numpy as np

from ...numerics.arrays import Floats, Indices
from .evidence import Terms, sum_tolerance
from .ledger import Finding, Ledger


def subtotals(ledger: Ledger, order: Indices) -> Iterator[Finding]:
    """Each group costs the digits that its search could find by chance."""
    found: list[int] = []
    groups: list[Terms] = []
    claims: list[tuple[Floats, Terms]] = []
    start, cost = 0, 0.0
    while (end := _group_end(ledger, order, start, bool(found))) is not None:
        groups.append(ledger.terms(order[start:end]))
        found.append(int(order[end]))
        if len(claims) < 20:
            claims.append((ledger.numbers[:, order[end]], groups[-1]))
            oddness = 3 if ledger.is_hinted(found[-1]) else ledger.oddness[found[-1]]
            cost += 1 + log10(end - start) - oddness
        start = end + 1
        while start < len(order) and _closes_groups(ledger, int(order[start]), groups):
            found.append(int(order[start]))
            start += 1
    if found and not _is_a_series(ledger, order):
        is_complete = start >= len(order) - 2 and len(groups) > 1
        digits = ledger.scales.weigh(claims).digits - cost - (0 if is_complete else 2)
        yield np.array(found), digits


def _is_a_series(ledger: Ledger, order: Indices) -> bool:
    """Whether row after row is the sum of the two before it, as Fibonacci's numbers are."""
    first = ledger.numbers[:, order[:5]]
    return len(order) > 4 and np.allclose(first[:, 2:], first[:, 1:-1] + first[:, :-2], atol=0)


def _group_end(ledger: Ledger, order: Indices, start: int, may_be_single: bool) -> int | None:
    """The place of the first row that sums up all from `start` to it."""
    for reach in 32, 1_000, len(order):
        rows = order[start : start + reach]
        is_odd = ledger.oddness[rows] > 0
        # Far away, only a row with an unusual label is worth a look.
        counts = np.flatnonzero(is_odd) if reach > 1_000 else np.arange(len(rows))
        if not len(counts):
            break
        terms = ledger.numbers[:, rows[: counts[-1] + 1]]
        terms[np.isnan(terms)] = 0
        numbers = ledger.numbers[:, rows[counts]]
        before = terms.cumsum(axis=1)[:, counts] - terms[:, counts]
        places = ledger.scales.places[:, None]
        tolerance = sum_tolerance(numbers, counts.astype(float), places)
        is_sum = ((np.abs(numbers - before) <= tolerance) & (numbers != 0)).any(axis=0)
        is_mean = (np.abs(numbers - before / counts) <= places).all(axis=0) & is_odd[counts]
        ends = counts[(is_sum | is_mean) & (counts >= 1)][:10].tolist()
        for end in sorted(ends, key=lambda end: not is_odd[end]):
            is_marked = is_odd[end] or ledger.is_hinted(rows[end])
            evidence = ledger.weigh(rows[end], ledger.terms(rows[:end]))
            adds_up = evidence.digits >= 3 or (evidence.matches and not evidence.misses)
            if adds_up and (end > 1 or is_marked or (may_be_single and evidence.matches > 1)):
                return start + int(end)
        if start + reach >= len(order):
            break
    return None


def _closes_groups(ledger: Ledger, row: int, groups: list[Terms]) -> bool:
    """Whether a row sums up the last several groups, as a region does its districts."""
    values = ledger.numbers[:, row]
    terms = groups[-1]
    for size, group in enumerate(reversed(groups[-200:-1]), 2):
        terms += group
        if (np.abs(values - terms.total) <= 0.02 * np.abs(values)).any():
            evidence = ledger.weigh(row, terms)
            if evidence.sums and evidence.digits >= 2 + log10(size):
                return True
        if not (np.abs(terms.total) < np.abs(values)).any():
            break
    return False
