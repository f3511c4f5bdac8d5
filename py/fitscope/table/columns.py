"""Deciding how each column is read, and asking where the file does not say."""

import re
from collections.abc import Callable
from datetime import date, timedelta

import numpy as np

from .candidates import Candidate
from .errors import TableError, quoted
from .grid import Cells, Grid
from .options import READINGS
from .plain import read_plain
from .result import Choice, Column, Floats, Indices, Question
from .source import Source
from .text import read_text

_SAMPLES = 10


class ColumnReader:
    """Reads the columns of some rows. `points` says that decimal points are the format's rule."""

    def __init__(self, grid: Grid, rows: Indices, points: bool) -> None:
        self.grid, self.rows, self.points = grid, rows, points
        self.shown: set[str] = set()  # readings that some column leaves no doubt about
        self.dotted = False  # whether some column has cells like 1.234, where points are the rule
        self.questions: list[Question] = []

    def read_all(
        self, names: dict[int, str], types: dict[str, str], progress: Callable[[float], None]
    ) -> dict[str, Column]:
        plains = read_plain(self.grid, self.rows, lambda share: progress(share / 2))
        samples = [self.grid.row(row) for row in self.rows[:_SAMPLES].tolist()]
        columns: dict[str, Column] = {}
        # A column in doubt waits for the second round, when all the others have had their say.
        for last_round in False, True:
            for at, name in names.items():
                if name in columns:
                    continue
                source = Source(name, at, self.grid, self.rows, samples, plains.get(at))
                if column := self._read(source, types.get(name, ""), last_round):
                    columns[name] = column
                progress(0.5 + len(columns) / len(names) / 2)
        return {name: columns[name] for name in names.values()}

    def _read(self, source: Source, wanted: str, last_round: bool) -> Column | None:
        candidates, missing = source.candidates(wanted)
        if not candidates or not candidates[0].count:
            if wanted not in {"", "text"}:
                name = quoted(source.name)
                raise TableError(f"No cell of column {name} reads as {quoted(wanted)}.")
            return source.as_text()
        best = candidates[0]
        strays = _strays(best, missing)
        if not wanted and len(strays) and not _outweighs(best, source.cells_at(strays)):
            column = source.as_text()
            return source.with_strays(column, strays) if best.count >= len(strays) else column

        if not wanted and self._is_unlikely(best):
            candidates = source.candidates("number:point")[0] + candidates
        elif best.telling:
            self.shown.add(best.reading)
        if len(candidates) > 1 and len(disputed := _disputed(*candidates)):
            if not last_round:
                self.dotted |= self.points and _has_only_points(best)
                return None
            if not (settled := self._settle(candidates)):
                self._ask(source, disputed[:1], candidates)
                return source.as_text()
            best, strays = settled, _strays(settled, missing)
        return source.with_strays(source.as_values(best), strays)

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
            if self.points and _has_only_points(first):
                return first if first.reading in self.shown or not shown else None
            is_money = first.unit in {"$", "£", "¥"} and not _has_only_points(first)
            if not shown and (self.dotted or is_money):
                return first
            if not self.points and len(shown) == 1 and _looks_grouped(candidates, shown[0]):
                return None
        return shown[0] if len(shown) == 1 else None

    def _ask(self, source: Source, row: Indices, candidates: list[Candidate]) -> None:
        choices = [
            Choice(_label(option, row[0]), {"types": {source.name: option.reading}})
            for option in candidates
        ]
        (cell,) = source.named(row)
        is_date = candidates[0].reading.startswith("date")
        plainly = "its dates as YYYY-MM-DD" if is_date else "its numbers like 1234 or 1.2340"
        text = (
            f"In column {quoted(source.name)}, {quoted(cell.value)} on line {cell.line} could be "
            f"{' or '.join(choice.label for choice in choices)}. Write {plainly} in the file."
        )
        code = "date-order" if is_date else "decimal-mark"
        self.questions.append(Question(code, text, source.name, cell.line, cell.value, choices))


def _has_only_points(candidate: Candidate) -> bool:
    return candidate.reading == "number:point" and "," not in "".join(candidate.shapes)


def _strays(candidate: Candidate, missing: Indices) -> Indices:
    if candidate.count + len(missing) == len(candidate.values):
        return missing[:0]
    unread = np.isnan(candidate.values)
    unread[missing] = False
    return np.flatnonzero(unread)


def _looks_grouped(candidates: list[Candidate], chosen: Candidate) -> bool:
    """Whether cells such as 987 and 1.234 would get decimals, although they look like thousands."""
    first, second = (np.abs(candidate.values) for candidate in candidates)
    bare = (first == second) & (first >= 100)
    return bool(bare.any() and (np.abs(chosen.values) < np.maximum(first, second)).sum() >= 3)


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
