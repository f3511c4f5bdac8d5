"""Sentences on what a reader of the table would not expect."""

from collections.abc import Iterable, Iterator, Sequence

from .errors import quoted
from .result import Column, Indices, LeftOut
from .spelling import lookalikes

# The codes of the notes that say that rows or values were changed. The others only describe.
CHANGES = frozenset(
    {
        *("rows-left-out", "short-rows", "hidden-columns", "merged-cells", "formulas"),
        *("percent", "respelled", "strays", "missing-codes", "flags", "dash-zero", "century"),
    }
)


def _few(items: Sequence[object], count: int = 0) -> str:
    """The first three items, and how many more there are of `count`, or else of all."""
    more = (count or len(items)) - 3
    return ", ".join(map(str, items[:3])) + f" and {more:,} more" * (more > 0)


def _lines(lines: Indices) -> str:
    return ("line " if len(lines) == 1 else "lines ") + _few(lines[:3].tolist(), len(lines))


def row_notes(left_out: list[LeftOut], short_lines: Indices) -> Iterator[str]:
    for rows in left_out:
        if rows.text:
            yield f"Left out {_lines(rows.lines)} ({rows.reason}): {quoted(rows.text)}."
    if len(short_lines):
        yield f"The last cells are absent on {_lines(short_lines)}, and are read as missing."


def column_notes(columns: Iterable[Column]) -> Iterator[str]:
    for column in columns:
        name = quoted(column.name)
        if column.unit == "%":
            yield f"Column {name} holds percentages, read as fractions: 50% is 0.5."
        if column.respelled:
            changes = [f"{quoted(old)} as {quoted(new)}" for old, new in column.respelled.items()]
            yield f"Column {name} has other spellings of its categories. Read {_few(changes)}."
        if alike := lookalikes(column.levels or []):
            yield f"Column {name} has both {' and '.join(map(quoted, alike))}, as two categories."
        if not column.strays:
            continue
        strays = [f"{quoted(stray.value)} on line {stray.line}" for stray in column.strays]
        cells = _few(strays, column.stray_count)
        if column.kind == "text":
            yield f"Column {name} is read as text, because among its values are {cells}."
        else:
            yield f"Read as missing among the {column.kind}s of column {name}: {cells}."
