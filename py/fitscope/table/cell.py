"""What a single cell looks like: missing, a value (number, date or time), or a word."""

from functools import lru_cache

from .dates import date_form, time_form
from .grid import WIDEST
from .numbers import MARKS, number_form
from .shapes import shape_of

# Among words, "None", "-" and "Na" may mean something, so few marks count, and case matters.
MISSING_TEXT = {"", "NA", "N/A", "n/a", "#N/A", "<NA>", "?", "NaN", "nan", "NULL", "null"}
_MISSING_VALUE = {mark.lower() for mark in MISSING_TEXT} | {
    *("-", "--", "---", ".", "..", "...", "…", "none", "nil", "missing", "unknown", "nat", r"\n"),
    *("n.a.", "n.a", "n.d.", "k.a.", "#nv", "#n/d", "#n/b", "-nan"),
}


def is_missing(cell: str) -> bool:
    """Whether a cell among numbers or dates says that there is none."""
    return len(cell) < 8 and shape_of(cell).lower() in _MISSING_VALUE


def is_value(cell: str) -> bool:
    return len(cell) <= WIDEST and _is_value_shape(shape_of(cell))


def is_word(cell: str) -> bool:
    return not is_value(cell) and not is_missing(cell)


@lru_cache(maxsize=4096)
def _is_value_shape(shape: str) -> bool:
    return "0" in shape and bool(
        any(number_form(shape, mark) for mark in MARKS) or date_form(shape) or time_form(shape)
    )
