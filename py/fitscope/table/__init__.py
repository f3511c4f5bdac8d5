"""Reading tables as people save them: delimited or aligned text, and workbooks.

    bytes → text/ or workbook/ → Grid → layout/ → values/ → Table

Four rules decide how a file is read.

1. The body is the longest run of like rows. Its header is found afterwards (layout/tables.py).
2. A row is a total when its numbers are the sums or means of other rows (layout/totals.py).
3. A column's other cells, and the file's other columns, settle a spelling (values/).
4. Where doubt remains and a number depends on it, the user is asked (questions.py).
"""

from .errors import AmbiguousTable, NotATable, TableError, TableTooLarge
from .limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, check_size
from .notes import CHANGES
from .options import BY_COLUMN, READINGS, merge_options
from .read import open_raw, read_table
from .result import REASONS, Choice, Column, LeftOut, Question, Raw, Span, Stray, Table

__all__ = [
    "BY_COLUMN",
    "CHANGES",
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "READINGS",
    "REASONS",
    "AmbiguousTable",
    "Choice",
    "Column",
    "LeftOut",
    "NotATable",
    "Question",
    "Raw",
    "Span",
    "Stray",
    "Table",
    "TableError",
    "TableTooLarge",
    "check_size",
    "merge_options",
    "open_raw",
    "read_table",
]
