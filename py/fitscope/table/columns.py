"""Deciding how each column is read, and asking where the file does not say."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from typing import cast

import numpy as np

from .candidates import Candidate, best_candidates, is_mostly_words
from .errors import TableError, quoted, shortened
from .grid import Cells
from .numbers import MARKS
from .result import Choice, Column, Floats, Indices, Kind, Question, Stray
from .text import read_text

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
_SAMPLES = 10
_STRAYS_NAMED = 100


class ColumnReader:
    """Reads a table's columns. `points` says that its format has decimal points as a rule."""

    def __init__(self, lines: Indices, points: bool) -> None:
        self.lines = lines
        self.points = points
        self.shown: set[str] = set()  # readings that some column leaves no doubt about
        self.questions: list[Question] = []

    def read_all(
        self,
        cells_of: dict[str, Callable[[], Cells]],
        types: dict[str, str],
        progress: Callable[[float], None],
    ) -> dict[str, Column]:
        columns: dict[str, Column] = {}
        # A column in doubt waits for the second round, when all the others have had their say.
        for last_round in False, True:
            for name, cells in cells_of.items():
                if name not in columns:
                    if column := self._read(name, cells(), types.get(name, ""), last_round):
                        columns[name] = column
                    progress(len(columns) / len(cells_of))
        return {name: columns[name] for name in cells_of}

    def _read(self, name: str, cells: Cells, wanted: str, last_round: bool) -> Column | None:
        if wanted == "text" or (not wanted and is_mostly_words(cells)):
            return _text_column(name, cells)
        candidates, present = best_candidates(cells, wanted)
        if not candidates or not candidates[0].count:
            if wanted:
                raise TableError(f"No cell of column {quoted(name)} reads as {quoted(wanted)}.")
            return _text_column(name, cells)
        best = candidates[0]
        strays = _strays(best, present)
        if not wanted and not _outweighs(best, cells.take(strays)):
            column = _text_column(name, cells)
            return self._with_strays(column, cells, strays) if best.count >= len(strays) else column

        if not wanted and self._is_unlikely(best):
            candidates = best_candidates(cells, "number:point")[0] + candidates
        elif best.telling:
            self.shown.add(best.reading)
        if len(candidates) > 1 and len(disputed := _disputed(*candidates)):
            if not last_round:
                return None
            if not (settled := self._settle(candidates)):
                self._ask(name, cells, int(disputed[0]), candidates)
                return _text_column(name, cells)
            best, strays = settled, _strays(settled, present)
        return self._with_strays(_value_column(name, cells, best), cells, strays)

    def _is_unlikely(self, best: Candidate) -> bool:
        """Whether a mere 1,5 would turn 1.234 into thousands, where points are the rule."""
        dotted = [shape for shape in best.shapes if "." in shape]
        plain = bool(dotted) and all(len(re.findall("[.,]", shape)) == 1 for shape in dotted)
        return self.points and best.telling and best.reading == "number:comma" and plain

    def _settle(self, candidates: list[Candidate]) -> Candidate | None:
        """The reading that the rest of the file speaks for, if it speaks with one voice."""
        first, second = candidates
        if first.shapes != second.shapes:
            return None  # the column contradicts itself
        shown = [candidate for candidate in candidates if candidate.reading in self.shown]
        if first.reading == "number:point":
            has_commas = any("," in shape for shape in first.shapes)
            if self.points and not has_commas:
                return first if first.reading in self.shown or not shown else None
            if has_commas and not shown and first.unit in {"$", "£", "¥"}:
                return first
        return shown[0] if len(shown) == 1 else None

    def _ask(self, name: str, cells: Cells, row: int, candidates: list[Candidate]) -> None:
        choices = [Choice(_label(option, row), option.reading) for option in candidates]
        example = cells.take(slice(row, row + 1)).texts()[0]
        self.questions.append(Question(name, int(self.lines[row]), example, choices))

    def _with_strays(self, column: Column, cells: Cells, rows: Indices) -> Column:
        if not len(rows):
            return column
        named = rows[:_STRAYS_NAMED]
        pairs = zip(self.lines[named].tolist(), cells.take(named).texts(), strict=True)
        strays = [Stray(line, shortened(text)) for line, text in pairs]
        return replace(column, strays=strays, stray_count=len(rows))


def _strays(candidate: Candidate, present: Indices) -> Indices:
    if candidate.count == len(present):
        return present[:0]
    return np.sort(present[np.isnan(candidate.values[present])])


def _outweighs(candidate: Candidate, strays: Cells) -> bool:
    """Whether the values make the column, and the other cells are slips or marks for no value."""
    if len(strays) <= max(1, candidate.count // 9):
        return True
    if len(strays) > candidate.count:
        return False
    words = read_text(strays)[1]
    if all(word.startswith("#") for word in words):
        return True  # a spreadsheet's errors
    # Among 1, 2, 3 and "4+", the word is one more category. Among measurements it is not.
    values: Floats = candidate.values[~np.isnan(candidate.values)][:1000]
    return len(words) <= 3 and (len(set(values.tolist())) > 12 or bool((values % 1).any()))


def _disputed(first: Candidate, second: Candidate) -> Indices:
    """The rows on which two readings differ, starting with those to which both give a value."""
    unread, other_unread = np.isnan(first.values), np.isnan(second.values)
    both = np.flatnonzero((first.values != second.values) & ~unread & ~other_unread)
    return both if len(both) else np.flatnonzero(unread != other_unread)


def _label(candidate: Candidate, row: int) -> str:
    value = float(candidate.values[row])
    kind, _, convention = candidate.reading.partition(":")
    if kind == "number":
        return f"{'missing' if np.isnan(value) else f'{value:.15g}'} (decimal {convention})"
    order = READINGS[candidate.reading].removeprefix("Date, ")
    if np.isnan(value):
        return f"missing ({order})"
    day = date(1970, 1, 1) + timedelta(seconds=value)
    return f"{day.day} {day:%B %Y} ({order})"


def _samples(cells: Cells) -> list[str]:
    return [shortened(text) for text in cells.take(slice(_SAMPLES)).texts()]


def _value_column(name: str, cells: Cells, candidate: Candidate) -> Column:
    kind, _, convention = candidate.reading.partition(":")
    return Column(
        name,
        cast(Kind, kind),
        candidate.reading,
        candidate.values,
        missing=len(cells) - candidate.count,
        samples=_samples(cells),
        decimal=MARKS.get(convention),
        unit=candidate.unit,
        date_format=candidate.date_format,
    )


def _text_column(name: str, cells: Cells) -> Column:
    codes, levels = read_text(cells)
    values = np.array([*levels, ""], object)[codes]
    missing = int(np.count_nonzero(codes < 0))
    return Column(
        name, "text", "text", values, missing, _samples(cells), levels=levels, codes=codes
    )
