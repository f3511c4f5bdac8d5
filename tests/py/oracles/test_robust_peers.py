"""Huber regression beside statsmodels, and quantile regression beside SciPy's linprog."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import linprog

from fitscope import huber, inference, quantile_regression
from support.closeness import assert_close


@pytest.mark.parametrize(("n", "p"), [(15, 1), (200, 5), (2000, 20)])
def test_huber_agrees_with_statsmodels(n, p):
    rng = np.random.default_rng(n)
    X = rng.normal(size=(n, p))
    y = X.sum(axis=1) + rng.standard_t(2, n)
    theirs = sm.RLM(y, sm.add_constant(X)).fit(
        conv="coefs", tol=1e-13, maxiter=500, scale_est=lambda _, r: np.median(abs(r)) / 0.6745
    )
    assert_close(huber(X, y).parameters, theirs.params, 1e-9, 1e-10)


@pytest.mark.parametrize("seed", range(60))
def test_no_linear_program_finds_a_lower_quantile_loss(seed):
    rng = np.random.default_rng(seed)
    n, p, q = rng.choice([3, 8, 40, 2100]), rng.integers(1, 7), rng.choice([0.01, 1 / 3, 0.5, 0.9])
    X, y = rng.normal(size=(n, p)), rng.standard_t(2, n)
    if seed % 3 == 1:  # Ties everywhere, and a column that is the sum of two others.
        X, y = np.c_[X.round(), X[:, 0].round() + X[:, -1].round()], y.round()
    if seed % 3 == 2:  # Most points on one plane, but for the rounding of tenths.
        X = X.round(1)
        y = 0.7 + 0.3 * X.sum(axis=1) + y * (rng.random(n) < 0.3)
    weights = rng.integers(1, 5, n) if seed % 2 else np.ones(n)
    A = sm.add_constant(X, has_constant="add")
    dual = linprog(-y, A_eq=A.T, b_eq=np.zeros(A.shape[1]), bounds=np.outer(weights, [q - 1, q]))
    r = y - A @ quantile_regression(X, y, q, weights=weights).parameters
    assert_close(weights @ (r * (q - (r < 0))), -dual.fun, 1e-9, 1e-12)


@pytest.mark.parametrize("method", [huber, quantile_regression])
def test_least_squares_standard_errors_are_never_given(method):
    with pytest.raises(ValueError, match="Inference needs a fit from ols"):
        inference(method([1, 2, 3, 4, 5], [1, 3, 2, 5, 4]))
