"""Choosing λ by the error on rows that the fit has not seen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from .design import prepare
from .folds import Fold, FoldNumbers, fold_numbers, split
from .paths import NOT_CONVERGED
from .penalty import Penalty, as_lambdas, as_penalty
from .solving import default_alphas, has_converged, solve

_BATCH_CELLS = 1 << 19


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """The held-out error at each of `lambdas`, which descend."""

    penalty: Penalty
    lambdas: Floats
    mse: Floats
    """The mean squared error of all held-out rows, pooled."""
    se: Floats
    """Its standard error, from the spread of the folds' own means."""
    lambda_min: float
    """The λ with the least error."""
    lambda_1se: float
    """The largest λ whose error is within one standard error of the least."""
    folds: FoldNumbers
    """Each row's fold, from 0. Pass it as `folds` to compare other models on the same split."""
    converged: bool
    notes: list[str]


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
    names: Sequence[str] | None = None,
    progress: Callable[[float], object] | None = None,
) -> CrossValidation:
    """K-fold cross-validation; `folds` is K (n leaves one out at a time) or a fold for each row.

    Each training set is standardized by itself and penalized by λ·n_train/n. `progress` is called
    with the fraction done, and may raise to cancel.
    """
    chosen = as_penalty(penalty, l1_ratio, standardize)
    given = None if lambdas is None else np.sort(as_lambdas(lambdas))[::-1]
    design, rows = prepare(X, y, chosen, names)
    n, whole = design.n, design.problem
    numbers = fold_numbers(folds, n, seed)
    if given is None:
        given = n * default_alphas(whole, solve([whole])[0] if chosen.l1_ratio == 0 else None)
    alphas = given / n

    seen, converged = 0, True
    mean, spread = np.zeros(len(alphas)), np.zeros(len(alphas))
    for batch in _batches(split(whole, rows, numbers)):
        solutions = solve([fold.problem for fold in batch], alphas[-1])
        for fold, solution in zip(batch, solutions, strict=True):
            # Welford's running mean and spread, so that memory does not grow with the folds.
            surprise = fold.squared_error(solution.weights(alphas)) / fold.size - mean
            seen += fold.size
            mean += surprise * (fold.size / seen)
            spread += surprise**2 * (fold.size * (1 - fold.size / seen))
            converged &= has_converged(solution)
        if progress is not None:
            progress(seen / n)
    error = np.sqrt(spread / n / numbers.max())

    best = int(np.argmax(mean <= mean.min() * (1 + 1e-12)))
    simplest = int(np.argmax(mean <= mean[best] + error[best]))
    unit = float(design.y_scaling.scale[0])
    notes = design.notes + ([] if converged else [NOT_CONVERGED])
    return CrossValidation(
        chosen,
        given,
        mean * unit * unit,
        error * unit * unit,
        float(given[best]),
        float(given[simplest]),
        numbers,
        converged,
        notes,
    )


def _batches(folds: Iterator[Fold]) -> Iterator[list[Fold]]:
    """Runs of folds to solve together, each within a fixed amount of memory."""
    batch: list[Fold] = []
    for fold in folds:
        batch.append(fold)
        if len(batch) * (fold.problem.scatter.root.size + 1000) > _BATCH_CELLS:
            yield batch
            batch = []
    if batch:
        yield batch
