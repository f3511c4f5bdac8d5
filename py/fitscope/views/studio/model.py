"""The coefficient table of the chosen fit."""

import math
from collections.abc import Sequence
from typing import NotRequired, TypedDict

import numpy as np

from ...model.fit import Fit
from ...model.notes import Note
from ...numerics.arrays import Floats, Indices, Measure
from ...stats.diagnostics import diagnostics
from ...stats.inference import Inference
from ...stats.multiple_tests import FALSE_ALARM_RATE, holm
from ..growing import GrowingPath
from ..progress import Progress
from .description import Description, Method
from .exact import exact_fit_notes
from .fitting import chosen_fit, chosen_inference
from .model_equation import model_equation
from .resolved import resolve
from .strengths import strengths


class Tests(TypedDict):
    """Each array has an entry for each parameter."""

    std_error: Floats
    t: Floats
    p: Floats
    lower_95: Floats
    upper_95: Floats


class Clear(TypedDict):
    """The features whose 95% interval is clear of zero."""

    features: Indices
    tested: int
    by_chance: int  # how many would be clear if none mattered
    beyond_chance: NotRequired[Indices]  # those that chance does not explain, if it explains any


class Overall(TypedDict):
    """The spread of the errors, and the test of all the coefficients together."""

    sigma: Measure
    residuals: Floats
    """The least, the quartiles and the greatest, each times the root of its weight."""
    df_model: int
    df_residual: int
    f: Measure
    p: Measure


class ModelReply(TypedDict):
    method: Method
    lam: float | None
    response: str
    names: list[str]
    n: int
    r2: Measure
    adj_r2: Measure
    rmse: Measure
    mae: Measure
    intercept: bool
    is_weighted: bool
    df: float
    estimate: Floats  # the intercept (0 if there is none), and then a coefficient for each name
    tests: NotRequired[Tests]  # in the same order; only least squares has them
    overall: NotRequired[Overall]
    vif: NotRequired[Floats]
    clear: NotRequired[Clear]
    unit: Floats  # turns a coefficient into deviations of the response per deviation of its feature
    equation: str
    cause: NotRequired[str]  # why the fit is perfect, if it is
    notes: Sequence[Note]


PARTIAL_REPLY = GrowingPath


def view(model: Description, method: Method, progress: Progress = None) -> ModelReply:
    resolved = resolve(model)
    sample = resolved.sample
    fit, lam = chosen_fit(resolved, method, progress)
    reply: ModelReply = {
        "method": method,
        "lam": lam,
        "response": sample.response,
        "names": sample.names,
        "n": fit.n,
        "r2": fit.r2,
        "adj_r2": fit.adj_r2,
        "rmse": 0.0 if fit.is_perfect else fit.rmse,
        "mae": 0.0 if fit.is_perfect else fit.mae,
        "intercept": fit.has_intercept,
        "is_weighted": sample.weights is not None,
        "df": fit.df,
        "estimate": fit.model.parameters,
        "unit": strengths(sample).unit,
        "equation": model_equation(fit, sample.response),
        "notes": fit.notes,
    }
    if inferred := chosen_inference(resolved, method):
        reply["tests"], reply["notes"] = tests_of(inferred, len(sample.names) + 1), inferred.notes
        reply["overall"] = {
            "sigma": 0.0 if fit.is_perfect else inferred.sigma,
            "residuals": _five_numbers(fit),
            "df_model": inferred.df_model,
            "df_residual": inferred.df,
            "f": inferred.f,
            "p": inferred.f_p,
        }
        if len(sample.names) > 1 and fit.has_intercept and inferred.df:
            reply["vif"] = diagnostics(fit).vif
        reply["clear"] = _clear_of_zero(reply["tests"]["p"][1:])
        if causes := exact_fit_notes(fit, sample.response):
            reply["cause"] = " ".join(causes)
    return reply


def tests_of(inferred: Inference, length: int = 0) -> Tests:
    """Arrays that are shorter than `length`, for lack of an intercept, start with NaN."""

    def padded(values: Floats) -> Floats:
        return np.concatenate([np.full(max(length - len(values), 0), np.nan), values])

    lower, upper = inferred.intervals.T
    return {
        "std_error": padded(inferred.stderr),
        "t": padded(inferred.t),
        "p": padded(inferred.p),
        "lower_95": padded(lower),
        "upper_95": padded(upper),
    }


def _five_numbers(fit: Fit) -> Floats:
    """Quantiles as R gives them: between two residuals, in proportion."""
    if fit.is_perfect:
        return np.zeros(5)
    ordered = np.sort(fit.weighted_residuals) * math.sqrt(fit.mean_weight)
    return np.interp(np.linspace(0, fit.n - 1, 5), np.arange(fit.n), ordered)


def _clear_of_zero(p: Floats) -> Clear:
    tested = np.flatnonzero(~np.isnan(p))
    features, certain = np.flatnonzero(p < FALSE_ALARM_RATE), tested[holm(p[tested])]
    by_chance = round(FALSE_ALARM_RATE * len(tested))
    clear: Clear = {"features": features, "tested": len(tested), "by_chance": by_chance}
    if by_chance and len(certain) < len(features):
        clear["beyond_chance"] = certain
    return clear
