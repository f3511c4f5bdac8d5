"""Least squares, ridge and lasso by their error on held-out rows, all on the same folds."""

from typing import Literal, TypedDict

import numpy as np

from ...numerics.centring import standardize
from ...stats.comparison import FoldErrors, errors_of_the_mean
from ..sample import Sample
from .description import Description
from .fitting import L1_RATIOS, Progress, fold_choices, path_of, validation
from .resolved import resolve

Method = Literal["ols", "ridge", "lasso"]


class Score(TypedDict):
    method: Method
    lam: float | None  # the best for a fit to all the rows
    rmse: float
    se: float  # the standard error of `rmse`
    ratio: tuple[float, float]  # the 95% interval for its error over that of the `best`
    is_behind: bool  # clearly, that is
    kept: int  # the number of coefficients that are not 0


class CompareReply(TypedDict):
    response: str
    folds: int
    methods: list[Score]
    best: Method  # the one with the least error, by however little
    mean_rmse: float
    mean_ratio: tuple[float, float]
    beats_mean: bool


def view(model: Description, progress: Progress = None) -> CompareReply:
    sample = resolve(model).sample
    errors = _errors(sample, progress)
    (z,), scaling = standardize(sample.y[:, None])
    unit = scaling.deviation.item()
    mean = errors_of_the_mean(z, validation(sample, 0.0).folds)
    best = min(errors, key=lambda method: errors[method].rmse)

    def score(method: Method) -> Score:
        own = errors[method]
        lam = None if method == "ols" else validation(sample, L1_RATIOS[method]).lambda_min
        coefs = path_of(sample, L1_RATIOS.get(method, 0.0)).over([lam or 0.0]).coefs
        return {
            "method": method,
            "lam": lam,
            "rmse": own.rmse * unit,
            "se": own.se * unit,
            "ratio": own.ratio_to(errors[best]),
            "is_behind": own.is_clearly_above(errors[best]),
            "kept": int(np.count_nonzero(coefs)),
        }

    return {
        "response": sample.response,
        "folds": len(mean.sizes),
        "methods": [score(method) for method in errors],
        "best": best,
        "mean_rmse": mean.rmse * unit,
        "mean_ratio": mean.ratio_to(errors[best]),
        "beats_mean": mean.is_clearly_above(errors[best]),
    }


def _errors(sample: Sample, progress: Progress) -> dict[Method, FoldErrors]:
    def quarter(done_before: int) -> Progress:
        return progress and (lambda done: progress((done_before + done) / 4))

    def nested(method: Method, done_before: int) -> FoldErrors:
        scores = validation(sample, L1_RATIOS[method], quarter(done_before))
        chosen = fold_choices(sample, L1_RATIOS[method], quarter(done_before + 1))
        return FoldErrors(scores.by_fold[np.arange(len(chosen)), chosen], np.bincount(scores.folds))

    ridge, lasso = nested("ridge", 0), nested("lasso", 2)
    # Least squares is ridge at λ = 0, even where it has no unique answer.
    unpenalized = validation(sample, 0.0).extra.by_fold[:, 0]
    return {"ols": FoldErrors(unpenalized, ridge.sizes), "ridge": ridge, "lasso": lasso}
