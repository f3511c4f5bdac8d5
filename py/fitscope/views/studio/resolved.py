"""A described model made real: its rows, its design and its sample. The latest is remembered."""

import json
import weakref
from collections.abc import Iterable
from functools import cached_property, partial

import numpy as np

from ...model.coding import design_of
from ...model.design import Design
from ...model.formula import FormulaError, Variable, parse, parse_arithmetic
from ...model.formula.expression import evaluate, written
from ...model.notes import counted
from ...model.terms import Columns, Numeric
from ...model.undefined import Undefined
from ...numerics.arrays import Floats
from ...table import TableTooLarge, check_size
from ..sample import Sample, selection
from ..sample_base import MISSING_VALUE
from .columns import is_missing, level_of
from .description import Column, Description

USED, MISSING, EXCLUDED, WEIGHTLESS = 0, 1, 2, 3


class ResolvedModel:
    """Its rows are always known. `design` and `sample` raise ValueError if there can be no fit."""

    def __init__(self, description: Description) -> None:
        self.columns, self.lines = description["columns"], description["lines"]
        self.data: Columns = {column["name"]: column["values"] for column in self.columns}
        self.places = {name: at for at, name in enumerate(self.data)}
        self._baselines = {
            self.columns[at]["name"]: level for at, level in description["baselines"]
        }
        self.weight: Numeric | None = None
        """It gives the weight of any row, new ones too."""
        try:
            self.formula = parse(description["formula"], self.data)
            if weights := description["weights"]:
                self.weight = Numeric(parse_arithmetic(weights, self.data).expression)
        except FormulaError as error:
            raise ValueError(error.reason) from None
        self.predictors = self.formula.predictors

        self.status = np.full(len(self.lines), USED, np.uint8)
        self.gaps: dict[str, int] = {}
        """How many rows, other than excluded ones, each column has no value for."""
        if self.weight:
            self.status[evaluate(self.weight.expression, self.data) == 0] = WEIGHTLESS
        for name in self.columns_in_use:
            missing = is_missing(self.data[name])
            missing[description["excluded"]] = False
            if count := int(np.count_nonzero(missing)):
                self.status[missing] = MISSING
                self.gaps[name] = count
        self.status[description["excluded"]] = EXCLUDED
        self.used = self.status == USED

    def column(self, name: str) -> Column:
        return self.columns[self.places[name]]

    @property
    def response(self) -> Column:
        """The column that is explained, or the first of those that the response is made of."""
        return self.column(self.formula.response.columns[0])

    @property
    def columns_in_use(self) -> list[str]:
        of_weights = self.weight.columns if self.weight else ()
        return list(dict.fromkeys([*self.formula.columns, *of_weights]))

    @cached_property
    def design(self) -> Design:
        if not self.used.any():
            reasons = ["is excluded", "has a missing value"]
            if self.weight:
                reasons.append("has weight 0")
            raise ValueError(f"No row is left to fit: each {' or '.join(reasons)}.")
        design = design_of(
            self.formula,
            self.data,
            self.used,
            labels={c["name"]: partial(level_of, c) for c in self.columns if c["kind"] == "text"},
            dates={column["name"] for column in self.columns if column["kind"] == "date"},
            baselines=self._baselines,
            centre_powers=True,
        )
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
        gaps, weights = self._why_left_out(), self._weights()
        return Sample(design.names, X, design.response_name, y, self.used, None, gaps, weights)

    def positive_values(self, variable: Variable) -> Floats | None:
        """Its values in the rows in use, if it is a plain column of positive numbers."""
        name = variable.columns[0]
        is_number = self.column(name)["kind"] == "number" and not self.design.levels_of(name)
        if variable != Variable(name) or not is_number:
            return None
        values = self.data[name][selection(self.used)]
        return values if values.min() > 0 else None

    def _weights(self) -> Floats | None:
        if self.weight is None:
            return None
        require_weighable(map(self.column, self.weight.columns))
        rows = selection(self.used)
        weights = self.weight.values(self.data, rows)
        if (weights < 0).any():
            fact = f"{written(self.weight.expression, str)} is negative"
            raise Undefined(fact, "and a weight cannot be", weights < 0, len(self.used), rows)
        return weights

    def _why_left_out(self) -> str:
        reasons = {EXCLUDED: "by choice", MISSING: MISSING_VALUE, WEIGHTLESS: "for a weight of 0"}
        found = [reason for status, reason in reasons.items() if (self.status == status).any()]
        return " or ".join(found) or MISSING_VALUE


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


def require_weighable(columns: Iterable[Column]) -> None:
    for column in columns:
        if column["kind"] == "text":
            raise ValueError(f"{column['name']} holds categories, but weights need numbers.")


def _check_size(design: Design, rows: int) -> None:
    """The limits on a table hold for its design matrix too, before any of that is built."""
    try:
        check_size(rows, design.width + 1, "With categories and powers spelt out, the table")
    except TableTooLarge as error:
        widest = max(design.terms, key=lambda term: term.width)
        raise ValueError(
            f"{error} {widest.name} alone makes {counted(widest.width, 'column')}."
        ) from None
