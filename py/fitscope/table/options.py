"""What the user may say about a file. Every option is plain JSON, so that a tag can hold it."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any

from .errors import TableError
from .wording import quoted

# What `types` may say about a column, with a label for each.
READINGS = {
    "number": "Number",
    "number:point": "Number, as 1,234.5",
    "number:comma": "Number, as 1.234,5",
    "date": "Date",
    "date:dmy": "Date, day first",
    "date:mdy": "Date, month first",
    "date:ymd": "Date, year first",
    "time": "Time",
    "text": "Text",
}
BY_COLUMN = ("types", "missing", "years", "minus")


@dataclass(frozen=True)
class Options:
    """An option at its default is worked out from the file. Lines count from 1."""

    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    table: int | None = None
    header: bool | int | None = None
    rows: Sequence[int | None] = (None, None)
    keep: Sequence[int] = ()
    drop: Sequence[int] = ()
    hidden: bool = False
    types: Mapping[str, str] = field(default_factory=dict)
    missing: Mapping[str, Sequence[str | float]] = field(default_factory=dict)
    years: Mapping[str, int] = field(default_factory=dict)
    minus: Mapping[str, str] = field(default_factory=dict)

    @property
    def header_line(self) -> int | None:
        return None if isinstance(self.header, bool) else self.header


def merge_options(options: Mapping[str, Any], answer: Mapping[str, Any]) -> dict[str, Any]:
    """The options for reading again, after the user has picked a `Choice` with these `options`."""
    merged = {name: value for name, value in options.items() if value is not None}
    for name, value in answer.items():
        if name in BY_COLUMN:
            merged[name] = {**merged.get(name, {}), **value}
        elif name in {"keep", "drop"}:
            merged[name] = sorted({*merged.get(name, ()), *value})
            opposite = "drop" if name == "keep" else "keep"
            if remaining := sorted(set(merged.pop(opposite, ())) - set(value)):
                merged[opposite] = remaining
        else:
            merged[name] = value
    return merged


def checked_options(given: Mapping[str, Any]) -> Options:
    """Checks all that can be checked without the file."""
    for name, value in given.items():
        if name not in _RULES:
            known = ", ".join(option.name for option in fields(Options))
            raise TableError(f"There is no option {quoted(name)}. The options are {known}.")
        is_valid, wanted = _RULES[name]
        if value is not None and not is_valid(value):
            raise TableError(f"The option {name} must be {wanted}, not {quoted(repr(value))}.")
    options = Options(**{name: value for name, value in given.items() if value is not None})
    for column, reading in options.types.items():
        if reading not in READINGS:
            raise TableError(
                f"The type of column {quoted(column)} is {reading!r}, "
                f"but must be one of {', '.join(READINGS)}."
            )
    first, last = options.rows
    if first and last and first > last:
        raise TableError(f"The rows begin on line {first}, which is after their last, line {last}.")
    if both := set(options.keep) & set(options.drop):
        raise TableError(f"Line {min(both)} is in both keep and drop.")
    return options


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_flag(value: object) -> bool:
    return isinstance(value, bool)


def _is_separator(value: object) -> bool:
    if not isinstance(value, str) or len(value) > 1:
        return False
    return value == "\t" or (value.isprintable() and value != '"')


def _is_count(value: Any) -> bool:
    return isinstance(value, Integral) and not _is_flag(value) and 1 <= int(value) < 2**31


def _is_code(value: object) -> bool:
    if isinstance(value, int):
        return not _is_flag(value) and abs(value) <= sys.float_info.max
    return isinstance(value, str | Real)


def _is_range(value: object) -> bool:
    if not isinstance(value, list | tuple) or len(value) != 2:
        return False
    return all(end is None or _is_count(end) for end in value)


Rule = Callable[[Any], bool]


def _list_of(is_item: Rule) -> Rule:
    return lambda value: isinstance(value, list | tuple | range) and all(map(is_item, value))


def _by_column(is_item: Rule) -> Rule:
    return lambda value: (
        isinstance(value, Mapping)
        and all(_is_text(column) and is_item(item) for column, item in value.items())
    )


_RULES: dict[str, tuple[Rule, str]] = {
    "separator": (_is_separator, "one character other than a quote"),
    "encoding": (_is_text, "the name of an encoding"),
    "sheet": (_is_text, "the name of a sheet"),
    "table": (_is_count, "a table’s number, from 1"),
    "header": (lambda value: _is_flag(value) or _is_count(value), "true, false or a line’s number"),
    "rows": (_is_range, "a first and a last line, such as [5, 40] or [5, null]"),
    "keep": (_list_of(_is_count), "a list of line numbers"),
    "drop": (_list_of(_is_count), "a list of line numbers"),
    "hidden": (_is_flag, "true or false"),
    "types": (_by_column(_is_text), 'a type for each column, such as {"x": "text"}'),
    "missing": (_by_column(_list_of(_is_code)), 'codes for each column, such as {"x": [-999]}'),
    "years": (
        _by_column(lambda year: _is_count(year) and 1000 <= year <= 9899),
        'the earliest year of each column, such as {"born": 1920}',
    ),
    "minus": (_by_column(_is_text), 'each column’s mark for minus, such as {"x": "CR"}'),
}
