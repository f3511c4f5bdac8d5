"""What a single cell looks like: missing, a value (number, date or time), or a word."""

import re
from functools import lru_cache

from .dates import date_form, time_form
from .numbers import MARKS, number_form
from .shapes import shape_of, zeroed

# Among words, "None", "-" and "Na" may mean something, so few marks count, and case matters.
MISSING_TEXT = {"", "NA", "N/A", "n/a", "#N/A", "<NA>", "?", "NaN", "nan", "NULL", "null"}
UNCALCULATED = "=?"  # stands for a formula whose value the workbook does not store
_MISSING_WORDS = {mark.lower() for mark in MISSING_TEXT} | {
    *("none", "nil", "missing", "unknown", "nat", r"\n", "-nan", UNCALCULATED),
    *("n.a.", "n.a", "n.d.", "k.a.", "#nv", "#n/d", "#n/b"),
}
_MISSING_SIGNS = re.compile(r"[-.…*_/]+|:( [a-z]{1,2})?")
_NO_MEASURE = re.compile(r"#[^\W\d][^ ]*[!?]$|[<>~≈≤≥] ?[\w.,]+$")  # #DIV/0!, <0.5
_LONGEST = 120

RULE = re.compile(r"[\s:+|]*[-=_─]{3}[-=_─\s:+|]*")


def is_missing(cell: str) -> bool:
    """Whether a cell among numbers or dates says that there is none."""
    return _kind(cell) == "missing"


def is_value(cell: str) -> bool:
    return _kind(cell) == "value"


def is_word(cell: str) -> bool:
    """Whether a cell could be a name. A spreadsheet's error or a mark such as <0.5 could not."""
    return _kind(cell) == "word"


def _kind(cell: str) -> str:
    if len(cell) <= _LONGEST and cell.removeprefix("-").replace(".", "", 1).isdecimal():
        return "value"  # as most cells are
    return _kind_of_zeroed(zeroed(cell)) if len(cell) <= _LONGEST else "word"


@lru_cache(maxsize=4096)
def _kind_of_zeroed(cell: str) -> str:
    shape = shape_of(cell)
    if shape.lower() in _MISSING_WORDS or _MISSING_SIGNS.fullmatch(shape):
        return "missing"
    forms = (number_form(shape, mark) for mark in MARKS)
    if any(form and form.is_sure for form in forms) or date_form(shape) or time_form(shape):
        return "value"
    return "mark" if _NO_MEASURE.match(shape) else "word"
