"""All the folds of a cross-validation, made a few at a time to bound the memory."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from .answers import Answers
from .arrays import Indices
from .fold import SPARSE_COLUMNS, Fold, FoldMaker

# A batch of folds stays small in memory, and quick enough to report progress on.
_BATCH_CELLS, _BATCH_ROWS, _BATCH_FOLDS = 1 << 21, 100_000, 50
# Of larger folds with many columns, a longer batch takes more memory and saves no time.
_SMALL_FOLD_CELLS, _WIDE_BATCH_FOLDS = 50_000, 5
# Answers are kept for this many folds, and not for all of a leave-one-out.
_MOST_KEPT = 20


class Folds:
    """`numbers` has each row's fold, from 0."""

    def __init__(self, maker: FoldMaker, numbers: Indices) -> None:
        self._maker, self.numbers = maker, numbers
        self.n, self.count = len(numbers), int(numbers.max()) + 1
        width = maker.whole.p + 1
        cells = maker.whole.capacity * width
        is_wide = width > SPARSE_COLUMNS and cells > _SMALL_FOLD_CELLS
        self._batch_size = min(
            _BATCH_CELLS // cells,
            _BATCH_ROWS * self.count // self.n,
            _WIDE_BATCH_FOLDS if is_wide else _BATCH_FOLDS,
        )
        # A few small folds are kept, for a second pass. Of large ones, only their answers are.
        self._keeps_folds = self.count <= min(_BATCH_CELLS // cells, _MOST_KEPT)
        self._kept: dict[int, Fold] = {}
        self._answers: dict[int, Answers] = {}

    def __getitem__(self, number: int) -> Fold:
        if number in self._kept:
            return self._kept[number]
        fold = self._maker.without(self._members[number])
        answers = fold.training.answers
        if self.count <= _MOST_KEPT or number == 0:
            answers.share(self._answers.setdefault(number, answers))
        answers.of_first_fold = self._answers.get(0) if number else None
        if self._keeps_folds:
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
        members = [(self._members[j], self._members[k]) for j, k in pairs]
        for run in self._runs(len(pairs)):
            yield [self._maker.without_both(*members[i]) for i in run]

    def _runs(self, count: int) -> list[range]:
        parts = -(-count // max(self._batch_size, 1))
        return [range(i * count // parts, (i + 1) * count // parts) for i in range(parts)]

    @cached_property
    def _members(self) -> list[Indices]:
        order = np.argsort(self.numbers.astype(np.min_scalar_type(self.count)), kind="stable")
        return np.split(order, np.bincount(self.numbers).cumsum()[:-1])
