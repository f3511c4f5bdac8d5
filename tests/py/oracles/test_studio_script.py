"""The exported script is run, for each kind of model, and must give the studio's own figures."""

import numpy as np
import pandas as pd
import pytest

from fitscope.model.formula import written_name
from fitscope.model.validation import fold_numbers
from fitscope.views.studio.fitting import chosen_fit, chosen_inference, fit_rows
from fitscope.views.studio.resolved import resolve
from support.studio_views import Analysis

HOSTILE = {
    "a": '"""); raise SystemExit #',
    "b": "it's {b} \\ `",
    "f": "'] + __import__('os').abort() + data['",
    "w": "{0.__class__}",
}


def content():
    random = np.random.default_rng(5)
    a, b, w = random.uniform(1, 9, (3, 60))
    f, g = random.choice(["it's", '"{b}"', "\\"], 60), random.choice(["u", "v"], 60)
    y = 20 + a * (f == "\\") + a * b / 4 + random.standard_t(3, 60)
    w[4], a[9] = 0, np.nan
    columns = {"a": a, "b": b, "f": f, "g": g, "w": w, "year": 2000 + b.round(), "y": y}
    return pd.DataFrame(columns).rename(columns=HOSTILE).to_csv(index=False)


def analysis(formula, weights=None, **settings):
    names = {short: written_name(name) for short, name in HOSTILE.items()}
    weights = weights and weights.format(**names)
    return Analysis(content(), formula.format(**names), weights, **settings)


def assert_script_refits(found):
    ran = {}
    exec(compile(found.script, "model.py", "exec"), ran)
    resolved, method = resolve(found.description), found.chosen["method"]
    (fit, lam), sample = chosen_fit(resolved, method), resolved.sample
    assert list(ran["features"]) == found.names
    assert ran["estimates"] == pytest.approx(fit.parameters, rel=1e-6, abs=1e-8)
    assert ran["r2"] == pytest.approx(fit.r2)
    inferred = chosen_inference(resolved, method)
    if inferred and np.isfinite(inferred.stderr).all():
        assert ran["stderr"] == pytest.approx(inferred.stderr)

    folds, errors = fold_numbers(10, sample.n, seed=0), np.empty(sample.n)
    for fold in range(10):
        out = folds == fold
        trained = fit_rows(resolved, method, lam and lam * (~out).mean(), ~out)
        errors[out] = sample.y[out] - trained.predict(sample.X[out])
    assert ran["rmse"] == pytest.approx(np.average(errors**2, weights=sample.weights) ** 0.5, 1e-5)


@pytest.mark.parametrize(
    "formula",
    [
        "y ~ {a} * {f} * g",
        "sqrt(y) ~ poly(year, 2) * g + log10({a} + 1):{b}",
        "I(-100 / y^2) ~ poly({a} / ({b} - 10), 2) + I(2^-{b}):I({a} - 1) + exp(-abs({a}))",
        "y ~ 0 + {f} + {a}:g",
        "y ~ 0 + g + {f}:g + {a} + I(3 * {a})",
        "log2(y) ~ {f}:g + {b}",
    ],
)
def test_terms_of_every_kind(formula):
    assert_script_refits(analysis(formula))


@pytest.mark.parametrize("weights", [None, "{w} / {a}^2"])
@pytest.mark.parametrize(
    ("right", "settings"),
    [
        ("", {"errors": "hc3"}),
        ("0 +", {"errors": "hc3"}),
        ("", {"method": "huber"}),
        ("", {"method": "quantile", "quantile": 0.77}),
        ("0 +", {"method": "quantile", "quantile": 0.43}),
        ("", {"method": "ridge", "penalty": 4.0}),
        ("", {"method": "lasso", "penalty": 9.0}),
        ("", {"method": "elastic_net", "penalty": 9.0, "mix": 0.7}),
        ("", {"method": "elastic_net", "penalty": "1se", "mix": 0.0}),
    ],
)
def test_every_method_with_and_without_weights(right, settings, weights):
    assert_script_refits(analysis(f"y ~ {right} {{a}} * g + {{b}}", weights, **settings))
