"""Weighted fits and robust errors beside statsmodels and scikit-learn."""

import numpy as np
import pytest
from sklearn.linear_model import ElasticNet, Ridge
from sklearn.preprocessing import StandardScaler
from statsmodels.regression.linear_model import OLS, WLS
from statsmodels.stats.stattools import durbin_watson

from fitscope import diagnostics, elastic_net, equivalents, inference, ols, polyfit
from support.closeness import assert_close
from support.data import linear_problem, normal

X, Y = linear_problem(3, 200, 4)
WEIGHTS = np.exp(2 * normal("weights", 200))


def both(kind):
    if kind == "cubic":
        x, A = X[:, 0], X[:, :1] ** np.arange(4)
        return polyfit(x, Y, 3, weights=WEIGHTS), WLS(Y, A, WEIGHTS), x, A
    A = np.column_stack([np.ones(len(Y)), X]) if kind == "plane" else X
    return ols(X, Y, kind == "plane", weights=WEIGHTS), WLS(Y, A, WEIGHTS), X, A


@pytest.mark.parametrize("errors", ["classical", "hc3"])
@pytest.mark.parametrize("kind", ["plane", "no intercept", "cubic"])
def test_inference(kind, errors):
    fit, model, rows, A = both(kind)
    oracle = model.fit(cov_type="HC3" if errors == "hc3" else "nonrobust", use_t=True)
    result = inference(fit, 0.9, errors=errors)
    bands = oracle.get_prediction(A[:7], weights=WEIGHTS[:7])
    for ours, theirs in [
        (fit.parameters, oracle.params),
        (fit.residuals, oracle.resid),
        ([fit.r2, fit.adj_r2, fit.rss], [oracle.rsquared, oracle.rsquared_adj, oracle.ssr]),
        ([fit.aic, fit.bic], [oracle.aic + 2, oracle.bic + np.log(len(Y))]),  # It leaves out σ.
        ([result.sigma**2, result.f, result.f_p], [oracle.scale, oracle.fvalue, oracle.f_pvalue]),
        (result.stderr, oracle.bse),
        (result.p, oracle.pvalues),
        (result.intervals, oracle.conf_int(0.1)),
        (result.confidence_interval(rows[:7]), bands.conf_int(alpha=0.1).T),
        (
            result.prediction_interval(rows[:7], weights=WEIGHTS[:7]),
            bands.conf_int(obs=True, alpha=0.1).T,
        ),
    ]:
        assert_close(ours, theirs, rel=1e-8)


@pytest.mark.parametrize("kind", ["plane", "no intercept", "cubic"])
def test_diagnostics_are_those_of_the_rows_times_the_roots_of_their_weights(kind):
    fit, model, _, _ = both(kind)
    oracle = OLS(model.wendog, model.wexog).fit()
    report, influence = diagnostics(fit), oracle.get_influence()
    for ours, theirs in [
        (report.leverage, influence.hat_matrix_diag),
        (report.studentized, influence.resid_studentized_internal),
        (report.cooks, influence.cooks_distance[0]),
        (report.independence.statistic, durbin_watson(oracle.resid)),
    ]:
        assert_close(ours, theirs, rel=1e-8)


@pytest.mark.parametrize("kind", ["plane", "cubic"])
def test_vif(kind):
    fit, _, _, A = both(kind)
    others = (WLS(A[:, j], np.delete(A, j, axis=1), WEIGHTS).fit() for j in range(1, A.shape[1]))
    assert_close(diagnostics(fit).vif, [1 / (1 - each.rsquared) for each in others], rel=1e-8)


@pytest.mark.parametrize("degree", [1, 3])
def test_the_test_for_a_curve_is_the_weighted_f_test(degree):
    x, y = X[:, 0], X[:, 0] + normal("noise", 200) / WEIGHTS**0.5
    small, large = (WLS(y, np.vander(x, degree + k), WEIGHTS).fit() for k in (1, 3))
    check = diagnostics(polyfit(x, y, degree, weights=WEIGHTS)).linearity
    assert_close([check.statistic, check.p], large.compare_f_test(small)[:2], rel=1e-8)


@pytest.mark.parametrize("mix", [0, 0.4, 1])
def test_penalized_fits_at_the_equivalent_settings(mix):
    weights = WEIGHTS * (np.arange(200) % 9 > 0)
    same = equivalents(Y, 60, mix, weights=weights)
    peer = ElasticNet(same.sklearn_alpha, l1_ratio=same.sklearn_l1_ratio, tol=1e-14)
    peer = peer if mix else Ridge(same.sklearn_alpha)
    scaler = StandardScaler().fit(X, sample_weight=weights)
    peer.fit(scaler.transform(X), Y, sample_weight=weights)
    fit = elastic_net(X, Y, 60, mix, weights=weights)
    assert_close(fit.coef, peer.coef_ / scaler.scale_, rel=1e-8)
    assert_close(fit.fitted, peer.predict(scaler.transform(X)), rel=1e-8)
