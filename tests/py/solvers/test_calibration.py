"""A calibration whose noise is proportional to x, beside R 4, and x from y in awkward cases."""

import numpy as np
import pytest

from fitscope import inference, lm, ols, polyfit
from support.closeness import assert_close
from support.data import normal

X = np.repeat([1.0, 2, 5, 10, 20, 50, 100], 2)
Y = np.array([2.61, 2.38, 4.72, 4.31, 10.1, 11.2, 21.6, 19.4, 38.2, 42.9, 106, 97.3, 188, 211])
LINE = inference(ols(X, Y, weights=1 / X**2))


def codes(result):
    return [note.code for note in result.notes]


def test_the_summary_is_rs():
    """m <- lm(y ~ x, weights = 1/x^2); summary(m); AIC(m); BIC(m)"""
    fit = LINE.fit
    assert_close(LINE.estimates, [0.4904065084309, 2.0094336805928])
    assert_close(LINE.stderr, [0.09351151706460, 0.04034486722941])
    assert_close(LINE.p, [2.063029701755e-04, 2.813831569024e-15], rel=1e-11)
    assert_close(
        [LINE.sigma, fit.adj_r2, LINE.f], [0.1181421497321, 0.9947847300252, 2480.6801608932]
    )
    assert_close([fit.aic, fit.bic], [48.2402838338864, 50.1574558227322])


def test_a_new_observation_is_weighted_by_the_same_rule():
    """predict(m, data.frame(x = 30), interval = "prediction", weights = 1/900)"""
    assert_close(LINE.prediction_interval(30), [[52.65179665092], [68.89503720151]])


def test_x_from_y_is_massarts():
    """Equation 8.28 of the Handbook of Chemometrics, with ws = 1/x², evaluated in R."""
    found = LINE.inverse_prediction([8, 150])
    assert_close(found.x, [3.7371691159041, 74.403845688233])
    assert_close(found.stderr, [0.2274341515007, 4.613385062307])
    assert_close(found.lower, [3.2416326687100, 64.352143126284])
    assert_close(found.upper, [4.2327055630983, 84.455548250183])
    assert not found.notes
    assert_close(LINE.inverse_prediction(150, replicates=3).stderr, [2.919919519879])
    assert_close(LINE.inverse_prediction(150, weights=3 / found.x[1] ** 2).stderr, [2.919919519879])


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("degree", "weights", "y", "method", "expected"),
    [
        (1, 1 / X**2, 150, "inversion", [74.40384568823, 65.55050163339, 86.02912762913]),
        (1, None, 150, "inversion", [74.87588823214, 68.73684141820, 81.20727428451]),
        (2, 1 / X**2, 50, None, [24.59545828916, 21.51000686438, 28.69022077339]),
    ],
)
def test_inversion_is_where_rs_prediction_band_meets_y(sign, degree, weights, y, method, expected):
    """uniroot on each column of predict(m, interval = "prediction", weights = 1/x^2) − y"""
    result = inference(polyfit(X, sign * Y, degree, weights=weights))
    found = result.inverse_prediction(sign * y, method=method)
    assert_close([*found.x, *found.lower, *found.upper], expected, rel=1e-11)


@pytest.mark.parametrize(
    ("weights", "at_30"),
    [
        (7 / X, 7 / 30),
        (X**-0.5, 30**-0.5),
        (np.round(1 / X**2, 6), 1 / 900),
        (1 / Y**2, None),
        (np.arange(14) % 3 + 1, 1),
        (np.full(14, 0.2), 0.2),
    ],
)
def test_the_rule_behind_the_weights_is_recognized(weights, at_30):
    result = inference(ols(X, Y, weights=weights))
    given = result.prediction_interval(30, weights=at_30 or result.fit.predict(30) ** -2)
    assert_close(result.prediction_interval(30), given)


def test_weights_with_no_rule_need_that_of_the_new_observation():
    result = inference(ols(X, Y, weights=np.exp(normal(1, 14))))
    for interval in [result.prediction_interval, result.inverse_prediction]:
        with pytest.raises(ValueError, match="Pass it as weights="):
            interval(30)
        with pytest.raises(ValueError, match="must be above 0, not 0"):
            interval(30, weights=0)
        with pytest.raises(ValueError, match="one number or 3, not 2"):
            interval([1, 2, 3], weights=[1, 2])


