"""What reading a file gives: the columns, and an account of how they were read."""

from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from ..model.notes import Note
from ..numerics.arrays import Indices

Kind = Literal["number", "date", "time", "text"]

REASONS = {
    "above": "above the table",
    "header": "part of the header",
    "repeated-header": "a repeat of the header",
    "comment": "a comment",
    "label": "a label with no numbers",
    "total": "a total or summary",
    "below": "below the table",
    "other-table": "another table",
    "too-many-cells": "more cells than the header",
    "too-few-cells": "fewer cells than the header",
    "hidden": "hidden in the sheet",
    "outside-rows": "outside the chosen rows",
    "dropped": "dropped by choice",
    "blank": "blank",
}


@dataclass(frozen=True)
class Stray:
    """A cell that does not read like the rest of its column."""

    line: int
    value: str


@dataclass(frozen=True)
class LeftOut:
    """Lines that are no part of the data, for one reason. `text` quotes the first of them."""

    code: str  # a key of REASONS
    lines: Indices
    text: str

    @property
    def reason(self) -> str:
        return REASONS[self.code]


@dataclass(frozen=True)
class Span:
    """One of the tables of a file or sheet, from its header's line, if any, to its last."""

    first: int
    last: int
    text: str  # of its first line


@dataclass(frozen=True)
class Choice:
    """An answer to a question. Read again with `merge_options(options, choice.options)`."""

    label: str
    options: dict[str, Any]

    @property
    def value(self) -> str | None:
        """The column's type, where the question is how its cells are spelled."""
        return next(iter(self.options.get("types", {}).values()), None)


@dataclass(frozen=True)
class Question:
    """A doubt that the file does not settle, with a cell or row that shows it."""

    code: str
    text: str
    column: str | None
    line: int
    example: str
    choices: list[Choice]


class Raw(Protocol):
    """A file's lines or a sheet's rows as they stand, to show beside the reading."""

    @property
    def count(self) -> int: ...

    def between(self, first: int, last: int) -> list[list[str]]:
        """The lines from `first` to `last`: a sheet's cells, or a line of text as one cell."""

    def in_encodings(self, line: int = 1) -> dict[str, str]:
        """The first line from `line` on that is not ASCII, in each common encoding that fits."""


@dataclass(frozen=True)
class Column:
    """One column, and how it was read.

    Numbers are float64, with NaN where missing. So are dates, in seconds since 1970-01-01 00:00,
    and times, in seconds since midnight. Text is an array of str, with "" where missing.
    """

    name: str
    kind: Kind
    reading: str  # the value in `types` that reads the column this way
    values: NDArray[Any]
    missing: int  # strays that were read as missing count too
    samples: list[str]  # the first cells, as the file has them
    strays: list[Stray] = field(default_factory=list)  # the first hundred
    stray_count: int = 0
    decimal: str | None = None  # "." or ","
    unit: str | None = None  # a currency, "%", or a unit typed beside the numbers
    date_format: str | None = None  # such as "DD/MM/YYYY hh:mm"
    levels: list[str] | None = None  # of text: the distinct values, sorted
    codes: NDArray[np.int32] | None = None  # of text: each row's level, or −1 where missing
    missing_codes: list[str | float] = field(default_factory=list)  # as in the option `missing`
    respelled: dict[str, str] = field(default_factory=dict)  # of text: “male” read as “Male”


@dataclass(frozen=True)
class Table:
    """The columns of a file, and every choice that was made in reading it."""

    name: str
    details: dict[str, Column]
    lines: Indices  # each row's line in the file, or row in the sheet, from 1
    left_out: list[LeftOut]
    notes: list[Note]
    header: bool
    header_line: int | None = None
    tables: list[Span] = field(default_factory=list)
    table: int = 1  # which of `tables` this is
    separator: str | None = None  # " " for aligned text, "" for one column, None for a workbook
    encoding: str | None = None
    encoding_is_guess: bool = False
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    hidden_columns: list[str] = field(default_factory=list)  # the letters of those left out
    raw: Raw | None = field(default=None, repr=False, compare=False)

    @property
    def columns(self) -> dict[str, NDArray[Any]]:
        """Each column's values by name, in the file's order."""
        return {name: column.values for name, column in self.details.items()}
