"""`read_table`: from a file's bytes to its columns."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from . import limits, notes
from .errors import PLAIN_TEXT, AmbiguousTable, NotATable, TableError
from .grid import is_among
from .interpret import Interpretation
from .layout.choice import is_convincing
from .options import Options, checked_options
from .result import Question, Raw, Table
from .text.decode import open_text
from .text.split import split
from .wording import quoted

if TYPE_CHECKING:
    from .workbook.book import Workbook

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SPLITTING = 0.3  # its share of the progress


def read_table(
    data: bytes, name: str, *, progress: Callable[[float], None] | None = None, **options: Any
) -> Table:
    """Reads delimited text, aligned text or a workbook. The content decides which.

    The options are the fields of `Options`; each one that is absent or None is worked out from the
    file. `progress` is called with the share that is done, from 0 to 1.

    Raises a TableError, which is a ValueError. If it is an AmbiguousTable, pick a choice for each
    of its `questions`, add it to the options with `merge_options`, and read again.
    """
    data = _checked_bytes(data)
    reader = _Reader(name, checked_options(options), progress)
    try:
        table, questions = (
            reader.workbook(data) if data.startswith(_WORKBOOKS) else reader.text(data)
        )
        table = replace(table, **reader.source)
        if questions:
            raise AmbiguousTable(questions, table)
    except TableError as error:
        vars(error).update(reader.source)
        raise
    return table


def open_raw(data: bytes, *, encoding: str | None = None, sheet: str | None = None) -> Raw:
    """A file's lines, or the rows of a sheet (by default the first), with no table read."""
    data = _checked_bytes(data)
    if not data.startswith(_WORKBOOKS):
        return open_text(data, encoding)
    book = _open_workbook(data)
    return book.sheet(_sheets_to_try(book, sheet)[0], False, lambda share: None)


class _Reader:
    def __init__(
        self, name: str, options: Options, progress: Callable[[float], None] | None
    ) -> None:
        self.name, self.options, self.progress = name, options, progress
        self.done = 0.0
        self.source: dict[str, Any] = {}  # what is known so far, for the table or for an error
        self.splitting = partial(self._report, 0, _SPLITTING)
        self.reading = partial(self._report, _SPLITTING, 1)

    def text(self, data: bytes) -> tuple[Table, list[Question]]:
        options = self.options
        file = open_text(data, options.encoding)
        lines = file.read_lines()
        self.source = {"raw": file, "encoding": file.encoding}
        grid = split(lines, options.separator, self.splitting)
        del lines
        table, questions = Interpretation(grid, options).read(self.name, self.reading)
        self.source["separator"] = table.separator
        if options.separator is None and not options.types and not questions:
            _check_not_prose(table)
        if options.encoding is None and not file.encoding.startswith("utf"):
            table = replace(table, encoding_is_guess=True)
            table.notes.insert(0, notes.encoding_guess(file.encoding))
        return table, questions

    def workbook(self, data: bytes) -> tuple[Table, list[Question]]:
        """Many workbooks open with a cover, so take the first real table, or else the largest."""
        book = _open_workbook(data)
        self.source = {"sheets": book.sheets}
        best, best_size = None, -1
        for name in _sheets_to_try(book, self.options.sheet):
            self.source["sheet"] = name
            sheet = book.sheet(name, self.options.hidden, self.splitting)
            if not len(sheet.grid) and self.options.sheet is None:
                continue
            found = Interpretation(sheet.grid, self.options)
            convinces = any(map(is_convincing, found.tables))
            size = max(table.size for table in found.tables)
            if convinces or size > best_size:
                best, best_size = (name, sheet, found), size
            if convinces:
                break
        if best is None:
            raise NotATable("No visible sheet of the workbook holds a table.")

        name, sheet, found = best
        self.source |= {"sheet": name, "raw": sheet}
        table, questions = found.read(self.name, self.reading)
        if len(book.sheets) > 1:
            table.notes.insert(0, notes.sheet(name, len(book.sheets)))
        if sheet.hidden_columns:
            table.notes.append(notes.hidden_columns(sheet.hidden_columns))
        if len(merged := sheet.merged_lines[is_among(sheet.merged_lines, table.lines)]):
            table.notes.append(notes.merged_cells(merged))
        return replace(table, hidden_columns=sheet.hidden_columns), questions

    def _report(self, start: float, end: float, share: float) -> None:
        """Passes progress on in steps of at least 1%, and never backwards."""
        done = start * (1 - share) + end * share
        if self.progress and (done >= self.done + 0.01 or done == 1 > self.done):
            self.done = done
            self.progress(done)


def _checked_bytes(data: bytes) -> bytes:
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TableError(f"data must be a file’s bytes, not {type(data).__name__}.")
    limits.check_bytes(len(data))
    return bytes(data)


def _open_workbook(data: bytes) -> "Workbook":
    from .workbook.book import Workbook  # with zipfile and an XML parser, which text does without

    return Workbook(data)


def _sheets_to_try(book: "Workbook", sheet: str | None) -> list[str]:
    if sheet is None and not book.visible:
        raise NotATable("No visible sheet of the workbook holds a table.")
    if sheet is not None and sheet not in book.sheets:
        names = ", ".join(map(quoted, book.sheets))
        raise TableError(f"There is no sheet {quoted(sheet)}. The workbook has {names}.")
    return book.visible if sheet is None else [sheet]


def _check_not_prose(table: Table) -> None:
    """Words alone make a table only in clear columns, under headings that are no sentences."""
    names = list(table.details)
    values = sum(column.kind != "text" for column in table.details.values())
    if values:
        # A sentence or two may have a number in the same place, among many that do not.
        others = sum(len(rows.lines) for rows in table.left_out if rows.code != "blank")
        is_prose = table.separator == " " and 3 * values < len(names) and others >= len(table.lines)
    else:
        repeats = all(2 * len(c.levels or ()) < len(table.lines) for c in table.details.values())
        is_prose = (
            (table.separator in {"", " "} and not repeats)
            or len(" ".join(names).split()) > 3 * len(names)
            or (table.separator == "," and names[-1].endswith((".", "!", "?")))
        )
    if is_prose:
        raise NotATable(PLAIN_TEXT)
