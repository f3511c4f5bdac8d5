"""The order in which features first enter the lasso or the elastic net, as λ falls."""

import numpy as np

from ..model.path import Path
from ..numerics.arrays import Floats

# The figure names this many. The elastic net's later ones are ordered as finely as its stops.
MOST_NAMED = 10
_MOST_REFINEMENTS = 8
# A coefficient that is truly 0 may come out as this share of the largest.
_ROUNDING = 1e-12


def order_of_entry(path: Path) -> list[int]:
    """The features that are in the model at any of the path's λ, which include its knots."""
    survives = _survives_to(path)
    if path.penalty.l1_ratio < 1:
        survives = _refined(path, survives)
    order: list[int] = np.argsort(-survives, kind="stable")[: np.sum(survives >= 0)].tolist()
    return order


def _survives_to(path: Path) -> Floats:
    """For each feature, the largest of the path's λ at which it is in the model, or else −1."""
    sizes = np.abs(path.coefs * path.scales)
    is_in = sizes > _ROUNDING * sizes.max(axis=1, keepdims=True)
    largest: Floats = np.where(is_in, path.lambdas[:, None], -1.0).max(axis=0)
    return largest


def _refined(path: Path, survives: Floats) -> Floats:
    """The elastic net lists no knots, so look between any two λ where several features enter."""
    tried = path.lambdas
    for _ in range(_MOST_REFINEMENTS):
        leading = -np.sort(-survives)[: MOST_NAMED + 1]
        tied = set(leading[1:][(leading[1:] == leading[:-1]) & (leading[1:] >= 0)].tolist())
        if not tied:
            break
        between = [np.linspace(lam, tried[tried > lam].min(), 5)[1:-1] for lam in tied]
        closer = path.over(np.concatenate(between))
        survives = np.maximum(survives, _survives_to(closer))
        tried = np.append(tried, closer.lambdas)
    return survives
