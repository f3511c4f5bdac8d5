"""The file that a widget's `src` attribute names, or its inline text, as that widget's table."""

import json
from typing import Any, NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from ...model.notes import listed
from ...table import CHANGES, AmbiguousTable, Question, Table, read_table
from ...table.wording import few, quoted
from .answers import alike, answered
from .columns import NumberColumn, TextColumn, for_the_page
from .roles import MOSTLY_MISSING, roles

_EXAMPLE = """read='{"header": 3}'"""
_AROUND_THE_TABLE = {"above", "header", "repeated-header", "comment", "below"}
_ESCAPES = {sign: f"\\u{ord(sign):04x}" for sign in "'&<>"}


class ReadTable(TypedDict):
    columns: list[NumberColumn | TextColumn]
    notes: list[str]
    changes: list[str]
    """What `notes` say of changes to the rows or the values, in brief."""
    asides: list[tuple[str, str]]


class Answer(TypedDict):
    label: str
    attribute: str


class Asked(TypedDict):
    text: str
    answers: list[Answer]


class DatasetReply(TypedDict):
    """It has one or the other."""

    table: NotRequired[ReadTable]
    question: NotRequired[Asked]


def view(data: NDArray[np.uint8], name: str, read: str = "") -> DatasetReply:
    """`read` is the attribute of that name: the options of `read_table`, as JSON."""
    options = _options_in(read)
    try:
        return {"table": for_a_widget(read_table(data.tobytes(), name, **options))}
    except AmbiguousTable as error:
        return {"question": _asked(error.questions, options)}


def _options_in(read: str) -> dict[str, Any]:
    try:
        options = json.loads(read.strip() or "{}")
    except json.JSONDecodeError as error:
        raise ValueError(
            f"The read attribute {quoted(read)} is not JSON, from character {error.pos + 1} on. "
            f"Put single quotes round it and double quotes inside, as in {_EXAMPLE}."
        ) from None
    if not isinstance(options, dict):
        raise ValueError(f"The read attribute must be options by name, as in {_EXAMPLE}.")
    if arguments := options.keys() & {"data", "name", "progress"}:
        raise ValueError(f"The read attribute has no option {quoted(min(arguments))}.")
    return options


def _asked(questions: list[Question], options: dict[str, Any]) -> Asked:
    same = alike(questions)
    text = same[0].text
    if others := [quoted(question.column or "") for question in same[1:]]:
        text += f" The answer also settles {listed(others)}."
    answers: list[Answer] = [
        {"label": choice.label, "attribute": _attribute(answered(options, same, at))}
        for at, choice in enumerate(same[0].choices)
    ]
    return {"text": text, "answers": answers}


def _attribute(options: dict[str, Any]) -> str:
    """JSON's own escapes mean the same in HTML, in a template and in `setAttribute`."""
    text = json.dumps(options, ensure_ascii=False)
    escaped = (
        json.dumps(sign)[1:-1] if not sign.isprintable() else _ESCAPES.get(sign, sign)
        for sign in text
    )
    return f"read='{''.join(escaped)}'"


def _changes(table: Table) -> list[str]:
    """There is room for a line or two, so totals come first, and titles last."""
    groups = [out for out in table.left_out if out.code != "blank"]
    groups.sort(key=lambda out: (out.code != "total", out.code in _AROUND_THE_TABLE))
    lines = [
        f"{few(out.lines[:3].tolist(), 'line', len(out.lines))} ({out.reason})" for out in groups
    ]
    values = [str(note) for note in table.notes if note.code in CHANGES - {"rows-left-out"}]
    if not groups:
        return values
    left_out = f"Left out {'; '.join(lines)}."
    return [*values, left_out] if groups[0].code in _AROUND_THE_TABLE else [left_out, *values]


def for_a_widget(table: Table) -> ReadTable:
    columns = list(table.details.values())
    times = [
        f"Column {quoted(column.name)} holds times of day, read as hours since midnight."
        for column in columns
        if column.kind == "time"
    ]
    return {
        "columns": [for_the_page(column) for column in columns],
        "notes": [*map(str, table.notes), *times],
        "changes": _changes(table),
        "asides": [
            (column.name, role)
            for column, role in zip(columns, roles(table), strict=True)
            if column.kind == "number" and role not in {"", MOSTLY_MISSING}
        ],
    }
