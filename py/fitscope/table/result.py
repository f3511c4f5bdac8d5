"""What reading a file gives: the columns, and an account of how they were read."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.signedinteger[Any]]
Kind = Literal["number", "date", "time", "text"]


@dataclass(frozen=True)
class Stray:
    """A cell that does not read like the rest of its column."""

    line: int
    value: str


@dataclass(frozen=True)
class LeftOut:
    """Lines that are no part of the data, for one reason. `text` quotes the first of them."""

    reason: str
    lines: Indices
    text: str


@dataclass(frozen=True)
class Choice:
    """An answer to a question: pass `types={column: value}`."""

    label: str
    value: str


@dataclass(frozen=True)
class Question:
    """A column that reads in more than one way, with a cell that shows it."""

    column: str
    line: int
    example: str
    choices: list[Choice]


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
    respelled: dict[str, str] = field(default_factory=dict)  # of text: “male” read as “Male”


@dataclass(frozen=True)
class Table:
    """The columns of a file, and every choice that was made in reading it."""

    name: str
    details: dict[str, Column]
    lines: Indices  # each row's line in the file, or row in the sheet, from 1
    left_out: list[LeftOut]
    notes: list[str]
    header: bool
    separator: str | None = None  # " " for aligned text, "" for one column, None for a workbook
    encoding: str | None = None
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)

    @property
    def columns(self) -> dict[str, NDArray[Any]]:
        """Each column's values by name, in the file's order."""
        return {name: column.values for name, column in self.details.items()}
