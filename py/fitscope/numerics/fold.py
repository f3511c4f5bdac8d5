"""One fold's training problem, without a pass over its rows.

The inner products over a training set are those over all rows less those over the held-out rows.
So K folds cost one more pass over the data, not K, and leave-one-out is linear in n.
With weights, each row comes multiplied by the root of its own, and so does any mean taken from it.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .arrays import Floats, Indices
from .centring import centre_rows
from .downdate import Downdated, SharedProducts
from .problem import Problem
from .products import combine, dot, gram
from .scatter import Scatter, from_gram, from_root, safe_cholesky, scatter_of, shortened
from .weighting import Weights

# Subtraction loses the digits of a column whose variance lies almost all in the held-out rows.
_LEAST_SHARE = 1e-3
# It loses those of every column if the training rows have less than this share of the weight.
_LEAST_WEIGHT = 0.05
# With more columns than this, a fold's own Gram matrix and factor cost more than a sparse fit.
SPARSE_COLUMNS = 200


@dataclass(frozen=True, eq=False)
class Fold:
    """A training problem and its `size` held-out rows, measured from the training means."""

    training: Problem
    size: int
    held_out: Floats
    """A row for each column and then y, or their Gram matrix."""
    is_gram: bool

    def held_out_mse(self, W: Floats) -> Floats:
        """For each row of the training problem's coefficients, in variances of the whole y."""
        scatter, held_out = self.training.scatter, self.held_out
        # A residual is this mix of the columns and y. Of many columns, most may never be used.
        mix = np.hstack([W, np.full((len(W), 1), -1.0)])
        mix *= scatter.deviations[-1] / scatter.deviations
        if not self.is_gram and len(held_out) > min(scatter.n, SPARSE_COLUMNS):
            used = mix.any(axis=0)
            mix, held_out = mix.compress(used, axis=1), held_out[used]
        errors = combine(mix, held_out)
        return np.maximum(dot(errors, mix if self.is_gram else errors), 0.0) / self.size


class FoldMaker:
    """Leaves rows out of `whole`, whose standardized columns and response are `rows`.

    `is_constant_on(j, training)` judges a column by its original values, as a refit would.
    """

    def __init__(
        self,
        whole: Problem,
        rows: Floats,
        is_constant_on: Callable[[int, Indices], bool],
        weights: Weights | None,
    ) -> None:
        self.whole, self.n = whole, rows.shape[1]
        self._rows, self._is_constant_on = rows, is_constant_on
        self._roots = None if weights is None else weights.roots
        self._shared = SharedProducts(whole.scatter)

    def without_both(self, first: Indices, second: Indices) -> tuple[Fold, Fold]:
        """Two sets of held-out rows, which share the training problem that has neither."""
        out = np.concatenate([first, second])
        both = self.without(out)
        held_out, _, _ = _from_training_mean(self._rows, out, self._roots)
        one, other = np.split(held_out, [len(first)], axis=1)
        return _part_of(both, one), _part_of(both, other)

    def without(self, out: Indices) -> Fold:
        held_out, mean, weight = _from_training_mean(self._rows, out, self._roots)
        scatter: Scatter | Downdated | None = None
        held_out_gram = None
        if weight >= _LEAST_WEIGHT * self.n and self._is_quicker_downdated(len(out)):
            scatter = self._downdated(out, held_out, mean, weight)
        if scatter is None:
            scatter, held_out_gram = self._scatter(out, held_out, mean, weight)
            held_out = shortened(held_out) if held_out_gram is None else held_out
        if self._roots is not None:  # A deviation divides by the rows' weight, not their number.
            rescaled = scatter.deviations * (scatter.n / weight) ** 0.5
            scatter = replace(scatter, deviations=np.where(scatter.constant, 1.0, rescaled))
        problem = replace(self.whole, scatter=scatter)
        if held_out_gram is not None and len(out) > len(held_out):
            return Fold(problem, len(out), held_out_gram, is_gram=True)
        return Fold(problem, len(out), held_out, is_gram=False)

    def _is_quicker_downdated(self, size: int) -> bool:
        width = len(self._rows)
        if self.n - size > width:
            return width > SPARSE_COLUMNS and size < 2 * width
        if self.whole.l1_ratio == 1:
            return True
        # A ridge term keeps most columns, which suits a copy of few rows.
        return (
            self.whole.l1_ratio > 0 and self.n > SPARSE_COLUMNS and self._shared.is_formed_at_once
        )

    def _downdated(
        self, out: Indices, held_out: Floats, mean: Floats, weight: float
    ) -> Downdated | None:
        """None if subtraction would lose the digits of a column that still varies."""
        whole, n_train = self.whole.scatter, self.n - len(out)
        lengths = whole.deviations * self.n**0.5
        squares = lengths**2 + self.n * mean**2 - dot(held_out, held_out)
        lost = (squares < _LEAST_SHARE * lengths**2) & ~whole.constant
        if lost.any() and self._centred(lost.nonzero()[0], self._others(out)).any():
            return None
        constant = whole.constant | lost
        own_lengths = np.sqrt(np.where(constant, n_train, squares))
        scale = ~constant / own_lengths
        return Downdated(
            n_train,
            own_lengths / n_train**0.5,
            constant,
            self._shared,
            rescale=lengths * scale,
            changes=np.multiply(np.vstack([held_out.T, self.n**0.5 * mean]), scale, order="C"),
            signs=np.append(np.full(len(out), -1.0), 1.0),
            build=lambda: self._scatter(out, held_out, mean, weight)[0],
        )

    def _scatter(
        self, out: Indices, held_out: Floats, mean: Floats, weight: float
    ) -> tuple[Scatter, Floats | None]:
        """The training rows' scatter, and the held-out rows' Gram matrix if it came from that."""
        whole, width, n_train = self.whole, len(self._rows), self.n - len(out)
        can_subtract = weight >= _LEAST_WEIGHT * self.n
        if can_subtract and whole.well_conditioned and n_train > width:
            held_out_gram = gram(held_out)
            remaining = self._products + self.n * mean * mean[:, None] - held_out_gram
            lost = remaining.diagonal() < _LEAST_SHARE * self._products.diagonal()
            if lost.any():
                self._recompute(remaining, lost.nonzero()[0], out)
            if scatter := from_gram(remaining, n_train, whole.scatter.dependent):
                return scatter, held_out_gram
        elif can_subtract and self.n > 4 * width and (scatter := self._components.without(out)):
            return scatter, None
        training = self._centred(np.arange(width), self._others(out))
        return scatter_of(training, whole.rounding), None

    @cached_property
    def _products(self) -> Floats:
        lengths = self.whole.scatter.deviations * self.n**0.5
        products: Floats = self.whole.scatter.gram * lengths * lengths[:, None]
        return products

    @cached_property
    def _components(self) -> "_PrincipalComponents":
        return _PrincipalComponents(self.whole, self._rows, self._roots)

    def _others(self, out: Indices) -> Indices:
        return np.delete(np.arange(self.n), out)

    def _recompute(self, products: Floats, lost: Indices, out: Indices) -> None:
        """Put right the inner products of the `lost` columns, from the training rows themselves."""
        training = self._others(out)
        exact = np.zeros((len(lost), self.n))
        exact[:, training] = self._centred(lost, training)
        products[lost] = dot(exact[:, None], self._rows)
        products[:, lost] = products[lost].T
        products[lost[:, None], lost] = gram(exact)

    def _centred(self, columns: Indices, training: Indices) -> Floats:
        """Some columns on the training rows, less their means, and exactly zero where constant."""
        rows = self._rows if len(columns) == len(self._rows) else self._rows[columns]
        roots = None if self._roots is None else self._roots[training]
        centred = _less_means(rows.take(training, axis=1), roots)
        squares = dot(centred, centred)
        for i in np.flatnonzero((squares > 0) & (squares < _LEAST_SHARE * self.n)).tolist():
            if self._is_constant_on(columns.item(i), training):
                centred[i] = 0.0
        return centred


