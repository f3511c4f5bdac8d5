"""Choosing λ by the error on rows that the fit has not seen.

The rows are dealt into K folds. Each fold is held out in turn, and predicted by a model fitted to
the rest. That model is standardized on its own rows, and gets its share of λ, n_train / n.
Weights multiply the squared errors of the held-out rows as they do those of the rest.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..model.penalized_data import PenalizedData, prepare_with_rows
from ..model.penalty import as_lambdas, as_penalty
from ..model.validation import CrossValidation, ErrorCurve, Progress, fold_numbers
from ..numerics.arrays import Floats
from ..numerics.folds import Folds, RunningMean
from ..numerics.lambda_grid import validation_grids
from .path import solve_together


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    penalty: str = "lasso",
    folds: int | ArrayLike = 10,
    lambdas: ArrayLike | None = None,
    standardize: bool = True,
    seed: int = 0,
    *,
    l1_ratio: float | None = None,
    extra: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    names: Sequence[str] | None = None,
    progress: Callable[[float], object] | None = None,
) -> CrossValidation:
    """K-fold cross-validation; `folds` is K (n leaves one out at a time) or a fold for each row.

    The λ in `extra` are scored too, but never chosen. `progress` is called with the fraction done,
    and may raise to cancel.
    """
    data, rows = prepare_with_rows(X, y, as_penalty(penalty, l1_ratio, standardize), names, weights)
    split = data.in_folds(fold_numbers(folds, data.n, seed, data.uncounted), rows)
    return validate(data, split, lambdas, extra, progress)


def validate(
    data: PenalizedData,
    split: Folds,
    lambdas: ArrayLike | None = None,
    extra: ArrayLike | None = None,
    progress: Callable[[float], object] | None = None,
) -> CrossValidation:
    """`cross_validate`, for data that is already prepared and dealt into folds."""
    if lambdas is None:
        grids = validation_grids(data.problem)
    else:
        grids = [np.sort(as_lambdas(lambdas))[::-1]]
    extra = np.zeros(0) if extra is None else as_lambdas(extra)

    report = Progress(progress, passes=len(grids))
    both = held_out_error(split, np.append(grids[0], extra), report)
    curve, extra_curve = both.split(len(grids[0]))
    for deeper in grids[1:]:
        if curve.still_falling:
            curve = held_out_error(split, deeper, report)
    report.finish()
    return CrossValidation.of(data, split, curve, extra_curve, *choose_lambda(curve))


def held_out_error(folds: Folds, lambdas: Floats, report: Callable[[float], None]) -> ErrorCurve:
    """Cross-validation scores each λ on rows that were left out of the fit.

    Fit the whole path without one fold, and take its mean squared error on that fold. The curve is
    the mean over the K folds, and their spread gives its standard error.
    """
    errors, converged = RunningMean(), True
    for batch in folds.in_batches():
        solutions = solve_together([fold.training for fold in batch], lambdas.min())
        for fold, solution in zip(batch, solutions, strict=True):
            errors.add(fold.held_out_mse(solution.coefs(lambdas)), weight=fold.size)
            converged &= solution.converged
            report(errors.total_weight / folds.n)
    se = np.sqrt(errors.variance / (folds.count - 1))
    return ErrorCurve(lambdas, errors.mean, se, np.array(errors.first_values), converged)


def choose_lambda(curve: ErrorCurve) -> tuple[float, float]:
    """λ-min has the least error, and λ-1se is the simplest model that is about as good.

    The curve is noisy, so any λ within one standard error of the best might really be better. The
    λ descend, so the first of those has the strongest penalty.
    """
    lambdas, mse, se = curve.lambdas, curve.mse, curve.se
    best = np.flatnonzero(mse <= mse.min() * (1 + 1e-12))[0]  # Rounding must not break a tie.
    simplest = np.flatnonzero(mse <= mse[best] + se[best])[0]
    return float(lambdas[best]), float(lambdas[simplest])
