"""The wording of each question, and the options that answer it."""

import math
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

import numpy as np

from ..numerics.arrays import Floats
from .options import READINGS
from .result import Choice, Question, Span
from .wording import few, quoted


class Place(NamedTuple):
    """The cell, or the row, that shows a doubt."""

    column: str | None
    line: int
    example: str


def _either(code: str, place: Place, answers: dict[str, Any], more: str = "") -> Question:
    where = f"Line {place.line}, {quoted(place.example)},"
    if place.column is not None:
        where = f"In column {quoted(place.column)}, {quoted(place.example)} on line {place.line}"
    text = f"{where} could be {' or '.join(answers)}. {more}".rstrip()
    return Question(code, text, *place, [Choice(*answer) for answer in answers.items()])


def _day(seconds: float) -> str:
    day = date(1970, 1, 1) + timedelta(seconds=min(seconds, 253_402_214_400))  # the year 9999
    return f"{day.day} {day:%B %Y}"


def spelling(place: Place, rivals: dict[str, float]) -> Question:
    """`rivals` has the cell's value under each of two types."""
    is_date = next(iter(rivals)).startswith("date")
    answers = {}
    for reading, value in rivals.items():
        if is_date:
            convention = READINGS[reading].removeprefix("Date, ")
        else:
            convention = reading.replace("number:", "decimal ")
        shown = "missing" if math.isnan(value) else _day(value) if is_date else f"{value:.15g}"
        answers[f"{shown} ({convention})"] = {"types": {place.column: reading}}
    if is_date:
        return _either("date-order", place, answers, "Dates like YYYY-MM-DD leave no doubt.")
    return _either("decimal-mark", place, answers, "Numbers like 1234 or 1.2340 leave no doubt.")


def sign(place: Place, size: float, flags: list[str]) -> Question:
    """The cell has the first of the flags. If there is no other, the alternative is no minus."""
    other = flags[1] if len(flags) > 1 else ""
    otherwise = f"{other} means minus" if other else f"{flags[0]} does not mean minus"
    answers = {
        f"−{size:.15g} ({flags[0]} means minus)": {"minus": {place.column: flags[0]}},
        f"{size:.15g} ({otherwise})": {"minus": {place.column: other}},
    }
    return _either("sign", place, answers)


def century(place: Place, starts: list[int]) -> Question:
    answers = {
        f"in {start + (starts[0] - start) % 100} (years from {start} to {start + 99})": {
            "years": {place.column: start}
        }
        for start in starts
    }
    return _either("century", place, answers)


def compact(place: Place, seconds: float) -> Question:
    answers = {
        _day(seconds): {"types": {place.column: "date"}},
        f"the number {place.example}": {"types": {place.column: "number"}},
    }
    return _either("compact-date", place, answers)


def missing_code(place: Place, codes: Sequence[str | float], others: Floats) -> Question:
    answers = {
        f"a code for missing ({few(codes)})": {"missing": {place.column: list(codes)}},
        "a true value": {"missing": {place.column: []}},
    }
    more = f"The other values run from {np.nanmin(others):.6g} to {np.nanmax(others):.6g}."
    return _either("missing-code", place, answers, more)


def missing_word(place: Place, levels: list[str]) -> Question:
    answers = {
        f"a category like {quoted(levels[0])}": {"missing": {place.column: []}},
        "a mark for missing": {"missing": {place.column: [place.example]}},
    }
    return _either("missing-word", place, answers)


def formulas(place: Place) -> Question:
    text = (
        f"Column {quoted(str(place.column))} holds formulas, but the workbook does not store their "
        "values. Open it in a spreadsheet and save it again."
    )
    choice = Choice("going on without them", {"missing": {place.column: []}})
    return Question("formulas", text, *place, [choice])


def total(place: Place, lines: list[int]) -> Question:
    answers = {"a summary to leave out": {"drop": lines}, "a row of data": {"keep": lines}}
    more = f"The same goes for {few(lines[1:], 'line')}." if len(lines) > 1 else ""
    return _either("total", place, answers, more)


def numbering(place: Place) -> Question:
    lines = [place.line]
    answers = {"the numbers of the columns": {"drop": lines}, "a row of data": {"keep": lines}}
    return _either("numbering", place, answers)


def alternation(place: Place, lines: list[int]) -> Question:
    answers = {"a note on the line above": {"drop": lines}, "a row of data": {"keep": lines[:1]}}
    return _either("alternation", place, answers, "The same goes for every other line.")


def blocks(place: Place, spans: list[Span]) -> Question:
    """A new title among the data. `spans` has the first few blocks, each with its title if any."""
    text = f"Line {place.line}, {quoted(place.example)}, may begin another series of the same kind."
    choices = [Choice("all of them, as one table", {"drop": [place.line]})]
    for span in spans:
        title = f", {quoted(span.text)}" if span.text else ""
        label = f"only lines {span.first} to {span.last}{title}"
        choices.append(Choice(label, {"rows": [span.first, span.last]}))
    return Question("blocks", text, *place, choices)


def side_by_side(parts: dict[int, Span], whole: int) -> Question:
    """Tables go by number. Together, the parts are one too."""
    choices = [Choice(f"only {span.text}", {"table": number}) for number, span in parts.items()]
    choices.append(Choice("one table, whose rows run across", {"table": whole}))
    first = next(iter(parts.values()))
    text = f"Line {first.first} may be the header of {len(parts)} tables, side by side."
    return Question("side-by-side", text, None, first.first, first.text, choices)


def header(line: int, example: str, first: int, below: int, above: int | None) -> Question:
    """A row of words among the data of the table from line `first`. Tables go by number."""
    text = (
        f"Line {first} and line {line} could each be the header: "
        f"{quoted(example)} may be a row of data, or begin another table."
    )
    choices = [
        Choice(f"one table, from line {first}", {"keep": [line]}),
        Choice(f"the table from line {line}", {"table": below}),
    ]
    if above:
        choices.append(Choice(f"the table above line {line}", {"table": above}))
    return Question("header", text, None, line, example, choices)


def which_table(spans: list[Span]) -> Question:
    choices = [
        Choice(f"lines {span.first} to {span.last}, {quoted(span.text)}", {"table": number})
        for number, span in enumerate(spans, 1)
    ]
    text = f"There are {len(spans)} tables, and more than one could be the data."
    return Question("table", text, None, spans[0].first, spans[0].text, choices)
