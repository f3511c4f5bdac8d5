"""NIST's certified problems, and results published for real data."""

import json

import numpy as np
import pytest

from fitscope import diagnostics, inference, leave_one_out, ols, polyfit
from support.closeness import assert_close
from support.data import reference_rows, reference_set
from support.reference import reference_file

NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NIST += [f"Wampler{k}" for k in range(1, 6)]


def fit_nist(name, copies=1):
    problem = json.loads(reference_file(f"nist/{name}.json").read_text())
    X = np.array(problem["x"] * copies, dtype=float)
    y = np.array(problem["y"] * copies, dtype=float)
    certified = {key: np.array(value, dtype=float) for key, value in problem["certified"].items()}
    if problem["degree"] is None:
        return ols(X, y), certified
    return polyfit(X, y, problem["degree"], problem["intercept"]), certified


@pytest.mark.parametrize("name", NIST)
def test_nist_to_13_digits_and_standard_errors_to_10(name):
    fit, certified = fit_nist(name)
    result = inference(fit)
    assert_close(result.estimates, certified["coef"], rel=1e-13)
    assert_close(fit.r2, certified["r2"], rel=1e-11)
    if certified["residual_sd"] == 0:
        assert fit.is_perfect
    else:
        assert_close(result.stderr, certified["stderr"], rel=1e-10)
        assert_close(result.sigma, certified["residual_sd"], rel=1e-10)


@pytest.mark.parametrize("name", ["Longley", "Filip", "Wampler5"])
def test_nist_keeps_its_digits_when_the_rows_are_repeated_many_times(name):
    fit, certified = fit_nist(name, copies=300)
    assert_close(inference(fit).estimates, certified["coef"], rel=1e-13)


def test_mtcars():
    fit = ols(*reference_set("mtcars", "mpg", ["wt"])[:2])
    result = inference(fit)
    assert_close(result.estimates, [37.2851, -5.3445], absolute=5e-5)
    assert_close(result.stderr, [1.8776, 0.5591], absolute=5e-5)
    assert_close(result.sigma, 3.046, absolute=5e-4)
    assert_close(fit.r2, 0.7528, absolute=5e-5)


def test_prostate():
    X, y, _ = reference_set("prostate", "lpsa", drop=["train"])
    train = np.array([row["train"] == "T" for row in reference_rows("prostate")])
    X = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    fit = ols(X[train], y[train])
    published = [2.465, 0.680, 0.263, -0.141, 0.210, 0.305, -0.288, -0.021, 0.267]
    assert_close([fit.intercept, *fit.coef], published, absolute=5e-4)
    assert_close(fit.rss, 29.43, absolute=5e-3)
    assert_close(np.mean((fit.predict(X[~train]) - y[~train]) ** 2), 0.521, absolute=5e-4)
    assert_close(fit.r2_on(X[~train], y[~train]), 1 - 0.521 / y[~train].var(), absolute=5e-4)


def test_auto_leave_one_out_by_degree():
    x, y, _ = reference_set("auto", "mpg", ["horsepower"])
    published = [24.23151, 19.24821, 19.33498, 19.42443, 19.03321]
    published += [18.97864, 18.83305, 18.96115, 19.06863, 19.49093]
    errors = [leave_one_out(polyfit(x, y, degree)).mse for degree in range(1, 11)]
    assert_close(errors, published, absolute=5e-6)


def test_diabetes():
    assert_close(ols(*reference_set("diabetes", "y")[:2]).r2, 0.518, absolute=5e-4)


def test_anscombe_has_one_r2_and_four_stories():
    fits = [ols(*reference_set("anscombe", f"y{k}", [f"x{k}"])[:2]) for k in range(1, 5)]
    assert_close([fit.r2 for fit in fits], [0.667] * 4, absolute=1e-3)
    plain, curved, outlier, lever = map(diagnostics, fits)
    assert {check.verdict for check in plain.checks} == {"ok"}
    assert curved.linearity.verdict == outlier.normality.verdict == "violated"
    assert lever.leverage[7] == 1
    assert lever.linearity.verdict == lever.equal_variance.verdict == "undefined"


@pytest.mark.parametrize(("name", "response"), [("gasoline", "octane"), ("eyedata", "trim32")])
def test_wide_sets_are_interpolated_with_the_least_norm(name, response):
    X, y, names = reference_set(name, response)
    fit = ols(X, y, names=names)
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    assert (fit.rank, fit.is_perfect) == (len(y), True)
    assert_close(
        fit.coef * X.std(axis=0), np.linalg.pinv(Z, 1e-10) @ (y - y.mean()), absolute=1e-10
    )
    assert names[0] in fit.notes[0]
