"""The first few predictions for a file or for pasted rows."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from ...model.notes import Note
from ...numerics.arrays import Measure
from .answers import alike
from .cases import Scale, scale_of
from .description import Description, Method
from .many_cases import Cases, column_in_rows, from_reading, predict_all
from .new_rows import NewRows, read_new_rows
from .read import Asked, asked
from .read_options import for_reader
from .resolved import ResolvedModel, resolve
from .spreadsheet import texts_of

_MOST_ROWS, _MOST_COLUMNS = 10, 8


class PredictedRow(TypedDict):
    number: int  # its line in the file, or its row in the table
    cells: list[str]
    value: Measure
    mean: NotRequired[list[Measure]]
    single: NotRequired[list[Measure]]
    remark: str


class PredictedRows(TypedDict):
    scale: Scale
    count: int
    headings: list[str]  # of the cells
    first: list[PredictedRow]
    notes: Sequence[Note]


class PredictRowsReply(TypedDict):
    """It has one or the other."""

    rows: NotRequired[PredictedRows]
    question: NotRequired[Asked]


def view(model: Description, method: Method, rows: NewRows) -> PredictRowsReply:
    resolved = resolve(model)
    reading = read_new_rows(resolved, rows)
    if reading.questions:
        return {"question": asked(alike(reading.questions), for_reader(rows["options"]))}
    return {"rows": first_rows(resolved, method, from_reading(resolved, reading))}


def first_rows(resolved: ResolvedModel, method: Method, cases: Cases) -> PredictedRows:
    found, remarks, notes = predict_all(resolved, method, cases)
    shown = cases.predictors[:_MOST_COLUMNS]
    cells = [texts_of(column_in_rows(column, slice(_MOST_ROWS))) for column in shown]

    def row(i: int) -> PredictedRow:
        predicted: PredictedRow = {
            "number": int(cases.numbers[i]),
            "cells": [column[i] for column in cells],
            "value": found.value.item(i),
            "remark": remarks[i],
        }
        if found.mean is not None and found.single is not None:
            predicted["mean"] = found.mean[:, i].tolist()
            predicted["single"] = found.single[:, i].tolist()
        return predicted

    return {
        "scale": scale_of(resolved),
        "count": len(cases.numbers),
        "headings": [column["name"] for column in shown],
        "first": [row(i) for i in range(min(len(cases.numbers), _MOST_ROWS))],
        "notes": notes,
    }
