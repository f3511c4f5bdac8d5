"""Telling the rows of data from titles, footers, totals and broken rows."""

import math
import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import limits
from .cell import is_value, is_word
from .errors import PLAIN_TEXT, NotATable, TableError, shortened
from .grid import CELL_END, Grid
from .header import Head, filled, follows_blank, picked
from .result import REASONS, Column, Indices, LeftOut
from .split import Splitter

Mask = NDArray[np.bool_]

_SUMMARY = re.compile(
    r"((grand |sub-?)?totals?|sum|mean|average|median|std\.? ?dev\.?|summe|gesamt(summe|ergebnis)?"
    r"|insgesamt|mittelwert|totale|totaal|somme|suma|合計|合计)( ?\(.*\))? ?:?",
    re.IGNORECASE,
)
# These may be a name or a state, so they count only below one of the others.
_STATISTIC = re.compile(
    r"(s\.?[de]\.?|stdev|std|var(iance)?|min(imum)?|max(imum)?|count|n):?", re.I
)
_SUMMARY_REASON = "a total or summary"
_REMARK = re.compile(r"[#*©(]|(source|note|quelle)s?\b|.*: |(\S+ ){4}", re.IGNORECASE)


@dataclass(frozen=True)
class Body:
    """The rows of data, a label for each of their columns, and the rows that are not data."""

    rows: Indices
    labels: list[str]
    left_out: list[LeftOut]


def find_body(grid: Grid, head: Head, separator: str | Splitter | None) -> Body:
    keep = np.ones(len(grid), bool)
    left_out = []

    def leave_out(reason: str, where: slice | Mask | list[int]) -> None:
        rows = np.arange(len(grid))[where]
        if len(rows := rows[keep[rows]]):
            keep[rows] = False
            left_out.append(_left_out(grid, rows, reason))

    leave_out("above the table", slice(head.top))
    keep[head.top] = head.labels is None
    if head.labels:
        leave_out("a repeat of the header", _repeats(grid, head.top))
    leave_out("part of the header", slice(head.top, head.start))
    end = _second_table(grid, head)
    leave_out("a second table", slice(end, None))
    footers, summaries = _foot(grid, head, end)
    leave_out("below the table", footers)
    leave_out(_SUMMARY_REASON, summaries)
    if not keep.any():
        raise NotATable("The file has one row of words and no rows of data under it.")

    labels = _labels(grid, head, keep, separator)
    limits.check_size(int(keep.sum()), len(labels))
    chars = np.frombuffer(grid.data, np.uint8)
    is_short = grid.counts < len(labels)
    leave_out("a comment", is_short & (chars[grid.bounds[grid.first]] == ord("#")))
    for reason, broken in (
        ("more cells than the header", _overflowing(grid, len(labels))),
        ("fewer cells than the header", is_short & (separator == " ")),  # which one is it?
    ):
        _check_few(grid, head, broken & keep, int(keep.sum()), reason)
        leave_out(reason, broken)
    if not keep.any():
        raise NotATable("The file has no rows of data.")
    if len(grid.blank):
        left_out.append(LeftOut("blank", grid.blank, ""))
    return Body(np.flatnonzero(keep), labels, left_out)


def ends_with_sums(columns: list[Column]) -> bool:
    """Whether the last row is a total without a label: each of its cells is its column's sum."""
    used = [c for c in columns if c.values[-1] != "" and c.values[-1] == c.values[-1]]
    # One sum could be chance, unless the rest of its row is blank.
    return (len(used) > 1 or 0 < len(used) < len(columns)) and all(map(_is_summed, used))


def _is_summed(column: Column) -> bool:
    if column.kind != "number":
        return False
    terms, last = column.values[:-1], float(column.values[-1])
    with np.errstate(all="ignore"):
        adds_up = last != 0 and math.isclose(np.nansum(terms), last, rel_tol=1e-6)
    return adds_up and int(np.count_nonzero(np.abs(terms) > 0)) > 2


def without_last_row(grid: Grid, body: Body) -> Body:
    total = _left_out(grid, body.rows[-1:], _SUMMARY_REASON)
    return Body(body.rows[:-1], body.labels, [*body.left_out, total])


def _left_out(grid: Grid, rows: Indices, reason: str) -> LeftOut:
    code = next(code for code in REASONS if REASONS[code] == reason)
    return LeftOut(code, grid.lines[rows], shortened(" ".join(filter(None, grid.row(rows[0])))))


def _repeats(grid: Grid, header: int) -> list[int]:
    """The rows that equal the header, as when files are joined end to end."""
    text = grid.raw(header)
    starts, ends = grid.tails(0)
    rows = np.flatnonzero(ends - starts == len(text) + 1)
    chars = np.frombuffer(grid.data, np.uint8)
    for at, char in enumerate(text[:8]):
        rows = rows[chars[starts[rows] + at] == char]
    return [row for row in rows.tolist() if row > header and grid.raw(row) == text]


