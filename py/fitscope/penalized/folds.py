"""Splitting rows into folds, and each fold's training problem without a pass over its rows.

The inner products over a training set are those over all rows less those over the held-out rows.
So K folds cost one more pass over the data, not K, and leave-one-out is linear in n.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model.data import as_count, as_vector
from ..numerics.arrays import Floats
from ..numerics.products import combine, gram
from .problem import Problem
from .scatter import Scatter, from_gram, from_root, safe_cholesky, scatter_of, shortened

FoldNumbers = NDArray[np.intp]

# Subtraction loses the digits of a column whose variance lies almost all in the held-out rows.
_LEAST_SHARE = 1e-3


def fold_numbers(folds: int | ArrayLike, n: int, seed: int) -> FoldNumbers:
    """A fold from 0 to K − 1 for each row: dealt at random, or ranked from the numbers given."""
    if n < 2:
        raise ValueError("Cross-validation needs at least 2 rows.")
    if np.ndim(folds) == 0:
        count = as_count(folds, "folds", least=2)  # type: ignore[arg-type]
        if count > n:
            raise ValueError(
                f"{n} rows cannot fill {count} folds; folds={n} leaves one out at a time."
            )
        keys = np.frombuffer(random.Random(as_count(seed, "seed")).randbytes(8 * n), "<u8")
        return np.argsort(keys) % count
    given = as_vector(folds, "folds")
    if len(given) != n:
        raise ValueError(f"X has {n} rows but folds has {len(given)} fold numbers.")
    if (given != np.floor(given)).any():
        raise ValueError("Fold numbers must be whole numbers.")
    distinct = sorted(set(given.tolist()))
    if len(distinct) < 2:
        raise ValueError("Cross-validation needs at least 2 folds, but all rows are in one.")
    return np.searchsorted(distinct, given)


@dataclass(frozen=True, eq=False)
class Fold:
    """A training problem and its held-out rows, measured from the training means."""

    problem: Problem
    size: int
    held_out: Floats
    """A row for each column and then y, or their Gram matrix."""
    is_gram: bool

    def squared_error(self, weights: Floats) -> Floats:
        """The held-out sum of squares for each row of weights, in variances of the whole y."""
        deviations = self.problem.scatter.deviations
        # A residual is this mix of the columns and y. On wide data, most columns are never used.
        mix = np.hstack([weights, np.full((len(weights), 1), -1.0)])
        mix *= deviations[-1] / deviations
        held_out = self.held_out
        if len(held_out) > self.problem.scatter.n:
            used = mix.any(axis=0)
            mix, held_out = mix.compress(used, axis=1), held_out[used]
        errors = combine(mix, held_out)
        squares: Floats = np.vecdot(errors, mix if self.is_gram else errors)
        return np.maximum(squares, 0.0)


def split(whole: Problem, rows: Floats, numbers: FoldNumbers) -> Iterator[Fold]:
    """Each fold in turn. `rows` holds the standardized columns and response behind `whole`."""
    width, n = rows.shape
    order = np.argsort(numbers.astype(np.min_scalar_type(numbers.max())), kind="stable")
    ends = np.bincount(numbers).cumsum().tolist()
    products = frame = None
    if whole.scatter.gram is not None:
        lengths = whole.scatter.deviations * n**0.5
        products = whole.scatter.gram * lengths * lengths[:, None]
    elif n > 4 * width:
        frame = _Frame(whole, rows)
    for start, end in zip([0, *ends], ends, strict=False):
        out = order[start:end]
        held_out, mean = _from_training_mean(rows, out)
        scatter, tested = None, None
        if products is not None and n - len(out) > width:
            tested = gram(held_out)
            remaining = products + n * mean * mean[:, None] - tested
            _recompute_lost_columns(remaining, products, rows, out)
            scatter = from_gram(remaining, n - len(out), whole.scatter.dependent)
        elif frame is not None:
            scatter = frame.without(out)
        if scatter is None:
            scatter, tested = scatter_of(_centred(np.delete(rows, out, axis=1)), whole.blur), None
        problem = replace(whole, scatter=scatter)
        if tested is not None and len(out) > width:
            yield Fold(problem, len(out), tested, True)
        else:
            yield Fold(problem, len(out), shortened(held_out), False)


def _from_training_mean(rows: Floats, out: FoldNumbers) -> tuple[Floats, Floats]:
    held_out = rows.take(out, axis=1)
    mean = np.einsum("pn->p", held_out) / (len(out) - rows.shape[1])  # all rows sum to zero
    held_out -= mean[:, None]
    return held_out, mean


def _centred(rows: Floats) -> Floats:
    """Less their means, and exactly zero where constant."""
    rows = rows - rows[:, :1]
    rows -= rows.mean(axis=1, keepdims=True)
    return rows


def _recompute_lost_columns(
    remaining: Floats, whole: Floats, rows: Floats, out: FoldNumbers
) -> None:
    lost = (remaining.diagonal() < _LEAST_SHARE * whole.diagonal()).nonzero()[0]
    if len(lost):
        training = np.delete(np.arange(rows.shape[1]), out)
        exact = np.zeros((len(lost), rows.shape[1]))
        exact[:, training] = _centred(rows[lost][:, training])
        remaining[lost] = combine(exact, rows.T)
        remaining[:, lost] = remaining[lost].T
        remaining[lost[:, None], lost] = gram(exact)


class _Frame:
    """Ill-conditioned data as loadings times uncorrelated factors, where subtraction is safe."""

    def __init__(self, whole: Problem, rows: Floats) -> None:
        vectors, singular, _ = np.linalg.svd(whole.scatter.root, full_matrices=False)
        real = singular > whole.noise * singular[0]
        vectors, singular = vectors[:, real] * ~whole.scatter.constant[:, None], singular[real]
        self.loadings = vectors * singular * rows.shape[1] ** 0.5
        self.factors = _centred(
            combine(vectors.T / (singular[:, None] * rows.shape[1] ** 0.5), rows)
        )
        self.products = gram(self.factors)

    def without(self, out: FoldNumbers) -> Scatter | None:
        n = self.factors.shape[1]
        held_out, mean = _from_training_mean(self.factors, out)
        root = safe_cholesky(
            self.products + n * mean * mean[:, None] - gram(held_out), _LEAST_SHARE
        )
        return None if root is None else from_root(combine(self.loadings, root), n - len(out))
