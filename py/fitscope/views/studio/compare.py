"""Least squares, ridge and the lasso on the model's terms, by their error on the same rows."""

from typing import Literal, NamedTuple, TypedDict

import numpy as np

from ...stats.comparison import FoldErrors
from ...stats.holdout import Split
from ..progress import Progress, part
from .description import Description, Method
from .fitting import L1_RATIOS, fold_choices, standardized_path, validation
from .resolved import ResolvedModel, resolve
from .scoring import Holdout, Score, Testing, Yardstick, fit_on, held_out_predictions

Contender = Literal["ols", "ridge", "lasso"]


class MethodScore(Score):
    method: Contender
    lam: float | None  # the best for all the rows, or for those that are not held out
    kept: int  # the number of coefficients that are not 0 there


class CompareReply(TypedDict):
    testing: Testing
    methods: list[MethodScore]
    best: Contender  # the one with the least error, by however little
    mean: Score
    beats_mean: bool


class Trial(NamedTuple):
    errors: FoldErrors
    lam: float | None
    kept: int


def view(model: Description, holdout: Holdout = None, progress: Progress = None) -> CompareReply:
    resolved = resolve(model)
    yardstick = Yardstick.of(resolved, holdout)
    # A penalty needs an intercept, and has little to offer one column.
    has_rivals = resolved.design.has_intercept and resolved.design.width > 1
    names: list[Contender] = ["ols", "ridge", "lasso"] if has_rivals else ["ols"]
    trials = {
        name: trial(resolved, name, yardstick, part(progress, at, len(names)))
        for at, name in enumerate(names)
    }
    best = min(names, key=lambda name: trials[name].errors.rmse)

    def score(name: Contender) -> MethodScore:
        errors, lam, kept = trials[name]
        own = yardstick.score(errors, trials[best].errors)
        return {**own, "method": name, "lam": lam, "kept": kept}

    mean = yardstick.score(yardstick.errors_of_the_mean(), trials[best].errors)
    return {
        "testing": yardstick.testing,
        "methods": list(map(score, names)),
        "best": best,
        "mean": mean,
        "beats_mean": mean["is_behind"],
    }


def trial(
    resolved: ResolvedModel, name: Contender, yardstick: Yardstick, progress: Progress
) -> Trial:
    split, sample = yardstick.split, resolved.sample
    method = Method(name=name, penalty="min", mix=0.5, quantile=0.5, errors="classical")
    if split.count == 1:
        fit, lam = fit_on(resolved, method, ~split.tested)
        errors = yardstick.errors(fit.predict(sample.X))
        return Trial(errors, lam, int(np.count_nonzero(fit.coef)))
    if not resolved.design.has_intercept:
        errors = yardstick.errors(held_out_predictions(resolved, method, split, progress))
        return Trial(errors, None, len(sample.names))
    return _from_validation(resolved, name, split, progress)


def _from_validation(
    resolved: ResolvedModel, name: Contender, split: Split, progress: Progress
) -> Trial:
    """The cross-validation that chooses λ has scored every fold already."""
    sample, mix = resolved.sample, L1_RATIOS.get(name, 0.0)
    scores = validation(sample, mix, part(progress, 0, 2))
    if name == "ols":  # It is ridge at λ = 0, even where it has no unique answer.
        lam, by_fold = None, scores.extra.by_fold[:, 0]
    else:
        chosen = fold_choices(sample, mix, part(progress, 1, 2))
        lam, by_fold = scores.lambda_min, scores.by_fold[np.arange(split.count), chosen]
    kept = int(np.count_nonzero(standardized_path(sample, mix).over([lam or 0.0]).coefs))
    return Trial(FoldErrors(by_fold, np.bincount(split.folds)), lam, kept)
