"""Reading every column of some rows, and asking where the file does not say how."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import cast

import numpy as np

from ...model.notes import Note
from .. import notes, questions
from ..errors import TableError, quoted, shortened
from ..grid import CELL_END, Grid, is_among
from ..options import Options
from ..result import Column, Floats, Indices, Kind, Question, Stray
from .calendar import are_surely_dates, compact_dates, dotted_months
from .categories import lookalikes, merge_spellings, read_text
from .cell import MISSING_TEXT, UNCALCULATED, is_value
from .codes import are_abbreviations, as_numbers, find_codes
from .conventions import Conventions, disputed_rows
from .dates import FIRST_YEAR
from .numbers import MARKS
from .plain import read_plain
from .readings import Reading, Readings, find_readings, outweighs

_SAMPLES = 10
_STRAYS_NAMED = 100


@dataclass
class Values:
    """The columns, and what there is to say and to ask about them."""

    columns: dict[str, Column] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    # The numbers as they most likely are, whatever is still in doubt, for finding totals.
    likely: list[Floats] = field(default_factory=list)


@dataclass
class _Source:
    name: str
    at: int
    text: str  # every cell, unless the column is of plain numbers
    readings: Readings
    coded: int = 0  # how many cells held a code for missing

    def cells(self, rows: Indices) -> list[str]:
        cells = self.text.split(CELL_END) if len(rows) else []
        return [cells[row].strip() for row in rows.tolist()]


class ColumnReader:
    def __init__(
        self, grid: Grid, rows: Indices, options: Options, conventions: Conventions
    ) -> None:
        self.grid, self.rows, self.options, self.conventions = grid, rows, options, conventions
        self.gap_words: set[str] = set()  # what the file writes for a missing number
        self.found = Values()

    def read(self, names: dict[int, str], progress: Callable[[float], None]) -> Values:
        # Every column has its say about the file's conventions before any is settled.
        sources = self._sources(names, progress)
        for at, name in names.items():
            source = sources.pop(at)
            column = self._column(source)
            self.found.columns[name] = column
            if source.coded:
                self.found.notes.append(notes.codes(name, column.missing_codes, source.coded))
            self.found.notes += notes.about_column(column, lookalikes(column.levels or []))
        progress(1)
        return self.found

    def _sources(
        self, names: dict[int, str], progress: Callable[[float], None]
    ) -> dict[int, _Source]:
        types, missing = self.options.types, self.options.missing
        worded = {name for name in missing if len(as_numbers(missing[name])) < len(missing[name])}
        untouched = [at for at, name in names.items() if name not in types and name not in worded]
        plain = read_plain(self.grid, self.rows, untouched, lambda share: progress(0.7 * share))
        if plain.is_shown:
            self.conventions.shown.add(f"number:{plain.mark}")
        self.gap_words |= {gap.strip(' "') for gap in plain.gaps}
        sources = {}
        for at, values in plain.columns.items():
            readings = Readings([Reading(f"number:{plain.mark}", values)])
            sources[at] = _Source(names[at], at, "", readings)
        self.conventions.is_dotted |= plain.is_dotted

        others = [at for at in names if at not in sources]
        for at, text in zip(others, self.grid.columns(self.rows, others), strict=True):
            source = sources[at] = _Source(names[at], at, text, Readings([]))
            self._find_readings(source)
            progress(0.7 + 0.25 * len(sources) / len(names))
        return sources

    def _find_readings(self, source: _Source) -> None:
        wanted = self.options.types.get(source.name, "")
        earliest = self.options.years.get(source.name)
        if codes := self.options.missing.get(source.name):
            words = {code.strip() if isinstance(code, str) else f"{code:.15g}" for code in codes}
            cells = source.text.split(CELL_END)
            source.coded = sum(cell.strip() in words for cell in cells)
            source.text = CELL_END.join("" if cell.strip() in words else cell for cell in cells)
        readings = find_readings(source.text, wanted, earliest)
        if not readings.best and wanted.startswith("date"):
            readings = find_readings(source.text, "number", None)  # such as 20240131
        source.readings = readings
        if readings.best and not wanted and self._is_of_values(source):
            if self.conventions.is_unlikely(readings.best[0]):
                readings.best[:0] = find_readings(source.text, "number:point", None).best
            self.conventions.learn(readings.best)
            self.gap_words |= readings.gap_words

    def _is_of_values(self, source: _Source) -> bool:
        best = source.readings.best[-1]
        return outweighs(best, source.cells(source.readings.strays(best)))

    def _column(self, source: _Source) -> Column:
        wanted, readings = self.options.types.get(source.name, ""), source.readings
        self._check_formulas(source)
        if not readings.best:
            if wanted not in {"", "text"}:
                raise _unreadable(source.name, wanted)
            return self._as_text(source)
        if not source.text:
            return self._as_values(source, readings.best[0], wanted)
        if not wanted and not self._is_of_values(source):
            strays = readings.strays(readings.best[0])
            column = self._as_text(source)
            is_close = readings.best[0].count >= len(strays)
            return self._with_strays(column, source, strays) if is_close else column

        reading = self.conventions.settle(readings.best)
        if reading is None:
            row = int(disputed_rows(readings.best)[0])
            rivals = {rival.type: float(rival.values[row]) for rival in readings.best}
            self.found.questions.append(questions.spelling(self._place(source, row), rivals))
            if readings.best[0].type.startswith("number"):
                self.found.likely += [rival.values for rival in readings.best]
            return self._as_text(source)
        strays = readings.strays(reading)
        return self._with_strays(self._as_values(source, reading, wanted), source, strays)

    def _as_values(self, source: _Source, reading: Reading, wanted: str) -> Column:
        name = source.name
        codes = list(self.options.missing.get(name, ()))
        if reading.type.startswith("number"):
            reading, codes, likely = self._without_codes(source, reading)
            reading = self._as_compact_dates(source, reading, wanted)
            if reading.type.startswith("number"):
                self.found.likely.append(likely)
        if len(reading.centuries) > 1:
            place = self._place(source, reading.moved_row)
            self.found.questions.append(questions.century(place, reading.centuries))
        elif reading.centuries not in ([], [FIRST_YEAR]):
            self.found.notes.append(notes.century(name, reading.centuries[0]))
        if len(reading.flagged):
            self.found.notes.append(notes.flags(name, *self._named(source, reading.flagged)))
        if len(reading.dashes):
            self.found.notes.append(notes.dashes(name, self.grid.lines[self.rows[reading.dashes]]))
        kind, _, convention = reading.type.partition(":")
        return Column(
            name,
            cast(Kind, kind),
            reading.type,
            reading.values,
            missing=len(self.rows) - reading.count,
            samples=self._samples(source),
            decimal=MARKS.get(convention),
            unit=reading.unit,
            date_format=reading.date_format,
            missing_codes=codes,
        )

    def _without_codes(
        self, source: _Source, reading: Reading
    ) -> tuple[Reading, list[str | float], Floats]:
        """The reading with its codes for missing as NaN, the codes, and the likely numbers."""
        values = reading.values
        if source.name in self.options.missing:
            codes = list(self.options.missing[source.name])
        elif suspects := find_codes(values):
            codes = [int(code) if code.is_integer() else code for code in suspects.codes]
            if not suspects.is_sure:
                is_code = is_among(values, suspects.codes)
                place = self._place(source, int(is_code.argmax()))
                self.found.questions.append(questions.missing_code(place, codes, values[~is_code]))
                return reading, [], np.where(is_code, np.nan, values)
        else:
            return reading, [], values
        is_code = is_among(values, as_numbers(codes))
        source.coded += int(is_code.sum())
        reading = replace(reading, values=np.where(is_code, np.nan, values))
        return reading, codes, reading.values

    def _as_compact_dates(self, source: _Source, reading: Reading, wanted: str) -> Reading:
        found = None
        if not (reading.unit or wanted.startswith("number")):
            compact = None if reading.shapes else compact_dates(reading.values)
            found = compact or dotted_months(reading.values)
        if not found:
            if wanted.startswith("date"):
                raise _unreadable(source.name, wanted)
            return reading
        dates, date_format = found
        verdict = True if wanted else are_surely_dates(reading.values, date_format)
        if verdict is None:
            row = int(np.isnan(dates).argmin())
            self.found.questions.append(questions.compact(self._place(source, row), dates[row]))
        if not verdict:
            return reading
        self.found.notes.append(notes.compact_dates(source.name, date_format))
        return Reading("date", dates, date_format=date_format)

    def _as_text(self, source: _Source) -> Column:
        given = self.options.missing.get(source.name)
        missing = {"", UNCALCULATED} | (MISSING_TEXT if given is None else set())
        codes, levels = read_text(source.text, missing)
        if given is None and self._is_na_a_category(source, codes, levels):
            missing.remove("NA")
            codes, levels = read_text(source.text, missing)
        codes, levels, respelled = merge_spellings(codes, levels)
        return Column(
            source.name,
            "text",
            "text",
            np.array([*levels, ""], object)[codes],
            missing=int(np.count_nonzero(codes < 0)),
            samples=self._samples(source),
            levels=levels,
            codes=codes,
            missing_codes=list(given or ()),
            respelled=respelled,
        )

    def _is_na_a_category(self, source: _Source, codes: Indices, levels: list[str]) -> bool:
        """NA may be North America or Namibia, unless the file writes it for missing numbers."""
        if "NA" not in source.text or not levels or is_value(levels[len(levels) // 2]):
            return False
        gaps = np.flatnonzero(codes < 0)
        cells = source.cells(gaps)
        if "NA" not in cells:
            return False
        row = int(gaps[cells.index("NA")])
        # R puts quotes around text, but not around NA or a number.
        record = self.grid.records[self.rows[row]]
        if '"NA"' in record and "NA" not in self.gap_words:
            if re.search(rf"(^|{re.escape(self.grid.delimiter)})-?\d", record):
                return True
        elif f'"{levels[codes.max()]}"' in self.grid.records[self.rows[codes.argmax()]]:
            return False
        if self.options.types.get(source.name) == "text":
            return "NA" not in self.gap_words or are_abbreviations(levels)
        if "NA" in self.gap_words:
            return False
        if are_abbreviations(levels):
            self.found.questions.append(questions.missing_word(self._place(source, row), levels))
        else:
            self.found.notes.append(notes.codes(source.name, ["NA"], cells.count("NA")))
        return False

    def _check_formulas(self, source: _Source) -> None:
        if self.grid.separator is not None or UNCALCULATED not in source.text:
            return
        rows = np.flatnonzero([cell == UNCALCULATED for cell in source.text.split(CELL_END)])
        if 2 * len(rows) > len(self.rows) and source.name not in self.options.missing:
            self.found.questions.append(questions.formulas(self._place(source, int(rows[0]))))
        elif len(rows):
            self.found.notes.append(notes.formulas(source.name, self.grid.lines[self.rows[rows]]))

    def _with_strays(self, column: Column, source: _Source, rows: Indices) -> Column:
        if not len(rows):
            return column
        strays, count = self._named(source, rows)
        return replace(column, strays=strays, stray_count=count)

    def _named(self, source: _Source, rows: Indices) -> tuple[list[Stray], int]:
        first = rows[:_STRAYS_NAMED]
        lines = self.grid.lines[self.rows[first]].tolist()
        return list(map(Stray, lines, map(shortened, source.cells(first)))), len(rows)

    def _place(self, source: _Source, row: int) -> questions.Place:
        at = int(self.rows[row])
        cell = shortened(self.grid.row(at)[source.at])
        return questions.Place(source.name, int(self.grid.lines[at]), cell)

    @cached_property
    def _first_rows(self) -> list[list[str]]:
        return [self.grid.row(row) for row in self.rows[:_SAMPLES].tolist()]

    def _samples(self, source: _Source) -> list[str]:
        at = source.at
        return [shortened(row[at]) if at < len(row) else "" for row in self._first_rows]


def _unreadable(name: str, wanted: str) -> TableError:
    return TableError(f"No cell of column {quoted(name)} reads as {quoted(wanted)}.")
