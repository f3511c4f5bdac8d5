"""Which of a file's tables is read, and where it begins and ends if the user has a say."""

from dataclasses import replace

from .. import questions
from ..errors import TableError
from ..grid import Grid
from ..options import Options
from ..result import Question, Span
from ..wording import quoted
from .header import labels_of, skip_subheads
from .tables import Extent


def spans_of(grid: Grid, tables: list[Extent]) -> list[Span]:
    spans = []
    for table in tables:
        first = table.start if table.header is None else table.header
        text = grid.excerpt(first)
        if columns := table.columns:
            # Tables that stand side by side have the same lines, and often the same names.
            labels = labels_of(grid, table.head, first, table.pattern) if text else []
            names = quoted(", ".join(labels[columns.start : columns.stop]))
            text = f"columns {columns.start + 1} to {columns.stop}, {names}"
        spans.append(Span(int(grid.lines[first]), int(grid.lines[table.end - 1]), text))
    return spans


def choose_table(grid: Grid, tables: list[Extent], options: Options) -> tuple[int, list[Question]]:
    """The place of the table that the options point to, or else of the largest."""
    places = range(len(tables))
    if options.table:
        if options.table > len(tables):
            raise TableError(f"There is no table {options.table}. The file has {len(tables)}.")
        return options.table - 1, []
    spans = spans_of(grid, tables)
    if line := options.header_line or options.rows[0]:
        return next((at for at in places if spans[at].last > line), places[-1]), []
    if last := options.rows[1]:
        places = range(max(1, sum(span.first <= last for span in spans)))
    chosen = max(places, key=lambda at: tables[at].size)

    doubt = tables[chosen].doubt
    if doubt is not None and not last:
        line = int(grid.lines[doubt])
        below = next((at for at in places if spans[at].last > line), None)
        above = below - 1 if below else None
        if below is not None:
            first = spans[above].first if above is not None else int(grid.lines[0])
            number = None if above is None else above + 1
            return chosen, [questions.header(line, grid.text(doubt), first, below + 1, number)]
    parts = [at for at in places if tables[at].columns and tables[at].top == tables[chosen].top]
    if parts:
        return chosen, [questions.side_by_side({at + 1: spans[at] for at in parts}, chosen + 1)]
    # A long list of settings may be larger than the table below it.
    rivals = tables[:chosen] if is_convincing(tables[chosen]) else tables
    if any(map(is_convincing, rivals)) and not last:
        return chosen, [questions.which_table(spans)]
    return chosen, []


def is_convincing(table: Extent) -> bool:
    """Whether a table is more than a cover's or a preamble's list of settings."""
    rows, columns = table.count, len(table.pattern.numeric)
    return table.header is not None and ((rows > 1 and columns > 1) or rows * columns >= 20)


def as_chosen(grid: Grid, table: Extent, options: Options) -> Extent:
    """The table with the header that the user names, and wide enough for the rows they name."""
    if options.header is False and table.header is not None:
        table = replace(table, head=[], header=None, start=table.header)
    elif options.header is True and table.header is None:
        table = replace(table, head=[table.start], header=table.start, start=table.start + 1)
    elif options.header_line:
        row = row_on(grid, options.header_line)
        end = table.end if row + 1 < table.end else len(grid)
        start = skip_subheads(grid, row + 1, end, table.pattern, options.keep)
        start = max(start, table.start) if row in table.head else start
        table = replace(table, head=list(range(row, start)), header=row, start=start, end=end)
    first, last = options.rows
    if first:
        start = int(grid.lines.searchsorted(first))
        if table.header is not None:
            start = max(start, table.header + 1)
        head = [row for row in table.head if row < start]
        table = replace(table, head=head, start=min(start, table.start))
    if last:
        table = replace(table, end=max(table.end, int(grid.lines.searchsorted(last, "right"))))
    return table


def row_on(grid: Grid, line: int) -> int:
    row = int(grid.lines.searchsorted(line))
    if row == len(grid) or grid.lines[row] != line:
        raise TableError(f"No row of the file starts on line {line}.")
    return row
