"""What the polynomial widget knows about a sample, whatever the degree and the penalty."""

import math
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np

from ..numerics.arrays import Floats
from ..stats.degrees import Degrees
from ..stats.overfitting import least
from ..stats.resampling import simulated_responses
from .poly_equation import Shift
from .sample import Truth

HIGHEST_DEGREE = 15
RESAMPLES = 20
_TEST_POINTS = 200
_MOST_AT_ONCE = 5000


class Study:
    def __init__(self, x: Floats, y: Floats, truth: Truth) -> None:
        self.x, self.y, self.n = x, y, len(y)
        self.degrees = Degrees(x, y, HIGHEST_DEGREE)
        self.shift = Shift.of(x)
        self.truth = _true_curve(truth, x)
        self._true_noise = truth.get("noise", 0.0)
        self.noise_floor = self._true_noise**2 if self.truth else math.nan
        """The error that even the true curve makes on new points."""

    def test_mse(self, predictions: Floats) -> Floats:
        """The mean error on new noisy points, for each row of predictions along the true curve.

        New noise is unrelated to the fit's own misses, so the two errors add.
        """
        assert self.truth
        errors: Floats = ((predictions - self.truth[1]) ** 2).mean(axis=-1)
        return errors + self.noise_floor

    @cached_property
    def unseen_mse(self) -> Floats:
        """For each degree, the test error or, with no true curve, the leave-one-out error."""
        if self.truth:
            return self.test_mse(self.degrees.predict(self.truth[0]))
        return self.degrees.leave_one_out_mse

    @property
    def unseen_se(self) -> Floats:
        """The standard error of that. The test error is exact."""
        return np.zeros(HIGHEST_DEGREE + 1) if self.truth else self.degrees.leave_one_out_se

    @cached_property
    def best_degree(self) -> int | None:
        return least(self.unseen_mse)

    def resamples(self, seed: int) -> Iterable[Floats]:
        """Responses that might have been: the same x, and fresh noise about the true curve.

        Where that is unknown, the polynomial of the best degree stands in for it. They come as the
        rows of one or more blocks.
        """
        if self.truth:
            along, heights = self.truth
            known = (self.x >= along[0]) & (self.x <= along[-1])
            means = np.where(known, np.interp(self.x, along, heights), self.y)
            return _in_blocks(means, self._true_noise, seed)
        if self.best_degree is None:
            return []
        means, noise = self.degrees.fitted(self.best_degree), self.degrees.noise(self.best_degree)
        return _in_blocks(means, noise, seed)


def _in_blocks(means: Floats, noise: float, seed: int) -> Iterable[Floats]:
    if len(means) <= _MOST_AT_ONCE:
        return [means + noise * _standard_noise(len(means), seed)]
    return (y[None] for y in simulated_responses(means, noise, RESAMPLES, seed))


@lru_cache(maxsize=1)
def _standard_noise(n: int, seed: int) -> Floats:
    """It stays the same through a drag."""
    return np.array(list(simulated_responses(np.zeros(n), 1.0, RESAMPLES, seed)))


def _true_curve(truth: Truth, x: Floats) -> tuple[Floats, Floats] | None:
    if "curve_x" in truth:
        return truth["curve_x"], truth["curve_y"]
    if "coef" in truth:
        along = np.linspace(x.min(), x.max(), _TEST_POINTS)
        return along, truth["intercept"] + truth["coef"][0] * along
    return None
