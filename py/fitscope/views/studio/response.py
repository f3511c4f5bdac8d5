"""Which column a table was made to explain: the last, unless something speaks against it."""

from collections import Counter

import numpy as np

from ...table import Column
from .roles import is_whole, present, sampled_rows, words_in

_CALLED_RESPONSE = {"target", "response", "outcome"}
_SELDOM_PREDICTORS = {
    *("price", "salary", "wage", "sales", "revenue", "profit", "charges", "rent", "yield", "mpg"),
    *("preis", "prix", "precio", "umsatz"),
}
_CALENDAR = {"year", "month", "day", "week"}
_LONG_SERIES = 5  # such as wavelengths or genes, unlike the marks G1, G2 and G3


def response_among(columns: list[Column], roles: list[str]) -> int:
    words = [words_in(column.name) for column in columns]
    stems = [" ".join(each) for each in words]
    family = Counter(stems)
    numbers = [j for j, column in enumerate(columns) if column.kind == "number"]
    if not numbers:
        return max(j for j, column in enumerate(columns) if column.kind != "text")
    variables = [j for j in numbers if not roles[j]]
    named = [j for j in variables if {*words[j][:1], *words[j][-1:]} & _SELDOM_PREDICTORS]
    stepped = [j for j in variables if _is_evenly_stepped(columns[j])]

    def is_called_response(j: int) -> bool:
        if stems[j] != "y":
            return bool(set(words[j]) & _CALLED_RESPONSE)
        after = sum(k > j and stems[k] != "y" for k in variables)
        is_coordinate = j > 0 and stems[j - 1] == "x" and (after > 1 or "z" in stems[j:])
        return not is_coordinate

    def promise(j: int) -> tuple[int, ...]:
        values = present(columns[j])
        distinct = len(set(values[sampled_rows(len(values))].tolist()))
        return (
            not roles[j],
            distinct > 1,
            is_called_response(j),
            j in named[:1] or (j in named and j == variables[-1]),
            family[stems[j]] < _LONG_SERIES and stems[j] != "x",
            not _is_calendar(columns[j]),
            distinct > min(3, len(values) // 3),  # not a code for a few groups
            stepped != [j],
            j,
        )

    return max(numbers, key=promise)


def is_named_for_time(column: Column) -> bool:
    return " ".join(words_in(column.name)) in _CALENDAR


def _is_calendar(column: Column) -> bool:
    if is_named_for_time(column):
        return True
    values = present(column)
    return bool(((values >= 1900) & (values <= 2100)).all()) and is_whole(values)


def _is_evenly_stepped(column: Column) -> bool:
    """Such a column was set, like a dose, unless it only follows another that was."""
    steps = np.diff(column.values)
    return len(steps) >= 4 and bool(np.ptp(steps) <= 1e-9 * abs(steps[0]))
