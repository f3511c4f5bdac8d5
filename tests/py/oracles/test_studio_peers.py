"""The studio's numbers against statsmodels, and its script against scikit-learn by running it."""

import csv
import io
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.linear_model import Lasso, LassoLars, Ridge
from sklearn.preprocessing import StandardScaler
from statsmodels.stats.outliers_influence import variance_inflation_factor

from fitscope.model.formula import written_name
from fitscope.views.studio import script
from support.reference import reference_file
from support.studio_views import Analysis, as_text

AWKWARD = [
    '"""); raise SystemExit #',
    "it's {a} \\",
    "=cmd|' /C calc'!A0",
    "größe\nin m²",
    "__proto__",
]


def real(name):
    return reference_file(f"sets/{name}.csv").read_bytes()


def awkward_file():
    random = np.random.default_rng(0)
    a, b = random.uniform(1, 9, (2, 80))
    groups = random.choice(["it's", 'a "b"', "back\\slash\nline", "=1"], 80)
    days = pd.Timestamp("2026-01-13") + pd.to_timedelta(random.integers(0, 900, 80), "D")
    frame = pd.DataFrame(
        dict(zip(AWKWARD, [a, b, groups, days, random.integers(0, 3, 80)], strict=True))
    )
    frame["price"] = np.exp(np.log(a) + b**2 / 40 + (groups == "=1") + random.normal(0, 0.2, 80))
    frame.iloc[7, 0] = np.nan
    return frame.to_csv(index=False)


def run(found):
    variables = {}
    exec(compile(found.script, "model.py", "exec"), variables)
    return variables


def assert_script_agrees(found):
    ran, model = run(found), found.model
    assert list(ran["features"]) == found.names
    assert ran["coef"] * model["unit"] == pytest.approx(
        model["estimate"][1:] * model["unit"], abs=1e-6
    )
    assert ran["intercept"] == pytest.approx(model["estimate"][0], rel=1e-5)
    scores = {each["method"]: each for each in found.comparison["methods"]}
    assert ran["rmse"] == pytest.approx(scores[model["method"]["name"]]["rmse"], rel=1e-6)


@pytest.mark.parametrize(
    ("name", "response", "label"),
    [("penguins", "body_mass_g", []), ("auto_raw", "mpg", "name"), ("hitters", "Salary", "Player")],
)
def test_the_coefficient_table_and_a_prediction_match_statsmodels(name, response, label):
    frame = pd.read_csv(io.BytesIO(real(name)), na_values="?").drop(columns=label).dropna()
    found = Analysis(real(name))
    X = pd.get_dummies(frame, prefix_sep=" = ", drop_first=True, dtype=float)[found.names]
    oracle = sm.OLS(frame[response], sm.add_constant(X)).fit()
    table = pd.read_csv(io.StringIO(found.csv("coefficients")), index_col="term")
    expected = [oracle.params, oracle.bse, oracle.tvalues, oracle.pvalues, oracle.conf_int()]
    np.testing.assert_allclose(table, np.column_stack(expected), rtol=1e-7)

    inflations = [variance_inflation_factor(oracle.model.exog, j + 1) for j in range(X.shape[1])]
    np.testing.assert_allclose(found.model["vif"], inflations, rtol=1e-7)

    fitted = pd.read_csv(io.StringIO(found.csv("fitted"))).query("status == 'used'")
    assert (fitted.row - 1).tolist() == frame.index.tolist()
    np.testing.assert_allclose(fitted.residual, oracle.resid, atol=1e-6)

    row = frame.index[5]
    predicted = found.predict(
        *(found.columns[term["column"]]["values"][row] for term in found.predictors)
    )
    bands = oracle.get_prediction().summary_frame().drop(columns="mean_se").iloc[5]
    assert [predicted["value"], *predicted["mean"], *predicted["single"]] == pytest.approx(
        list(bands)
    )


def test_powers_near_zero_are_the_textbook_ones():
    found = Analysis(real("auto_raw"), "mpg ~ poly(horsepower, 2)")
    expected = np.polyfit(found.sample.X[:, 0], found.sample.y, 2)[::-1]
    assert found.names == ["horsepower", "horsepower²"]
    assert found.model["estimate"] == pytest.approx(expected)


