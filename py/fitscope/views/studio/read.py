"""A file as the studio's table, with an account of how it was read and a model to start from."""

from collections.abc import Callable
from functools import reduce
from typing import Any, NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from ...table import (
    BY_COLUMN,
    CHANGES,
    READINGS,
    REASONS,
    AmbiguousTable,
    Question,
    Raw,
    Span,
    Table,
    TableError,
    merge_options,
    read_table,
)
from .answers import alike, answered
from .columns import NumberColumn, TextColumn, for_the_page
from .read_options import ReadOptions, for_page, for_reader
from .suggest import Suggestion, suggest

_SAMPLES = 4
_MOST_TABLES = 200
_SHOWN_ANYWAY = {"sheet"}  # by the menu of sheets


class FoundColumn(TypedDict):
    name: str
    reading: str
    samples: list[str]
    detail: str
    missing: int
    missing_codes: NotRequired[list[str]]


class Found(TypedDict, total=False):
    """How the file was read, as far as the reader came."""

    separator: str | None
    encoding: str | None
    encoding_is_guess: bool
    in_encodings: list[tuple[str, str]]
    """The first line that is not ASCII, as each common encoding has it."""
    header: bool
    header_line: int | None
    rows: list[int]
    """The lines of the first row and the last."""
    sheet: str | None
    sheets: list[str]
    table: int
    tables: list[Span]
    hides: bool
    """Rows or columns were left out because the sheet hides them."""
    line_count: int
    readings: list[tuple[str, str]]
    columns: list[FoundColumn]


class Skipped(TypedDict):
    reason: str
    lines: NDArray[np.signedinteger[Any]]


class Answer(TypedDict):
    label: str
    options: ReadOptions
    options_for_all: ReadOptions


class Asked(TypedDict):
    text: str
    line: int
    alike: list[str]
    """Other columns that raise the same question."""
    answers: list[Answer]


class Contents(TypedDict):
    columns: list[NumberColumn | TextColumn]
    lines: NDArray[np.signedinteger[Any]]
    notes: list[str]
    changes: list[str]
    """Notes that tell of a change to the rows or the values. `notes` has the others."""
    suggestion: Suggestion


class ReadReply(TypedDict):
    """It has one of `contents`, `question` and `problem`."""

    options: ReadOptions
    found: Found
    skipped: list[Skipped]
    contents: NotRequired[Contents]
    question: NotRequired[Asked]
    problem: NotRequired[str]


def view(
    data: NDArray[np.uint8],
    name: str,
    options: ReadOptions,
    changes: list[ReadOptions],
    progress: Callable[[float], None] | None = None,
) -> ReadReply:
    """Reads with `options` and then `changes`, in which None hands an option back to the reader."""
    content = data.tobytes()

    def read(given: dict[str, Any]) -> Table | TableError:
        try:
            return read_table(content, name, progress=progress, **given)
        except TableError as error:
            return error

    given = reduce(_changed, map(for_reader, changes), for_reader(options))
    outcome = read(given)
    may_rename = any(change.keys() - BY_COLUMN for change in changes)
    if not _table_in(outcome) and may_rename and given.keys() & BY_COLUMN:
        # What was said about a column goes with it, if the change has taken its name away.
        plain = {option: value for option, value in given.items() if option not in BY_COLUMN}
        if table := _table_in(read(plain)):
            given = _about(given, table)
            outcome = read(given)
    return _reply(outcome, given)


def _changed(options: dict[str, Any], change: dict[str, Any]) -> dict[str, Any]:
    """The later word counts: a new range of rows ends the stay of lines put back outside it."""
    first, last = change.get("rows") or (None, None)
    kept = [line for line in options.get("keep", []) if (first or line) <= line <= (last or line)]
    return merge_options(options | {"keep": kept}, change)


def _table_in(outcome: Table | TableError) -> Table | None:
    if isinstance(outcome, AmbiguousTable):
        return outcome.table
    return outcome if isinstance(outcome, Table) else None


