"""A file as the studio's table, with an account of how it was read and a model to start from."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...table import READINGS, AmbiguousTable, Question, Table, TableError, read_table
from .columns import for_the_page
from .suggest import suggest

_SAMPLES = 4


def view(
    data: NDArray[np.uint8],
    name: str,
    types: list[tuple[str, str]],
    progress: Callable[[float], None] | None = None,
    **options: Any,
) -> dict[str, Any]:
    """There is a `table` only if nothing is in doubt. `found` lets the user read it another way."""
    try:
        table = read_table(data.tobytes(), name, types=dict(types), progress=progress, **options)
    except AmbiguousTable as error:
        questions = [_question(question) for question in error.questions]
        return {"found": _found(error.table), "questions": questions}
    except TableError as error:
        return {"found": {"sheets": list(error.sheets), "columns": []}, "problem": str(error)}
    if problem := _why_no_model(table):
        return {"found": _found(table), "problem": problem}
    return {"found": _found(table), "table": _table(table), "suggestion": suggest(table)}


def _question(question: Question) -> dict[str, Any]:
    choices = [asdict(choice) | {"value": choice.value} for choice in question.choices]
    return asdict(question) | {"choices": choices}


def _why_no_model(table: Table) -> str | None:
    if not len(table.lines):
        return "The file has column names, but no rows."
    if len(table.details) < 2:
        return "The file has only one column. A model needs a response and a predictor."
    if all(column.kind == "text" for column in table.details.values()):
        return "The file has no column of numbers, so there is nothing to explain."
    return None


def _found(table: Table) -> dict[str, Any]:
    return {
        "separator": table.separator,
        "encoding": table.encoding,
        "header": table.header,
        "sheet": table.sheet,
        "sheets": table.sheets,
        "readings": list(READINGS.items()),
        "columns": [
            {
                "name": column.name,
                "reading": column.reading,
                "samples": column.samples[:_SAMPLES],
                "detail": column.date_format or column.unit or "",
                "missing": column.missing,
            }
            for column in table.details.values()
        ],
    }


def _table(table: Table) -> dict[str, Any]:
    return {
        "name": table.name,
        "notes": table.notes,
        "lines": table.lines,
        "skipped": [vars(lines) | {"reason": lines.reason} for lines in table.left_out],
        "columns": [for_the_page(column) for column in table.details.values()],
    }
