"""Weighted fits and robust errors beside statsmodels and scikit-learn."""

import numpy as np
import pytest
from statsmodels.regression.linear_model import WLS

from fitscope import inference, ols, polyfit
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
