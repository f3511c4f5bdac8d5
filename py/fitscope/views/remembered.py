"""A sample's fits, paths and cross-validations, kept so that every view shows the same ones."""

from collections.abc import Callable

import numpy as np

from ..methods.cross_validation import cross_validate
from ..methods.least_squares import ols
from ..methods.path import path
from ..model.fit import Fit
from ..model.path import Path
from ..model.validation import CrossValidation
from ..numerics.lambda_grid import validation_grids
from .sample import Sample

FOLDS = 10
# A figure's λ axis is longer than the library's grid. These multiples of its ends fill the rest.
_BELOW_GRID = np.logspace(-0.25, -4, 16)
_ABOVE_GRID = np.array([1.1, 1.3, 2, 10, 1e6])


def remembered_fit(sample: Sample, intercept: bool = True) -> Fit:
    def compute() -> Fit:
        return ols(sample.X, sample.y, intercept, weights=sample.weights, names=sample.names)

    return sample.remember("fit", intercept, compute)


def remembered_path(sample: Sample, mix: float, standardize: bool) -> Path:
    """Ridge if `mix` is 0, and otherwise the lasso or elastic net."""

    def compute() -> Path:
        X, y = sample.X, sample.y
        return path(
            X,
            y,
            "elastic_net",
            standardize,
            l1_ratio=mix,
            weights=sample.weights,
            names=sample.names,
        )

    return sample.remember(f"{_method(mix)} path", (standardize, mix), compute)


def remembered_validation(
    sample: Sample, mix: float, standardize: bool, progress: Callable[[float], object] | None
) -> CrossValidation:
    """The library's own choice of λ. Its `extra` starts with λ = 0."""

    def compute() -> CrossValidation:
        grid = validation_grids(remembered_path(sample, mix, standardize).prepared.problem)[0]
        return cross_validate(
            sample.X,
            sample.y,
            "elastic_net",
            min(FOLDS, sample.n),
            standardize=standardize,
            l1_ratio=mix,
            extra=[0, *grid[-1] * _BELOW_GRID, *grid[0] * _ABOVE_GRID],
            weights=sample.weights,
            names=sample.names,
            progress=progress,
        )

    return sample.remember(f"{_method(mix)} validation", (standardize, mix), compute)


def _method(mix: float) -> str:
    return "ridge" if mix == 0 else "lasso"
