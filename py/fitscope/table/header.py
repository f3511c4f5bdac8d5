"""Finding the header among the first rows, and naming the columns."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from . import limits
from .cell import is_value, is_word
from .dates import date_form
from .errors import TableError
from .grid import Grid
from .numbers import UNIT
from .shapes import shape_of

_DEEPEST = 60  # rows that may stand above the header
_UNIT = re.compile(rf"[(\[].*[)\]]|{UNIT}")
_MARK = re.compile(r"#[A-Z]|[<>~≈≤≥]")  # #DIV/0!, <0.5
_RULE = re.compile(r"[-=:+_ ]*[-=_]{2}[-=:+_ ]*")


@dataclass(frozen=True)
class Head:
    """The top of a table. Rows before `top` are titles; data begins at `start`."""

    top: int
    start: int
    labels: list[str] | None  # the cells of row `top`, if that is a header
    width: int  # of a usual row of data
    numeric: list[int]  # columns that hold mostly numbers, dates or times


def find_head(grid: Grid, header: bool | None) -> Head:
    rows: list[list[str]] = []
    cells = 0
    while len(rows) < len(grid) and (len(rows) < 20 or (len(rows) < 200 and cells < 10_000)):
        rows.append(grid.row(len(rows)))
        limits.check_count(len(rows[-1]), limits.MAX_COLUMNS, "columns")
        cells += len(rows[-1])
    body = rows[len(rows) // 2 :][-20:]
    widths = Counter(map(len, body))
    width = max(widths, key=lambda width: (widths[width], width))
    numeric = [column for column in range(max(widths)) if _is_numeric(body, column)]

    top = _top(grid, rows[:_DEEPEST], body, numeric)
    if header is None:
        header = not numeric or _is_header(rows[top], rows[top + 1 :], numeric)
    start = top + header
    while header and start < min(top + 4, len(rows) - 1) and _is_subhead(rows[start], numeric):
        start += 1
    return Head(top, start, rows[top] if header else None, width, numeric)


def filled(row: list[str]) -> int:
    return len(row) - row.count("")


def picked(row: list[str], columns: list[int]) -> list[str]:
    return [row[column] for column in columns if column < len(row) and row[column]]


def follows_blank(grid: Grid, row: int) -> bool:
    above = grid.lines[row] - 1
    return bool(above in grid.blank[grid.blank.searchsorted(above) :][:1])


def _is_numeric(rows: list[list[str]], column: int) -> bool:
    cells = [row[column] for row in rows[-8:] if column < len(row)]
    values = sum(map(is_value, cells))
    return values > 0 and (2 * values > len(cells) or values >= sum(map(is_word, cells)))


def _is_labels(row: list[str], numeric: list[int]) -> bool:
    """Whether a row has words, and no values, above the numbers."""
    cells = picked(row, numeric)
    return not any(map(is_value, cells)) and any(map(is_word, cells))


def _top(grid: Grid, rows: list[list[str]], body: list[list[str]], numeric: list[int]) -> int:
    """The first row of the table itself, below any titles, comments and metadata."""
    usual = sorted(map(filled, body))[len(body) // 2]

    def is_full(at: int) -> bool:
        row = rows[at]
        if row[0].startswith(("#", "```")) and filled(row) < usual:
            return False
        # The header of a column of row names is often empty.
        return 2 * filled(row) > usual or (not row[0] and len(row) == usual == 2)

    full = [at for at in range(len(rows)) if is_full(at)]
    if not full:
        return 0
    top = full[0]
    if not any(_is_labels(rows[at], numeric) for at in full[:30]):
        # With no header in sight, a sparse row that has a value is data.
        top = next((at for at in range(top) if any(map(is_value, picked(rows[at], numeric)))), top)
        # Several words right above the numbers are their header, even if they are too few.
        row = rows[top - 1] if top and not follows_blank(grid, top) else []
        return top - (filled(row) > 1 and _is_labels(row, numeric) and row[0][:1] != "#")
    for at in full[1:]:
        if not _is_labels(rows[at], numeric) or rows[at] == rows[top] or _is_rule(rows[at]):
            continue
        above = rows[top:at]
        wider = filled(rows[at]) > max(map(filled, above))
        commented = all(row[0].startswith("#") for row in above) and rows[at][0][:1] != "#"
        set_off = follows_blank(grid, at) and filled(rows[at]) >= usual
        has_data = sum(not _is_labels(row, numeric) for row in above) >= min(3, len(grid) - at)
        is_table = _is_labels(rows[top], numeric) and any(filled(row) >= usual for row in above[1:])
        is_units = all(map(_UNIT.fullmatch, picked(rows[at], numeric)))
        renames = at == top + 1 and _is_finer(rows[at], rows[top], numeric)
        set_off = set_off and not has_data and not is_units
        if set_off and not (commented or wider) and _has_one_word(rows[at], numeric):
            set_off = not _is_stray(grid, rows, top, at, numeric)
        if commented or set_off or renames or (wider and not is_table):
            top = at
    return top


def _has_one_word(row: list[str], numeric: list[int]) -> bool:
    return sum(map(is_word, picked(row, numeric))) == 1


def _is_stray(grid: Grid, rows: list[list[str]], top: int, at: int, numeric: list[int]) -> bool:
    """Whether row `at`, with one word where a number belongs, is data under the header `top`."""
    row, above, below = rows[at], rows[top:at], rows[at + 1 :]
    is_spaced = len(below) > 1 and all(follows_blank(grid, at + step) for step in (1, 2))
    is_mark = any(map(_MARK.match, picked(row, numeric)))
    recurs = any(
        cell and column not in numeric and any(picked(other, [column]) == [cell] for other in below)
        for column, cell in enumerate(row)
    )
    if is_spaced or is_mark or recurs:
        return True
    has_values = len(above) > 1 and not any(_is_labels(other, numeric) for other in above[1:])
    if not has_values or not _is_labels(above[0], numeric) or above[0][0].endswith(":"):
        return False
    if len(row) <= 2:  # as wide as a title, or as the name and value of a setting
        raise TableError(
            f"Line {grid.lines[top]} and line {grid.lines[at]} could each be the header. Remove "
            "the blank line between them if the first is, or else the lines above the second."
        )
    return True


def _is_finer(row: list[str], above: list[str], numeric: list[int]) -> bool:
    """Whether the second row of a header names the columns, and the first only groups them."""
    words = [cell for cell in picked(row, numeric) if is_word(cell) and not _UNIT.fullmatch(cell)]
    return len(set(words)) == len(numeric) > 1 and len(set(row)) > len(set(above))


def _is_header(row: list[str], below: list[list[str]], numeric: list[int]) -> bool:
    cells = picked(row, numeric)
    if any(map(is_word, cells)) or not any(map(is_value, cells)):
        return True
    # Columns may be named by dates, years, wavelengths or 0, 1, 2, unlike the rows below them.
    others = [picked(other, numeric) for other in below[:5]]
    under = [cell for other in others for cell in other]
    if under and all(map(_is_date, cells)) and not any(map(_is_date, under)):
        return True
    step = _step(cells)
    if _are_years(cells) and not any(map(_are_years, others)):
        stands_out = bool(under) and not any(len(cell) == 4 and cell.isdecimal() for cell in under)
        return (bool(step) or stands_out) and (len(cells) > 2 or not is_value(row[0]))
    if not step or step in map(_step, others):
        return False
    return len(cells) >= 5 or (not row[0] and cells[0] == "0" and step == 1)


def _is_date(cell: str) -> bool:
    return is_value(cell) and date_form(shape_of(cell)) is not None


def _are_years(cells: list[str]) -> bool:
    return bool(cells) and all(re.fullmatch(r"(18|19|20)\d\d", cell) for cell in cells)


def _step(cells: list[str]) -> int:
    """The step between evenly spaced whole numbers, or else 0."""
    if not all(cell.isdecimal() and len(cell) < 9 for cell in cells):
        return 0
    steps = {int(right) - int(left) for left, right in pairwise(cells)}
    return steps.pop() if len(steps) == 1 else 0


def _is_rule(row: list[str]) -> bool:
    text = "".join(row)
    return len(text) > 2 and not text.strip("-=:+_ ") and any(map(_RULE.fullmatch, row[:2]))


def _is_subhead(row: list[str], numeric: list[int]) -> bool:
    """Whether a row under the header gives units, or underlines it."""
    words = [cell for cell in picked(row, numeric) if is_word(cell)]
    is_units = len(words) > 1 or any(map(_UNIT.fullmatch, words))
    dashes = set(picked(row, numeric)) == {"-"} and not any(map(is_word, row))  # "no unit"
    return _is_rule(row) or dashes or (is_units and _is_labels(row, numeric))


def unique_names(labels: dict[int, str]) -> dict[int, str]:
    """A name for each column: its label on one line, with a number if that is empty or taken."""
    tidy = {at: " ".join(label.replace("\ufeff", "").split()) for at, label in labels.items()}
    reserved = set(tidy.values())
    names: dict[str, int] = {}
    copies: Counter[str] = Counter()
    for place, (at, label) in enumerate(tidy.items(), 1):
        name = base = label or f"column {place}"
        while name in names or (name != label and name in reserved):
            copies[base] += 1
            name = f"{base} ({copies[base] + 1})"
        names[name] = at
    return {at: name for name, at in names.items()}
