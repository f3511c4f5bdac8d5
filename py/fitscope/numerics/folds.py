"""Each fold's training problem, without a pass over its rows.

The inner products over a training set are those over all rows less those over the held-out rows.
So K folds cost one more pass over the data, not K, and leave-one-out is linear in n.
With weights, each row comes multiplied by the root of its own, and so does any mean taken from it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .answers import Answers
from .arrays import Floats, Indices
from .centring import centre_rows
from .problem import Problem
from .products import combine, dot, gram
from .remainder import Remainder, SharedProducts
from .scatter import Scatter, from_gram, from_root, safe_cholesky, scatter_of, shortened
from .weighting import Weights

# Subtraction loses the digits of a column whose variance lies almost all in the held-out rows.
_LEAST_SHARE = 1e-3
# It loses those of every column if the training rows have less than this share of the weight.
_LEAST_WEIGHT = 0.05
# A batch of folds stays small in memory, and quick enough to report progress on.
_BATCH_CELLS, _BATCH_ROWS, _BATCH_FOLDS = 1 << 21, 100_000, 50
# Of larger folds with many columns, a longer batch takes more memory and saves no time.
_SMALL_FOLD_CELLS, _WIDE_BATCH_FOLDS = 50_000, 5
# With more columns than this, a fold's own Gram matrix and factor cost more than a sparse fit.
_MANY_COLUMNS = 200
# Each fold's own errors are kept for this many folds, and not for all of a leave-one-out.
_MOST_KEPT = 20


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
        if not self.is_gram and len(held_out) > min(scatter.n, _MANY_COLUMNS):
            used = mix.any(axis=0)
            mix, held_out = mix.compress(used, axis=1), held_out[used]
        errors = combine(mix, held_out)
        return np.maximum(dot(errors, mix if self.is_gram else errors), 0.0) / self.size


class Folds:
    """The folds of `whole`, whose standardized columns and response are `rows`.

    `is_constant_on(j, training)` judges a column by its original values, as a refit would.
    """

    def __init__(
        self,
        whole: Problem,
        rows: Floats,
        numbers: Indices,
        is_constant_on: Callable[[int, Indices], bool],
        weights: Weights | None = None,
    ) -> None:
        self._roots = None if weights is None else weights.roots
        self.numbers, self.n, self.count = numbers, len(numbers), int(numbers.max()) + 1
        self._whole, self._rows, self._is_constant_on = whole, rows, is_constant_on
        self._shared = SharedProducts(whole.scatter)
        cells = whole.capacity * len(rows)
        is_wide = len(rows) > _MANY_COLUMNS and cells > _SMALL_FOLD_CELLS
        self._batch_size = min(
            _BATCH_CELLS // cells,
            _BATCH_ROWS * self.count // self.n,
            _WIDE_BATCH_FOLDS if is_wide else _BATCH_FOLDS,
        )
        # A few small folds are kept, for a second pass. Of large ones, only their answers are.
        self._keeps = self.count <= min(_BATCH_CELLS // cells, _MOST_KEPT)
        self._kept: dict[int, Fold] = {}
        self._answers: dict[int, Answers] = {}

    def __getitem__(self, number: int) -> Fold:
        if number in self._kept:
            return self._kept[number]
        fold = self._without(self._members[number])
        answers = fold.training.answers
        if self.count <= _MOST_KEPT or number == 0:
            answers.share(self._answers.setdefault(number, answers))
        answers.alike = self._answers.get(0) if number else None
        if self._keeps:
            self._kept[number] = fold
        return fold

    def in_batches(self) -> Iterator[list[Fold]]:
        """Every fold in turn, in runs to be solved together."""
        for run in self._runs(self.count):
            batch = [self[number] for number in run]
            yield batch
            batch.clear()  # The caller still holds it while the next is built.

    def in_pairs(self, pairs: list[tuple[int, int]]) -> Iterator[list[tuple[Fold, Fold]]]:
        """Likewise for pairs of folds that are left out together, and share a training problem."""
        for run in self._runs(len(pairs)):
            yield [self._pair(*pairs[i]) for i in run]

    def _runs(self, count: int) -> list[range]:
        parts = -(-count // max(self._batch_size, 1))
        return [range(i * count // parts, (i + 1) * count // parts) for i in range(parts)]

    @cached_property
    def _members(self) -> list[Indices]:
        order = np.argsort(self.numbers.astype(np.min_scalar_type(self.count)), kind="stable")
        return np.split(order, np.bincount(self.numbers).cumsum()[:-1])

    def _pair(self, j: int, k: int) -> tuple[Fold, Fold]:
        out = np.concatenate([self._members[j], self._members[k]])
        both = self._without(out)
        held_out, _, _ = _from_training_mean(self._rows, out, self._roots)
        one, other = np.split(held_out, [len(self._members[j])], axis=1)
        return _part_of(both, one), _part_of(both, other)

    def _without(self, out: Indices) -> Fold:
        held_out, mean, weight = _from_training_mean(self._rows, out, self._roots)
        scatter: Scatter | Remainder | None = None
        held_out_gram = None
        if weight >= _LEAST_WEIGHT * self.n and self._wants_remainder(len(out)):
            scatter = self._remainder(out, held_out, mean, weight)
        if scatter is None:
            scatter, held_out_gram = self._scatter(out, held_out, mean, weight)
            held_out = shortened(held_out) if held_out_gram is None else held_out
        if self._roots is not None:  # A deviation divides by the rows' weight, not their number.
            rescaled = scatter.deviations * (scatter.n / weight) ** 0.5
            scatter = replace(scatter, deviations=np.where(scatter.constant, 1.0, rescaled))
        problem = replace(self._whole, scatter=scatter)
        if held_out_gram is not None and len(out) > len(held_out):
            return Fold(problem, len(out), held_out_gram, is_gram=True)
        return Fold(problem, len(out), held_out, is_gram=False)

    def _wants_remainder(self, size: int) -> bool:
        width = len(self._rows)
        if self.n - size > width:
            return width > _MANY_COLUMNS and size < 2 * width
        if self._whole.l1_ratio == 1:
            return True
        # A ridge term keeps most columns, which suits a copy of few rows.
        return self._whole.l1_ratio > 0 and self.n > _MANY_COLUMNS and self._shared.is_whole

    def _remainder(
        self, out: Indices, held_out: Floats, mean: Floats, weight: float
    ) -> Remainder | None:
        """None if subtraction would lose the digits of a column that still varies."""
        whole, n_train = self._whole.scatter, self.n - len(out)
        lengths = whole.deviations * self.n**0.5
        squares = lengths**2 + self.n * mean**2 - dot(held_out, held_out)
        lost = (squares < _LEAST_SHARE * lengths**2) & ~whole.constant
        if lost.any() and self._centred(lost.nonzero()[0], self._others(out)).any():
            return None
        constant = whole.constant | lost
        own_lengths = np.sqrt(np.where(constant, n_train, squares))
        scale = ~constant / own_lengths
        return Remainder(
            n_train,
            own_lengths / n_train**0.5,
            constant,
            self._shared,
            stretch=lengths * scale,
            changes=np.multiply(np.vstack([held_out.T, self.n**0.5 * mean]), scale, order="C"),
            signs=np.append(np.full(len(out), -1.0), 1.0),
            build=lambda: self._scatter(out, held_out, mean, weight)[0],
        )

    def _scatter(
        self, out: Indices, held_out: Floats, mean: Floats, weight: float
    ) -> tuple[Scatter, Floats | None]:
        """The training rows' scatter, and the held-out rows' Gram matrix if it came from that."""
        whole, width, n_train = self._whole, len(self._rows), self.n - len(out)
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
        lengths = self._whole.scatter.deviations * self.n**0.5
        products: Floats = self._whole.scatter.gram * lengths * lengths[:, None]
        return products

    @cached_property
    def _components(self) -> "_PrincipalComponents":
        return _PrincipalComponents(self._whole, self._rows, self._roots)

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


class RunningMean:
    """A weighted mean and variance by Welford's updates, so memory does not grow with the folds."""

    def __init__(self) -> None:
        self.total_weight = 0.0
        self.mean: Floats = np.zeros(1)
        self._squares: Floats = np.zeros(1)
        self.first_values: list[Floats] = []

    def add(self, values: Floats, weight: float) -> None:
        if len(self.first_values) < _MOST_KEPT:
            self.first_values.append(values)
        self.total_weight += weight
        deviation, share = values - self.mean, weight / self.total_weight
        self.mean = self.mean + share * deviation
        self._squares = self._squares + weight * (1 - share) * deviation**2

    @property
    def variance(self) -> Floats:
        return self._squares / self.total_weight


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