def _part_of(fold: Fold, held_out: Floats) -> Fold:
    """The same training problem, scored on just these of its held-out rows."""
    width, size = held_out.shape
    if fold.is_gram and size > width:
        return Fold(fold.training, size, gram(held_out), is_gram=True)
    return Fold(fold.training, size, held_out, is_gram=False)


def _from_training_mean(
    rows: Floats, out: Indices, roots: Floats | None
) -> tuple[Floats, Floats, float]:
    """The held-out rows less the mean of the others, that mean, and the others' total weight."""
    held_out, n = rows.take(out, axis=1), rows.shape[1]
    if roots is None:
        mean = np.einsum("pn->p", held_out) / (len(out) - n)  # all rows sum to zero
        held_out -= mean[:, None]
        return held_out, mean, n - len(out)
    own = roots[out]
    weight, total = n - float(dot(own, own)), -dot(held_out, own)
    if weight < _LEAST_WEIGHT * n:
        others = roots.copy()
        others[out] = 0.0
        weight, total = float(dot(others, others)), dot(rows, others)
    mean = total / weight
    held_out -= mean[:, None] * own
    return held_out, mean, weight


def _less_means(rows: Floats, roots: Floats | None) -> Floats:
    if roots is None:
        return centre_rows(rows)[0]
    shares = roots / dot(roots, roots)
    for _ in range(2):  # The second round takes out what rounding left of the mean.
        rows = rows - dot(rows, shares)[:, None] * roots
    return rows


class _PrincipalComponents:
    """Ill-conditioned data as loadings times uncorrelated scores, where subtraction is safe."""

    def __init__(self, whole: Problem, rows: Floats, roots: Floats | None) -> None:
        vectors, singular, _ = np.linalg.svd(whole.scatter.root, full_matrices=False)
        real = singular > whole.tolerance * singular[0]
        vectors = vectors[:, real] * ~whole.scatter.constant[:, None]
        lengths = singular[real] * rows.shape[1] ** 0.5
        self.loadings = vectors * lengths
        self.roots = roots
        self.scores = _less_means(combine(vectors.T / lengths[:, None], rows), roots)
        self.products = gram(self.scores)

    def without(self, out: Indices) -> Scatter | None:
        n = self.scores.shape[1]
        held_out, mean, _ = _from_training_mean(self.scores, out, self.roots)
        remaining = self.products + n * mean * mean[:, None] - gram(held_out)
        root = safe_cholesky(remaining, _LEAST_SHARE)
        return None if root is None else from_root(combine(self.loadings, root), n - len(out))
