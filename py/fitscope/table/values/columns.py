"""From cells to columns, in three steps.

1. A column is what most of its cells read as: numbers, dates, times, or else text (readings.py).
2. If they read in two ways, the file's other columns decide, or else the user (conventions.py).
3. A number may stand for something else, such as missing or a date (meanings.py).
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import cast

import numpy as np

from ...model.notes import Note
from ...numerics.arrays import Floats, Indices
from .. import notes, questions
from ..errors import TableError
from ..grid import CELL_END, Grid
from ..options import Options
from ..result import Column, Kind, Question
from ..wording import quoted, shortened
from .categories import lookalikes
from .cell import UNCALCULATED
from .codes import as_numbers
from .conventions import Conventions, disputed_rows
from .dates import FIRST_YEAR
from .meanings import as_compact_dates, with_signs, without_codes
from .numbers import MARKS
from .plain import Plain, read_plain
from .readings import Reading, Readings, find_readings, outweighs
from .source import Source
from .words import text_column

_SAMPLES = 10


@dataclass(frozen=True)
class Cells:
    """Each column on some rows, as plain numbers or as one text, so that a file is parsed once."""

    grid: Grid
    rows: Indices
    names: dict[int, str]
    plain: Plain
    texts: dict[int, str]


@dataclass
class Values:
    """The columns on some rows, and what there is to say and to ask about them."""

    rows: Indices
    columns: dict[str, Column] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    # Every column of numbers, in each way that is still open, for finding totals.
    likely: list[Floats] = field(default_factory=list)


def load_cells(
    grid: Grid,
    rows: Indices,
    names: dict[int, str],
    options: Options,
    progress: Callable[[float], None],
) -> Cells:
    missing = options.missing
    worded = {name for name in missing if len(as_numbers(missing[name])) < len(missing[name])}
    needs_text = worded | options.types.keys()  # These options apply to cells as written.
    untouched = [at for at, name in names.items() if name not in needs_text]
    plain = read_plain(grid, rows, untouched, lambda share: progress(0.8 * share))
    others = [at for at in names if at not in plain.columns]
    texts = dict(zip(others, grid.columns(rows, others), strict=True))
    return Cells(grid, rows, names, plain, texts)


def read_columns(cells: Cells, rows: Indices, options: Options, conventions: Conventions) -> Values:
    """Reads the columns on `rows`, which are some or all of those of `cells`."""
    grid, plain = cells.grid, cells.plain
    places = None if len(rows) == len(cells.rows) else cells.rows.searchsorted(rows)
    first_rows = [grid.row(row) for row in rows[:_SAMPLES].tolist()]
    if plain.is_shown:
        conventions.shown.add(f"number:{plain.mark}")
    conventions.is_dotted |= plain.is_dotted
    conventions.gap_words |= {gap.strip(' "') for gap in plain.gaps}

    # Every column has its say about the file's conventions before any is settled.
    surveyed = []
    for at, name in cells.names.items():
        samples = [shortened(row[at]) if at < len(row) else "" for row in first_rows]
        text = _cells_at(cells.texts[at], places) if at in cells.texts else None
        source = Source(name, at, grid, rows, options, text, samples)
        if text is None:
            surveyed.append((source, plain.readings(at, places)))
        else:
            surveyed.append((source, _survey(source, text, conventions)))

    found = Values(rows)
    for source, readings in surveyed:
        column = found.columns[source.name] = _column(source, readings, conventions)
        if column.kind == "number":
            found.likely.append(column.values)
        elif source.questions and source.questions[0].code == "decimal-mark":
            found.likely += [rival.values for rival in readings.best]
        if source.coded:
            source.notes.append(notes.codes(source.name, column.missing_codes, source.coded))
        found.notes += [*source.notes, *notes.about_column(column, lookalikes(column.levels or []))]
        found.questions += source.questions
    return found


def _cells_at(text: str, places: Indices | None) -> str:
    if places is None:
        return text
    cells = text.split(CELL_END)
    return CELL_END.join([cells[place] for place in places.tolist()])


def _survey(source: Source, text: str, conventions: Conventions) -> Readings:
    """The ways in which a column can be read. The file's conventions learn from them."""
    wanted = source.wanted
    if codes := source.options.missing.get(source.name):
        words = {code.strip() if isinstance(code, str) else f"{code:.15g}" for code in codes}
        cells = text.split(CELL_END)
        source.coded = sum(cell.strip() in words for cell in cells)
        source.text = text = CELL_END.join("" if cell.strip() in words else cell for cell in cells)
    readings = find_readings(text, wanted, source.options.years.get(source.name))
    if not readings.best and wanted.startswith("date"):
        readings = find_readings(text, "number", None)  # such as 20240131
    if not readings.best or wanted:
        return readings
    if not outweighs(readings.best[0], source.cells(readings.strays(readings.best[0]))):
        return replace(readings, is_text=True)
    if conventions.is_unlikely(readings.best[0]):
        readings.best[:0] = find_readings(text, "number:point", None).best
    conventions.learn(readings)
    return readings


