"""Least squares, ridge and lasso by their error on held-out rows, all on the same folds."""

import math
from typing import TypedDict

import numpy as np

from ...model.validation import CrossValidation
from ...numerics.arrays import Floats, Indices
from ...numerics.centring import centre_rows
from ...numerics.products import root_mean_square
from ..sample import Sample
from .description import Description, Method
from .fitting import Progress, path_of, validation
from .resolved import resolve


class Score(TypedDict):
    method: Method
    lam: float | None  # the best
    rmse: float
    se: float  # the standard error of `rmse`
    kept: int  # the number of coefficients that are not 0


class CompareReply(TypedDict):
    response: str
    folds: int
    methods: list[Score]
    mean_rmse: float


def view(model: Description, progress: Progress = None) -> CompareReply:
    sample = resolve(model).sample
    report = progress or (lambda _: None)
    ridge = validation(sample, "ridge", lambda done: report(done / 2))
    lasso = validation(sample, "lasso", lambda done: report(0.5 + done / 2))
    # Least squares is ridge at λ = 0, even where it has no unique answer.
    unpenalized = _score(sample, "ridge", 0.0, ridge.extra.mse[0], ridge.extra.se[0])
    return {
        "response": sample.response,
        "folds": int(ridge.folds.max()) + 1,
        "methods": [
            {**unpenalized, "method": "ols", "lam": None},
            _best(sample, "ridge", ridge),
            _best(sample, "lasso", lasso),
        ],
        "mean_rmse": _error_of_the_mean(sample.y, ridge.folds),
    }


def _best(sample: Sample, method: Method, scores: CrossValidation) -> Score:
    at = scores.lambdas.tolist().index(scores.lambda_min)
    return _score(sample, method, scores.lambda_min, scores.mse[at], scores.se[at])


def _score(sample: Sample, method: Method, lam: float, mse: float, se_of_mse: float) -> Score:
    rmse = math.sqrt(mse)
    return {
        "method": method,
        "lam": lam,
        "rmse": rmse,
        "se": se_of_mse / (2 * rmse) if rmse else 0.0,
        "kept": int(np.count_nonzero(path_of(sample, method).over([lam]).coefs)),
    }


def _error_of_the_mean(y: Floats, folds: Indices) -> float:
    """The error of ignoring every predictor, which any useful model must beat."""
    (centred,), _, _ = centre_rows(y[None])
    training_means = (centred.sum() - np.bincount(folds, centred)) / (len(y) - np.bincount(folds))
    return root_mean_square(centred - training_means[folds])
