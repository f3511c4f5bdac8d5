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
from ..sample import Sample
from .cases import Scale, are_undetermined, beyond_the_data, predictions, scale_of
from .description import Description, Method
from .resolved import ResolvedModel, resolve
from .typical import typical_values

# A column is named as part of an unusual combination if it is this surprising, beside the most.
_SHARE_OF_SURPRISE = 0.7


class PredictReply(TypedDict):
    """Only least squares has intervals, which are at 95%."""

    scale: Scale
    value: Measure
    mean: NotRequired[list[Measure]]
    single: NotRequired[list[Measure]]
    weight: NotRequired[Measure]  # the case's, if its predictors do not tell it
    outside: str | None  # the columns whose typed values lie beyond the data
    unusual: str | None  # or else those whose values, though each in range, no row combines
    is_undetermined: bool


def view(
    model: Description, method: Method, typed: list[float | None], weight: float | None = None
) -> PredictReply:
    """`typed` has a value for each predictor, or None for its typical one."""
    resolved = resolve(model)
    case = _case(resolved, typed)
    X, outside = resolved.design.matrix(case), list(beyond_the_data(resolved, case))
    found = predictions(resolved, method, case, X, weight)
    reply: PredictReply = {
        "scale": scale_of(resolved),
        "value": found.value.item(),
        "outside": listed(outside) if outside else None,
        "unusual": None if outside else _unusual_combination(resolved, X[0]),
        "is_undetermined": bool(are_undetermined(resolved, method, found)[0]),
    }
    if found.mean is not None and found.single is not None:
        reply["mean"], reply["single"] = found.mean[:, 0].tolist(), found.single[:, 0].tolist()
    if found.weights is not None and found.is_weight_assumed:
        reply["weight"] = found.weights.item()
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
    numbers = [each for each in every if all(isinstance(p, Numeric) for p in each[0].parts)]
    for terms in [every] if len(numbers) == len(every) else [numbers, every]:
        owners = [term.columns for term, _ in terms for _ in range(term.width)]
        if len({column for columns in owners for column in columns}) < 2:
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


def _most_surprising(owners: list[tuple[str, ...]], surprise: Floats) -> list[str]:
    """Two or more of the columns that own these features, in the model's order."""
    of_column: dict[str, float] = {}
    for columns, size in zip(owners, surprise.tolist(), strict=True):
        for column in columns:
            of_column[column] = max(of_column.get(column, 0.0), size)
    first, second, *_ = sorted(of_column.values(), reverse=True)
    least = min(_SHARE_OF_SURPRISE * first, second)
    return [column for column, size in of_column.items() if size >= least]
