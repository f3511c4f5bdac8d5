"""Sentences on what a reader of the table would not expect."""

from collections.abc import Iterator, Sequence

from ..model.notes import Note
from ..numerics.arrays import Indices
from .result import Column, LeftOut, Stray
from .wording import few, quoted

# The codes of the notes that say that rows or values were changed. The others only describe.
CHANGES = frozenset(
    {
        *("rows-left-out", "short-rows", "remarks", "hidden-columns", "merged-cells", "formulas"),
        *("percent", "respelled", "strays", "missing-codes", "flags", "dash-zero", "century"),
        *("compact-dates", "multipliers", "minus"),
    }
)


def _lines(lines: Indices) -> str:
    return few(lines[:3].tolist(), "line", len(lines))


def _cells(cells: list[Stray], count: int) -> str:
    return few([f"{quoted(cell.value)} on line {cell.line}" for cell in cells[:3]], count=count)


def about_rows(left_out: list[LeftOut], short: Indices, remarked: Indices) -> Iterator[Note]:
    for rows in left_out:
        if rows.code != "blank":
            first = f": {quoted(rows.text)}" if rows.text else ""
            yield Note("rows-left-out", f"Left out {_lines(rows.lines)} ({rows.reason}){first}.")
    if len(short):
        text = f"The last cells are absent on {_lines(short)}, and are read as missing."
        yield Note("short-rows", text)
    if len(remarked):
        yield Note("remarks", f"Ignored the remark after the last cell on {_lines(remarked)}.")


def about_column(column: Column, lookalikes: list[str]) -> Iterator[Note]:
    name = quoted(column.name)
    if column.unit == "%":
        yield Note("percent", f"Column {name} holds percentages, read as fractions: 50% is 0.5.")
    if column.respelled:
        changes = few([f"{quoted(old)} as {quoted(new)}" for old, new in column.respelled.items()])
        text = f"Column {name} has other spellings of its categories. Read {changes}."
        yield Note("respelled", text)
    if lookalikes:
        both = " and ".join(map(quoted, lookalikes))
        yield Note("lookalikes", f"Column {name} has both {both}, as two categories.")
    if column.strays:
        cells = _cells(column.strays, column.stray_count)
        if column.kind == "text":
            text = f"Column {name} is read as text, because among its values are {cells}."
            yield Note("read-as-text", text)
        else:
            text = f"Read as missing among the {column.kind}s of column {name}: {cells}."
            yield Note("strays", text)


def codes(name: str, codes: Sequence[str | float], count: int) -> Note:
    cells = "1 cell" if count == 1 else f"{count:,} cells"
    text = f"Read {few(codes)} as missing in {cells} of column {quoted(name)}."
    return Note("missing-codes", text)


def flags(name: str, cells: list[Stray], count: int) -> Note:
    text = f"Ignored the flags after numbers in column {quoted(name)}: {_cells(cells, count)}."
    return Note("flags", text)


def multipliers(name: str, cells: list[Stray], count: int) -> Note:
    text = f"Multiplied out the short forms in column {quoted(name)}: {_cells(cells, count)}."
    return Note("multipliers", text)


def minus(name: str, cells: list[Stray], count: int) -> Note:
    return Note("minus", f"Read as negative in column {quoted(name)}: {_cells(cells, count)}.")


def dashes(name: str, lines: Indices) -> Note:
    text = f"Read a dash as 0 among the amounts of column {quoted(name)}, on {_lines(lines)}."
    return Note("dash-zero", text)


def century(name: str, first: int) -> Note:
    text = f"Read the two-digit years of column {quoted(name)} as one run, from {first}."
    return Note("century", text)


def compact_dates(name: str, date_format: str) -> Note:
    text = f"Read the numbers of column {quoted(name)} as dates, written {date_format}."
    return Note("compact-dates", text)


def formulas(name: str, lines: Indices) -> Note:
    text = f"Column {quoted(name)} has formulas with no stored value on {_lines(lines)}."
    return Note("formulas", f"{text} They are read as missing.")


def encoding_guess(encoding: str) -> Note:
    text = f"The file does not say its encoding, so {encoding} is a guess."
    return Note("encoding-guess", f"{text} If names look garbled, choose another.")


def sheet(name: str, count: int) -> Note:
    return Note("sheet", f"Read sheet {quoted(name)}, one of {count}.")


def hidden_columns(letters: list[str]) -> Note:
    return Note("hidden-columns", f"Left out {few(letters, 'column')}, hidden in the sheet.")


def merged_cells(lines: Indices) -> Note:
    text = f"A merged cell is read on every row that it spans: {_lines(lines)}."
    return Note("merged-cells", text)