def test_timestamps_keep_their_digits():
    y = np.array([1, 3, 2, 5, 4, 6.0])
    near = inference(ols(np.arange(6), y)).inverse_prediction(4)
    far = inference(ols(1.7e12 + np.arange(6), 1.7e12 + y)).inverse_prediction(1.7e12 + 4)
    assert_close(far.x - 1.7e12, near.x, absolute=3e-4)
    assert_close(far.stderr, near.stderr, rel=1e-4)


def test_one_standard_and_the_origin_make_a_calibration():
    found = inference(ols([5, 5, 5], [9.9, 10, 10.1], intercept=False)).inverse_prediction(4)
    assert_close([*found.x, *found.stderr], [2, 0.05 * (1 + 4 / 75) ** 0.5])


@pytest.mark.parametrize("method", ["wald", "inversion"])
def test_what_the_fit_cannot_tell_is_said(method):
    def read(x, y, reading):
        return inference(ols(x, y)).inverse_prediction(reading, method=method)

    for x, y in [([1, 2, 3], [0.1, 0.7, 0.1]), ([1, 2, 3], [4, 4, 4]), ([2, 2, 2], [1, 2, 4])]:
        assert codes(read(x, y, 1)) == ["no-slope"]
        assert np.isnan(read(x, y, 1).x).all()
    weak = read([1, 2, 3, 4, 5], [1, 3, 2, 5, 4], 3)
    assert (weak.lower[0], weak.upper[0], codes(weak)) == (-np.inf, np.inf, ["unclear-slope"])
    two = read([1, 3], [2, 8], 5)
    assert_close([two.x, two.lower], [[2], [np.nan]])
    assert codes(two) == ["no-residual-df"]
    perfect = read([1, 2, 3], [3, 5, 7], 21)
    assert_close([perfect.x, perfect.lower, perfect.upper], [[10]] * 3)
    assert codes(perfect) == ["extrapolation"]


def test_a_curve_is_read_only_as_far_as_it_keeps_its_direction():
    x = np.arange(9.0)
    y = x * (20 - x) + normal(2, 9)
    found = inference(polyfit(x, y, 2)).inverse_prediction([50, 99, 120])
    assert np.isfinite([found.upper[0], found.lower[1]]).all()
    assert found.upper[1] == np.inf
    assert np.isnan([found.x[2], found.lower[2]]).all()
    assert codes(found) == ["not-reached", "open-interval", "extrapolation"]
    with pytest.raises(ValueError, match="The curve turns"):
        inference(polyfit(x, x * (10 - x), 2)).inverse_prediction(9)


@pytest.mark.parametrize("formula", ["y ~ x + I(x^2)", "y ~ poly(x, 2)"])
def test_a_curve_by_formula_is_read_as_the_same_curve(formula):
    found = inference(lm(formula, {"x": X, "y": Y}, weights="1/x^2")).inverse_prediction(50)
    expected = [24.59545828916, 21.51000686438, 28.69022077339]
    assert_close([*found.x, *found.lower, *found.upper], expected, rel=1e-11)


def test_a_transformed_predictor_is_read_in_its_own_units():
    readings = np.log([2.5, 40, 200])
    found = inference(lm("log(y) ~ log(x)", {"x": X, "y": Y})).inverse_prediction(readings)
    logs = inference(ols(np.log(X), np.log(Y))).inverse_prediction(readings, method="inversion")
    assert_close([found.x, found.lower, found.upper], np.exp([logs.x, logs.lower, logs.upper]))
    assert_close(found.stderr, found.x * logs.stderr, rel=1e-8)


def test_weights_that_a_formula_describes_serve_new_rows():
    result = inference(lm("y ~ x", {"x": X, "y": Y}, weights="1/(1 + x^2)"))
    assert_close(
        result.prediction_interval({"x": [3]}), result.prediction_interval([3], weights=0.1)
    )
    found = result.inverse_prediction(8)
    given = result.inverse_prediction(8, weights=1 / (1 + found.x**2))
    assert_close(found.upper, given.upper)


def test_several_predictors_or_categories_are_refused():
    with pytest.raises(ValueError, match="x is taken as categories"):
        inference(lm("y ~ factor(x)", {"x": X, "y": Y})).inverse_prediction(3)
    with pytest.raises(ValueError, match="one predictor, not 2"):
        inference(ols(normal(1, 14, 2), Y)).inverse_prediction(3)
