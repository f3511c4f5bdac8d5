"""How close a design is to having dependent columns, which is what troubles a solver."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..model.data import as_design
from ..numerics.arrays import Floats, with_ones
from ..numerics.factor import singular_values_and_rank


@dataclass(frozen=True, eq=False)
class Conditioning:
    """For A = [1 X], in the units given."""

    gram: Floats
    """AᵀA."""
    singular_values: Floats
    rank: int
    condition: float
    """The largest singular value of A over the smallest."""
    gram_condition: float
    """The same for AᵀA: the square of `condition`."""


def conditioning(X: ArrayLike) -> Conditioning:
    """The condition number of A = [1 X] is its largest singular value over its smallest."""
    A = with_ones(as_design(X))
    if len(A) == 0:
        raise ValueError("X is empty: at least one row is needed.")
    singular, rank = singular_values_and_rank(A)
    smallest = float(singular[-1]) if len(singular) == A.shape[1] else 0.0
    condition = float(singular[0]) / smallest if smallest else math.inf
    with np.errstate(over="ignore", invalid="ignore"):
        return Conditioning(A.T @ A, singular, rank, condition, condition * condition)
