"""From a grid to a table: the layout, then the values, then the rows that only arithmetic tells."""

from collections.abc import Callable

import numpy as np

from ..numerics.arrays import Indices
from . import limits, notes, questions
from .errors import NotATable, TableError
from .grid import Grid, is_among
from .layout.beside import parts_of
from .layout.choice import as_chosen, choose_table, spans_of
from .layout.doubts import about_rows, place_of
from .layout.header import unique_names
from .layout.pattern import rows_with_values
from .layout.rows import Rows, fit_to_header, sort_rows
from .layout.tables import find_tables
from .layout.totals import find_totals
from .options import BY_COLUMN, Options
from .result import Question, Table
from .values.cell import is_word
from .values.columns import Cells, Values, load_cells, read_columns
from .values.conventions import Conventions
from .wording import quoted


class Interpretation:
    """Finds a grid's tables at once, and reads the chosen one on request."""

    def __init__(self, grid: Grid, options: Options) -> None:
        if not len(grid):
            raise NotATable("The file is empty.")
        self.grid, self.options = grid, options
        self.valued = rows_with_values(grid)
        found = find_tables(grid, self.valued, set(options.keep))
        self.tables = [each for table in found for each in (table, *parts_of(grid, table))]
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
        names = self._names(labels, rows.data, extent.columns or range(len(labels)))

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
        asked = asked or about_rows(rows, extent) or values.questions + about_totals
        return table, asked

    def _values_without_totals(
        self, rows: Rows, names: dict[int, str], progress: Callable[[float], None]
    ) -> tuple[Values, list[Question]]:
        """A total may count all the rows, or only those on show and in the chosen range."""
        cells = load_cells(self.grid, rows.data, names, self.options, progress)
        values = self._values(cells, rows.data)
        rows.leave_out("hidden", is_among(self.grid.lines, self.grid.hidden))
        rows.leave_out("dropped", rows.dropped)
        rows.leave_out("outside-rows", rows.outside)
        asked = self._leave_out_totals(rows, values, names)
        if (self.grid.hidden or rows.outside.any()) and len(rows.data):
            values = self._values(cells, rows.data)
            asked = self._leave_out_totals(rows, values, names)
        _check_any(rows.data, "No rows are left to read.")
        limits.check_size(len(rows.data), len(names))
        if len(rows.data) < len(values.rows):
            del values
            values = self._values(cells, rows.data)
        progress(1)
        return values, asked

    def _names(self, labels: list[str], rows: Indices, columns: range) -> dict[int, str]:
        """The columns that have a label or a cell."""
        used = {at: label for at, label in enumerate(labels) if at in columns}
        empty = [at for at, label in used.items() if not label]
        # The first rows settle nearly every column.
        for part in rows[:20], rows:
            cells = self.grid.columns(part, empty)
            empty = [at for at, text in zip(empty, cells, strict=True) if not text.strip()]
        names = unique_names({at: label for at, label in used.items() if at not in empty})
        if not names:
            raise NotATable("The file has no rows of data.")
        for option in BY_COLUMN:
            if unknown := getattr(self.options, option).keys() - names.values():
                name = quoted(min(unknown))
                raise TableError(f"The option {option} names {name}, which is not a column.")
        return names

    def _values(self, cells: Cells, rows: Indices) -> Values:
        return read_columns(cells, rows, self.options, self.conventions)

    def _leave_out_totals(
        self, rows: Rows, values: Values, names: dict[int, str]
    ) -> list[Question]:
        grid, among = self.grid, values.rows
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
                asked.append(questions.total(place_of(grid, doubtful[0]), lines))
        return asked


def _check_any(rows: Indices, message: str) -> None:
    if not len(rows):
        raise NotATable(message)
