"""A file or pasted rows to predict for: read as any file is, with what the model can settle."""

import json
import weakref
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from ...model.frame import Frame
from ...model.notes import listed
from ...table import (
    AmbiguousTable,
    Choice,
    NotATable,
    Question,
    Table,
    TableError,
    merge_options,
    read_table,
)
from .new_row_matching import (
    UNSEEN,
    Reading,
    absent_from,
    categories_of,
    codes_of,
    lone_category,
    places_among,
    sources_in,
)
from .read_options import ReadOptions, for_reader
from .resolved import ResolvedModel

Hints = dict[str, Any]
"""Options for `read_table`, which the user's own override."""
Reader = Callable[[Hints], Reading]

_UNNAMED = "column 1"
_EVERY_LINE: Hints = {
    "separator": "",
    "header": False,
    "rows": [1, None],
    "types": {_UNNAMED: "text"},
}


class NewRows(TypedDict):
    data: NDArray[np.uint8]
    name: str
    options: ReadOptions  # the answers to the reader's questions so far


def read_new_rows(resolved: ResolvedModel, rows: NewRows) -> Reading:
    """The model settles what it can: which line is the header, and which columns are text."""
    options = for_reader(rows["options"])
    weakref.finalize(rows["data"], _read.cache_clear)
    content = rows["data"].tobytes()

    def read(more: Hints) -> Reading:
        table, questions = _read(content, rows["name"], json.dumps(merge_options(more, options)))
        return Reading(table, sources_in(resolved, table), questions)

    hints = _as_a_table(resolved, read)
    has_columns = len(read(hints).table.details) > 1 and read(hints).sources
    if (name := lone_category(resolved)) and not has_columns and "header" not in options:
        with suppress(TableError):
            hints = _as_a_list(name, categories_of(resolved, name), hints, read)
        if doubt := _name_or_category(resolved, name, read(hints)):
            return replace(read(hints), questions=[doubt])
    reading = read(hints)
    if any(question.column is None for question in reading.questions):
        return reading
    _require_predictors(resolved, reading)

    # A doubt about a column that the model does not use need not be settled: it is only copied.
    as_text = {question.column or "" for question in reading.questions}
    as_text -= set(reading.sources.values())
    for name, source in reading.sources.items():
        if resolved.column(name)["kind"] == "text" and reading.table.details[source].kind != "text":
            as_text.add(source)
    if not as_text:
        return reading
    return read(merge_options(hints, {"types": dict.fromkeys(sorted(as_text), "text")}))


@lru_cache(maxsize=4)
def _read(content: bytes, name: str, options: str) -> tuple[Table, list[Question]]:
    """It is remembered, so that another model does not read the file again."""
    try:
        return read_table(content, name, **json.loads(options)), []
    except AmbiguousTable as error:
        return error.table, error.questions


def _as_a_table(resolved: ResolvedModel, read: Reader) -> Hints:
    hints: Hints = {}
    try:
        reading = read(hints)
    except NotATable as error:
        if any(resolved.column(name)["kind"] != "text" for name in resolved.predictors):
            raise
        # With no number in it, a table is taken for prose until its separator is named.
        hints = {"header": False, "separator": error.separator or ""}
        reading = read(hints)
    may_be_named = absent_from(resolved, reading) and not reading.table.header
    named = hints | {"header": True}
    return named if may_be_named and not absent_from(resolved, read(named)) else hints


def _as_a_list(name: str, known: list[str], usual: Hints, read: Reader) -> Hints:
    """Whichever reading finds most of the `known` categories.

    Left to itself, the reader takes `10 mg` for two columns, and `control` above `10` for a title.
    """
    table = read(_EVERY_LINE).table
    words = Frame(table).series(_UNNAMED)
    choices = [usual, _EVERY_LINE]
    for row in np.flatnonzero(codes_of(words, [name]) == 0)[:1]:
        named = _lines_under(words.levels[words.values[row]], int(table.lines[row]))
        if row == 0:
            return named
        choices.insert(0, named)

    def found(hints: Hints) -> int:
        reading = read(hints)
        source = reading.sources.get(name)
        if source is None or reading.table.details[source].kind != "text":
            return 0
        return int(np.count_nonzero(codes_of(Frame(reading.table).series(source), known) >= 0))

    return max(choices, key=found)


def _lines_under(header: str, line: int) -> Hints:
    return _EVERY_LINE | {"header": line, "rows": [line + 1, None], "types": {header: "text"}}


def _name_or_category(resolved: ResolvedModel, name: str, reading: Reading) -> Question | None:
    """A list for `treatment`, whose categories are control and treatment, may begin with either."""
    line, word = reading.table.header_line, reading.sources.get(name)
    if not line or not word or places_among([word], categories_of(resolved, name)) == [UNSEEN]:
        return None
    text = f"Line {line}, “{word}”, could name the column or be one of its categories."
    choices = [
        Choice("the name", _lines_under(word, line)),
        Choice("a category", _EVERY_LINE | {"rows": [line, None]}),
    ]
    return Question("header", text, None, line, word, choices)


def _require_predictors(resolved: ResolvedModel, reading: Reading) -> None:
    table = reading.table
    if absent := absent_from(resolved, reading):
        if not table.header:
            raise ValueError(f"The first line must name the columns: {listed(absent)}.")
        has = listed(list(table.details))
        raise ValueError(f"These rows have no column for {listed(absent)}. They have {has}.")
    if not len(table.lines):
        raise ValueError("There are column names, but no rows yet.")
