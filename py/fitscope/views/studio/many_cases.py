"""Predictions for many rows at once. A row that can have none says why, and holds no other up."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from ...model.notes import Note, counted, listed
from ...model.terms import Columns, Values
from ...model.undefined import Undefined
from ...numerics.arrays import Bools, Floats, Indices
from ...table import CHANGES, check_size
from .cases import Predictions, are_undetermined, beyond_the_data, predictions
from .columns import for_the_page, is_missing
from .description import Column, Method
from .new_row_matching import Reading, cases_in
from .resolved import ResolvedModel


@dataclass(frozen=True)
class Cases:
    """Rows as they were given, and the values of the model's columns in them."""

    numbers: Indices
    """Each one's line in its file, or its row in the studio's table."""
    columns: list[Column]
    predictors: list[Column]
    values: Columns
    notes: list[Note]


def lacking_the_response(resolved: ResolvedModel) -> Cases:
    """The rows of the studio's own table that have every predictor."""

    def has_gap(names: tuple[str, ...]) -> Bools:
        gaps: Bools = np.any([is_missing(resolved.data[name]) for name in names], axis=0)
        return gaps

    rows = np.flatnonzero(
        has_gap(resolved.formula.response.columns) & ~has_gap(resolved.predictors)
    )
    columns = [column_in_rows(column, rows) for column in resolved.columns]
    predictors = [columns[resolved.places[name]] for name in resolved.predictors]
    return Cases(rows + 1, columns, predictors, {c["name"]: c["values"] for c in columns}, [])


def from_reading(resolved: ResolvedModel, reading: Reading) -> Cases:
    table = reading.table
    columns = {name: for_the_page(column) for name, column in table.details.items()}
    predictors = [columns[reading.sources[name]] for name in resolved.predictors]
    notes = [note for note in table.notes if note.code in CHANGES]
    return Cases(
        table.lines, list(columns.values()), predictors, cases_in(resolved, reading), notes
    )


def column_in_rows(column: Column, rows: Indices | slice) -> Column:
    return cast(Column, {**column, "values": column["values"][rows]})


def predict_all(
    resolved: ResolvedModel, method: Method, cases: Cases
) -> tuple[Predictions, Values, list[Note]]:
    """Predictions, with NaN where there is none; a remark on each row, or ""; and notes on all."""
    n, values = len(cases.numbers), cases.values
    check_size(
        n, resolved.design.width, "With categories and powers spelt out, the new rows’ table"
    )
    remarks = np.full(n, "", object)
    X, usable = _features(resolved, values, remarks)
    notes = list(cases.notes)
    if count := n - len(X):
        text = f"There is no prediction for {counted(count, 'row')}. Each says why."
        notes.append(Note("not-predicted", text))
    if not len(X):
        return Predictions(np.full(n, np.nan)), remarks, notes

    found = predictions(resolved, method, {k: v[usable] for k, v in values.items()}, X)
    beyond = {
        k: v & usable for k, v in beyond_the_data(resolved, values).items() if v[usable].any()
    }
    for name, rows in reversed(beyond.items()):
        remarks[rows] = f"outside the data in {name}"
    if beyond:
        count = int(np.any(list(beyond.values()), axis=0).sum())
        text = (
            f"In {counted(count, 'row')}, the model may be far off: "
            f"a value lies outside the data in {listed(list(beyond))}."
        )
        notes.append(Note("extrapolation", text))
    if len(arbitrary := np.flatnonzero(usable)[are_undetermined(resolved, method, found)]):
        remarks[arbitrary] = "not determined by the data"
        text = (
            f"For {counted(len(arbitrary), 'row')}, other coefficients that fit just as well "
            "would predict something else."
        )
        notes.append(Note("undetermined", text))
    if found.is_weight_assumed:
        text = "Where a row does not tell its weight, one is assumed. The download has it."
        notes.append(Note("assumed-weight", text))

    def in_every_row(part: Floats) -> Floats:
        whole = np.full((*part.shape[:-1], n), np.nan)
        whole[..., usable] = part
        return whole

    mean, single, weights = (
        None if part is None else in_every_row(part)
        for part in (found.mean, found.single, found.weights)
    )
    return Predictions(in_every_row(found.value), mean, single, weights), remarks, notes


def _features(resolved: ResolvedModel, values: Columns, remarks: Values) -> tuple[Floats, Bools]:
    """X for the rows that have one, and which those are. The rest get their reasons as remarks."""
    design = resolved.design
    for name in reversed(resolved.predictors):
        if categories := design.levels_of(name):
            levels = np.sort(categories.levels)
            nearest = levels[np.searchsorted(levels, values[name]).clip(max=len(levels) - 1)]
            remarks[nearest != values[name]] = f"the model has not seen this {name}"
        remarks[is_missing(values[name])] = f"{name} is missing"
    while True:
        usable = remarks == ""
        try:
            return design.matrix(values, usable), usable
        except Undefined as error:
            remarks[error.rows] = error.fact
