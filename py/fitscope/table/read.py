"""`read_table`: from a file's bytes to its columns."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from . import limits
from .columns import ColumnReader
from .decode import decode
from .errors import PLAIN_TEXT, AmbiguousTable, NotATable, TableError, quoted
from .grid import Grid
from .header import find_head, unique_names
from .notes import column_notes, row_notes
from .options import checked_options
from .result import Question, Span, Table
from .rows import ends_with_sums, find_body, without_last_row
from .separator import find_separator
from .split import Splitter, split

_SPLITTING = 0.3  # its share of the progress


def read_table(
    data: bytes, name: str, *, progress: Callable[[float], None] | None = None, **given: Any
) -> Table:
    """Reads delimited text, aligned text or an xlsx workbook. The content decides which.

    Each option left at None is worked out from the file. `types` maps column names to keys of
    READINGS. `progress` is called with the share that is done, from 0 to 1.

    Raises a TableError, which is a ValueError. If it is an AmbiguousTable, answer its
    `questions` in `types` and read again.
    """
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TableError(f"data must be a file’s bytes, not {type(data).__name__}.")
    limits.check_bytes(len(data))
    options = checked_options(given)
    header = None if options.header is None else bool(options.header)
    reader = _Reader(name, header, dict(options.types), progress)
    if data[:4] == b"PK\x03\x04":
        table, questions = reader.workbook(bytes(data), options.sheet)
    else:
        table, questions = reader.text(bytes(data), options.separator, options.encoding)
    if questions:
        error = AmbiguousTable(questions, table)
        error.sheets = table.sheets
        raise error
    return table


class _Reader:
    def __init__(
        self,
        name: str,
        header: bool | None,
        types: dict[str, str],
        progress: Callable[[float], None] | None,
    ) -> None:
        self.name, self.header, self.types, self.progress = name, header, types, progress
        self.done = 0.0

    def text(
        self, data: bytes, separator: str | None, encoding: str | None
    ) -> tuple[Table, list[Question]]:
        text, encoding = decode(data, encoding)
        text, found, splitter = find_separator(text, separator)
        grid = Grid(split(text, splitter, partial(self._report, 0, _SPLITTING)))
        del text
        table, questions = self._table(grid, splitter)
        if separator is None and not self.types and not questions:
            _check_not_prose(table, found)
        return replace(table, separator=found, encoding=encoding), questions

    def workbook(self, data: bytes, sheet: str | None) -> tuple[Table, list[Question]]:
        from .workbook import Workbook  # with zipfile and an XML parser, which text has no use for

        book = Workbook(data)

        def read(sheet: str) -> tuple[Table, list[Question]]:
            grid = Grid(book.blocks(sheet, partial(self._report, 0, _SPLITTING)))
            table, questions = self._table(grid, None)
            if len(book.sheets) > 1:
                table.notes.insert(0, f"Read sheet {quoted(sheet)}, one of {len(book.sheets)}.")
            return replace(table, sheet=sheet, sheets=book.sheets), questions

        try:
            if sheet is None:
                return _first_table(book.visible, read)
            if sheet not in book.sheets:
                names = ", ".join(map(quoted, book.sheets))
                raise TableError(f"There is no sheet {quoted(sheet)}. The workbook has {names}.")
            return read(sheet)
        except TableError as error:
            error.sheets = book.sheets
            raise

    def _table(self, grid: Grid, separator: str | Splitter | None) -> tuple[Table, list[Question]]:
        if not len(grid):
            raise NotATable("The file is empty.")
        head = find_head(grid, self.header)
        body = find_body(grid, head, separator)
        names = unique_names(
            {
                at: label
                for at, label in enumerate(body.labels)
                if label or grid.column(at, body.rows).lengths.any()
            }
        )
        if unknown := self.types.keys() - names.values():
            raise TableError(f"A type is set for {quoted(min(unknown))}, which is not a column.")

        # Programs write points between commas and in aligned text, and so does our workbook reader.
        points = callable(separator) or separator in {",", " ", None}
        progress = partial(self._report, _SPLITTING, 1)
        reader = ColumnReader(grid, body.rows, points)
        columns = reader.read_all(names, self.types, progress)
        if ends_with_sums(list(columns.values())):
            del columns
            body = without_last_row(grid, body)
            reader = ColumnReader(grid, body.rows, points)
            columns = reader.read_all(names, self.types, progress)
        lines, counts = grid.lines[body.rows], grid.counts[body.rows]
        short_lines = lines[counts <= max(names, default=0)]
        notes = [*row_notes(body.left_out, short_lines), *column_notes(columns.values())]
        table = Table(self.name, columns, lines, body.left_out, notes, head.labels is not None)
        first = int(grid.lines[head.top])
        span = Span(first, int(lines[-1]), " ".join(grid.row(head.top)))
        table = replace(table, header_line=first if table.header else None, tables=[span])
        return table, reader.questions

    def _report(self, start: float, end: float, share: float) -> None:
        """Passes progress on in steps of at least 1%, and never backwards."""
        done = start * (1 - share) + end * share
        if self.progress and (done >= self.done + 0.01 or done == 1 > self.done):
            self.done = done
            self.progress(done)


def _has_values(table: Table) -> bool:
    return any(column.kind != "text" for column in table.details.values())


def _first_table(
    sheets: list[str], read: Callable[[str], tuple[Table, list[Question]]]
) -> tuple[Table, list[Question]]:
    """The first sheet with numbers in columns, as many workbooks open with a page of notes."""
    fallback = None
    for sheet in sheets:
        try:
            table, questions = result = read(sheet)
        except NotATable:
            continue
        if questions or (_has_values(table) and len(table.lines) > 1):
            return result
        fallback = fallback or result
    if fallback is None:
        raise NotATable("No visible sheet of the workbook holds a table.")
    return fallback


def _check_not_prose(table: Table, separator: str) -> None:
    """Words alone make a table only in clear columns, under headings that are no sentences."""
    if _has_values(table):
        return
    words = sum(len(name.split()) for name in table.details)
    ends_sentence = any(name.endswith((".", "!", "?")) for name in list(table.details)[-1:])
    if (
        separator in {"", " "}
        or words > 3 * len(table.details)
        or (ends_sentence and separator == ",")
    ):
        raise NotATable(PLAIN_TEXT)
