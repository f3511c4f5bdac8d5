"""The result of cross-validation, and the folds and progress that go with it."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import Bools, Floats, Indices
from ..numerics.folds import Folds
from .data import as_count, as_vector
from .notes import Note, counted
from .path import NOT_CONVERGED
from .penalized_data import PenalizedData
from .penalty import Penalty
from .summary import number, paragraphs, table

_STILL_FALLING = Note(
    "error-still-falling",
    "The error is still falling at the smallest λ tried: a smaller one may do better.",
)
_CONSTANT_RESPONSE = Note(
    "constant-response", "The response is constant, so every λ predicts it without error."
)


@dataclass(frozen=True, eq=False)
class ErrorCurve:
    """The held-out mean squared error at each λ, and its standard error."""

    lambdas: Floats
    mse: Floats
    se: Floats
    by_fold: Floats
    """A row of errors for each of the first 20 folds, always in variances of y."""
    converged: bool

    def split(self, count: int) -> tuple["ErrorCurve", "ErrorCurve"]:
        """The first `count` values of λ, and the rest."""
        first, rest = (
            ErrorCurve(
                self.lambdas[at], self.mse[at], self.se[at], self.by_fold[:, at], self.converged
            )
            for at in (slice(count), slice(count, None))
        )
        return first, rest

    def joined(self, other: "ErrorCurve") -> "ErrorCurve":
        """Both curves as one, by descending λ."""
        lambdas = np.append(self.lambdas, other.lambdas)
        order = np.argsort(-lambdas)
        return ErrorCurve(
            lambdas[order],
            np.append(self.mse, other.mse)[order],
            np.append(self.se, other.se)[order],
            np.hstack([self.by_fold, other.by_fold])[:, order],
            self.converged and other.converged,
        )

    def scaled(self, unit: float) -> "ErrorCurve":
        """The curve for a response `unit` times as large."""
        with np.errstate(over="ignore"):
            return replace(self, mse=self.mse * unit * unit, se=self.se * unit * unit)

    @property
    def still_falling(self) -> bool:
        """Whether the last λ is the best, and by a thousandth over the last five."""
        last = self.mse[-1]
        is_best = (self.mse[:-1] > last * (1 + 1e-12)).all()
        return bool(is_best and self.mse[-5:][0] > 1.001 * last + 1e-14)


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """The held-out error at each of `lambdas`, which descend."""

    penalty: Penalty
    lambdas: Floats
    mse: Floats
    """The mean squared error of all held-out rows, pooled."""
    se: Floats
    """Its standard error, from the spread of the folds' own means."""
    by_fold: Floats
    """A row like `mse` for each of the first 20 folds, in variances of y."""
    lambda_min: float
    """The λ with the least error."""
    lambda_1se: float
    """The largest λ whose error is within one standard error of the least."""
    extra: ErrorCurve
    """The error at the λ that were given as `extra`, in their order."""
    folds: Indices
    """Each row's fold, from 0, or −1 at weight 0. Pass it on to compare models on one split."""
    converged: bool
    notes: list[Note]

    @staticmethod
    def of(
        data: PenalizedData,
        folds: Folds,
        curve: ErrorCurve,
        extra: ErrorCurve,
        lambda_min: float,
        lambda_1se: float,
    ) -> "CrossValidation":
        """From curves that are measured in variances of y."""
        notes, converged = data.notes, curve.converged and extra.converged
        if not converged:
            notes.append(NOT_CONVERGED)
        if curve.still_falling and curve.lambdas[-1] > 0:
            notes.append(_STILL_FALLING)
        if data.y_scaling.constant[0]:
            notes.append(_CONSTANT_RESPONSE)
        unit = data.y_scaling.scale.item()
        curve = curve.scaled(unit)
        return CrossValidation(
            penalty=data.penalty,
            lambdas=curve.lambdas,
            mse=curve.mse,
            se=curve.se,
            by_fold=curve.by_fold,
            lambda_min=lambda_min,
            lambda_1se=lambda_1se,
            extra=extra.scaled(unit),
            folds=data.data.per_row(folds.numbers.astype(float), -1).astype(np.intp),
            converged=converged,
            notes=notes,
        )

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


class MultiPassProgress:
    """One rising fraction for a job of up to several passes, of which one is usually enough."""

    def __init__(self, callback: Callable[[float], object] | None, is_one_pass: bool) -> None:
        self._callback = callback or (lambda _: None)
        self._share = 1.0 if is_one_pass else 0.9  # of what is left, for each pass
        self._before = 0.0

    def __call__(self, of_this_pass: float) -> None:
        done = self._before + (1 - self._before) * self._share * of_this_pass
        self._callback(done)
        if of_this_pass == 1:
            self._before = done

    def finish(self) -> None:
        if self._before < 1:
            self._callback(1.0)


def fold_numbers(
    folds: int | ArrayLike, n: int, seed: int, uncounted: Bools | None = None
) -> Indices:
    """A fold from 0 to K − 1 for each of n rows that count: dealt at random, or ranked."""
    n_given = n if uncounted is None else len(uncounted)
    if n < 2:
        raise ValueError("Cross-validation needs at least 2 rows.")
    if np.ndim(folds) == 0:
        count = as_count(folds, "folds", least=2)  # type: ignore[arg-type]
        if count > n_given:
            raise ValueError(
                f"{n} rows cannot fill {count} folds; folds={n} leaves one out at a time."
            )
        keys = np.frombuffer(random.Random(as_count(seed, "seed")).randbytes(8 * n), "<u8")
        return np.argsort(keys) % count
    given = as_vector(folds, "folds")
    if len(given) != n_given:
        raise ValueError(f"X has {n_given} rows but folds has {len(given)} fold numbers.")
    if uncounted is not None:
        given = given[~uncounted]
    if (given != np.floor(given)).any():
        raise ValueError("Fold numbers must be whole numbers.")
    distinct = sorted(set(given.tolist()))
    if len(distinct) < 2:
        raise ValueError("Cross-validation needs at least 2 folds, but all rows are in one.")
    return np.searchsorted(distinct, given)
