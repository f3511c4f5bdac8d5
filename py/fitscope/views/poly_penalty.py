"""Ridge and lasso on a polynomial.

The penalty falls on the standardized powers of t, which is x moved and scaled to about [−1, 1].
Powers of x itself would make the answer depend on where x has its zero.
"""

import math
from functools import cache, cached_property

import numpy as np

from ..methods.cross_validation import cross_validate
from ..methods.lasso_path import lasso
from ..methods.path import path
from ..methods.ridge import ridge
from ..model.path import Path
from ..numerics.arrays import Floats
from ..numerics.products import combine
from .poly_study import Study

MOST_LEFT_OUT_SINGLY = 30
FOLDS = 10
_DECADES, _STOPS_PER_DECADE, _DECADES_ABOVE_START = 9, 4, 3


def lambda_stops(study: Study, penalty: str) -> tuple[list[float], float]:
    """Round values of λ, rising to one that flattens the curve; and a mild one to start from."""
    unit = float(np.ptp(study.y)) / 4 if penalty == "lasso" else 1.0
    top = math.ceil(math.log10(2 * study.n * unit))
    stops = _stops_up_to(top)
    return stops, stops[-1 - _DECADES_ABOVE_START * _STOPS_PER_DECADE]


@cache
def _stops_up_to(top: int) -> list[float]:
    powers = np.linspace(top - _DECADES, top, _DECADES * _STOPS_PER_DECADE + 1).tolist()
    return [float(f"{10**power:.2g}") for power in powers]


class Penalized:
    """One degree under one penalty. Arrays have an entry or a row for each of `lambdas`."""

    def __init__(self, study: Study, degree: int, penalty: str, lambdas: list[float]) -> None:
        self.study, self.degree, self.penalty, self.lambdas = study, degree, penalty, lambdas
        self._columns = study.shift.powers(study.x, degree)[1:].T

    def alone(self, lam: float) -> tuple[Floats, float]:
        """The parameters and training error at one λ, which is quicker than following the path."""
        fit = (ridge if self.penalty == "ridge" else lasso)(self._columns, self.study.y, lam)
        return fit.model.parameters, fit.rmse * fit.rmse

    def test_mse(self, parameters: Floats) -> Floats:
        assert self.study.truth
        powers = self.study.shift.powers(self.study.truth[0], self.degree)
        return self.study.test_mse(combine(parameters, powers))

    @cached_property
    def parameters(self) -> Floats:
        return _parameters(self._own_path)

    @cached_property
    def train_mse(self) -> Floats:
        return np.asarray((1 - self._own_path.r2) * self.study.degrees.train_mse[0])

    @property
    def folds(self) -> int:
        return self.study.n if self.study.n <= MOST_LEFT_OUT_SINGLY else FOLDS

    @cached_property
    def unseen(self) -> tuple[Floats, Floats]:
        """The error on unseen points, and its standard error."""
        if self.study.truth:
            return self.test_mse(self.parameters), np.zeros(len(self.lambdas))
        scores = cross_validate(self._columns, self.study.y, self.penalty, self.folds, self.lambdas)
        return scores.mse[::-1], scores.se[::-1]

    def resampled(self, seed: int) -> Floats:
        """The parameters for each resample, at each λ."""
        responses = (y for block in self.study.resamples(seed) for y in block)
        return np.array([_parameters(self._path(y)) for y in responses])

    @cached_property
    def _own_path(self) -> Path:
        return self._path(self.study.y)

    def _path(self, y: Floats) -> Path:
        return path(self._columns, y, self.penalty).over(self.lambdas)


def _parameters(along: Path) -> Floats:
    return np.column_stack([along.intercepts, along.coefs])
