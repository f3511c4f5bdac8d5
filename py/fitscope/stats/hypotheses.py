"""The F test that some coefficients are all 0, from the one fit that has them.

The standardized coefficients b have covariance σ²WᵀW. Holding some at 0 raises the RSS by
bᵀ(WᵀW)⁻¹b over those. With W = QR on their columns, that is ‖z‖², where z = R⁻ᵀb. R is
triangular, so the last entries of z are what the last columns add once the first are left out.
"""

import math
from typing import NamedTuple

import numpy as np

from ..model.fit import Fit
from ..model.projection import Projection
from ..numerics.arrays import Floats
from ..numerics.factor import qr_triangle
from .sandwich import Sandwich

# A row that has less than this share in what is tested has no bearing on it.
_NO_BEARING = 1e-6


class Test(NamedTuple):
    sum_sq: float
    df: int
    f: float


class Hypotheses:
    def __init__(self, fit: Fit, model: Projection, is_robust: bool) -> None:
        self._fit, self._model = fit, model
        df = fit.n - fit.rank
        # In units of σ, no square can overflow.
        self._sigma = fit.rmse * math.sqrt(fit.n / df) if df and fit.rmse else fit.y_spread or 1.0
        coef = fit.coef if fit.degree is None else model.plane.coef
        self._b = coef * model.plane.x_scaling.scale / self._sigma
        self._sandwich = Sandwich(fit, model, self._sigma) if is_robust else None

    def test(self, columns: list[int], left_out: list[int]) -> Test:
        """Do these columns matter, in the model without those `left_out`?"""
        both = left_out + columns
        combinations, df = self._testable(both, len(left_out))
        if df == 0:
            return Test(0.0, 0, math.nan)
        W, b = self._model.factor.W[:, both] @ combinations, self._b[both] @ combinations
        rise = _last_squares(W, b, df)
        sum_sq = rise * self._sigma * self._sigma * self._fit.mean_weight
        return Test(sum_sq, df, (self._robust_rise(W, b, df) if self._sandwich else rise) / df)

    def _robust_rise(self, W: Floats, b: Floats, df: int) -> float:
        assert self._sandwich is not None
        directions, triangle = np.linalg.qr(W)
        unseen = self._model.Q[: len(W), self._sandwich.has_leverage_one]
        spreads = self._sandwich.R[:, : len(W)] @ directions
        if (abs(unseen.T @ directions) > _NO_BEARING).any():
            return math.nan
        if np.linalg.svdvals(spreads)[-1] <= _NO_BEARING**2:
            return math.nan
        return _last_squares(spreads @ triangle, b, df)

    def _testable(self, columns: list[int], first: int) -> tuple[Floats, int]:
        """The combinations of these coefficients that the data determine, and how many are new.

        Those of the `first` few alone come first, and the new ones follow.
        """
        factor, varies = self._model.factor, ~self._model.plane.x_scaling.constant[columns]
        if factor.directions is None:
            return np.eye(len(columns))[:, varies], int(varies[first:].sum())
        kept = factor.directions[:, columns]
        undetermined = np.eye(len(columns)) - kept.T @ kept
        every = _null_space(undetermined, factor.tolerance**2)
        early = _null_space(undetermined[:first, :first], factor.tolerance**2)
        early = np.vstack([early, np.zeros((len(columns) - first, early.shape[1]))])
        new = every @ _null_space(every.T @ early @ early.T @ every, 0.5)
        return np.hstack([early, new]), new.shape[1]


def _last_squares(W: Floats, b: Floats, count: int) -> float:
    z = np.linalg.solve(qr_triangle(W.T).T, b)[-count:]
    return float(z @ z)


def _null_space(symmetric: Floats, tolerance: float) -> Floats:
    values, vectors = np.linalg.eigh(symmetric)
    null: Floats = vectors[:, values <= tolerance]
    return null
