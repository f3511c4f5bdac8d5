"""Least squares, ridge and lasso by their error on held-out rows, all on the same folds."""

import math
from typing import Any

import numpy as np

from ...model.validation import fold_numbers
from ...numerics.products import root_mean_square
from ..sample import Sample
from .fitting import Progress, path_of, validation


def view(sample: Sample, progress: Progress = None) -> dict[str, Any]:
    """Each penalty is at its best λ. `se` is the standard error of `rmse`."""
    report = progress or (lambda _: None)
    ridge = validation(sample, "ridge", lambda done: report(done / 2))
    lasso = validation(sample, "lasso", lambda done: report(0.5 + done / 2))
    # Least squares is where ridge starts, even where it has no unique answer.
    tried = [("ols", ridge, 0.0), *((s["of"], s, s["lambda_min"]) for s in (ridge, lasso))]
    return {
        "folds": ridge["folds"],
        "methods": [_score(sample, *each) for each in tried],
        "mean_rmse": _error_of_the_mean(sample, ridge["folds"]),
    }


def _score(sample: Sample, method: str, scores: dict[str, Any], lam: float) -> dict[str, Any]:
    at = scores["lambdas"].tolist().index(lam)
    rmse = math.sqrt(scores["mse"][at])
    coefs = path_of(sample, scores["of"]).over([lam]).coefs
    return {
        "method": method,
        "lambda": None if method == "ols" else lam,
        "rmse": rmse,
        "se": float(scores["se"][at]) / (2 * rmse) if rmse else 0.0,
        "kept": np.count_nonzero(coefs),
    }


def _error_of_the_mean(sample: Sample, count: int) -> float:
    """The error of ignoring every predictor, which any useful model must beat."""
    folds, y = fold_numbers(count, sample.n, seed=0), sample.y - sample.y[0]
    training_means = (y.sum() - np.bincount(folds, y)) / (sample.n - np.bincount(folds))
    return root_mean_square(y - training_means[folds])
