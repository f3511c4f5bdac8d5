"""The fit that the user has chosen, with its λ from the library's cross-validation."""

from functools import partial

from ...methods.huber import huber
from ...methods.least_squares import ols
from ...methods.path import path
from ...methods.quantile import quantile_regression
from ...model.fit import Fit
from ...model.path import Path
from ...model.validation import CrossValidation, fold_numbers
from ...numerics.arrays import Bools, Indices
from ...stats.comparison import nested_choices
from ...stats.inference import Inference, inference
from ..growing import grow_path, is_worth_growing
from ..progress import Progress, part
from ..remembered import FOLDS, awaits_path, remembered_fit, remembered_path, remembered_validation
from ..sample import Sample
from .description import Method, MethodName
from .resolved import ResolvedModel

L1_RATIOS: dict[MethodName, float] = {"ridge": 0.0, "lasso": 1.0}
FEWEST_ROWS = 3


def l1_ratio(method: Method) -> float | None:
    """The lasso's share of the method's penalty, if it has one."""
    return method["mix"] if method["name"] == "elastic_net" else L1_RATIOS.get(method["name"])


def standardized_path(sample: Sample, mix: float) -> Path:
    return remembered_path(sample, mix, True)


def folds_of(sample: Sample) -> Indices:
    """Each row's fold, as `validation` deals them."""
    _require_rows(sample)
    return fold_numbers(min(FOLDS, sample.n), sample.n, seed=0)


def validation(sample: Sample, mix: float, progress: Progress = None) -> CrossValidation:
    """The paths' figure shares this result, so its marks are the studio's own two values of λ."""
    _require_rows(sample)
    return remembered_validation(sample, mix, True, progress)


def fold_choices(sample: Sample, mix: float, progress: Progress = None) -> Indices:
    """The λ at which each fold is scored, as a place in the `lambdas` of its validation."""
    scores = validation(sample, mix)
    report = progress or (lambda _: None)
    choose = partial(nested_choices, standardized_path(sample, mix).prepared, scores, report)
    return sample.remember(f"fold choices at {mix}", None, choose)


def chosen_fit(
    resolved: ResolvedModel, method: Method, progress: Progress = None
) -> tuple[Fit, float | None]:
    """The fit, and its λ if it is penalized."""
    sample, mix, penalty = resolved.sample, l1_ratio(method), method["penalty"]
    if method["name"] == "ols":
        return remembered_fit(sample, resolved.design.has_intercept), None
    if mix is None:
        key = method["name"], method["quantile"]
        return sample.remember("robust", key, lambda: fit_rows(resolved, method, None)), None
    _require_intercept(resolved)
    if is_worth_growing(sample, mix) and awaits_path(sample, mix, True):
        grow_path(sample, mix, True, part(progress, 0, 2))
        progress = part(progress, 1, 2)
    if isinstance(penalty, str):
        scores = validation(sample, mix, progress)
        lam = scores.lambda_min if penalty == "min" else scores.lambda_1se
    else:
        lam = penalty
    return sample.remember(
        "penalized", (mix, lam), lambda: standardized_path(sample, mix).at(lam)
    ), lam


def chosen_inference(resolved: ResolvedModel, method: Method) -> Inference | None:
    """Only least squares has any."""
    if method["name"] != "ols":
        return None
    (fit, _), errors = chosen_fit(resolved, method), method["errors"]
    return resolved.sample.remember("inference", errors, lambda: inference(fit, errors=errors))


def fit_rows(
    resolved: ResolvedModel, method: Method, lam: float | None, rows: Bools | slice = slice(None)
) -> Fit:
    """The method on some rows of the sample. A penalized one needs its λ."""
    sample, intercept = resolved.sample, resolved.design.has_intercept
    X, y, names = sample.X[rows], sample.y[rows], sample.names
    weights = None if sample.weights is None else sample.weights[rows]
    if method["name"] == "huber":
        return huber(X, y, intercept, weights=weights, names=names)
    if method["name"] == "quantile":
        return quantile_regression(
            X, y, method["quantile"], intercept, weights=weights, names=names
        )
    if lam is None:
        return ols(X, y, intercept, weights=weights, names=names)
    _require_intercept(resolved)
    whole = path(X, y, "elastic_net", l1_ratio=l1_ratio(method), weights=weights, names=names)
    return whole.at(lam)


def _require_rows(sample: Sample) -> None:
    if sample.n < FEWEST_ROWS:
        raise ValueError(f"Cross-validation needs at least {FEWEST_ROWS} rows.")


def _require_intercept(resolved: ResolvedModel) -> None:
    if not resolved.design.has_intercept:
        raise ValueError(
            "Ridge, the lasso and the elastic net need an intercept. Put it back, or choose "
            "another method."
        )
