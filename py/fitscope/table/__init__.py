"""Reading tables as people save them: delimited or aligned text, and xlsx workbooks.

    bytes → decode, separator, split (or workbook) → Grid → header, rows → columns → Table

Cells stay UTF-8 bytes in one buffer. Those that differ only in their digits share a shape, such
as "$0,000.00": Python interprets each shape once, and NumPy does the arithmetic on the digits.
"""

from .columns import READINGS
from .errors import AmbiguousTable, NotATable, TableError, TableTooLarge
from .limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, check_size
from .read import read_table
from .result import Choice, Column, LeftOut, Question, Stray, Table

__all__ = [
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "READINGS",
    "AmbiguousTable",
    "Choice",
    "Column",
    "LeftOut",
    "NotATable",
    "Question",
    "Stray",
    "Table",
    "TableError",
    "TableTooLarge",
    "check_size",
    "read_table",
]
