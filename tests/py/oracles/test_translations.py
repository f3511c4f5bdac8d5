"""The calls that the path widget shows, run as they would be pasted."""

import numpy as np
import pytest
from sklearn import linear_model
from sklearn.dummy import DummyRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import fitscope
from fitscope.views.translations import calls_for
from support.data import linear_problem

X, Y = linear_problem("pasted", 50, 4)
X[:, 1] = 30 * X[:, 0] + 3 * X[:, 1]
DESIGNS = {"correlated": X, "collinear": np.column_stack([X, X[:, 0] + X[:, 2]]), "one": X[:, :1]}
NAMES = vars(linear_model) | {"make_pipeline": make_pipeline, "StandardScaler": StandardScaler}


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("mix", [0, 0.5, 1])
@pytest.mark.parametrize("standardize", [True, False])
def test_scikit_learn_gives_the_fit(design, mix, standardize):
    X = DESIGNS[design]
    path = fitscope.path(X, Y, "elastic_net", standardize, l1_ratio=mix)
    call = calls_for(path)["sklearn"]
    for lam in 0, 0.5, 30:
        text = call["text"].replace("λ", repr(call["per_lambda"] * lam)) if lam else call["at_zero"]
        model, fit = eval(text, NAMES).fit(X, Y), path.at(lam)
        assert model.predict(X) == pytest.approx(fit.fitted, abs=1e-7)
        if lam or path.unique_at_zero or mix == 0:
            coef = model[-1].coef_ / model[0].scale_ if standardize else model.coef_
            assert coef == pytest.approx(fit.coef, abs=1e-6)


@pytest.mark.parametrize("mix", [0, 0.5, 1])
@pytest.mark.parametrize("standardize", [True, False])
def test_scikit_learn_gives_the_weighted_fit(mix, standardize):
    weights = 1.0 + np.arange(len(Y)) % 7
    path = fitscope.path(X, Y, "elastic_net", standardize, l1_ratio=mix, weights=weights)
    call = calls_for(path)["sklearn"]
    given = NAMES | {"X": X, "y": Y, "weights": weights, "DummyRegressor": DummyRegressor}
    for text, fitted in [
        (call["text"].replace("λ", repr(call["per_lambda"] * 30)), path.at(30).fitted),
        (call["at_zero"], path.at(0).fitted),
        (call["at_infinity"], np.average(Y, weights=weights)),
    ]:
        assert eval(text, given).predict(X) == pytest.approx(fitted, abs=1e-7)


def test_glmnet_is_not_given_what_it_refuses():
    assert calls_for(fitscope.path(X[:, 0], Y))["glmnet"]["text"].startswith(
        "glmnet(cbind(x, 0), y"
    )
    assert calls_for(fitscope.path(X, 0 * Y))["glmnet"]["text"] == "lm(y ~ 1)"
