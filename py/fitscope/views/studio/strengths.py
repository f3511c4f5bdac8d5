"""How each feature stands to the response, whatever the method."""

from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Floats, runs
from ...numerics.centring import standardize
from ...numerics.products import dot
from ...numerics.weighting import Weights
from ..sample import Sample

# So many cells are standardized at a time, so that a large matrix is never copied whole.
_BLOCK_CELLS = 1 << 20


class Strengths(NamedTuple):
    unit: Floats  # each feature's deviation over the response's
    correlation: Floats


def strengths(sample: Sample) -> Strengths:
    return sample.remember("strengths", None, lambda: _strengths(sample))


def _strengths(sample: Sample) -> Strengths:
    n, p = sample.X.shape
    unit, correlation = np.zeros((2, p))
    weights = None if sample.weights is None else Weights(sample.weights)
    (response,), y_scaling = standardize(sample.y[:, None], weights=weights)
    if y_scaling.constant[0]:
        return Strengths(unit, correlation)
    for columns in runs(p, max(_BLOCK_CELLS // n, 1)):
        Z, scaling = standardize(sample.X[:, columns], weights=weights)
        unit[columns] = scaling.deviation / y_scaling.scale[0]
        correlation[columns] = dot(Z, response) / n
    return Strengths(unit, correlation)
