"""The ways in which a column's cells can be read as numbers, dates or times."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ...numerics.arrays import Floats, Indices
from ..grid import CELL_END, sample_rows
from .calendar import centuries
from .categories import read_text
from .cell import is_missing
from .dates import (
    FIRST_YEAR,
    ORDERS,
    date_form,
    format_of,
    needs_order,
    read_moments,
    short_years,
    time_form,
)
from .numbers import MARKS, forms_of, is_currency, read_numbers
from .shapes import Group, group_by_shape

ACCOUNTING_DASH = re.compile(r" ?- {3}")  # a zero, as a spreadsheet pads it


def _rows(groups: list[Group]) -> Indices:
    return np.sort(np.concatenate([np.zeros(0, np.intp), *(group.rows for group in groups)]))


@dataclass(frozen=True)
class Reading:
    type: str  # as in the option `types`
    values: Floats
    shapes: list[str] = field(default_factory=list)  # of the cells that it reads
    is_telling: bool = False  # whether the column shows which convention the file follows
    unit: str | None = None
    date_format: str | None = None
    flags: dict[str, Indices] = field(default_factory=dict)  # the rows that have each
    multiplied: Indices = field(default_factory=lambda: _rows([]))
    dashes: Indices = field(default_factory=lambda: _rows([]))  # rows that are read as 0
    centuries: list[int] = field(default_factory=list)  # `values` has the first
    moved_row: int = 0  # one that the first century moves

    @cached_property
    def count(self) -> int:
        return len(self.values) - int(np.count_nonzero(np.isnan(self.values)))


@dataclass(frozen=True)
class Readings:
    """The readings that fit the most cells of a column: one, two that rival each other, or none."""

    best: list[Reading]
    gaps: Indices = field(default_factory=lambda: _rows([]))  # rows that say they are missing
    gap_words: set[str] = field(default_factory=set)
    is_text: bool = False  # whether the other cells outweigh those that the readings fit

    def strays(self, reading: Reading) -> Indices:
        if reading.count + len(self.gaps) == len(reading.values) and not len(reading.dashes):
            return _rows([])
        unread = np.isnan(reading.values)
        unread[self.gaps] = False
        return np.flatnonzero(unread)


def find_readings(column: str, wanted: str, earliest: int | None) -> Readings:
    """`wanted` is a type, or "". `earliest` is the first year that two digits can stand for."""
    if wanted == "text" or (not wanted and _is_mostly_words(column)):
        return Readings([])
    groups = group_by_shape(column)
    count = sum(len(group.rows) for group in groups)
    gaps = [group for group in groups if is_missing(group.shape)]
    present = count - len(_rows(gaps))
    kind, _, convention = wanted.partition(":")
    finders = {
        "number": _numbers(groups, count, convention),
        "date": _dates(groups, count, convention, earliest),
        "time": _times(groups, count),
    }
    best: list[Reading] = []
    for name, finder in finders.items():
        if kind in {"", name} and not (best and 2 * best[0].count > present):
            found = list(finder)
            if found and found[0].count > (best[0].count if best else 0):
                best = found
    return Readings(best, _rows(gaps), {group.shape for group in gaps})


def _is_mostly_words(column: str) -> bool:
    """A look at cells from all over the column, which spares plain text the full analysis."""
    cells = column.split(CELL_END)
    sample = [cells[row] for row in sample_rows(np.arange(len(cells)), 60)]
    sample = [cell for cell in sample if not is_missing(cell)]
    if len(cells) < 100 or len(sample) <= 20:
        return False
    readings = find_readings(CELL_END.join(sample), "", None).best
    return not readings or 5 * readings[0].count < len(sample)


def outweighs(reading: Reading, strays: list[str]) -> bool:
    """Whether the values make the column, and the other cells are slips or marks for no value."""
    if len(strays) <= max(1, reading.count // 9):
        return True
    if len(strays) > reading.count:
        return False
    words = read_text(CELL_END.join(strays), ())[1]
    if all(word.startswith("#") for word in words):
        return True  # a spreadsheet's errors
    # Among 1, 2, 3 and "4+", the word is one more category. Among measurements it is not.
    values = reading.values[~np.isnan(reading.values)][:1000]
    return len(words) <= 3 and (len(set(values.tolist())) > 12 or bool((values % 1).any()))


def _numbers(groups: list[Group], count: int, convention: str) -> Iterator[Reading]:
    found = {mark: forms_of(groups, mark) for mark in ([convention] if convention else MARKS)}
    sizes = {mark: sum(len(group.rows) for group, _ in found[mark][0]) for mark in found}
    marks = [mark for mark in found if sizes[mark] == max(sizes.values()) > 0]
    for mark in marks:
        forms, unit = found[mark]
        values = read_numbers(forms, count)
        dashes = [group for group in groups if _is_zero_dash(group, unit)]
        values[_rows(dashes)] = 0
        flagged = defaultdict(list)
        for group, form in forms:
            if form.flag:
                flagged[form.flag].append(group)
        yield Reading(
            f"number:{mark}",
            values,
            [group.shape for group, form in forms if form.has_mark],
            is_telling=len(marks) < len(found),
            unit=unit or None,
            flags={flag: _rows(members) for flag, members in flagged.items()},
            multiplied=_rows([group for group, form in forms if form.multiplier]),
            dashes=_rows(dashes + [group for group, form in forms if not form.plain]),
        )
        if not any(form.has_mark for _, form in forms):
            return  # whole numbers are the same under either mark


def _is_zero_dash(group: Group, unit: str) -> bool:
    return group.shape == "-" and bool(is_currency(unit) or ACCOUNTING_DASH.fullmatch(group.padded))


def _dates(
    groups: list[Group], count: int, convention: str, earliest: int | None
) -> Iterator[Reading]:
    forms = [(group, match) for group in groups if (match := date_form(group.shape))]
    if not forms:
        return
    commonest = max(forms, key=lambda form: len(form[0].rows))[1]
    unordered = [match for _, match in forms if needs_order(match)]
    orders, is_telling = [convention or "ymd"], False
    if unordered and not convention:
        unread = {order: np.isnan(read_moments(forms, count, order)).sum() for order in ORDERS}
        orders = [order for order in ORDERS if unread[order] == min(unread.values())]
        # Nobody puts a two-digit year first, or the month first between dots, unless cells say so.
        if all("." in match["gap"] for match in unordered):
            orders = orders[:1]
        orders = [order for order in orders if order != "ymd"] or orders
        is_telling = bool(unread["dmy"] != unread["mdy"])
    for order in orders:
        years = short_years(forms, order)
        starts = centuries(years) if years and not earliest else []
        yield Reading(
            f"date:{order}" if unordered else "date",
            read_moments(forms, count, order, earliest or next(iter(starts), FIRST_YEAR)),
            [group.shape for group, _ in forms],
            is_telling,
            date_format=format_of(commonest, order),
            centuries=starts,
            moved_row=years.get(starts[0] % 100, 0) if starts else 0,
        )


def _times(groups: list[Group], count: int) -> Iterator[Reading]:
    if forms := [(group, match) for group in groups if (match := time_form(group.shape))]:
        commonest = max(forms, key=lambda form: len(form[0].rows))[1]
        yield Reading("time", read_moments(forms, count), date_format=format_of(commonest))