def _about(options: dict[str, Any], table: Table) -> dict[str, Any]:
    return options | {
        option: {name: value for name, value in options[option].items() if name in table.details}
        for option in options.keys() & BY_COLUMN
    }


def _reply(outcome: Table | TableError, options: dict[str, Any]) -> ReadReply:
    reply: ReadReply = {"options": for_page(options), "found": {}, "skipped": []}
    if table := _table_in(outcome):
        reply["found"] = _found(table)
        reply["skipped"] = [{"reason": out.reason, "lines": out.lines} for out in table.left_out]
    if isinstance(outcome, AmbiguousTable):
        reply["question"] = asked(alike(outcome.questions), options)
    elif isinstance(outcome, TableError):
        reply["found"] = {
            **_about_lines(outcome.raw, 1),
            "encoding": outcome.encoding,
            "sheet": outcome.sheet,
            "sheets": list(outcome.sheets),
        }
        reply["skipped"] = [
            {"reason": REASONS["dropped"], "lines": np.array(options.get("drop", []), np.intp)}
        ]
        reply["problem"] = str(outcome)
    elif problem := _why_no_model(outcome):
        reply["problem"] = problem
    else:
        reply["contents"] = _contents(outcome)
    return reply


def asked(questions: list[Question], options: dict[str, Any]) -> Asked:
    first = questions[0]
    return {
        "text": first.text,
        "line": first.line,
        "alike": [question.column or "" for question in questions[1:]],
        "answers": [
            {
                "label": choice.label,
                "options": for_page(answered(options, [first], at)),
                "options_for_all": for_page(answered(options, questions, at)),
            }
            for at, choice in enumerate(first.choices)
        ],
    }


def _why_no_model(table: Table) -> str | None:
    if not len(table.lines):
        return "The file has column names, but no rows."
    if len(table.details) < 2:
        return "The file has only one column. A model needs a response and a predictor."
    if all(column.kind == "text" for column in table.details.values()):
        return "The file has no column of numbers, so there is nothing to explain."
    return None


def _about_lines(raw: Raw | None, header_line: int) -> Found:
    if raw is None:
        return {}
    samples = raw.in_encodings(header_line) or raw.in_encodings()
    return {
        "line_count": raw.count,
        "in_encodings": [(encoding, _telling_part(text)) for encoding, text in samples.items()],
    }


def _telling_part(line: str) -> str:
    start = next((at for at, character in enumerate(line) if not character.isascii()), 0)
    start = start - 6 if start > 8 else 0
    return ("…" if start else "") + line[start : start + 40]


def _found(table: Table) -> Found:
    return {
        **_about_lines(table.raw, table.header_line or 1),
        "separator": table.separator,
        "encoding": table.encoding,
        "encoding_is_guess": table.encoding_is_guess,
        "header": table.header,
        "header_line": table.header_line,
        "rows": [*table.lines[:1].tolist(), *table.lines[-1:].tolist()],
        "sheet": table.sheet,
        "sheets": table.sheets,
        "table": table.table,
        "tables": table.tables[:_MOST_TABLES],
        "hides": bool(table.hidden_columns) or any(out.code == "hidden" for out in table.left_out),
        "readings": list(READINGS.items()),
        "columns": [
            {
                "name": column.name,
                "reading": column.reading,
                "samples": column.samples[:_SAMPLES],
                "detail": column.date_format or column.unit or "",
                "missing": column.missing,
                "missing_codes": [str(code).removesuffix(".0") for code in column.missing_codes],
            }
            for column in table.details.values()
        ],
    }


def _contents(table: Table) -> Contents:
    return {
        "columns": [for_the_page(column) for column in table.details.values()],
        "lines": table.lines,
        "notes": [str(note) for note in table.notes if note.code not in CHANGES | _SHOWN_ANYWAY],
        "changes": [str(note) for note in table.notes if note.code in CHANGES],
        "suggestion": suggest(table),
    }
