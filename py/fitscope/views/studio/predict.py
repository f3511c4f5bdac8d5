"""The chosen fit's prediction for values that the user has typed."""

from typing import NotRequired, TypedDict

import numpy as np

from ...methods.least_squares import ols
from ...model.notes import listed
from ...model.projection import Projection, projection_of
from ...model.terms import Columns, Numeric
from ...numerics.arrays import Floats, Measure
from ...stats.extrapolation import is_outside, surprises
from ..remembered import remembered_fit
from ..sample import Sample, selection
from .description import Description, Method
from .fitting import chosen_fit, chosen_inference
from .resolved import ResolvedModel, resolve
from .typical import typical_values

# A column is named as part of an unusual combination if it is this surprising, beside the most.
_SHARE_OF_SURPRISE = 0.7


class PredictReply(TypedDict):
    """In the response's own units. Only least squares has intervals, which are at 95%."""

    value: Measure
    mean: NotRequired[tuple[Measure, Measure]]
    single: NotRequired[tuple[Measure, Measure]]
    outside: str | None  # the columns whose typed values lie beyond the data
    unusual: str | None  # or else those whose values, though each in range, no row combines


def view(model: Description, method: Method, typed: list[float | None]) -> PredictReply:
    """`typed` has a value for each predictor, or None for its typical one."""
    resolved = resolve(model)
    design, case = resolved.design, _case(resolved, typed)
    outside = [name for name, (low, high) in _ranges(resolved) if not low <= case[name][0] <= high]
    fit, _ = chosen_fit(resolved, method)

    def turned_back(values: Floats) -> float:
        return float(design.on_original_scale(values)[0])

    with np.errstate(over="ignore", invalid="ignore"):
        X = design.matrix(case)
        reply: PredictReply = {
            "value": turned_back(fit.predict(X)),
            "outside": listed(outside) if outside else None,
            "unusual": None if outside else _unusual_combination(resolved, X[0]),
        }
        if inferred := chosen_inference(resolved, method):
            low, high = inferred.confidence_interval(X)
            reply["mean"] = turned_back(low), turned_back(high)
            weight = resolved.weight
            if weight is None or set(weight.columns) <= set(case):
                low, high = inferred.prediction_interval(
                    X, weights=weight.values(case) if weight else None
                )
                reply["single"] = turned_back(low), turned_back(high)
    return reply


def _case(resolved: ResolvedModel, typed: list[float | None]) -> Columns:
    """The one row to predict. A category whose rows have all gone gives way to the baseline."""
    case = {}
    typicals = typical_values(resolved)
    for name, value, typical in zip(resolved.predictors, typed, typicals, strict=True):
        categories = resolved.design.levels_of(name)
        has_gone = categories and value not in categories.levels.tolist()
        case[name] = np.array([typical if value is None or has_gone else value], np.float64)
    return case


def _unusual_combination(resolved: ResolvedModel, row: Floats) -> str | None:
    """The high leverage of a rare category would hide it, so the numbers are also tried alone."""
    design, sample = resolved.design, resolved.sample
    if sample.n <= design.width + 1:  # Every row has leverage 1, which leaves nothing to go by.
        return None
    every = list(zip(design.terms, design.spans, strict=True))
    numbers = [each for each in every if isinstance(each[0], Numeric)]
    for terms in [every] if len(numbers) == len(every) else [numbers, every]:
        owners = [term.columns[0] for term, _ in terms for _ in range(term.width)]
        if len(set(owners)) < 2:
            continue
        features = [j for _, span in terms for j in range(span.start, span.stop)]
        model = _projection(sample, features, design.has_intercept)
        if is_outside(model, row[features]):
            return listed(_most_surprising(owners, surprises(model, row[features])))
    return None


def _projection(sample: Sample, features: list[int], intercept: bool) -> Projection:
    if len(features) == len(sample.names):
        fit = remembered_fit(sample, intercept)
    else:
        fit = sample.remember("fit to numbers", None, lambda: ols(sample.X[:, features], sample.y))
    return projection_of(fit, "Leverage")


def _most_surprising(owners: list[str], surprise: Floats) -> list[str]:
    """Two or more of the columns that own these features, in the model's order."""
    of_column = dict.fromkeys(owners, 0.0)
    for owner, size in zip(owners, surprise.tolist(), strict=True):
        of_column[owner] = max(of_column[owner], size)
    first, second, *_ = sorted(of_column.values(), reverse=True)
    least = min(_SHARE_OF_SURPRISE * first, second)
    return [column for column, size in of_column.items() if size >= least]


def _ranges(resolved: ResolvedModel) -> list[tuple[str, tuple[float, float]]]:
    """The least and greatest value of each column of numbers, in the rows in use."""

    def compute() -> list[tuple[str, tuple[float, float]]]:
        rows = selection(resolved.used)
        names = [name for name in resolved.predictors if not resolved.design.levels_of(name)]
        columns = ((name, resolved.data[name][rows]) for name in names)
        return [(name, (values.min(), values.max())) for name, values in columns]

    return resolved.sample.remember("ranges", None, compute)
