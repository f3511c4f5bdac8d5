"""Columns that are about the data rather than part of it: labels, counters and uncertainties."""

import re

import numpy as np

from ...numerics.arrays import Floats
from ...table import Column, Table
from .exact import rounding_error

MOST_CATEGORIES = 60
ENOUGH_ROWS = 1_000  # to judge a column by

LABEL, IDENTIFIER, COUNTER = "a label", "an identifier", "a row counter"
MOSTLY_MISSING = "mostly missing"

_IDENTIFIERS = {"id", "uid", "nr", "zip", "zipcode", "postcode", "plz", "phone", "rownames"}
_COUNTERS = {"no", "number", "index", "row", "obs", "case", "subject"}
# What this reader, pandas and readr call a column that has no name, or a bare sign such as #.
_NO_NAME = re.compile(r"column \d+|unnamed: ?\d+|\.\.\.\d+|\W*", re.IGNORECASE)
_UNCERTAINTY = re.compile(r"err(or)?|unc(ert\w*)?|sd|sem?|st?d?dev|std(err)?|sigma|σ")


def words_in(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def present(column: Column) -> Floats:
    values: Floats = column.values[~np.isnan(column.values)]
    return values


def sampled_rows(count: int) -> slice:
    """Enough rows, from all through the table."""
    return slice(None, None, -(-count // ENOUGH_ROWS) or 1)


def is_whole(values: Floats) -> bool:
    return bool((values == np.floor(values)).all())


def counts_rows(column: Column) -> bool:
    """Whether it holds each of 0, 1, 2, … or 1, 2, 3, … once, in any order."""
    if column.kind != "number" or column.missing:
        return False
    values = column.values
    if values.min() not in {0, 1} or np.ptp(values) != len(values) - 1:
        return False
    return bool((np.diff(np.sort(values)) == 1).all())


def roles(table: Table) -> list[str]:
    """For each column, why it is no variable of a model, or "" if it is one."""
    columns = list(table.details.values())
    found = [_role(table, column, j == 0) for j, column in enumerate(columns)]
    numbers = [j for j, column in enumerate(columns) if column.kind == "number" and not found[j]]
    for j, measured in _uncertainties(columns, numbers).items():
        found[j] = f"uncertainty of {columns[measured].name}"
    return found


def _role(table: Table, column: Column, is_first: bool) -> str:
    count = len(table.lines) - column.missing
    if 2 * count < len(table.lines):
        return MOSTLY_MISSING
    if column.kind == "text":
        levels = len(column.levels or ())
        if 2 * levels > max(count, 4):
            return LABEL
        return "too many categories" if levels > MOST_CATEGORIES else ""
    if column.kind != "number" or not table.header:
        return ""
    return _role_by_name(column, is_first)


def _role_by_name(column: Column, is_first: bool) -> str:
    """It takes a telling name, or none, since 1, 2, 3, … may just as well be a dose or a day."""
    words = words_in(column.name) or [""]
    unnamed = bool(_NO_NAME.fullmatch(column.name))
    identifies = bool({words[0], words[-1]} & _IDENTIFIERS)
    if not (unnamed or identifies or words[-1] in _COUNTERS):
        return ""
    values = present(column)
    if not is_whole(values):
        return ""
    if identifies:
        return IDENTIFIER
    steps = np.diff(np.sort(values))
    if (steps == 1).all() or (unnamed and is_first):
        return COUNTER
    if unnamed or not steps.all():
        return ""
    return IDENTIFIER if len(words) == 1 or (np.diff(values) > 0).all() else ""


def _uncertainties(columns: list[Column], numbers: list[int]) -> dict[int, int]:
    """The columns that say how well another was measured, each with that other."""
    rows = sampled_rows(len(columns[0].values))
    values = {j: columns[j].values[rows] for j in numbers}
    places = {_letters(columns[j].name): j for j in numbers}
    found: dict[int, int] = {}
    for at, j in enumerate(numbers):
        if at >= 2 and _are_limits(*(values[k] for k in numbers[at - 2 : at + 1])):
            found[j] = found[numbers[at - 1]] = numbers[at - 2]
            continue
        before = found.get(numbers[at - 1], numbers[at - 1]) if at else j
        measured, share = _named_after(columns[j].name, places, before)
        if measured not in {j, *found} and _is_within(values[j], values[measured], share):
            found[j] = measured
    return found


def _letters(name: str) -> str:
    """A name without its unit, case and punctuation."""
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", name).lower() or name


def _named_after(name: str, places: dict[str, int], before: int) -> tuple[int, float]:
    """The column whose uncertainty the name suggests, and how large a share of it is credible."""
    letters = _letters(name)
    marks = [word for word in words_in(name) if _UNCERTAINTY.fullmatch(word)]
    if marks or "±" in name or "+/-" in name:
        rest = letters
        for mark in marks:
            rest = rest.replace(mark, "", 1)
        return (places[rest], 2.0) if rest != letters and rest in places else (before, 0.5)
    # dy, e_mass, Δv, yerr
    for stem in (re.sub(r"^(sigma|[desuδσ])", "", letters), letters.removesuffix("err")):
        if stem != letters and stem in places:
            return places[stem], 0.5
    # In any language: the name of the column before it, a word more, and much smaller values.
    for word in words_in(name)[:1] + words_in(name)[-1:]:
        if word != letters and places.get(letters.replace(word, "", 1)) == before:
            return before, 0.1
    return before, 0.0


def _is_within(errors: Floats, measured: Floats, share: float) -> bool:
    both = ~np.isnan(errors + measured)
    if not share or not both.any() or (errors[both] < 0).any():
        return False
    return bool(errors[both].mean() < share * np.abs(measured[both]).mean())


def _are_limits(middle: Floats, first: Floats, second: Floats) -> bool:
    """Whether two columns lie equally far on either side of a third, as an interval's ends do."""
    rows = ~np.isnan(middle + first + second)
    middle, first, second = middle[rows], first[rows], second[rows]
    widths = np.abs(second - first)
    if len(middle) < 5 or not widths.all():
        return False
    gap = np.abs((first + second) / 2 - middle).max()
    return bool(gap < widths.min() / 4 and gap <= 2 * rounding_error(middle))
