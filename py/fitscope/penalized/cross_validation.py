"""Choosing λ by the error on rows that the fit has not seen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..model.data import as_data
from ..model.notes import counted
from ..model.summary import number, paragraphs, table
from ..numerics.arrays import Floats
from .design import with_rows
from .folds import Fold, FoldNumbers, fold_numbers, split
from .grid import default_alphas
from .paths import NOT_CONVERGED
from .penalty import Penalty, as_lambdas, as_penalty
from .solving import has_converged, solve

_BATCH_CELLS = 1 << 19
_BATCH_ROWS = 100_000
# How far down the default grid reaches. The next is tried while the error is still falling.
_TALL_DEPTHS = (1e-4, 1e-9)
_WIDE_DEPTHS = (1e-2, 1e-3, 1e-5, 1e-9)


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

    def __repr__(self) -> str:
        rows = [["", "λ", "MSE", "standard error"]]
        for label, lam in (("lambda_min", self.lambda_min), ("lambda_1se", self.lambda_1se)):
            at = self.lambdas.tolist().index(lam)
            rows.append([label, number(lam), number(self.mse[at]), number(self.se[at], 3)])
        heading = (
            f"{self.penalty}, {self.folds.max() + 1:,}-fold cross-validation "
            f"at {counted(len(self.lambdas), 'value')} of λ"
        )
        return paragraphs([heading, *table(rows)], self.notes)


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
    design, rows = with_rows(as_data(X, y, names), chosen)
    n, whole = design.n, design.problem
    numbers = fold_numbers(folds, n, seed)
    # Few rows seldom support a weak penalty, and the end of a wide path is most of its cost.
    depths = _WIDE_DEPTHS if whole.p >= n and chosen.l1_ratio else _TALL_DEPTHS
    grids = (n * default_alphas(whole, depth) for depth in depths) if given is None else [given]

    def report(done: float, share: float, rows_seen: int) -> None:
        if progress is not None:
            progress(done + share * (rows_seen / n))

    done = 0.0
    for grid in grids:
        share = (1 - done) * (0.9 if given is None else 1.0)
        curve = _error_curve(split(whole, rows, numbers), grid / n, partial(report, done, share))
        done += share
        if not curve.still_falling:
            break
    if done < 1:
        report(1.0, 0.0, n)

    simplest = int(np.argmax(curve.mean <= curve.mean[curve.best] + curve.error[curve.best]))
    unit = float(design.y_scaling.scale[0])
    notes = design.notes + ([] if curve.converged else [NOT_CONVERGED])
    if curve.still_falling and grid[-1] > 0:
        notes.append(
            "The error is still falling at the smallest λ tried: a smaller one may do better."
        )
    if design.y_scaling.constant[0]:
        notes.append("The response is constant, so every λ predicts it without error.")
    with np.errstate(over="ignore"):
        mse, se = curve.mean * unit * unit, curve.error * unit * unit
    lambda_min, lambda_1se = grid[[curve.best, simplest]].tolist()
    return CrossValidation(
        chosen, grid, mse, se, lambda_min, lambda_1se, numbers, curve.converged, notes
    )


class _Curve(NamedTuple):
    """The held-out error at each α, in variances of y."""

    mean: Floats
    error: Floats
    converged: bool

    @property
    def best(self) -> int:
        """The first α with the least error, give or take rounding."""
        return int(np.argmax(self.mean <= self.mean.min() * (1 + 1e-12)))

    @property
    def still_falling(self) -> bool:
        """Whether the last α is the best, and by enough to matter."""
        last = self.mean[-5:]
        return self.best == len(self.mean) - 1 and bool(last[0] > 1.001 * last[-1] + 1e-14)


def _error_curve(folds: Iterator[Fold], alphas: Floats, report: Callable[[int], object]) -> _Curve:
    seen, count, converged = 0, 0, True
    mean, spread = np.zeros(len(alphas)), np.zeros(len(alphas))
    for batch in _batches(folds):
        solutions = solve([fold.problem for fold in batch], alphas[-1], for_scoring=True)
        for fold, solution in zip(batch, solutions, strict=True):
            # Welford's running mean and spread, so that memory does not grow with the folds.
            surprise = fold.squared_error(solution.weights(alphas)) / fold.size - mean
            seen, count = seen + fold.size, count + 1
            mean += surprise * (fold.size / seen)
            spread += surprise**2 * (fold.size * (1 - fold.size / seen))
            converged &= has_converged(solution)
            report(seen)
    return _Curve(mean, np.sqrt(spread / seen / (count - 1)), converged)


def _batches(folds: Iterator[Fold]) -> Iterator[list[Fold]]:
    """Runs of folds to solve together, each small in memory and quick enough to report on."""
    batch: list[Fold] = []
    for fold in folds:
        batch.append(fold)
        cells = len(batch) * (fold.problem.scatter.root.size + 1000)
        if cells > _BATCH_CELLS or len(batch) * fold.size > _BATCH_ROWS:
            yield batch
            batch = []
    if batch:
        yield batch
