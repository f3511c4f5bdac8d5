"""The routes that only data of many columns takes, each against plain dense algebra."""

import random

import numpy as np
import pytest

import fitscope
from fitscope.numerics import blocked, products
from fitscope.numerics.factor import CHOLESKY_LIMIT
from fitscope.numerics.krylov import krylov_svd
from fitscope.stats import autocorrelation
from fitscope.stats.resampling import normal_draws
from support.closeness import assert_close


def normal(seed, n, p):
    return normal_draws(random.Random(seed), n * p).reshape(n, p)


def standardized(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


@pytest.fixture
def no_blas(monkeypatch):
    for module in (products, blocked):
        monkeypatch.setattr(module, "HAS_BLAS", False)


@pytest.mark.usefixtures("no_blas")
def test_tiled_products_are_the_plain_ones():
    rows, coef = normal(1, 150, 2100), normal(2, 40, 150)
    assert_close(products.gram(rows), rows @ rows.T, absolute=1e-10)
    assert_close(products.combine(coef, rows), coef @ rows, absolute=1e-12)


@pytest.mark.usefixtures("no_blas")
def test_qr_by_panels_gives_a_triangle_with_the_same_inner_products():
    rows = normal(1, 270, 1100)
    rows[5], rows[40] = 0.0, rows[3] - rows[4]
    R = blocked.householder_triangle(rows)
    assert not np.tril(R, -1).any()
    assert_close(products.gram(R.T.copy()), products.gram(rows), absolute=1e-10)
    assert abs(R[40, 40]) < 1e-12


def test_strongly_correlated_columns_keep_the_quick_factor_and_a_true_condition_number():
    X = normal(1, 400, 200) + 2 * normal(2, 400, 1)
    fit = fitscope.ols(X, X[:, 0] + normal(3, 400, 1)[:, 0])
    true = np.linalg.cond(standardized(X)) ** 2
    assert true <= fit.model.factor.condition <= 2.01 * true < CHOLESKY_LIMIT


@pytest.mark.parametrize(("gap", "lost"), [(1e-6, 0), (0.0, 1)])
def test_a_near_copy_among_many_columns_counts_and_an_exact_one_does_not(gap, lost):
    X = np.round(1000 * normal(1, 300, 140))
    X[:, 7], X[:, 9] = 5.0, X[:, 8] + gap * X[:, 9]
    coef = np.arange(140.0) * (np.arange(140) != 7)
    coef[9] = coef[8]
    fit = fitscope.ols(X, X @ coef + 3)
    assert fit.rank == 140 - lost
    assert_close(fit.coef, coef, absolute=1e-6)
    assert fitscope.diagnostics(fit).leverage.sum() == pytest.approx(fit.rank, abs=1e-7)


@pytest.mark.parametrize(("n", "p"), [(900, 150), (160, 1200)])
def test_ridge_on_few_axes_is_ridge_at_every_lambda(n, p):
    X = normal(1, n, p) * np.linspace(1, 50, p)
    X[:, 3] = 2.0
    y = X[:, :5].sum(axis=1) + normal(2, n, 1)[:, 0]
    lambdas = [0.0, 1e-3, 30.0, 1e6]
    path = fitscope.path(X, y, "ridge").over(lambdas)
    assert len(path.solution.svd.s) < min(n, p) / 2
    U, s, Vt = np.linalg.svd(standardized(np.delete(X, 3, axis=1)), full_matrices=False)
    U, s, Vt = U[:, : n - 1], s[: n - 1], Vt[: n - 1]
    for lam, coef, df in zip(lambdas, path.coefs * path.scales, path.df, strict=True):
        expected = np.insert((s / (s**2 + lam) * (y @ U)) @ Vt, 3, 0.0)
        assert_close(coef, expected, absolute=1e-12 * np.abs(expected).max())
        assert df == pytest.approx((s**2 / (s**2 + lam)).sum(), rel=1e-12)


@pytest.mark.parametrize(
    "squares", [np.geomspace(1, 1e-5, 100), np.append(np.linspace(1, 2, 99), 1e-12)]
)
def test_lanczos_gives_up_on_a_spectrum_that_is_too_spread_out_or_has_a_faint_axis(squares):
    assert krylov_svd(lambda v: squares * v, np.sqrt(squares), most=50) is None


def test_durbin_watson_from_probes_of_many_columns_is_nearly_the_exact_one(monkeypatch):
    X = normal(1, 800, 200)
    X[:, :40] = X[:, :40].cumsum(axis=0)
    Q, residuals = np.linalg.qr(X)[0].T.copy(), normal(2, 800, 1)[:, 0]
    _, exact = autocorrelation.durbin_watson(residuals, Q)
    monkeypatch.setattr(autocorrelation, "_VERY_MANY", 200)
    _, probed = autocorrelation.durbin_watson(residuals, Q)
    assert probed != exact
    assert probed == pytest.approx(exact, rel=0.01)