def _second_table(grid: Grid, head: Head) -> int:
    """The row at which, after a blank one, another header begins; else the end of the grid."""
    after_blank = np.unique(grid.lines.searchsorted(grid.blank[:100]), return_index=True)[0]
    for at in after_blank.tolist():
        if head.start < at < len(grid) - 1 and (row := grid.row(at)) != head.labels:
            words = picked(row, head.numeric)
            if len(set(words)) > 1 and all(map(is_word, words)):
                return int(at)
    return len(grid)


def _foot(grid: Grid, head: Head, end: int) -> tuple[list[int], list[int]]:
    """The remarks and the summary rows with which the table ends."""
    footers: list[int] = []
    summaries: list[int] = []
    statistics: list[int] = []
    for at in range(end - 1, max(head.start, end - limits.SPARE_ROWS), -1):
        row = grid.row(at)
        label = next(filter(None, row), "")
        if _SUMMARY.fullmatch(label) and head.width > 1 and not _is_level(grid, at, row, label):
            summaries += [*statistics, at]
            statistics = []
        elif _STATISTIC.fullmatch(label):
            statistics.append(at)
        elif not statistics and is_word(label) and _is_remark(grid, head, at, row):
            footers.append(at)
        else:
            break
    return footers[::-1], summaries[::-1]


def _is_level(grid: Grid, at: int, row: list[str], label: str) -> bool:
    """Whether a label such as "Total" is one of its column's ordinary values."""
    above = range(max(0, at - 200), at)
    return any(picked(grid.row(other), [row.index(label)]) == [label] for other in above)


def _is_remark(grid: Grid, head: Head, at: int, row: list[str]) -> bool:
    text = " ".join(row).strip()
    if head.width == 1:
        return text.startswith("```") or bool(head.numeric and _REMARK.match(text))
    if filled(row) == 1:
        misplaced = grid.counts[at] < head.width or bool(picked(row, head.numeric))
        return misplaced or follows_blank(grid, at) or bool(_REMARK.match(text))
    if any(map(is_value, picked(row, head.numeric))):
        return 2 * filled(row) <= head.width and follows_blank(grid, at)
    return follows_blank(grid, at) or bool(picked(row, head.numeric) and _REMARK.match(text))


def _labels(grid: Grid, head: Head, keep: Mask, separator: str | Splitter | None) -> list[str]:
    """The header's cells, with an empty one for each column that it leaves unnamed."""
    labels = head.labels or []
    header_cells = int(grid.counts[head.top])
    if separator == " " and labels[:1] == ["#"] and head.width == header_cells - 1:
        return labels[1:]  # as numpy.savetxt writes it
    # Between commas, one cell too many is more likely a decimal comma.
    if (
        labels
        and head.width == header_cells + 1
        and separator != ","
        and _has_row_names(grid, keep)
    ):
        return ["", *labels]
    width = max(len(labels), head.width if not labels else 0)
    # Separators at the end of the header make room for columns that have no name.
    overflowing = np.flatnonzero(_overflowing(grid, width) & keep & (grid.counts <= header_cells))
    for at in overflowing.tolist():
        if width < header_cells:
            width = max(width, grid.raw(at).rstrip(b" \x1f").count(CELL_END) + 1)
    return labels + [""] * (width - len(labels))


def _has_row_names(grid: Grid, keep: Mask) -> bool:
    """R writes a name or number before each row, and nothing above them."""
    names = [grid.row(at)[0] for at in np.flatnonzero(keep)[:50].tolist()]
    counted = names == [str(number + int(names[0] != "0")) for number in range(len(names))]
    return counted or (len(set(names)) == len(names) and not all(map(is_value, names)))


def _overflowing(grid: Grid, width: int) -> Mask:
    """Whether each row has something after its first `width` cells."""
    starts, ends = grid.tails(width)
    overflowing: Mask = ends - starts > np.maximum(grid.counts - width, 0)
    if overflowing.any():
        spans = np.column_stack([starts, ends])[overflowing].ravel()
        overflowing[overflowing] = (
            np.maximum.reduceat(np.frombuffer(grid.data, "u1"), spans)[::2] > 32
        )
    return overflowing


def _check_few(grid: Grid, head: Head, broken: Mask, total: int, reason: str) -> None:
    """A broken row can be left out. Many mean that the file was split in the wrong places."""
    if (count := int(broken.sum())) > total // 20:
        if not head.numeric:
            raise NotATable(PLAIN_TEXT)
        others = f", as do {count - 1:,} more" if count > 1 else ""
        raise TableError(
            f"Line {grid.lines[broken.argmax()]} has {reason}{others}. Check that the file is a "
            "table, choose another separator, or put quotes around cells that contain it."
        )
