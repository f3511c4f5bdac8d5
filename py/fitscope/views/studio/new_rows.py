"""A file or pasted rows to predict for: read as any file is, and matched to the model by name."""

import json
import weakref
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from ...model.encoder import matched
from ...model.frame import Frame, Series
from ...model.notes import listed
from ...model.terms import Columns, Values
from ...table import AmbiguousTable, NotATable, Question, Table, merge_options, read_table
from .columns import level_of
from .read_options import ReadOptions, for_reader
from .resolved import ResolvedModel

UNSEEN = -2
"""The code of a category that the table does not have."""


class NewRows(TypedDict):
    data: NDArray[np.uint8]
    name: str
    options: ReadOptions  # the answers to the reader's questions so far


@dataclass(frozen=True)
class Reading:
    table: Table
    sources: dict[str, str]
    """The name in the file of each of the model's columns that it has."""
    questions: list[Question]
    """Those that must be answered before the table can be trusted."""


def read_new_rows(resolved: ResolvedModel, rows: NewRows) -> Reading:
    """The model settles what it can: which line is the header, and which columns are text."""
    options = for_reader(rows["options"])
    weakref.finalize(rows["data"], _read.cache_clear)
    content = rows["data"].tobytes()

    def read(more: dict[str, Any]) -> Reading:
        table, questions = _read(content, rows["name"], json.dumps(merge_options(more, options)))
        return Reading(table, _sources(resolved, table), questions)

    hints: dict[str, Any] = {}
    try:
        reading = read(hints)
    except NotATable as error:
        if any(resolved.column(name)["kind"] != "text" for name in resolved.predictors):
            raise
        # With no number in it, a table is taken for prose until its separator is named.
        is_a_list = len(resolved.predictors) == 1 and error.separator in {None, " "}
        hints = {"header": False, "separator": "" if is_a_list else error.separator}
        reading = read(hints)
    may_be_named = _absent(resolved, reading) and not reading.table.header
    if may_be_named and not _absent(resolved, named := read(hints | {"header": True})):
        reading, hints = named, hints | {"header": True}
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


def cases_in(resolved: ResolvedModel, reading: Reading) -> Columns:
    """The file's values as the studio's own table would hold them."""
    frame, cases = Frame(reading.table), {}
    for name, source in reading.sources.items():
        series, kind = frame.series(source), resolved.column(name)["kind"]
        if kind == "text":
            cases[name] = _codes(resolved, name, series)
        else:
            cases[name] = matched(series, source, kind, []).values
    return cases


@lru_cache(maxsize=3)
def _read(content: bytes, name: str, options: str) -> tuple[Table, list[Question]]:
    """It is remembered, so that another model does not read the file again."""
    try:
        return read_table(content, name, **json.loads(options)), []
    except AmbiguousTable as error:
        return error.table, error.questions


def _sources(resolved: ResolvedModel, table: Table) -> dict[str, str]:
    names, predictors = list(table.details), resolved.predictors
    if not table.header and len(names) == len(predictors) == 1 and _is_bare(resolved, table):
        return {predictors[0]: names[0]}
    of_weights = resolved.weight.columns if resolved.weight else ()
    wanted = [*predictors, *(name for name in of_weights if name != resolved.response["name"])]
    places = _places(wanted, names) if table.header else []
    return {name: names[at] for name, at in zip(wanted, places, strict=False) if at != UNSEEN}


def _is_bare(resolved: ResolvedModel, table: Table) -> bool:
    """Whether a lone column holds just the values of a lone predictor, with no name above them."""
    (name,), (source,) = resolved.predictors, table.details
    if table.details[source].kind != "text":
        return True
    words = Frame(table).series(source).levels
    return resolved.column(name)["kind"] == "text" and _plain(name) not in map(_plain, words)


def _absent(resolved: ResolvedModel, reading: Reading) -> list[str]:
    return [name for name in resolved.predictors if name not in reading.sources]


def _require_predictors(resolved: ResolvedModel, reading: Reading) -> None:
    table = reading.table
    if absent := _absent(resolved, reading):
        if not table.header:
            raise ValueError(f"The first line must name the columns: {listed(absent)}.")
        has = listed(list(table.details))
        raise ValueError(f"These rows have no column for {listed(absent)}. They have {has}.")
    if not len(table.lines):
        raise ValueError("There are column names, but no rows yet.")


def _codes(resolved: ResolvedModel, name: str, series: Series) -> Values:
    column = resolved.column(name)
    assert column["kind"] == "text"
    known = [level_of(column, code) for code in range(len(column["ends"]))]
    codes: Values = np.array([*_places(series.levels, known), -1], np.int32)[series.values]
    return codes


def _places(words: Iterable[str], known: list[str]) -> list[int]:
    """Where each word is among those known, even in other capitals or spacing if that is clear."""
    exact, loose = {word: at for at, word in enumerate(known)}, dict[str, int]()
    for at, word in enumerate(known):
        loose[_plain(word)] = UNSEEN if _plain(word) in loose else at
    return [exact.get(word, loose.get(_plain(word), UNSEEN)) for word in words]


def _plain(word: str) -> str:
    return " ".join(word.casefold().replace("_", " ").split())
