"""Whether a row is a header, which of a header's rows has the names, and what they are."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import pairwise, zip_longest

from ..grid import Grid
from ..values.cell import is_value, is_word
from ..values.dates import date_form
from ..values.numbers import UNIT, is_currency, number_form
from ..values.shapes import shape_of
from .body import TALLEST
from .pattern import Pattern, filled, is_rule

_UNIT = re.compile(rf"[(\[<].*[)\]>]|{UNIT}")


def header_cells(grid: Grid, row: int, pattern: Pattern) -> list[str]:
    """A row's cells, over the columns that they would name."""
    cells = grid.row(row)
    if grid.separator == " " and grid.commented[row]:
        cells = [cell.rstrip(",") for cell in cells]
        cells[0] = cells[0].lstrip("#%/ ")  # as numpy.savetxt writes it
        if not cells[0] and len(cells) > 1:
            is_counter = len(cells) == pattern.width and _has_counter(grid, row + 1)
            cells = ["#", *cells[1:]] if is_counter else cells[1:]
    elif grid.widths[row] == pattern.width - 1 and _has_row_names(grid, row + 1, pattern):
        cells = ["", *cells]
    return cells


def _first_cells(grid: Grid, start: int) -> list[str]:
    return [grid.row(row)[0] for row in range(start, min(start + 20, len(grid)))]


def _has_counter(grid: Grid, start: int) -> bool:
    return _first_cells(grid, start)[:3] in (["1", "2", "3"], ["1", "2"], ["0", "1", "2"])


def _has_row_names(grid: Grid, start: int, pattern: Pattern) -> bool:
    """R writes a name or number before each row, and nothing above them."""
    count = int((grid.widths[start : start + 20] == pattern.width).cumprod().sum())
    names = _first_cells(grid, start)[:count]
    if not names or len(set(names)) < len(names):
        return False
    if all(len(grid.row(row)) < pattern.width for row in range(start, start + count)):
        return False  # the extra cell is an empty one at the end
    if grid.records[start].startswith('"') or not any(map(is_value, names)):
        return True
    # Between commas, one cell too many is more likely a decimal comma.
    if grid.separator == "," or not all(name.isdecimal() and len(name) < 9 for name in names):
        return False
    return int(names[0]) < 1000 and names == sorted(names, key=int)


def could_name(grid: Grid, row: int, pattern: Pattern) -> bool:
    """Whether a row has words above the numbers. In prose or a comment, one for each column."""
    cells = header_cells(grid, row, pattern)
    if grid.commented[row]:
        is_brief = all(len(cell.split()) <= 3 for cell in cells)
        return len(cells) == pattern.width > 1 and is_brief and pattern.is_labels(cells)
    if grid.is_aligned and len(cells) != pattern.width:
        return False
    return pattern.is_labels(cells)


def names_by_values(grid: Grid, row: int, pattern: Pattern) -> bool:
    """Columns may be named by dates, years, wavelengths or 0, 1, 2, unlike the rows below them."""
    whole = header_cells(grid, row, pattern)
    cells = list(filter(is_value, pattern.at_numbers(whole)))
    if not cells or (grid.is_aligned and len(whole) != pattern.width):
        return False
    below = [pattern.at_numbers(grid.row(at)) for at in range(row + 1, min(row + 6, len(grid)))]
    under = [cell for other in below for cell in other]
    if under and all(
        _unit_or_date(cell) not in {"", *map(_unit_or_date, under[:50])} for cell in cells[:10]
    ):
        return True
    step = even_step(cells)
    if _are_years(cells) and not any(map(_are_years, below)):
        stands_out = bool(under) and not any(len(cell) == 4 and cell.isdecimal() for cell in under)
        return (bool(step) or stands_out) and (len(cells) > 2 or not is_value(whole[0]))
    if not step or step in map(even_step, below):
        return False
    return len(cells) >= 5 or (not whole[0] and cells[0] == "0" and step == 1)


def _unit_or_date(cell: str) -> str:
    """A value's unit, or that it is a date. Accountants give only the first row its currency."""
    shape = shape_of(cell)
    if form := number_form(shape, "point") or number_form(shape, "comma"):
        return "" if is_currency(form.unit) or form.unit == "%" else form.unit
    return "date" if date_form(shape) else ""


def _are_years(cells: list[str]) -> bool:
    return bool(cells) and all(re.fullmatch(r"(18|19|20)\d\d", cell) for cell in cells)


def even_step(cells: list[str]) -> int:
    """The step between evenly spaced whole numbers, or else 0."""
    if not all(cell.isdecimal() and len(cell) < 9 for cell in cells):
        return 0
    steps = {int(right) - int(left) for left, right in pairwise(cells)}
    return steps.pop() if len(steps) == 1 else 0


def is_units(cells: list[str], pattern: Pattern) -> bool:
    words = pattern.words(cells)
    return bool(words) and all(map(_UNIT.fullmatch, words))


def is_subhead(cells: list[str], pattern: Pattern) -> bool:
    """Whether a row under the header gives units, or underlines it."""
    if set(pattern.at_numbers(cells)) == {"-"} and not any(map(is_word, cells)):  # "no unit"
        return True
    words = pattern.words(cells)
    has_labels = len(words) > 1 or any(map(_UNIT.fullmatch, words))
    return is_rule(cells) or (has_labels and not any(map(is_value, pattern.at_numbers(cells))))


def skip_subheads(grid: Grid, row: int, end: int, pattern: Pattern, kept: Collection[int]) -> int:
    """The first row of data, at or after the row that follows a header."""
    last = min(row + TALLEST, end - 1)
    while row < last and grid.lines[row] not in kept and is_subhead(grid.row(row), pattern):
        row += 1
    return row


def naming_row(grid: Grid, rows: list[int], pattern: Pattern) -> int:
    """Of a header's rows, the first that tells the most columns apart and gives no units."""

    def merit(row: int) -> tuple[int, ...]:
        cells = header_cells(grid, row, pattern)
        gives_units = row != rows[0] and is_units(cells, pattern)
        is_aside = bool(grid.commented[row]) or _is_sentence(grid, row, pattern)
        # Between spaces, any title of the right length would fit.
        has_unit = any(map(_UNIT.fullmatch, cells[1:]))  # the first may be a name, such as year
        nearness = row if grid.separator == " " and not has_unit else 0
        labels = labels_of(grid, rows, row, pattern)
        words, distinct = len(pattern.words(labels)), len(set(labels) - {""})
        return not gives_units, not is_aside, words, distinct, nearness

    return max(rows, key=merit)


def _is_sentence(grid: Grid, row: int, pattern: Pattern) -> bool:
    """Whether a row only seems to have cells, because it has commas."""
    below = grid.records[min(row + 3, len(grid) - 1)]
    is_spaced = grid.delimiter == "," and ", " in grid.records[row] and '"' not in grid.records[row]
    return (is_spaced and ", " not in below) or len(grid.row(row)) > pattern.width


def labels_of(grid: Grid, head: list[int], header: int, pattern: Pattern) -> list[str]:
    """The header's cells. Where they are empty or repeat, the row above may complete them."""
    labels = header_cells(grid, header, pattern)
    if header - 1 not in head:
        return labels
    above = header_cells(grid, header - 1, pattern)
    if filled(above) < 2 or _is_sentence(grid, header - 1, pattern):
        return labels  # a title
    counts, group, completed = Counter(labels), "", []
    for label, upper in zip_longest(labels, above, fillvalue=""):
        group = upper or group
        is_repeated = label and counts[label] > 1
        completed.append(f"{group} {label}".strip() if is_repeated else label or upper)
    return completed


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
