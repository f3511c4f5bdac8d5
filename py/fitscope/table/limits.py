"""How large a table may be."""

from .errors import TableTooLarge

MAX_BYTES = 100_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 20_000_000
MAX_LINES = 5_000_000
LONGEST_LINE = 10_000_000

# Until the header is found, titles and footers cannot be told from data.
SPARE_ROWS = 1_000


def check_bytes(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise TableTooLarge(f"{what} is larger than the limit of {MAX_BYTES // 10**6} MB.")


def check_size(rows: int, columns: int, what: str = "The table") -> None:
    """Refuses a table that is past the limit on rows, columns or cells."""
    check_count(columns, MAX_COLUMNS, "columns", what)
    check_count(rows, MAX_ROWS, "rows", what)
    check_count(rows * columns, MAX_CELLS, "cells", what)


def check_count(count: int, limit: int, things: str, what: str = "The table") -> None:
    if count > limit:
        raise TableTooLarge(f"{what} has more {things} than the limit of {limit:,}.")


def check_with_titles(rows: int, cells: int) -> None:
    """Stops a file that is sure to be past a limit, whichever of its rows are data."""
    check_count(rows - SPARE_ROWS, MAX_ROWS, "rows")
    check_count(cells - rows - SPARE_ROWS * MAX_COLUMNS, MAX_CELLS, "cells")