def _column(source: Source, readings: Readings, conventions: Conventions) -> Column:
    _check_formulas(source)
    best = readings.best
    reading = conventions.settle(best) if best and not readings.is_text else None
    if reading:
        column, strays = _value_column(source, reading), readings.strays(reading)
    elif readings.is_text or not best:
        column = text_column(source, conventions.gap_words)
        # Where values are the greater part, the user will wonder which cells made it text.
        is_close = best and best[0].count >= len(readings.strays(best[0]))
        strays = readings.strays(best[0]) if is_close else source.rows[:0]
    else:
        row = int(disputed_rows(best)[0])
        rivals = {rival.type: float(rival.values[row]) for rival in best}
        source.questions.append(questions.spelling(source.place(row), rivals))
        return text_column(source, conventions.gap_words)
    if source.wanted and not source.wanted.startswith(column.kind):
        name, wanted = quoted(source.name), quoted(source.wanted)
        raise TableError(f"No cell of column {name} reads as {wanted}.")
    named, count = source.named(strays)
    return replace(column, strays=named, stray_count=count)


def _value_column(source: Source, reading: Reading) -> Column:
    codes = list(source.options.missing.get(source.name, ()))
    if reading.type.startswith("number"):
        reading, codes = without_codes(source, with_signs(source, reading))
        reading = as_compact_dates(source, reading)
    _note_changes(source, reading)
    kind, _, convention = reading.type.partition(":")
    return Column(
        source.name,
        cast(Kind, kind),
        reading.type,
        reading.values,
        missing=len(source.rows) - reading.count,
        samples=source.samples,
        decimal=MARKS.get(convention),
        unit=reading.unit,
        date_format=reading.date_format,
        missing_codes=codes,
    )


def _note_changes(source: Source, reading: Reading) -> None:
    """Says wherever a value is more than what its cell spells out."""
    name = source.name
    if len(reading.centuries) > 1:
        place = source.place(reading.moved_row)
        source.questions.append(questions.century(place, reading.centuries))
    elif reading.centuries not in ([], [FIRST_YEAR]):
        source.notes.append(notes.century(name, reading.centuries[0]))
    if reading.flags:
        flagged = np.sort(np.concatenate(list(reading.flags.values())))
        source.notes.append(notes.flags(name, *source.named(flagged)))
    if len(reading.multiplied):
        source.notes.append(notes.multipliers(name, *source.named(reading.multiplied)))
    if len(reading.dashes):
        source.notes.append(notes.dashes(name, source.lines(reading.dashes)))


def _check_formulas(source: Source) -> None:
    text = source.text or ""
    if source.grid.separator is not None or UNCALCULATED not in text:
        return
    rows = np.flatnonzero([cell == UNCALCULATED for cell in text.split(CELL_END)])
    if 2 * len(rows) > len(source.rows) and source.name not in source.options.missing:
        source.questions.append(questions.formulas(source.place(int(rows[0]))))
    elif len(rows):
        source.notes.append(notes.formulas(source.name, source.lines(rows)))
