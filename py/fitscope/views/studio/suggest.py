"""A model to start from: which column to explain, by which others, and which names the points."""

import re
from collections import Counter
from typing import Any

import numpy as np

from ...table import MAX_CELLS, MAX_COLUMNS, Column, Table

MOST_CATEGORIES = 60
_ENOUGH_ROWS = 2_000  # to tell a measurement from a rating or a count

_CALLED_RESPONSE = {"y", "target", "response", "outcome"}
_USUAL_RESPONSES = {
    *("price", "salary", "wage", "income", "sales", "revenue", "profit", "cost", "charges"),
    *("rent", "score", "yield", "mpg", "consumption", "preis", "prix", "precio", "umsatz"),
}
_IDENTIFIERS = {"id", "uid", "nr", "zip", "zipcode", "postcode", "plz", "phone", "rownames"}
_COUNTERS = {"", "no", "number", "index", "row", "obs", "case", "subject", "column", "unnamed"}
_CALENDAR = {"year", "month", "day", "week", "jahr"}


def suggest(table: Table) -> dict[str, Any]:
    """Columns go by position. `reasons` says why each is left out, and is "" for those in use."""
    columns, rows = list(table.details.values()), len(table.lines)
    reasons = [_why_not(column, rows, table.header) for column in columns]
    response = _response(columns, reasons)
    room = min(MAX_COLUMNS, MAX_CELLS // rows) - reasons.count("")
    for j, column in enumerate(columns):
        extra = len(column.levels or "") - 2
        if not reasons[j] and extra > 0:
            reasons[j] = "too many categories" if extra > room else ""
            room -= 0 if reasons[j] else extra
    namers = [j for j, reason in enumerate(reasons) if reason in {"a label", "an identifier"}]
    label = max(namers, key=lambda j: len(columns[j].levels or ""), default=None)
    return {"response": response, "label": label, "reasons": reasons}


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def _why_not(column: Column, rows: int, has_header: bool) -> str:
    present = rows - column.missing
    if 2 * present < rows:
        return "mostly missing"
    if column.kind != "text":
        return "an identifier" if has_header and _identifies(column) else ""
    levels = len(column.levels or "")
    if 2 * levels > max(present, 4):
        return "a label"
    return "too many categories" if levels > MOST_CATEGORIES else ""


def _identifies(column: Column) -> bool:
    """It takes a telling name, since 1, 2, 3, … may just as well be a dose or a day."""
    words, values = _words(column.name) or [""], column.values
    if column.kind != "number" or (values > np.floor(values)).any():
        return False
    if {words[0], words[-1]} & _IDENTIFIERS:
        return True
    return words[-1] in _COUNTERS and bool((np.diff(values) > 0).all())


def _response(columns: list[Column], reasons: list[str]) -> int:
    """The last column that looks most like something measured in order to be explained."""
    families = Counter(" ".join(_words(column.name)) for column in columns)

    def promise(j: int) -> tuple[int, ...]:
        column = columns[j]
        if column.kind != "number":
            return (0, column.kind != "text", j)
        words, first = _words(column.name), column.values[:_ENOUGH_ROWS]
        distinct = len(set(first[~np.isnan(first)].tolist()))
        return (
            1,
            not reasons[j],
            distinct > 1,
            " ".join(words) in _CALLED_RESPONSE or bool(set(words) & _CALLED_RESPONSE - {"y"}),
            bool(set(words) & _USUAL_RESPONSES),
            families[" ".join(words)] < 3,  # not one of a series, such as wavelengths
            not set(words) & _CALENDAR,
            distinct > min(10, len(first) // 3),
            j,
        )

    return max(range(len(columns)), key=promise)
