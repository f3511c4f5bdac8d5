"""The coefficient table of the chosen fit, and each row's fitted value."""

from typing import Any

import numpy as np

from ...model.fit import Fit
from ...numerics.arrays import Floats
from ...numerics.products import dot, root_mean_square
from ...stats.inference import inference
from ..sample import Sample
from .exact import exact_fit_notes
from .fitting import Progress, chosen_fit


def view(
    sample: Sample, method: str, penalty: str | float, progress: Progress = None
) -> dict[str, Any]:
    """`unit` turns a coefficient into deviations of the response per deviation of its feature."""
    fit, lam = chosen_fit(sample, method, penalty, progress)
    unit, closeness = sample.remember("strengths", None, lambda: _strengths(sample))
    reply = {
        "method": method,
        "lambda": lam,
        "n": fit.n,
        "r2": fit.r2,
        "adj_r2": fit.adj_r2,
        "rmse": 0.0 if fit.is_perfect else fit.rmse,
        "df": fit.df,
        "unit": unit,
        "closest": int(closeness.argmax()),
        "fitted": sample.per_row(fit.fitted),
        "residuals": sample.per_row(fit.residuals),
        "notes": fit.notes
        if lam is not None
        else [*exact_fit_notes(fit, sample.response), *inference(fit).notes],
    }
    return reply | estimates(fit, tested=lam is None)


def estimates(fit: Fit, tested: bool) -> dict[str, Floats]:
    """Columns of the coefficient table, intercept first. A penalized fit has only the first."""
    columns = {"estimate": fit.model.parameters}
    if not tested:
        return columns
    tests = inference(fit)
    lower, upper = tests.intervals.T
    return columns | {
        "std_error": tests.stderr,
        "t": tests.t,
        "p": tests.p,
        "lower_95": lower,
        "upper_95": upper,
    }


def _strengths(sample: Sample) -> tuple[Floats, Floats]:
    """Each feature's deviation over the response's, and the size of their correlation."""
    unit, closeness = np.zeros((2, len(sample.names)))
    response, spread = _standardized(sample.y)
    for j, column in enumerate(sample.X.T if spread else []):
        feature, deviation = _standardized(column)
        unit[j], closeness[j] = deviation / spread, abs(dot(feature, response)) / sample.n
    return unit, closeness


def _standardized(values: Floats) -> tuple[Floats, float]:
    centred = values - values[0]
    centred -= centred.mean()
    deviation = root_mean_square(centred)
    return centred / (deviation or 1.0), deviation
