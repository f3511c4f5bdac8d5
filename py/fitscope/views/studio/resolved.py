"""A described model made real: its rows, its design and its sample. The latest is remembered."""

import json
import weakref
from functools import cached_property, partial

import numpy as np

from ...model.design import Design
from ...model.formula import Expression, Operation
from ...model.formula.expression import number_text
from ...model.notes import counted
from ...model.terms import Columns, Term, categorical, date_text, numeric
from ...table import TableTooLarge, check_size
from ..sample import Sample, selection
from ..sample_base import MISSING_VALUE
from .columns import level_of
from .description import Column, Description, Predictor

USED, MISSING, EXCLUDED = 0, 1, 2


class ResolvedModel:
    """Its rows are always known. `design` and `sample` raise ValueError if there can be no fit."""

    def __init__(self, description: Description) -> None:
        self.columns, self.lines = description["columns"], description["lines"]
        self.data: Columns = {column["name"]: column["values"] for column in self.columns}
        self.response = self.columns[description["response"]]
        self.predictors = description["predictors"]
        self.predictor_columns = [self.columns[each["column"]] for each in self.predictors]
        self._log = description["log"]

        self.status = np.full(len(self.lines), USED, np.uint8)
        self.gaps: dict[str, int] = {}
        """How many rows, other than excluded ones, each column has no value for."""
        for column in [self.response, *self.predictor_columns]:
            values = column["values"]
            missing = values < 0 if column["kind"] == "text" else np.isnan(values)
            missing[description["excluded"]] = False
            if count := int(np.count_nonzero(missing)):
                self.status[missing] = MISSING
                self.gaps[column["name"]] = count
        self.status[description["excluded"]] = EXCLUDED
        self.used = self.status == USED

    @cached_property
    def design(self) -> Design:
        if not self.used.any():
            raise ValueError("No row is left to fit: each is excluded or has a missing value.")
        is_date = self.response["kind"] == "date" and not self._log
        expression = _expression(self.response["name"], self._log)
        response = numeric(self.data, expression, self.used, is_date=is_date)
        design = Design(response, tuple(map(self._term, self.predictors, self.predictor_columns)))
        if design.width == 0:
            raise ValueError(" ".join([*design.notes, "Choose at least one predictor."]))
        _check_size(design, len(self.used))
        return design

    @cached_property
    def sample(self) -> Sample:
        design, rows = self.design, selection(self.used)
        y = np.full(len(self.used), np.nan)
        y[rows] = design.target(self.data, rows)
        X = design.matrix(self.data, rows)
        return Sample(design.names, X, design.response_name, y, self.used, gaps=self._why_left_out)

    @property
    def _why_left_out(self) -> str:
        if not (self.status == EXCLUDED).any():
            return MISSING_VALUE
        return f"by choice or {MISSING_VALUE}" if self.gaps else "by choice"

    def _term(self, predictor: Predictor, column: Column) -> Term:
        name, is_date = column["name"], column["kind"] == "date"
        baseline, form, degree = predictor["baseline"], predictor["form"], predictor["degree"]
        if column["kind"] == "text":
            level_text = partial(level_of, column)
            return categorical(self.data, name, self.used, baseline=baseline, label=level_text)
        if form == "categories":
            label = date_text if is_date else number_text
            return categorical(self.data, name, self.used, baseline=baseline, label=label)
        log = form == "log"
        return numeric(
            self.data, _expression(name, log), self.used, degree=degree, is_date=is_date and not log
        )


def _expression(name: str, log: bool) -> Expression:
    return Operation("log", (name,)) if log else name


_latest: dict[str, ResolvedModel] = {}


def resolve(description: Description) -> ResolvedModel:
    """The same object for as long as the description stays the same, so that views share work."""
    # An array is never changed once made, so its identity stands for its contents.
    key = json.dumps(description, default=id)
    if key not in _latest:
        _latest.clear()
        _latest[key] = ResolvedModel(description)
        # When the page lets go of the description, the table and the matrix must be freed too.
        weakref.finalize(description["excluded"], _latest.pop, key, None)
    return _latest[key]


def _check_size(design: Design, rows: int) -> None:
    """The limits on a table hold for its design matrix too, before any of that is built."""
    try:
        check_size(rows, design.width + 1, "With categories and powers spelt out, the table")
    except TableTooLarge as error:
        widest = max(design.terms, key=lambda term: term.width)
        raise ValueError(
            f"{error} {widest.columns[0]} alone makes {counted(widest.width, 'column')}."
        ) from None
