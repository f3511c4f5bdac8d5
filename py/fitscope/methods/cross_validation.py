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
from ..model.validation import CrossValidation, ErrorCurve, MultiPassProgress, fold_numbers
from ..numerics.arrays import Floats
from ..numerics.folds import Folds
from ..numerics.lambda_grid import coarse_places, places_in_doubt, validation_grids
from ..numerics.problem import Problem
from ..numerics.running_mean import RunningMean
from .early_stop import has_turned, is_worth_scouting, scouted_grid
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
    extra = np.zeros(0) if extra is None else as_lambdas(extra)
    report = MultiPassProgress(progress, is_one_pass=lambdas is not None)
    if lambdas is None:
        curve, extra_curve = search(data.problem, split, extra, report)
    else:
        curve, extra_curve = _score_all(split, np.sort(as_lambdas(lambdas))[::-1], extra, report)
    report.finish()
    return CrossValidation.of(data, split, curve, extra_curve, *choose_lambda(curve))


def search(
    problem: Problem, folds: Folds, extra: Floats, report: MultiPassProgress
) -> tuple[ErrorCurve, ErrorCurve]:
    """The error on as much of a grid as it takes to find its least, and the error at `extra`."""
    # The lasso and ridge give every λ for the price of one. The elastic net pays for each, but a
    # small table's curve is too rough to skip any.
    is_large = is_worth_scouting(problem)
    score = _score_coarse_then_fine if is_large and problem.l1_ratio < 1 else _score_all
    grid, *deeper_grids = validation_grids(problem)
    if is_large and (extra > grid[0]).all():
        short = scouted_grid(folds, grid)
        if len(short) < len(grid):
            curve, extra_curve = score(folds, short, extra, report)
            if has_turned(curve.mse, folds.n):
                return curve, extra_curve
    curve, extra_curve = score(folds, grid, extra, report)
    for deeper in deeper_grids:
        if curve.still_falling:
            curve, _ = score(folds, deeper, extra[:0], report)
    return curve, extra_curve


def _score_all(
    folds: Folds, grid: Floats, extra: Floats, report: MultiPassProgress
) -> tuple[ErrorCurve, ErrorCurve]:
    return held_out_error(folds, np.append(grid, extra), report).split(len(grid))


def _score_coarse_then_fine(
    folds: Folds, grid: Floats, extra: Floats, report: MultiPassProgress
) -> tuple[ErrorCurve, ErrorCurve]:
    """Score every few λ, and then those between them that might be λ-min or λ-1se."""
    places = coarse_places(len(grid))
    curve, extra_curve = _score_all(folds, grid[places], extra, report)
    while len(more := places_in_doubt(places, curve.mse, curve.se)):
        curve = curve.joined(held_out_error(folds, grid[more], report))
        places = np.sort(np.append(places, more))
    return curve, extra_curve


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