def test_a_wide_tables_lasso_matches_scikit_learn():
    found = Analysis(real("gasoline"), method="lasso")
    scaler = StandardScaler().fit(found.sample.X)
    oracle = LassoLars(found.model["lam"] / 120).fit(
        scaler.transform(found.sample.X), found.sample.y
    )
    assert found.model["estimate"][1:] == pytest.approx(oracle.coef_ / scaler.scale_, abs=1e-5)


def test_the_exported_path_matches_scikit_learn():
    found = Analysis(real("mtcars"))
    scaler = StandardScaler().fit(found.sample.X)
    _, *rows = csv.reader(io.StringIO(found.csv("path")))
    checked = [row for row in rows if float(row[1]) > 0.5][::7]
    assert {row[0] for row in checked} == {"ridge", "lasso"}
    for penalty, lam, _, *coef in checked:
        lasso = Lasso(float(lam) / 64, tol=1e-12, max_iter=10**5)
        oracle = lasso if penalty == "lasso" else Ridge(float(lam))
        oracle.fit(scaler.transform(found.sample.X), found.sample.y)
        assert np.array(coef, float) * scaler.scale_ == pytest.approx(oracle.coef_, abs=1e-7)


@pytest.mark.parametrize("method", ["ols", "ridge", "lasso"])
@pytest.mark.parametrize("packed", [False, True])
def test_the_script_reproduces_transforms_exclusions_and_folds(method, packed, monkeypatch):
    if packed:
        monkeypatch.setattr(script, "MOST_READABLE_CELLS", 0)
    a, b, groups = map(written_name, AWKWARD[:3])
    terms = f"log({a}) + poly({b}, 3) + {groups} + poly(`größe in m²`, 2) + factor(__proto__)"
    options = {"baselines": [(2, 2)], "excluded": [0, 11], "method": method}
    found = Analysis(awkward_file(), f"log(price) ~ {terms}", **options)
    assert (found.sample.n, len(found.names)) == (77, 11)
    assert_script_agrees(found)


@pytest.mark.parametrize(
    ("name", "method"), [("hitters", "lasso"), ("gasoline", "ridge"), ("gasoline", "ols")]
)
def test_the_script_reproduces_real_models(name, method):
    assert_script_agrees(Analysis(real(name), method=method))


def test_the_script_prints_any_name_to_a_pipe_of_any_encoding(tmp_path):
    found = Analysis(as_text(town=["Gdynia", "Łódź", "Åre"] * 2, y=[1, 3, 2, 5, 4, 8]))
    (tmp_path / "model.py").write_text(found.script, encoding="utf-8")
    printed = subprocess.check_output(
        [sys.executable, tmp_path / "model.py"], env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    ).decode("cp1252")
    assert "town = Åre" in printed
    assert r"town = \u0141ód\u017a" in printed
    assert "Held-out RMSE" in printed


def test_the_script_reproduces_a_lasso_with_no_penalty_and_too_few_rows():
    data = pd.DataFrame(np.random.default_rng(1).normal(size=(8, 13))).add_prefix("c")
    found = Analysis(data.to_csv(index=False), method="lasso", penalty=0.0)
    assert run(found)["coef"] == pytest.approx(found.model["estimate"][1:], abs=1e-6)


@pytest.mark.parametrize("penalty", ["min", "1se", 0.0, 25.0])
def test_the_script_picks_the_same_lasso_answer_among_many(penalty):
    random = np.random.default_rng(3)
    a, group = random.normal(size=60), random.integers(0, 3, 60)
    y = 2 * a + 3 * (group == 1) - 2 * (group == 2) + random.normal(size=60)
    town, code = np.array(["Ely", "Rye", "Wem"])[group], np.array(["p", "q", "r"])[group]
    content = as_text(a=a, town=town, code=code, y=y)
    found = Analysis(content, "y ~ a + town + code", method="lasso", penalty=penalty)
    assert len(found.names) == 5
    assert found.model["notes"][0].code.startswith("not-unique")
    assert run(found)["coef"] == pytest.approx(found.model["estimate"][1:], abs=1e-6)
