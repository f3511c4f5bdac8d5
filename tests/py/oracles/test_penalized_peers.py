"""Penalized fits beside scikit-learn and glmnet, at the settings that `equivalents` gives."""

import shutil
import subprocess
import tracemalloc

import numpy as np
import pytest
from sklearn import linear_model
from sklearn.model_selection import PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import fitscope
from fitscope import cross_validate
from support.closeness import assert_close
from support.data import linear_problem
from support.optimality import correlated

MIXES = [0.0, 0.3, 1.0]
X, y = correlated(0, 60, 8, 0.7)
X, y = X * np.arange(1, 9) + 5, 7 * y


@pytest.mark.parametrize("mix", MIXES)
@pytest.mark.parametrize("standardize", [True, False])
def test_scikit_learn_gives_the_same_fit(mix, standardize):
    same = fitscope.equivalents(y, 40, mix)
    peer = getattr(linear_model, same.sklearn_estimator)(same.sklearn_alpha, tol=1e-13)
    if same.sklearn_estimator == "ElasticNet":
        peer.set_params(l1_ratio=same.sklearn_l1_ratio)
    peer = make_pipeline(StandardScaler(with_std=standardize), peer).fit(X, y)
    ours = fitscope.elastic_net(X, y, 40, mix, standardize)
    assert_close(ours.fitted, peer.predict(X), absolute=1e-8)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_glmnet_gives_the_same_fit():
    cases = [(mix, standardize) for mix in MIXES for standardize in (True, False)]
    script = [
        "if (!suppressMessages(require(glmnet))) quit(status = 3)",
        f"data <- matrix(scan('stdin', quiet = TRUE), {len(y)}, byrow = TRUE)",
    ]
    for mix, standardize in cases:
        same = fitscope.equivalents(y, 40, mix)
        script.append(
            f"fit <- glmnet(data[, -1], data[, 1], alpha = {same.glmnet_alpha}, thresh = 1e-20, "
            f"lambda = {same.glmnet_lambda}, standardize = {int(standardize)}); "
            "cat(format(as.numeric(fit$beta), digits = 15), fill = 999)"
        )
    numbers = " ".join(map(str, np.c_[y, X].ravel()))
    done = subprocess.run(
        ["Rscript", "-e", "; ".join(script)], input=numbers, capture_output=True, text=True
    )
    if done.returncode == 3:
        pytest.skip("glmnet is not installed")
    assert done.returncode == 0, done.stderr
    ours = [fitscope.elastic_net(X, y, 40, *case).coef for case in cases]
    assert_close(ours, np.loadtxt(done.stdout.splitlines()), absolute=1e-7)


def test_the_knots_are_those_of_lars():
    Z = StandardScaler().fit_transform(X)
    alphas, _, coefs = linear_model.lars_path(Z, y - y.mean(), method="lasso")
    ours = fitscope.path(Z, y)
    assert_close(ours.knots, 2 * len(y) * alphas[:-1], rel=1e-9)
    assert_close(ours.over([*ours.knots, 0]).coefs, coefs.T, absolute=1e-9)


def test_cross_validation_matches_lasso_cv_on_raw_columns():
    ours = cross_validate(X, y, standardize=False)
    peer = linear_model.LassoCV(
        alphas=ours.lambdas / (2 * len(y)), cv=PredefinedSplit(ours.folds), tol=1e-12
    ).fit(X, y)
    assert_close(ours.mse, peer.mse_path_.mean(axis=1), rel=1e-8)
    assert_close(ours.lambda_min, 2 * len(y) * peer.alpha_)


def test_memory_is_a_small_multiple_of_the_data():
    X, y = (np.concatenate([part] * 40) for part in linear_problem(0, 1000, 10))
    tracemalloc.start()
    cross_validate(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert X.nbytes < peak < 4 * X.nbytes
