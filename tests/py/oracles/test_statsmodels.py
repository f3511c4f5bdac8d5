"""Least squares, its inference and its diagnostics beside statsmodels and SciPy."""

import numpy as np
import pytest
from scipy import integrate, stats
from statsmodels.regression.linear_model import OLS
from statsmodels.stats import outliers_influence, stattools

from fitscope import diagnostics, inference, ols
from fitscope.stats import distributions
from support.closeness import assert_close
from support.data import linear_problem, normal, reference_set

PROBLEMS = {
    "hitters": lambda: reference_set("hitters", "Salary", drop=["Player"])[:2],
    "diabetes": lambda: reference_set("diabetes", "y")[:2],
    "galton": lambda: reference_set("galton", "child")[:2],
    "tall": lambda: linear_problem(1, 20_000, 3),
}


def both(name, intercept=True):
    X, y = PROBLEMS[name]()
    A = np.column_stack([np.ones(len(y)), X]) if intercept else X
    return ols(X, y, intercept), OLS(y, A, hasconst=intercept).fit(method="qr"), X, A


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("name", PROBLEMS)
def test_inference(name, intercept):
    fit, oracle, X, A = both(name, intercept)
    result, bands = inference(fit, 0.9), oracle.get_prediction(A[:5])
    for ours, theirs in [
        ([fit.r2, fit.adj_r2, fit.rss], [oracle.rsquared, oracle.rsquared_adj, oracle.ssr]),
        ([result.f, result.f_p], [oracle.fvalue, oracle.f_pvalue]),
        (result.stderr, oracle.bse),
        (result.p, oracle.pvalues),
        (result.intervals, oracle.conf_int(0.1)),
        (result.confidence_interval(X[:5]), bands.conf_int(alpha=0.1).T),
        (result.prediction_interval(X[:5]), bands.conf_int(obs=True, alpha=0.1).T),
    ]:
        assert_close(ours, theirs, rel=1e-8)


@pytest.mark.parametrize("name", PROBLEMS)
def test_diagnostics(name):
    fit, oracle, _, A = both(name)
    report, influence = diagnostics(fit), oracle.get_influence()
    studentized = influence.resid_studentized_internal
    vif = [outliers_influence.variance_inflation_factor(A, j) for j in range(1, A.shape[1])]
    for ours, theirs in [
        (report.leverage, influence.hat_matrix_diag),
        (report.studentized, studentized),
        (report.cooks, influence.cooks_distance[0]),
        (report.vif, vif),
    ]:
        assert_close(ours, theirs, rel=1e-7)


def searched(tests):
    """The largest F, and Simes's p-value, which is the least of Benjamini and Hochberg's."""
    (*of_predictors, of_fitted) = [p for _, p, _ in tests]
    halves = [stats.false_discovery_control(of_predictors).min(), of_fitted]
    return [max(f for f, *_ in tests), stats.false_discovery_control(halves).min()]


@pytest.mark.parametrize("p", [1, 3, 8])
def test_the_searches_for_a_curve_and_a_spread_are_f_tests_of_added_terms(p):
    X, y = linear_problem(7, 200, p)
    A = np.column_stack([np.ones(200), X])
    oracle, report = OLS(y, A).fit(), diagnostics(ols(X, y))
    r = oracle.get_influence().resid_studentized_internal
    sizes = abs(r) ** 0.5 - r * np.mean(abs(r + 0.5) ** 0.5 - abs(r - 0.5) ** 0.5)
    axes = [stats.zscore(axis)[:, None] for axis in [*X.T, oracle.fittedvalues]]
    curves = [OLS(y, np.hstack([A, z ** [2, 3]])).fit().compare_f_test(oracle) for z in axes]
    level = OLS(sizes, np.ones(200)).fit()
    spreads = [OLS(sizes, z ** [0, 1, 2]).fit().compare_f_test(level) for z in axes]
    for check, tests in [(report.linearity, curves), (report.equal_variance, spreads)]:
        assert_close([check.statistic, check.p], searched(tests), rel=1e-7)


def test_under_unequal_spread_the_test_for_a_curve_is_hc3():
    x = np.linspace(1, 9, 150)
    y = 0.5 * x * x + x * normal(8, 150)
    oracle = OLS(y, x[:, None] ** [0, 1, 2, 3]).fit(cov_type="HC3").f_test(np.eye(4)[2:])
    check = diagnostics(ols(x, y)).linearity
    assert_close([check.statistic, check.p], [oracle.fvalue, oracle.pvalue], rel=1e-7)


def test_externally_studentized_residuals():
    X, y = linear_problem(2, 25, 2)
    oracle = OLS(y, np.column_stack([np.ones(25), X])).fit().get_influence()
    assert_close(
        diagnostics(ols(X, y)).studentized_external, oracle.resid_studentized_external, 1e-9
    )


@pytest.mark.parametrize("n", [8, 11, 12, 300, 5000, 5001])
def test_normality(n):
    report = diagnostics(ols(*linear_problem(3, n, 1)))
    oracle = (stats.shapiro if n <= 5000 else stats.jarque_bera)(report.studentized)
    assert_close([report.normality.statistic, report.normality.p], list(oracle), rel=1e-4)


@pytest.mark.parametrize(("n", "p"), [(15, 1), (30, 6), (400, 3), (600, 50)])
def test_durbin_watson_beside_imhofs_exact_integral(n, p):
    X = np.cumsum(normal(4, n, p), axis=0)
    fit = ols(X, normal(5, n))
    check = diagnostics(fit).independence
    residual_space = np.linalg.qr(np.column_stack([np.ones(n), X]), "complete").Q[:, p + 1 :]
    c = (np.linalg.svdvals(np.diff(residual_space, axis=0)) ** 2 - check.statistic) / n**0.5

    def integrand(u):
        return np.sin(np.arctan(c * u).sum() / 2) * np.exp(-np.log1p((c * u) ** 2).sum() / 4) / u

    below = 0.5 - integrate.quad(integrand, 0, np.inf)[0] / np.pi
    assert_close(check.statistic, stattools.durbin_watson(fit.residuals))
    assert_close(check.p, min(below / 0.9, (1 - below) / 0.1), rel=0.1 if n < 100 else 0.01)


@pytest.mark.parametrize("t", [0.3, 1.96, 6, 37])
def test_t_tails_with_a_million_rows(t):
    assert_close(distributions.t_tails(t, 1e6), 2 * stats.t.sf(t, 1e6), rel=1e-9)
