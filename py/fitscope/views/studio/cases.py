"""The chosen fit's predictions for new cases, with their intervals, in the response's own units."""

from typing import NamedTuple, TypedDict

import numpy as np

from ...model.formula.expression import evaluate
from ...model.terms import Columns
from ...numerics.arrays import Bools, Floats
from ...stats.inference import Inference
from ..sample import selection
from .description import Kind, Method
from .fitting import chosen_fit, chosen_inference
from .resolved import ResolvedModel

# A case of infinite weight, as 1/x² gives at 0, has no noise. Nor has one of this weight.
_HEAVIEST = 1e300


class Scale(TypedDict):
    """What a prediction is of."""

    name: str
    kind: Kind
    is_turned_back: bool  # from a logarithm or the like, which makes a mean a median
    is_calculated: bool  # the response is arithmetic that cannot be undone


class Predictions(NamedTuple):
    """Only least squares has intervals, which are at 95%: a row of lower ends, and one of upper."""

    value: Floats
    mean: Floats | None = None
    single: Floats | None = None
    weights: Floats | None = None
    is_weight_assumed: bool = False


def scale_of(resolved: ResolvedModel) -> Scale:
    design, column = resolved.design, resolved.response
    is_calculated = design.response.column is None and not design.can_turn_back
    return {
        "name": design.response_name if is_calculated else column["name"],
        "kind": "number" if is_calculated else column["kind"],
        "is_turned_back": design.can_turn_back,
        "is_calculated": is_calculated,
    }


def predictions(
    resolved: ResolvedModel, method: Method, cases: Columns, X: Floats, weight: float | None = None
) -> Predictions:
    """X has the features of the cases. `weight` is theirs, if their own columns do not tell it."""
    turned_back = resolved.design.on_original_scale
    inferred = chosen_inference(resolved, method)
    with np.errstate(over="ignore", invalid="ignore"):
        fitted = chosen_fit(resolved, method)[0].predict(X)
        value = turned_back(fitted)
        if inferred is None:
            return Predictions(value)
        mean = turned_back(np.array(inferred.confidence_interval(X)))
        if resolved.weight is None:
            return Predictions(value, mean, turned_back(np.array(inferred.prediction_interval(X))))

        if not scale_of(resolved)["is_calculated"]:
            cases = {**cases, resolved.response["name"]: value}
        weights, is_assumed = new_weights(resolved, inferred, cases, X, fitted, weight)
        counts = weights > 0
        usable = np.where(counts, np.minimum(weights, _HEAVIEST), 1.0)
        single = np.where(counts, inferred.prediction_interval(X, weights=usable), np.nan)
        return Predictions(value, mean, turned_back(single), weights, is_assumed)


def are_undetermined(resolved: ResolvedModel, method: Method, found: Predictions) -> Bools:
    """Cases that equally good fits would predict otherwise, as in an interaction's empty cell."""
    inferred = chosen_inference(resolved, method)
    if found.mean is None or inferred is None or not inferred.df:
        return np.zeros(len(found.value), bool)
    return np.asarray(np.isnan(found.mean[0]) & np.isfinite(found.value))


def new_weights(
    resolved: ResolvedModel,
    inferred: Inference,
    cases: Columns,
    X: Floats,
    fitted: Floats,
    given: float | None,
) -> tuple[Floats, bool]:
    """Each case's weight, and whether any was not told by its own columns.

    Such a one is as given, or else by the rule that the fit's weights follow, or else their mean.
    """
    assert resolved.weight is not None
    weights = np.full(len(X), np.nan)
    if set(resolved.weight.columns) <= set(cases):
        weights[:] = evaluate(resolved.weight.expression, cases)
    unknown = np.isnan(weights)
    if not unknown.any():
        return weights, False
    if given is None and inferred.weight_rule:
        return np.where(unknown, inferred.weight_rule.at(X, fitted), weights), True
    return np.where(unknown, inferred.fit.mean_weight if given is None else given, weights), True


def ranges(resolved: ResolvedModel) -> dict[str, tuple[float, float]]:
    """The least and greatest value of each predictor that is a number, in the rows in use."""

    def compute() -> dict[str, tuple[float, float]]:
        rows = selection(resolved.used)
        names = [name for name in resolved.predictors if not resolved.design.levels_of(name)]
        columns = ((name, resolved.data[name][rows]) for name in names)
        return {name: (float(values.min()), float(values.max())) for name, values in columns}

    return resolved.sample.remember("ranges", None, compute)


def beyond_the_data(resolved: ResolvedModel, cases: Columns) -> dict[str, Bools]:
    """For each predictor in which any case is out of range, which cases are."""
    every = {
        name: (cases[name] < low) | (cases[name] > high)
        for name, (low, high) in ranges(resolved).items()
    }
    return {name: beyond for name, beyond in every.items() if beyond.any()}
