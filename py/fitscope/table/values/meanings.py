"""A number may not mean what it says: it may lack its sign, stand for missing, or be a date.

Each step follows the user's option if there is one, acts if the column leaves no doubt, and else
asks. While it asks, it gives the likelier reading.
"""

from dataclasses import replace

import numpy as np

from .. import notes, questions
from ..errors import TableError
from ..grid import is_among
from ..wording import quoted
from .calendar import are_surely_days, compact_dates, dotted_months, pass_a_new_year
from .codes import as_numbers, find_codes
from .numbers import SIGNS, sign_flags, spelt_flag
from .readings import Reading
from .source import Source


def with_signs(source: Source, reading: Reading) -> Reading:
    """▲12 and 12 CR are −12 in some books and 12 in others, so they are always asked about."""
    flags = reading.flags
    signs = sign_flags(flags, sum(map(len, flags.values())) == reading.count) if flags else []
    minus = source.options.minus.get(source.name)
    if minus is None and signs:
        minus, row = signs[0], int(flags[signs[0]][0])
        source.questions.append(questions.sign(source.place(row), abs(reading.values[row]), signs))
    if minus is None:
        return reading
    minus = spelt_flag(minus)
    if (
        minus
        and signs
        and minus not in flags
        and not any(minus in pair and signs[0] in pair for pair in SIGNS)
    ):
        raise TableError(
            f"The option minus gives {quoted(minus)} for column {quoted(source.name)}, "
            f"whose numbers have {' and '.join(map(quoted, signs))}."
        )
    values = reading.values.copy()
    if minus in flags:
        values[flags[minus]] = -np.abs(values[flags[minus]])
        source.notes.append(notes.minus(source.name, *source.named(flags[minus])))
    others = {flag: rows for flag, rows in flags.items() if flag not in {minus, *signs}}
    return replace(reading, values=values, flags=others)


def without_codes(source: Source, reading: Reading) -> tuple[Reading, list[str | float]]:
    """The reading with its codes for missing as NaN, and the codes."""
    values = reading.values
    given = source.options.missing.get(source.name)
    suspects = find_codes(values) if given is None else None
    codes = list(given or ())
    if suspects:
        codes = [int(code) if code.is_integer() else code for code in suspects.codes]
    if not codes:
        return reading, []
    is_code = is_among(values, as_numbers(codes))
    if suspects and not suspects.is_sure:
        place = source.place(int(is_code.argmax()))
        source.questions.append(questions.missing_code(place, codes, values[~is_code]))
    source.coded += int(is_code.sum())
    return replace(reading, values=np.where(is_code, np.nan, values)), codes


def as_compact_dates(source: Source, reading: Reading) -> Reading:
    """20240131 and 2024.01 are dates only if every number of the column is one."""
    if reading.unit or source.wanted.startswith("number"):
        return reading
    compact = None if reading.shapes else compact_dates(reading.values)
    found = compact or dotted_months(reading.values)
    if not found:
        return reading
    dates, date_format = found
    if compact and not source.wanted:
        if date_format == "YYYYMM":
            if not pass_a_new_year(reading.values):
                return reading
        elif np.nanmin(dates) == np.nanmax(dates):
            return reading
        elif not are_surely_days(dates, source.name):
            row = int(np.isnan(dates).argmin())
            source.questions.append(questions.compact(source.place(row), dates[row]))
    source.notes.append(notes.compact_dates(source.name, date_format))
    return Reading("date", dates, date_format=date_format)
