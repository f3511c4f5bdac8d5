"""The chosen fit's prediction for values that the user has typed."""

from typing import NotRequired, TypedDict

import numpy as np

from ...model.notes import listed
from ...model.terms import Categorical, Columns, Numeric
from ...numerics.arrays import Floats, Measure
from ...stats.inference import inference
from ..sample import selection
from .description import Description, Method, Penalty
from .fitting import chosen_fit
from .resolved import ResolvedModel, resolve
from .typical import typical_values


class PredictReply(TypedDict):
    """In the response's own units. Only least squares has intervals, which are at 95%."""

    value: Measure
    mean: NotRequired[tuple[Measure, Measure]]
    single: NotRequired[tuple[Measure, Measure]]
    outside: str | None  # the columns whose typed values lie beyond the data


def view(
    model: Description, method: Method, penalty: Penalty, typed: list[float | None]
) -> PredictReply:
    """`typed` has a value for each predictor, or None for its typical one."""
    resolved = resolve(model)
    design, case = resolved.design, _case(resolved, typed)
    outside = [name for name, (low, high) in _ranges(resolved) if not low <= case[name][0] <= high]
    fit, _ = chosen_fit(resolved.sample, method, penalty)

    def turned_back(values: Floats) -> float:
        return float(design.on_original_scale(values)[0])

    with np.errstate(over="ignore", invalid="ignore"):
        X = design.matrix(case)
        if not np.isfinite(X).all():
            raise ValueError(f"The value of {listed(outside)} is too large to predict from.")
        reply: PredictReply = {
            "value": turned_back(fit.predict(X)),
            "outside": listed(outside) if outside else None,
        }
        if method == "ols":
            inferred = inference(fit)
            low, high = inferred.confidence_interval(X)
            reply["mean"] = turned_back(low), turned_back(high)
            low, high = inferred.prediction_interval(X)
            reply["single"] = turned_back(low), turned_back(high)
    return reply


def _case(resolved: ResolvedModel, typed: list[float | None]) -> Columns:
    """The one row to predict. A category whose rows have all gone gives way to the baseline."""
    case = {}
    terms = resolved.design.terms
    for term, value, typical in zip(terms, typed, typical_values(resolved), strict=True):
        has_gone = isinstance(term, Categorical) and value not in term.levels.tolist()
        case[term.column] = np.array([typical if value is None or has_gone else value], np.float64)
    return case


def _ranges(resolved: ResolvedModel) -> list[tuple[str, tuple[float, float]]]:
    """The least and greatest value of each column of numbers, in the rows in use."""

    def compute() -> list[tuple[str, tuple[float, float]]]:
        rows = selection(resolved.used)
        names = [term.column for term in resolved.design.terms if isinstance(term, Numeric)]
        columns = ((name, resolved.data[name][rows]) for name in names)
        return [(name, (values.min(), values.max())) for name, values in columns]

    return resolved.sample.remember("ranges", None, compute)
