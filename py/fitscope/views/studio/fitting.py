"""The fit that the user has chosen, with its λ from the library's cross-validation."""

from collections.abc import Callable
from functools import partial

from ...methods.least_squares import ols
from ...model.fit import Fit
from ...model.path import Path
from ...model.validation import CrossValidation
from ...numerics.arrays import Indices
from ...stats.comparison import nested_choices
from ..remembered import remembered_path, remembered_validation
from ..sample import Sample
from .description import Method, Penalty

Progress = Callable[[float], object] | None

L1_RATIOS: dict[Method, float] = {"ridge": 0.0, "lasso": 1.0}
FEWEST_ROWS = 3


def path_of(sample: Sample, method: Method) -> Path:
    return remembered_path(sample, L1_RATIOS[method], True)


def validation(sample: Sample, method: Method, progress: Progress = None) -> CrossValidation:
    """The paths' figure shares this result, so its marks are the studio's own two values of λ."""
    if sample.n < FEWEST_ROWS:
        raise ValueError(f"Cross-validation needs at least {FEWEST_ROWS} rows.")
    return remembered_validation(sample, L1_RATIOS[method], True, progress)


def fold_choices(sample: Sample, method: Method, progress: Progress = None) -> Indices:
    """The λ at which each fold is scored, as a place in the `lambdas` of its validation."""
    scores = validation(sample, method)
    choose = partial(nested_choices, sample.X, sample.y, scores, progress or (lambda _: None))
    return sample.remember(f"{method} fold choices", None, choose)


def chosen_fit(
    sample: Sample, method: Method, penalty: Penalty, progress: Progress = None
) -> tuple[Fit, float | None]:
    """The fit, and its λ if it is penalized."""
    if method == "ols":
        fit = sample.remember("fit", None, lambda: ols(sample.X, sample.y, names=sample.names))
        return fit, None
    if isinstance(penalty, str):
        scores = validation(sample, method, progress)
        lam = scores.lambda_min if penalty == "min" else scores.lambda_1se
    else:
        lam = penalty
    return sample.remember("penalized", (method, lam), lambda: path_of(sample, method).at(lam)), lam
