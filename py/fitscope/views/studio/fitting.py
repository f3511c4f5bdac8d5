"""The fit that the user has chosen. Its λ is validated just as the path widget validates it."""

from collections.abc import Callable
from typing import Any

from ...methods.least_squares import ols
from ...model.fit import Fit
from ...model.path import Path
from .. import path as path_view
from ..remembered import remembered_path
from ..sample import Sample

Progress = Callable[[float], object] | None

PENALTIES = {"ridge": 0.0, "lasso": 1.0}
FEWEST_ROWS = 3


def path_of(sample: Sample, method: str) -> Path:
    return remembered_path(sample, PENALTIES[method], True)


def validation(sample: Sample, method: str, progress: Progress = None) -> dict[str, Any]:
    """`lambdas`, their `mse` and `se`, `lambda_min`, `lambda_1se` and the number of `folds`."""
    if sample.n < FEWEST_ROWS:
        raise ValueError(f"Cross-validation needs at least {FEWEST_ROWS} rows.")
    scores: dict[str, Any] = sample.remember(
        f"cv of {method}",
        None,
        lambda: dict(path_view.view(sample, validate=method, progress=progress)["cv"] or {}),
    )
    return scores


def chosen_fit(
    sample: Sample, method: str, penalty: str | float, progress: Progress = None
) -> tuple[Fit, float | None]:
    """The fit and its λ. `penalty` is λ itself, or the rule that picks it: "min" or "1se"."""
    if method == "ols":
        return sample.remember(
            "fit", None, lambda: ols(sample.X, sample.y, names=sample.names)
        ), None
    if isinstance(penalty, str):
        penalty = float(validation(sample, method, progress)[f"lambda_{penalty}"])
    lam = penalty
    return sample.remember("penalized", (method, lam), lambda: path_of(sample, method).at(lam)), lam
