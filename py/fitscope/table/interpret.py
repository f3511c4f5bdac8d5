"""From a grid to a table: the layout, then the values, then the rows that only arithmetic tells."""

from collections.abc import Callable

import numpy as np

from . import limits, notes, questions
from .errors import NotATable, TableError, quoted, shortened
from .grid import Grid, is_among
from .layout.choice import as_chosen, choose_table, spans_of
from .layout.header import numbers_columns, unique_names
from .layout.pattern import alternates, rows_with_values
from .layout.rows import Rows, fit_to_header, sort_rows
from .layout.tables import Extent, find_tables
from .layout.totals import find_totals
from .options import Options
from .result import Indices, Question, Table
from .values.cell import is_word
from .values.columns import ColumnReader, Values
from .values.conventions import Conventions


class Interpretation:
    """Finds a grid's tables at once, and reads the chosen one on request."""

    def __init__(self, grid: Grid, options: Options) -> None:
        if not len(grid):
            raise NotATable("The file is empty.")
        self.grid, self.options = grid, options
        self.valued = rows_with_values(grid)
        self.tables = find_tables(grid, self.valued, set(options.keep))
        self.conventions = Conventions(points_are_the_rule=grid.separator in {",", " "})

    def read(self, name: str, progress: Callable[[float], None]) -> tuple[Table, list[Question]]:
        grid, options = self.grid, self.options
        place, asked = choose_table(grid, self.tables, options)
        extent = as_chosen(grid, self.tables[place], options)
        rows = Rows(grid, options)
        sort_rows(rows, extent, self.tables[:place] + self.tables[place + 1 :], self.valued)
        _check_any(rows.data, "The file has one row of words and no rows of data under it.")
        labels, remarked = fit_to_header(rows, extent)
        _check_any(rows.data, "The file has no rows of data.")
        names = self._names(labels, rows.data)

        values, about_totals = self._values_without_totals(rows, names, progress)
        data = rows.data

        left_out = rows.left_out(extent.header)
        short = data[grid.widths[data] <= max(names)]
        remarked = remarked[rows.reasons[remarked] == 0]
        table = Table(
            name,
            values.columns,
            grid.lines[data],
            left_out,
            [*notes.about_rows(left_out, grid.lines[short], grid.lines[remarked]), *values.notes],
            header=extent.header is not None,
            header_line=None if extent.header is None else int(grid.lines[extent.header]),
            tables=spans_of(grid, self.tables),
            table=place + 1,
            separator=grid.separator,
        )
        # What a column holds can be asked only once it is known which table is meant.
        asked = asked or self._about_rows(rows, extent) or values.questions + about_totals
        return table, asked

    def _about_rows(self, rows: Rows, extent: Extent) -> list[Question]:
        grid, data = self.grid, rows.data
        if extent.header is not None and not rows.kept[data[0]] and numbers_columns(grid, data):
            return [questions.numbering(self._place(data[0]))]
        if alternates(grid, data) and not rows.kept[data[1]]:
            return [questions.alternation(self._place(data[1]), grid.lines[data[1::2]].tolist())]
        return []

    def _place(self, row: int) -> questions.Place:
        return questions.Place(None, int(self.grid.lines[row]), shortened(self.grid.text(row)))

    def _values_without_totals(
        self, rows: Rows, names: dict[int, str], progress: Callable[[float], None]
    ) -> tuple[Values, list[Question]]:
        """A total is one of all the rows, whichever of them are hidden or left out by choice."""
        read = rows.data
        values = self._values(read, names, progress)
        rows.leave_out("hidden", is_among(self.grid.lines, self.grid.hidden))
        rows.leave_out("dropped", rows.dropped)
        rows.leave_out("outside-rows", rows.outside)
        asked = self._leave_out_totals(rows, read, values, names)
        if self.grid.hidden and len(rows.data):  # but a filter's total is one of the rows on show
            read = rows.data
            values = self._values(read, names, progress)
            asked = self._leave_out_totals(rows, read, values, names)
        _check_any(rows.data, "No rows are left to read.")
        limits.check_size(len(rows.data), len(names))
        if len(rows.data) < len(read):
            del values
            values = self._values(rows.data, names, progress)
        return values, asked

    def _names(self, labels: list[str], rows: Indices) -> dict[int, str]:
        """The columns that have a label or a cell."""
        empty = [at for at, label in enumerate(labels) if not label]
        # The first rows settle nearly every column.
        for part in rows[:20], rows:
            cells = self.grid.columns(part, empty)
            empty = [at for at, text in zip(empty, cells, strict=True) if not text.strip()]
        names = unique_names({at: label for at, label in enumerate(labels) if at not in empty})
        if not names:
            raise NotATable("The file has no rows of data.")
        options = self.options
        for what, given in (
            ("A type", options.types),
            ("A code for missing", options.missing),
            ("A first year", options.years),
        ):
            if unknown := given.keys() - names.values():
                raise TableError(
                    f"{what} is set for {quoted(min(unknown))}, which is not a column."
                )
        return names

    def _values(
        self, rows: Indices, names: dict[int, str], progress: Callable[[float], None]
    ) -> Values:
        return ColumnReader(self.grid, rows, self.options, self.conventions).read(names, progress)

    def _leave_out_totals(
        self, rows: Rows, among: Indices, values: Values, names: dict[int, str]
    ) -> list[Question]:
        grid = self.grid
        # What stands beyond an empty column is no label of the row, but a table beside it.
        first = end = min(names)
        while end in names and end < first + 4:
            end += 1

        def label_of(row: int) -> str:
            return " ".join(filter(is_word, grid.cells(among[row])[first:end]))

        totals = find_totals(list(values.columns.values()), values.likely, label_of)
        rows.leave_out("total", among[totals.sure])
        rows.leave_out("below", among[totals.remarks])
        asked = []
        for found in totals.doubtful:
            doubtful = np.sort(among[found])
            doubtful = doubtful[(rows.reasons[doubtful] == 0) & ~rows.kept[doubtful]]
            if lines := grid.lines[doubtful].tolist():
                asked.append(questions.total(self._place(doubtful[0]), lines))
        return asked


def _check_any(rows: Indices, message: str) -> None:
    if not len(rows):
        raise NotATable(message)
