"""A sample's fits, paths and cross-validations, kept so that every view shows the same ones.

They share one checked copy of the data and, where there are many columns, one Gram matrix.
"""

from collections.abc import Callable

import numpy as np

from ..methods.cross_validation import cross_validate, validate
from ..methods.least_squares import ols_of
from ..methods.path import path_of
from ..model.data import Data, as_data
from ..model.fit import Fit
from ..model.path import Path
from ..model.penalized_data import PenalizedData, prepare_data
from ..model.penalty import as_penalty
from ..model.validation import CrossValidation, fold_numbers
from ..numerics.blocked import MANY_COLUMNS
from ..numerics.lambda_grid import validation_grids
from .progress import Progress
from .sample import Sample

FOLDS = 10
# A figure's λ axis is longer than the library's grid. These multiples of its ends fill the rest.
_BELOW_GRID = np.logspace(-0.25, -4, 16)
_ABOVE_GRID = np.array([1.1, 1.3, 2, 10, 1e6])
# Where n·p·min(n, p) is past this, the paths and their cross-validation take a second or so.
_SLOW = 5e7


def is_slow(sample: Sample) -> bool:
    n, p = sample.n, len(sample.names)
    return n * p * min(n, p) > _SLOW


def remembered_data(sample: Sample) -> Data:
    return sample.remember(
        "data", None, lambda: as_data(sample.X, sample.y, sample.names, sample.weights)
    )


def awaits_gram(sample: Sample) -> bool:
    """Whether the next fit must first make a Gram matrix of many columns."""
    return _shares_gram(sample) and not sample.remembers("data with gram", None)


def awaits_path(sample: Sample, mix: float, standardize: bool) -> bool:
    return not sample.remembers(f"{_method(mix)} path", (standardize, mix))


def awaits_validation(sample: Sample, mix: float, standardize: bool) -> bool:
    return not sample.remembers(f"{_method(mix)} validation", (standardize, mix))


def remembered_fit(sample: Sample, intercept: bool = True) -> Fit:
    def compute() -> Fit:
        # The shared Gram matrix is of centred columns.
        return ols_of(_with_gram(sample) if intercept else remembered_data(sample), intercept)

    return sample.remember("fit", intercept, compute)


def remembered_path(
    sample: Sample,
    mix: float,
    standardize: bool,
    watch: Callable[[Callable[[], Path]], object] | None = None,
) -> Path:
    """Ridge if `mix` is 0, and otherwise the lasso or elastic net. `watch` is `path_of`'s."""

    def compute() -> Path:
        return path_of(_prepared(sample, mix, standardize), watch)

    return sample.remember(f"{_method(mix)} path", (standardize, mix), compute)


def remembered_validation(
    sample: Sample, mix: float, standardize: bool, progress: Progress
) -> CrossValidation:
    """The library's own choice of λ. Ridge's `extra` starts with λ = 0."""

    def compute() -> CrossValidation:
        data = remembered_path(sample, mix, standardize).prepared
        grid = validation_grids(data.problem)[0]
        below = [] if _is_slow_below_grid(sample, mix) else [0, *grid[-1] * _BELOW_GRID]
        extra, folds = [*below, *grid[0] * _ABOVE_GRID], min(FOLDS, sample.n)
        # A large table reuses the path's Gram matrix, which may change the last bit of each λ.
        # A small one starts afresh, and so agrees exactly with the library.
        if is_slow(sample):
            split = data.in_folds(fold_numbers(folds, data.n, 0, data.uncounted))
            return validate(data, split, extra=extra, progress=progress)
        return cross_validate(
            sample.X,
            sample.y,
            "elastic_net",
            folds,
            standardize=standardize,
            l1_ratio=mix,
            extra=extra,
            weights=sample.weights,
            names=sample.names,
            progress=progress,
        )

    return sample.remember(f"{_method(mix)} validation", (standardize, mix), compute)


def _is_slow_below_grid(sample: Sample, mix: float) -> bool:
    """Every fold's path would have to be followed to its end, which costs an elastic net most."""
    if 0 < mix < 1 and len(sample.names) >= MANY_COLUMNS:
        return True
    return mix > 0 and is_slow(sample)


def _shares_gram(sample: Sample) -> bool:
    return MANY_COLUMNS <= len(sample.names) < sample.n - 1


def _with_gram(sample: Sample) -> Data:
    data = remembered_data(sample)
    if not _shares_gram(sample):
        return data
    return sample.remember("data with gram", None, lambda: data._replace(known_gram=data.gram()))


def _prepared(sample: Sample, mix: float, standardize: bool) -> PenalizedData:
    penalty = as_penalty("elastic_net", mix, standardize)
    first = sample.remember("prepared", None, lambda: prepare_data(_with_gram(sample), penalty))
    return first.with_penalty(penalty)


def _method(mix: float) -> str:
    """Each is remembered apart, so comparing an elastic net with the lasso forgets neither."""
    return {0.0: "ridge", 1.0: "lasso"}.get(mix, "elastic net")
