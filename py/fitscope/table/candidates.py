"""The ways in which a column's cells can be read as numbers, dates or times."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .cell import is_missing, is_value
from .dates import ORDERS, date_form, format_of, needs_order, read_moments, time_form
from .grid import Cells
from .numbers import MARKS, forms_of, read_numbers
from .plain import Plain
from .result import Floats, Indices
from .shapes import Group, group_by_shape


@dataclass(frozen=True)
class Candidate:
    reading: str  # as in `types`
    values: Floats
    shapes: list[str]  # of the cells that it reads
    telling: bool = False  # whether the column shows which convention the file follows
    unit: str | None = None
    date_format: str | None = None

    @cached_property
    def count(self) -> int:
        return len(self.values) - int(np.count_nonzero(np.isnan(self.values)))


def is_mostly_words(cells: Cells) -> bool:
    """A quick look at cells from all over the column, which spares plain text the full analysis."""
    used = np.flatnonzero(cells.lengths)
    if len(used) < 100 or all(map(is_value, cells.take(used[:: len(used) // 3]).texts())):
        return False
    # Steps of the golden ratio do not fall in with any period that the rows may have.
    spread = (np.arange(60) * 0.6180339887 % 1 * len(used)).astype(np.intp)
    texts = [text for text in cells.take(used[spread]).texts() if not is_missing(text)]
    return len(texts) > 20 and 5 * sum(map(is_value, texts)) < len(texts)


def best_candidates(cells: Cells, wanted: str) -> tuple[list[Candidate], Indices]:
    """The readings of the `wanted` kind that fit most cells, and the rows that are missing."""
    groups, missing = _present_groups(cells)
    kind, _, convention = wanted.partition(":")
    best: list[Candidate] = []
    for name, read in ("number", _numbers), ("date", _dates), ("time", _times):
        if kind in {"", name} and not (best and 2 * best[0].count > len(cells) - len(missing)):
            found = list(read(groups, len(cells), convention))
            if found and (not best or found[0].count > best[0].count):
                best = found
    return best, missing


def plain_candidates(
    plain: Plain, cells_of: Callable[[Indices], Cells]
) -> tuple[list[Candidate], Indices] | None:
    """What `best_candidates` gives for a column of plain numbers, if the other cells allow it."""
    values, decimals = plain.values, plain.decimals
    rest = np.flatnonzero(np.isnan(values))
    groups, missing = _present_groups(cells_of(rest)) if len(rest) else ([], rest)
    if not decimals.max():
        return None if groups else ([Candidate("number:point", values, ["0"])], rest)

    if not (_shows_mark(values[:50], decimals[:50]) or _shows_mark(values, decimals)):
        return None if groups else _undecided(plain, rest)
    # The mark is certain, so the few other cells are read with it.
    others, unit = read_numbers(forms_of(groups, plain.mark), len(rest))
    if unit or 10 * (len(rest) - len(missing)) > len(values) - len(rest):
        return None
    values[rest] = others
    return [Candidate(f"number:{plain.mark}", values, [], telling=True)], rest[missing]


def _undecided(plain: Plain, missing: Indices) -> tuple[list[Candidate], Indices]:
    """Both readings of a column in which every mark has three digits after it."""
    thousands = np.where(plain.decimals > 0, np.rint(plain.values * 1000), plain.values)
    shapes = [f"0{MARKS[plain.mark]}000"]
    return [
        Candidate(f"number:{mark}", plain.values if mark == plain.mark else thousands, shapes)
        for mark in MARKS
    ], missing


def _shows_mark(values: Floats, decimals: NDArray[np.uint8]) -> bool:
    """Whether some number has decimals that cannot be thousands."""
    sizes = np.abs(values)
    return bool(((decimals > 0) & ((decimals != 3) | (sizes < 1) | (sizes >= 1000))).any())


def _present_groups(cells: Cells) -> tuple[list[Group], Indices]:
    """The groups of cells that hold something, and the rows of the others."""
    groups = group_by_shape(cells)
    missing = [group.rows for group in groups if is_missing(group.shape)]
    present = [group for group in groups if not is_missing(group.shape)]
    return present, np.concatenate([np.zeros(0, np.intp), *missing])


def _numbers(groups: list[Group], count: int, convention: str) -> Iterator[Candidate]:
    forms = {mark: forms_of(groups, mark) for mark in ([convention] if convention else MARKS)}
    sizes = {mark: sum(len(group.rows) for group, _ in forms[mark]) for mark in forms}
    marks = [mark for mark in forms if sizes[mark] == max(sizes.values()) > 0]
    telling = len(marks) < len(forms)
    for mark in marks:
        values, unit = read_numbers(forms[mark], count)
        shapes = [group.shape for group, _ in forms[mark]]
        yield Candidate(f"number:{mark}", values, shapes, telling, unit or None)
        if not any(form.decimals or form.grouped for _, form in forms[mark]):
            return  # whole numbers are the same under either mark


def _dates(groups: list[Group], count: int, convention: str) -> Iterator[Candidate]:
    forms = [(group, match) for group in groups if (match := date_form(group.shape))]
    if not forms:
        return
    commonest = max(forms, key=lambda form: len(form[0].rows))[1]
    shapes = [group.shape for group, _ in forms]
    unordered = [match for _, match in forms if needs_order(match)]

    def candidate(order: str, telling: bool = False) -> Candidate:
        values = read_moments(forms, count, order)
        reading = f"date:{order}" if unordered else "date"
        return Candidate(reading, values, shapes, telling, None, format_of(commonest, order))

    if convention or not unordered:
        yield candidate(convention or "ymd")
        return
    counts = {order: candidate(order).count for order in ORDERS}
    orders = [order for order in ORDERS if counts[order] == max(counts.values())]
    # Nobody puts a two-digit year first, or the month first between dots, unless the cells say so.
    if all("." in match["gap"] for match in unordered):
        orders = orders[:1]
    orders = [order for order in orders if order != "ymd"] or orders
    for order in orders:
        yield candidate(order, telling=counts["dmy"] != counts["mdy"])


def _times(groups: list[Group], count: int, convention: str) -> Iterator[Candidate]:
    if forms := [(group, match) for group in groups if (match := time_form(group.shape))]:
        commonest = max(forms, key=lambda form: len(form[0].rows))[1]
        shapes = [group.shape for group, _ in forms]
        yield Candidate(
            "time", read_moments(forms, count), shapes, date_format=format_of(commonest)
        )
