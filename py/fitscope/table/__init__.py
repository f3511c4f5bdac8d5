"""Reading tables as people save them: delimited or aligned text, and xlsx workbooks.

    bytes → decode, separator, split (or workbook) → Grid → header, rows → columns → Table

Cells stay UTF-8 bytes in one buffer. Those that differ only in their digits share a shape, such
as "$0,000.00": Python interprets each shape once, and NumPy does the arithmetic on the digits.
"""

from .errors import AmbiguousTable, NotATable, TableError, TableTooLarge
from .limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, check_size
from .notes import CHANGES
from .options import READINGS, merge_options
from .read import read_table
from .result import REASONS, Choice, Column, LeftOut, Question, Raw, Span, Stray, Table

__all__ = [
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
    "read_table",
]
