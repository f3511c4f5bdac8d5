"""Sentences on what a reader of the table would not expect."""

import unicodedata
from collections.abc import Iterable, Iterator

from .errors import quoted
from .result import Column, Indices, LeftOut


def _lines(lines: Indices) -> str:
    first = ", ".join(map(str, lines[:3].tolist()))
    if len(lines) == 1:
        return f"line {first}"
    return f"lines {first}" + (f" and {len(lines) - 3:,} more" if len(lines) > 3 else "")


def row_notes(left_out: list[LeftOut], short_lines: Indices) -> Iterator[str]:
    for rows in left_out:
        if rows.text:
            yield f"Left out {_lines(rows.lines)} ({rows.reason}): {quoted(rows.text)}."
    if len(short_lines):
        yield f"The last cells are absent on {_lines(short_lines)}, and are read as missing."


def _lookalikes(levels: list[str]) -> list[str]:
    """Two categories that differ only in case, accents or a closing full stop."""
    seen: dict[str, str] = {}
    for level in levels if len(levels) <= 200 else ():
        letters = unicodedata.normalize("NFKD", level[:100].casefold().rstrip("."))
        key = "".join(char for char in letters if not unicodedata.combining(char)) + level[100:]
        if len(key) > 2 and seen.setdefault(key, level) != level:
            return [seen[key], level]
    return []


def column_notes(columns: Iterable[Column]) -> Iterator[str]:
    for column in columns:
        name = quoted(column.name)
        if column.unit == "%":
            yield f"Column {name} holds percentages, read as fractions: 50% is 0.5."
        if alike := _lookalikes(column.levels or []):
            yield f"Column {name} has both {' and '.join(map(quoted, alike))}, as two categories."
        if not column.strays:
            continue
        cells = ", ".join(f"{quoted(s.value)} on line {s.line}" for s in column.strays[:3])
        if column.stray_count > 3:
            cells += f" and {column.stray_count - 3:,} more"
        if column.kind == "text":
            yield f"Column {name} is read as text, because among its values are {cells}."
        else:
            yield f"Read as missing among the {column.kind}s of column {name}: {cells}."
