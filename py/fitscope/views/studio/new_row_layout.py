"""Where the header and the rows to predict for are, as far as the model's own words can tell.

The reader finds a table by its values, so categories such as `10 mg` and `placebo` mislead it.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.frame import Frame
from ...table import MAX_BYTES, Choice, NotATable, Question, Table, TableError
from ...table.text.separator import SEPARATORS, split_line
from .new_row_matching import (
    UNSEEN,
    Reading,
    absent_from,
    categories_of,
    codes_of,
    has_only_categories,
    places_among,
)
from .resolved import ResolvedModel

Hints = dict[str, Any]
"""Options for `read_table`, which the user's own override."""
Reader = Callable[[Hints], Reading]

_TOP_LINES = 50
_UNNAMED = "column 1"
# No file has more. With no last line given, the reader ends a table where its rows change shape.
_LAST_LINE = MAX_BYTES
_EVERY_LINE: Hints = {
    "separator": "",
    "header": False,
    "rows": [1, _LAST_LINE],
    "types": {_UNNAMED: "text"},
}


def as_found(resolved: ResolvedModel, read: Reader) -> Hints:
    """The reader's own table, with a header if its first line names the predictors."""
    hints: Hints = {}
    try:
        reading = read(hints)
    except NotATable as error:
        if not has_only_categories(resolved):
            raise
        # With no number in it, a table is taken for prose until its separator is named.
        hints = {"header": False, "separator": error.separator or ""}
        reading = read(hints)
    may_be_named = absent_from(resolved, reading) and not reading.table.header
    named = hints | {"header": True}
    return named if may_be_named and not absent_from(resolved, read(named)) else hints


def as_a_table(resolved: ResolvedModel, read: Reader) -> Hints:
    """The reader's table, unless all the lines under the predictors' names hold more categories."""
    if not has_only_categories(resolved):
        return as_found(resolved, read)
    try:
        hints = as_found(resolved, read)
        reading = read(hints)
    except TableError as error:
        if named := _under_the_names(resolved, error):
            return _fullest(resolved, read, named)
        raise
    named = _under_the_names(resolved, reading.table)
    if named is None:
        return hints
    if any(question.code == "table" for question in reading.questions):
        return named if _is_one_table(resolved, read(named)) else hints
    if absent_from(resolved, reading) or not reading.table.header:
        return _fullest(resolved, read, named)
    hints = hints | {"types": dict.fromkeys(text_sources(resolved, reading), "text")}
    left_out = (rows.lines for rows in reading.table.left_out if rows.code != "blank")
    is_whole = all(lines.max() < named["header"] for lines in left_out)
    return hints if is_whole else _fullest(resolved, read, named, hints)


def _is_one_table(resolved: ResolvedModel, reading: Reading) -> bool:
    """Neither a gap nor a heading parts the rows, each of which has a known category."""
    is_unbroken = np.all(np.diff(reading.table.lines) == 1)
    return bool(is_unbroken and _known_by_row(resolved, reading).all())


def _fullest(resolved: ResolvedModel, read: Reader, named: Hints, *preferred: Hints) -> Hints:
    """The reading with the most known categories. A tie goes to the one that leaves remarks out."""
    choices = [*preferred, named]
    # Among amounts, `placebo` with nothing beside it looks like the title of a section.
    for rows in read(named).table.left_out:
        if rows.code == "label":
            choices.append(named | {"keep": rows.lines.tolist()})
    return max(choices, key=lambda hints: _count_known(resolved, read(hints)))


def text_sources(resolved: ResolvedModel, reading: Reading) -> list[str]:
    """The file's columns that hold categories, whatever their cells look like."""
    sources = reading.sources
    return [sources[name] for name in sources if resolved.column(name)["kind"] == "text"]


def _under_the_names(resolved: ResolvedModel, file: Table | TableError) -> Hints | None:
    """Every line below the first that has several cells, and each predictor's name among them."""
    for line, raw in enumerate(file.raw.between(1, _TOP_LINES) if file.raw else [], 1):
        # Spaces are not tried: they would find the names in a title.
        for separator in [None] if file.sheet else SEPARATORS:
            cells = split_line(raw[0], separator) if separator else raw
            names = [" ".join(cell.split()) for cell in cells]
            places = places_among(resolved.predictors, names)
            if len(names) > 1 and UNSEEN not in places:
                under = _lines_under([names[at] for at in places], line)
                return under | {"separator": separator, "sheet": file.sheet}
    return None


def as_a_list(resolved: ResolvedModel, name: str, read: Reader) -> Hints | None:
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
        choices.insert(0, as_a_table(resolved, read))
    for row in np.flatnonzero(codes_of(words, [name]) == 0)[:1]:
        named = _lines_under([words.levels[words.values[row]]], int(table.lines[row]))
        if row == 0:
            return named
        if row < len(table.lines) - 1:
            choices.insert(0, named)
    counts = [_count_known(resolved, read(hints)) for hints in choices]
    return choices[counts.index(max(counts))] if any(counts) else None


def _count_known(resolved: ResolvedModel, reading: Reading) -> int:
    """How many of the cells are categories that the model has seen."""
    return int(_known_by_row(resolved, reading).sum())


def _known_by_row(resolved: ResolvedModel, reading: Reading) -> NDArray[np.intp]:
    frame, counts = Frame(reading.table), np.zeros(len(reading.table.lines), np.intp)
    for name, source in reading.sources.items():
        if name in resolved.predictors and reading.table.details[source].kind == "text":
            counts += codes_of(frame.series(source), categories_of(resolved, name)) >= 0
    return counts


def _lines_under(names: list[str], line: int) -> Hints:
    types = dict.fromkeys(names, "text")
    return _EVERY_LINE | {"header": line, "rows": [line + 1, _LAST_LINE], "types": types}


def name_or_category(resolved: ResolvedModel, name: str, reading: Reading) -> Question | None:
    """A list for `treatment`, whose categories are control and treatment, may begin with either."""
    line, word = reading.table.header_line, reading.sources.get(name)
    is_a_list = len(reading.table.details) == 1
    if not (is_a_list and line and word):
        return None
    if places_among([word], categories_of(resolved, name)) == [UNSEEN]:
        return None
    text = f"Line {line}, “{word}”, could name the column or be one of its categories."
    choices = [
        Choice("the name", _lines_under([word], line)),
        Choice("a category", _EVERY_LINE | {"rows": [line, _LAST_LINE]}),
    ]
    return Question("header", text, None, line, word, choices)


def more_rows_or_not(resolved: ResolvedModel, hints: Hints, reading: Reading) -> Question | None:
    """Categories under a gap and a heading may be a further section, or a key or a summary."""
    table = reading.table
    if "rows" not in hints or len(table.details) == 1:
        return None
    is_known = _known_by_row(resolved, reading) > 0
    known = table.lines[is_known]
    if not len(known):
        return None
    left_out = {rows.code: rows.lines.tolist() for rows in table.left_out}
    after_gaps = {line + 1 for line in left_out.get("blank", [])}
    headings = after_gaps & {*table.lines[~is_known].tolist(), *left_out.get("label", [])}
    line = min((line for line in headings if known[0] < line < known[-1]), default=None)
    if line is None:
        return None
    text = f"From line {line} on, these could be more rows to predict for, or another table."
    given = {name: value for name, value in hints.items() if value is not None}
    choices = [
        Choice("another table", given | {"rows": [hints["rows"][0], line - 1]}),
        Choice("more rows", given),
    ]
    return Question("table", text, None, line, "", choices)
