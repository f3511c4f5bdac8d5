"""Formulas on data frames and files, against statsmodels' formula interface."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from statsmodels.stats.anova import anova_lm

from fitscope import anova, inference, lm, read_table
from support.closeness import assert_close
from support.reference import reference_file

SIMPLER = {
    "bill_length_mm": "a",
    "bill_depth_mm": "b",
    "body_mass_g": "y",
    "species": "f",
    "sex": "g",
}


@pytest.fixture(scope="module")
def penguins():
    return pd.read_csv(reference_file("sets/penguins.csv")).rename(columns=SIMPLER)


def in_patsy(formula):
    return re.sub(r"(log|sqrt)\(", r"np.\1(", formula).replace("^", "**").replace("factor", "C")


@pytest.mark.parametrize(
    "formula",
    [
        "y ~ a * f + g",
        "log(y) ~ (a + b + g)^2",
        "y ~ 0 + f + sqrt(a):f",
        "y ~ f * g * b - f:g:b",
        "I(1000 / y) ~ a + I(a^2) + factor(year)",
    ],
)
def test_fits_and_predictions_equal_statsmodels(penguins, formula):
    ours = lm(formula, penguins, weights="b")
    theirs = smf.wls(in_patsy(formula), penguins, weights=penguins["b"]).fit()
    tests = inference(ours)
    assert ours.n == theirs.nobs
    # patsy puts the categories' columns first.
    assert_close(np.sort(ours.parameters), np.sort(theirs.params), rel=1e-8)
    assert_close(np.sort(tests.stderr), np.sort(theirs.bse), rel=1e-8)
    new = penguins.dropna().iloc[::40, ::-1]
    bands = theirs.get_prediction(new, weights=new["b"]).summary_frame()
    assert_close(tests.confidence_interval(new).lower, bands["mean_ci_lower"], rel=1e-9)
    upper = tests.prediction_interval(new, weights=new["b"]).upper
    assert_close(upper, bands["obs_ci_upper"], rel=1e-9)
    assert_close(ours.predict(new.iloc[3]), [bands["mean"].iloc[3]], rel=1e-9)


@pytest.mark.parametrize("errors", ["classical", "hc3"])
@pytest.mark.parametrize("formula", ["y ~ f + g + a", "y ~ f * g * a + b"])
def test_type_two_equals_statsmodels(penguins, formula, errors):
    ours = anova(lm(formula, penguins), errors=errors)
    robust = "hc3" if errors == "hc3" else None
    theirs = anova_lm(smf.ols(formula, penguins).fit(), typ=2, robust=robust).loc[list(ours.terms)]
    assert ours.df.tolist() == theirs["df"].tolist()
    assert_close(ours.f, theirs["F"], rel=1e-7)
    assert_close(ours.p, theirs["PR(>F)"], rel=1e-6)


def test_a_table_gives_what_its_data_frame_gives():
    path = reference_file("sets/penguins.csv")
    table, frame = read_table(path.read_bytes(), path.name), pd.read_csv(path)
    from_table, from_frame = (lm("body_mass_g ~ .", data) for data in (table, frame))
    assert from_table.names == from_frame.names
    assert_close(from_table.predict(frame), from_frame.predict(table))
    assert_close(from_table.predict(table.columns), from_frame.predict(frame))


def test_pandas_own_types_keep_their_gaps_and_their_order():
    frame = pd.DataFrame(
        {
            "size": pd.Categorical(
                ["small", "large", None, *["small", "large"] * 3], ["small", "large"]
            ),
            "n": pd.array([1, 2, 3, None, 5, 7, 6, 9, 4], "Int64"),
            "on": pd.array([True, False, True, True, None, False, True, True, False], "boolean"),
            "day": pd.date_range("2024-01-01", periods=9, tz="Europe/Paris"),
            "word": pd.array([None, *"abababab"], "string"),
            "y": np.arange(9, dtype=np.float32),
        }
    )
    assert lm("y ~ size + n + on", frame).names == ("size = large", "n", "on = True")
    assert lm("y ~ size + n + on + word", frame).n == 5
    assert_close(lm("y ~ day", frame).coef, [1])
    with pytest.raises(ValueError, match="two columns called n"):
        lm("y ~ n", frame.rename(columns={"on": "n"}))
