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
    MAX_BYTES,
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
# No file has more. With no last line given, the reader ends a table where its rows change shape.
_LAST_LINE = MAX_BYTES
_EVERY_LINE: Hints = {
    "separator": "",
    "header": False,
    "rows": [1, _LAST_LINE],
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

    category = None if "header" in options else lone_category(resolved)
    as_a_list = _as_a_list(resolved, category, read) if category else None
    hints = _as_a_table(resolved, read) if as_a_list is None else as_a_list
    reading = read(hints)
    if category and (doubt := _name_or_category(resolved, category, reading)):
        return replace(reading, questions=[doubt])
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
    table = reading.table
    has_no_numbers = all(name in as_text or it.kind == "text" for name, it in table.details.items())
    if has_no_numbers and table.header_line and not options:
        # The reader ended the table where `10 mg` and `20 mg` gave way to `placebo`.
        hints = hints | {"header": table.header_line, "rows": [table.header_line + 1, _LAST_LINE]}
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


def _as_a_list(resolved: ResolvedModel, name: str, read: Reader) -> Hints | None:
    """A category on each line, unless reading it as a table finds as many that are known.

    Left to itself, the reader takes `10 mg` for two columns, and `control` above `10` for a title.
    """
    try:
        table = read(_EVERY_LINE).table
    except TableError:
        return None
    if len(table.details) > 1:  # A workbook's columns stay apart.
        return None
    words, choices = Frame(table).series(_UNNAMED), [_EVERY_LINE]
    with suppress(TableError):
        choices.insert(0, _as_a_table(resolved, read))
    for row in np.flatnonzero(codes_of(words, [name]) == 0)[:1]:
        named = _lines_under(words.levels[words.values[row]], int(table.lines[row]))
        if row == 0:
            return named
        if row < len(table.lines) - 1:
            choices.insert(0, named)
    counts = [_count_known(resolved, name, read(hints)) for hints in choices]
    return choices[counts.index(max(counts))] if any(counts) else None


def _count_known(resolved: ResolvedModel, name: str, reading: Reading) -> int:
    source = reading.sources.get(name)
    if source is None or reading.table.details[source].kind != "text":
        return 0
    codes = codes_of(Frame(reading.table).series(source), categories_of(resolved, name))
    return int(np.count_nonzero(codes >= 0))


def _lines_under(header: str, line: int) -> Hints:
    return _EVERY_LINE | {"header": line, "rows": [line + 1, _LAST_LINE], "types": {header: "text"}}


def _name_or_category(resolved: ResolvedModel, name: str, reading: Reading) -> Question | None:
    """A list for `treatment`, whose categories are control and treatment, may begin with either."""
    line, word = reading.table.header_line, reading.sources.get(name)
    is_a_list = len(reading.table.details) == 1
    if not (is_a_list and line and word):
        return None
    if places_among([word], categories_of(resolved, name)) == [UNSEEN]:
        return None
    text = f"Line {line}, “{word}”, could name the column or be one of its categories."
    choices = [
        Choice("the name", _lines_under(word, line)),
        Choice("a category", _EVERY_LINE | {"rows": [line, _LAST_LINE]}),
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
