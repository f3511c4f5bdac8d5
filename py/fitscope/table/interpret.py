"""From a grid to a table: the layout, then the values, then the rows that only arithmetic tells."""

from collections.abc import Callable

import numpy as np

from . import limits, notes, questions
from .errors import NotATable, TableError, quoted, shortened
from .grid import Grid
from .layout.choice import as_chosen, choose_table, spans_of
from .layout.header import unique_names
from .layout.pattern import rows_with_values
from .layout.rows import Rows, fit_to_header, sort_rows
from .layout.tables import find_tables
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

        # A total is one of all the rows, whichever of them the user has hidden or left out.
        every_row = rows.data
        values = self._values(every_row, names, progress)
        rows.leave_out("dropped", rows.dropped)
        rows.leave_out("outside-rows", rows.outside)
        rows.leave_out("hidden", np.isin(grid.lines, list(grid.hidden)))
        asked += self._leave_out_totals(rows, every_row, values)
        read_rows = every_row
        if grid.hidden and len(rows.data):  # and a filter's total is one of the rows on show
            read_rows = rows.data
            values = self._values(read_rows, names, progress)
            asked = [question for question in asked if question.code != "total"]
            asked += self._leave_out_totals(rows, read_rows, values)
        data = rows.data
        _check_any(data, "No rows are left to read.")
        limits.check_size(len(data), len(names))
        if len(data) < len(read_rows):
            del values
            values = self._values(data, names, progress)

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
        is_table_in_doubt = any(question.code in {"header", "table"} for question in asked)
        return table, asked[:1] if is_table_in_doubt else values.questions + asked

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

    def _leave_out_totals(self, rows: Rows, among: Indices, values: Values) -> list[Question]:
        grid = self.grid

        def label_of(row: int) -> str:
            return " ".join(filter(is_word, grid.cells(among[row])[:4]))

        totals = find_totals(list(values.columns.values()), values.likely, label_of)
        rows.leave_out("total", among[totals.sure])
        rows.leave_out("below", among[totals.remarks])
        asked = []
        for found in totals.doubtful:
            doubtful = np.sort(among[found])
            doubtful = doubtful[(rows.reasons[doubtful] == 0) & ~rows.kept[doubtful]]
            if lines := grid.lines[doubtful].tolist():
                place = questions.Place(None, lines[0], shortened(grid.text(doubtful[0])))
                asked.append(questions.total(place, lines))
        return asked


def _check_any(rows: Indices, message: str) -> None:
    if not len(rows):
        raise NotATable(message)
