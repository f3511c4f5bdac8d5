"""Weights on rows. Since w·e² is (√w·e)², a weighted problem is a plain one with rows times √w."""

import math

import numpy as np

from .arrays import Floats
from .double_double import DoubleDouble


class Weights:
    """A positive weight for each row. Only their ratios bear on a fit."""

    def __init__(self, given: Floats) -> None:
        self.given = given
        self.mean = float(np.einsum("n->", given)) / len(given)
        if not 1e-300 < self.mean < 1e300:
            raise ValueError(
                f"The weights are too {'small' if self.mean < 1 else 'large'} to compute with. "
                "Only their ratios matter, so rescale them."
            )
        self.relative: Floats = given * (1 / self.mean)
        """Scaled to mean 1, so that they add up to the number of rows."""
        self.roots: Floats = np.sqrt(given)
        """Those of `relative`. They are taken first, since a tiny ratio could round to 0."""
        self.roots *= self.mean**-0.5

    def times(self, values: DoubleDouble, rows: slice) -> DoubleDouble:
        """Values at some rows times their relative weights, with no ratio rounded."""
        mantissa, exponent = math.frexp(self.mean)
        products = values * DoubleDouble.of(np.ldexp(self.given[rows], -exponent))
        return products * DoubleDouble.of(np.array(1 / mantissa))


def weighted(values: Floats, weights: Weights | None) -> Floats:
    """Each row's value times the root of its relative weight."""
    return values if weights is None else values * weights.roots


def unweighted(values: Floats, weights: Weights | None) -> Floats:
    """The reverse of `weighted`."""
    return values if weights is None else values / weights.roots


def heaviest(weights: Weights | None) -> int:
    """The row with the most weight, or the first of them."""
    return 0 if weights is None else int(weights.given.argmax())
