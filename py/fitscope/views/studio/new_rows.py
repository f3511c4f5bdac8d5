"""A file or pasted rows to predict for: read as any file is, with what the model can settle."""

import json
import weakref
from dataclasses import replace
from functools import lru_cache
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from ...model.notes import listed
from ...table import AmbiguousTable, Question, Table, merge_options, read_table
from .new_row_layout import (
    Hints,
    as_a_list,
    as_a_table,
    as_found,
    more_rows_or_not,
    name_or_category,
    text_sources,
)
from .new_row_matching import Reading, absent_from, lone_category, sources_in
from .read_options import ReadOptions, for_reader
from .resolved import ResolvedModel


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

    is_chosen = bool(options.keys() & {"header", "rows", "table"})
    category = None if is_chosen else lone_category(resolved)
    hints = as_a_list(resolved, category, read) if category else None
    if hints is None:
        hints = as_found(resolved, read) if is_chosen else as_a_table(resolved, read)
    reading = read(hints)
    doubt = name_or_category(resolved, category, reading) if category else None
    if doubt := doubt or more_rows_or_not(resolved, hints, reading):
        return replace(reading, questions=[doubt])
    if any(question.column is None for question in reading.questions):
        return reading
    _require_predictors(resolved, reading)

    # A doubt about a column that the model does not use need not be settled: it is only copied.
    as_text = {question.column or "" for question in reading.questions}
    as_text -= set(reading.sources.values())
    details = reading.table.details
    as_text |= {name for name in text_sources(resolved, reading) if details[name].kind != "text"}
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


def _require_predictors(resolved: ResolvedModel, reading: Reading) -> None:
    table = reading.table
    if absent := absent_from(resolved, reading):
        if not table.header:
            raise ValueError(f"The first line must name the columns: {listed(absent)}.")
        has = listed(list(table.details))
        raise ValueError(f"These rows have no column for {listed(absent)}. They have {has}.")
    if not len(table.lines):
        raise ValueError("There are column names, but no rows yet.")
