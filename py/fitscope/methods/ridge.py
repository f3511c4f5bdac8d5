"""Ridge regression at every λ, from one singular value decomposition.

Ridge minimizes ‖y − Xw‖² + λ‖w‖², with X and y centred. Setting the gradient to zero gives
(XᵀX + λI)w = Xᵀy. Write X as U·diag(s)·Vᵀ, its singular value decomposition (SVD): V holds the
principal axes of the data, and s its spread along each. The system then falls apart into one
division for each axis:

    w = V·diag(s / (s² + λ))·Uᵀy
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ..model.fit import Fit
from ..model.path import fit_at
from ..model.penalized_data import prepare
from ..model.penalty import Penalty, as_lambda
from ..model.solution import Solution
from ..numerics.arrays import Floats
from ..numerics.problem import Problem
from ..numerics.products import combine
from ..numerics.svd import SVD
from .least_squares import ols_of


def ridge(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    standardize: bool = True,
    *,
    weights: ArrayLike | None = None,
    names: Sequence[str] | None = None,
) -> Fit:
    """Minimize RSS + λ‖w‖², with a free intercept."""
    lam = as_lambda(lam)
    penalty = Penalty(l1_ratio=0.0, standardize=standardize)
    prepared = prepare(X, y, penalty, names, weights)  # It centres and scales X and y.
    return fit_at(lam, prepared, RidgeSolution(prepared.problem), at_zero=ols_of)


def ridge_coefs(svd: SVD, lambdas: Floats) -> Floats:
    """Ridge shrinks least squares along each principal axis of X.

    With X = U·diag(s)·Vᵀ, least squares moves Uᵀy / s along the axes, which are the rows of Vᵀ.
    Ridge keeps a share of each move: nearly all where the data spreads widely (large s), and
    little where it hardly varies. The result has a row of coefficients for each λ.
    """
    s, Vt, Uty = svd  # s, Vᵀ and Uᵀy
    share = s**2 / (s**2 + lambdas[:, None])
    return combine(share * (Uty / s), Vt)  # `combine` is the matrix product, @.


def degrees_of_freedom(s: Floats, lambdas: Floats) -> Floats:
    """The shares that ridge keeps add up to its degrees of freedom.

    Each singular value s counts as a whole parameter at λ = 0, as half of one at λ = s², and as
    none when λ is huge.
    """
    share = s**2 / (s**2 + lambdas[:, None])
    df: Floats = share.sum(axis=1)
    return df


def active_df(problem: Problem, lambdas: Floats, W: Floats) -> Floats:
    """With a lasso term too, the degrees of freedom are ridge's on the nonzero columns of W."""
    df, active = np.zeros(len(W)), W != 0
    changes = np.flatnonzero((active[1:] != active[:-1]).any(axis=1)) + 1
    for first, end in pairwise([0, *changes.tolist(), len(W)]):
        if active[first].any():
            s = problem.ridge_singular_values(active[first], lambdas[first:end].min())
            df[first:end] = degrees_of_freedom(s, lambdas[first:end])
    return df


class RidgeSolution(Solution):
    """Ridge as a function of λ. The decomposition is made once."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        # Large data may have a shorter SVD, of only the axes that the coefficients lie along.
        self.svd = problem.few_ridge_axes or problem.ridge_svd

    @cached_property
    def singular_values(self) -> Floats:
        """All of them: the degrees of freedom count even the axes that the coefficients skip."""
        problem = self._problem
        if problem.few_ridge_axes:
            return problem.ridge_singular_values(~problem.constant, lowest=0.0)
        return self.svd.s

    def coefs(self, lambdas: Floats) -> Floats:
        return ridge_coefs(self.svd, lambdas)

    def df(self, lambdas: Floats, W: Floats) -> Floats:
        return degrees_of_freedom(self.singular_values, lambdas)

    def lambda_for_df(self, df: float) -> float:
        """Newton's method from λ = 0. The df is convex and falling, so it never overshoots."""
        lam, squares = 0.0, self.singular_values**2
        while True:
            share = squares / (squares + lam)
            excess = float(share.sum()) - df
            if excess <= 1e-13 * df:
                return lam
            lam += excess / float(np.sum(share / (squares + lam)))
