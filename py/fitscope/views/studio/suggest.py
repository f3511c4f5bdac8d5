"""A model to start from: which column to explain, by which others, and which names the points."""

from typing import TypedDict

import numpy as np

from ...methods.least_squares import ols
from ...model.fit import Fit
from ...stats.inference import inference
from ...table import MAX_CELLS, MAX_COLUMNS, Column, Table
from .exact import parts_of, sources
from .response import is_named_for_time, response_among
from .roles import COUNTER, IDENTIFIER, LABEL, MOSTLY_MISSING, counts_rows, roles, sampled_rows

_MOST_TRIED = 100  # columns in a trial fit, which must not hold up the reading
_ROWS_TO_JUDGE_A_COUNTER = 10


class Suggestion(TypedDict):
    """Columns go by position. `reasons` says why each is left out, and is "" for those in use."""

    response: int
    label: int | None
    reasons: list[str]


def suggest(table: Table) -> Suggestion:
    columns, reasons = list(table.details.values()), roles(table)
    response = response_among(columns, reasons)
    reasons[response] = ""

    def predictors() -> list[int]:
        return [j for j, reason in enumerate(reasons) if not reason and j != response]

    if not predictors():
        # A column of numbers that is all there is to go on was meant to be used.
        for j, column in enumerate(columns):
            if column.kind == "number" and reasons[j] not in {MOSTLY_MISSING, IDENTIFIER}:
                reasons[j] = ""
    parts = _parts(columns, predictors(), response)
    if len(parts) < len(predictors()):
        for j in parts:
            reasons[j] = f"{'part' if len(parts) > 1 else 'a copy'} of {columns[response].name}"
    for j in _idle_counters(columns, predictors(), response):
        reasons[j] = COUNTER
    _keep_within_limits(table, reasons)
    namers = [j for j, reason in enumerate(reasons) if reason in {LABEL, IDENTIFIER, COUNTER}]
    label = max(namers, key=lambda j: len(columns[j].levels or ()), default=None)
    return {"response": response, "label": label, "reasons": reasons}


def _numbers(columns: list[Column], among: list[int]) -> list[int]:
    return [j for j in among if columns[j].kind == "number"][-_MOST_TRIED:]


def _trial_fit(columns: list[Column], predictors: list[int], response: int) -> Fit | None:
    rows = sampled_rows(len(columns[response].values))
    data = np.column_stack([columns[j].values[rows] for j in [*predictors, response]])
    data = data[~np.isnan(data).any(axis=1)]
    if not predictors or len(data) < 4:
        return None
    try:
        return ols(data[:, :-1], data[:, -1])
    except ValueError:  # the model itself will say what is wrong with such numbers
        return None


def _parts(columns: list[Column], predictors: list[int], response: int) -> list[int]:
    numbers = _numbers(columns, predictors)
    fit = _trial_fit(columns, numbers, response)
    return [numbers[at] for at in parts_of(fit)] if fit else []


def _idle_counters(columns: list[Column], predictors: list[int], response: int) -> list[int]:
    """1, 2, 3, … under a name that says nothing is a dose or a day only if the response follows."""
    if len(predictors) < 2 or len(columns[response].values) < _ROWS_TO_JUDGE_A_COUNTER:
        return []
    counters = [
        j for j in predictors if counts_rows(columns[j]) and not is_named_for_time(columns[j])
    ]
    if len(counters) != 1:
        return []
    others = [j for j in _numbers(columns, predictors) if j not in counters]
    trials = [_trial_fit(columns, [*counters, *rest], response) for rest in (others, [])]
    fit = next((fit for fit in trials if fit and fit.df_residual >= 3), None)
    if fit is None:
        return []
    matters = 0 in sources(fit) if fit.is_perfect else inference(fit).p[1] < 0.01
    return [] if matters else counters


def _keep_within_limits(table: Table, reasons: list[str]) -> None:
    """Each category becomes a column, and the limits hold for those too."""
    room = min(MAX_COLUMNS, MAX_CELLS // len(table.lines)) - reasons.count("")
    for j, column in enumerate(table.details.values()):
        extra = len(column.levels or ()) - 2
        if reasons[j] or extra <= 0:
            continue
        if extra > room:
            reasons[j] = "too many categories"
        else:
            room -= extra
