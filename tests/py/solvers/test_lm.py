"""`lm` and `design` on named data: R's figures, the hard cases, and what is refused."""

import pickle
from datetime import UTC, date, datetime, timedelta, timezone

import numpy as np
import pytest

from fitscope import design, inference, lm, ols, ridge
from support.closeness import assert_close
from support.data import trial

Y = [1, 3, 2, 5, 4]


def codes(result):
    return [note.code for note in result.notes]


def test_a_weighted_model_with_an_interaction_equals_rs():
    # m <- lm(log(y) ~ a*f + sqrt(b), d, weights = w); summary(m); AIC(m); predict(m, new, …)
    fit = lm("log(y) ~ a*f + sqrt(b)", trial(), weights="w")
    tests, new = inference(fit), {"f": ["r", "p"], "b": [1, 4], "a": [2, 20]}
    assert fit.names == ("a", "f = q", "f = r", "sqrt(b)", "a:(f = q)", "a:(f = r)")
    assert_close(fit.parameters[::3], [1.4396461534793703, 0.2365840049676436, -0.0383672469050177])
    assert_close(tests.stderr[::3], [0.0870860413289536, 0.1182312718043294, 0.0187848310808040])
    assert_close(fit.aic, -28.719194938729)
    assert_close(fit.predict(new), [1.86547519514073, 3.09503739517754])
    assert_close(tests.confidence_interval(new).lower, [1.71468487320892, 2.77181261662061])
    upper = tests.prediction_interval(new, weights=2).upper
    assert_close(upper, [2.18912578533056, 3.52687792224176])


@pytest.mark.parametrize(
    ("right", "x", "y", "parameters"),
    [
        ("x", 1.7e12 + 1000 * np.arange(5), Y, [-1359999998.6, 0.0008]),
        ("x", 1e-20 * np.arange(1, 6), Y, [0.6, 8e19]),
        ("poly(x, 4)", 100_000 * np.arange(6), [0, 1, 16, 81, 256, 625], [0, 0, 0, 0, 1e-20]),
        ("I(x^4)", np.arange(6, dtype=np.int32) * 1000, np.arange(6) ** 4, [0, 1e-12]),
        ("x", [0.1, 0.1, 0.1], [1, 2, 4], [7 / 3, 0]),
        ("x", [1, 2, 3], [0.1, 0.1, 0.1], [0.1, 0]),
        ("0 + x", [1, 2, 3], [11, 10, 12], [67 / 14]),
        ("x", [1, 3], [2, 8], [-1, 3]),
        ("x", [0, 1, 2, 3, 4], [1, 3, None, 7, 9], [1, 2]),
        ("0 + x", ["only"] * 5, Y, [3]),
        ("1", [0, 0, 0, 0, 0], Y, [3]),
    ],
)
def test_hard_cases(right, x, y, parameters):
    assert_close(lm(f"y ~ {right}", {"x": x, "y": y}).parameters, parameters, absolute=1e-30)


@pytest.mark.parametrize("x", [1000 + np.arange(5) / 100, 1.7e12 + 1000 * np.arange(5)])
def test_a_polynomial_far_from_zero_keeps_its_digits(x):
    fit = lm("y ~ poly(x, 2)", {"x": x, "y": [5, 2, 1, 2, 5]})
    assert fit.names == ("x", "x²")
    assert_close(fit.coef[1], (x[1] - x[0]) ** -2, rel=1e-10)
    assert_close(fit.predict({"x": x[4] + (x[1] - x[0])}), [10], rel=1e-9)


def test_powers_that_cannot_be_told_apart_are_centred():
    data = trial() | {"t": 1.7e12 + np.arange(30)}
    fit, by_hand = lm("y ~ poly(t, 2) + a", data), lm("y ~ poly(t - 1.7e12, 2) + a", data)
    assert (codes(fit), codes(by_hand)) == (["centred-powers"], [])
    assert fit.names[1] == "(t − 1700000000010)²"
    assert_close(fit.predict(data), by_hand.fitted, rel=1e-10)
    # Without an intercept, a shift would be another model.
    assert "centre-powers" in codes(lm("y ~ 0 + poly(t, 3) + a", data))


def test_the_mean_alone_has_its_standard_error():
    fit = lm("y ~ 1", {"y": Y})
    assert_close(inference(fit).stderr, [0.5**0.5])
    assert_close(fit.predict({"any": [7, 8]}), [3, 3])
    assert_close(fit.predict({}), [3])
    assert "intercept" in repr(fit) + repr(inference(fit))


def test_incomplete_rows_are_left_out_with_a_note_and_predicted_as_nan():
    data = {
        "y": [1, 3, 5, np.nan, 9, 12, 14, 0, 0],
        "x": [0, 1, 2, 3, 4, 5, 6, None, 8],
        "g": ["a", "a", "a", "lost", "a", "b", "b", "a", ""],
        "unused": [None] * 9,
    }
    fit = lm("y ~ x + g", data)
    assert fit.names == ("x", "g = b")
    assert_close(fit.parameters, [1, 2, 1])
    assert fit.notes[0] == "3 rows of 9 are left out for a missing value, in y, x and g."
    assert design("y ~ x + g", data).rows.tolist() == [0, 1, 2, 4, 5, 6]
    new = {"x": [1, None, 1], "g": ["b", "b", None]}
    assert_close(fit.predict(new), [4, np.nan, np.nan])
    assert np.isnan(inference(fit).confidence_interval(new).lower).tolist() == [False, True, True]


def test_weights_are_numbers_a_column_or_arithmetic():
    data = trial()
    expected = ols(data["a"], data["y"], weights=1 / data["a"] ** 2)
    for weights in (1 / data["a"] ** 2, "1/a^2", "my w"):
        fit = lm("y ~ a", data | {"my w": 1 / data["a"] ** 2}, weights=weights)
        assert_close(fit.parameters, expected.parameters)
        interval = inference(fit).prediction_interval({"a": 4})
        assert_close(interval, inference(expected).prediction_interval([4], weights=1 / 16))
    assert "w" not in lm("y ~ .", data, weights="w").names
    assert lm("y ~ a", data, weights=[None, 0, *[1] * 28]).n == 28


def test_a_baseline_can_be_chosen_and_numbers_can_be_categories():
    data = {"k": [4, 6, 8, 6], "g": list("abcb"), "y": [1, 2, 7, 4]}
    fit = lm('y ~ factor(g, baseline = "b")', data)
    assert dict(zip(fit.names, fit.coef.round(9), strict=True)) == {"g = a": -2, "g = c": 4}
    assert lm("y ~ factor(k, baseline = 8)", data).names == ("k = 4", "k = 6")


def test_true_and_false_are_categories_except_in_arithmetic():
    data = {"on": [True, False, True, False], "y": [3, 1, 5, 1]}
    fit = lm("y ~ 0 + on", data)
    assert fit.names == ("on = False", "on = True")
    assert_close(fit.predict({"on": True}), [4])
    assert_close(lm("y ~ I(2 * on)", data).coef, [1.5])


def test_dates_are_days_however_they_come():
    days = np.array(["2024-03-01", "2024-03-03", "NaT", "2024-03-06"], "datetime64[D]")
    east = timezone(timedelta(hours=6))
    for column in (days, days.astype("datetime64[ns]"), days.tolist()):
        fit = lm("y ~ day", {"day": column, "y": [0, 4, 99, 10]})
        assert_close(fit.coef, [2])
        new = [date(2024, 3, 2), datetime(2024, 3, 2, 18, tzinfo=east)]
        assert_close(fit.predict({"day": new}), [2, 3])
    assert_close(fit.predict({"day": datetime(2024, 3, 2, tzinfo=UTC)}), [2])


def test_a_design_serves_any_method_and_any_rows():
    data = trial()
    spelt_out = design("y ~ a + f", data)
    X, y, names = spelt_out
    assert names == ("a", "f = q", "f = r")
    assert spelt_out.matrix({"f": "r", "a": [1, 2]}).tolist() == [[1, 0, 1], [2, 0, 1]]
    assert_close(ridge(X, y, 0, names=names).coef, lm("y ~ a + f", data).coef, rel=1e-10)


def test_a_fit_keeps_its_own_copy_and_can_be_pickled():
    data = trial()
    fit = lm("y ~ a * f", data)
    expected = fit.predict(data)
    data["y"][:] = 0
    assert_close(pickle.loads(pickle.dumps(fit)).predict(data), expected)
    assert_close(fit.fitted, expected)


@pytest.mark.parametrize(
    ("formula", "changes", "weights", "message"),
    [
        ("y ~ log(b)", {}, None, "b is 0 or negative in 2 rows, starting with row 13"),
        ("y ~ log(f)", {}, None, r"f holds categories, but log\(f\) needs numbers"),
        ("f ~ a", {}, None, "f holds categories, but the response needs numbers"),
        ("y ~ factor(f, baseline = 'z')", {}, None, "no category “z”.*It has p, q and r"),
        ("y ~ a", {"a": [1, 2]}, None, "y has 30 values, but a has 2"),
        ("y ~ a", {"a": [1, "n/a"] * 15}, None, "a mixes .* row 2 has the text 'n/a'"),
        ("y ~ a", {"a": [1, np.inf, *[2] * 28]}, None, "a is infinite in row 2"),
        ("y ~ a", {"a": np.ones((30, 2))}, None, "a must be one column"),
        ("y ~ a", {"a": [None] * 30}, None, "No row is left to fit: each lacks a value in a"),
        ("y ~ a", {"a": [], "y": []}, None, "the data is empty"),
        ("y ~ a", {"a": [None, *range(29)]}, [1, 1, -2, *[1] * 27], "row 3 has -2"),
        ("y ~ a", {}, [1, 2], "30 rows but weights has 2"),
        ("y ~ a", {}, "1/b", "b is 0 in 2 rows, starting with row 13"),
        ("y ~ a", {}, "wt", "no column “wt”"),
        ("y ~ a", {}, "f", "f holds text, but weights must be numbers"),
        (
            "y ~ factor(y):factor(a):factor(b):factor(w):f",
            {},
            None,
            "features, and the limit for 30 rows",
        ),
    ],
)
def test_bad_data_is_refused_by_name_and_row(formula, changes, weights, message):
    with pytest.raises(ValueError, match=message):
        lm(formula, trial() | changes, weights=weights)


@pytest.mark.parametrize(
    ("new", "message"),
    [
        (
            {"a": 1, "f": ["p", "s"]},
            "f = s in row 2, and that is a category that the model has not",
        ),
        ({"a": 1}, "lacks the model's f: it has a"),
        ({"a": "one", "f": "p"}, "a holds text here, but the model was fitted to numbers"),
        ({"a": [1, 2], "f": ["p"] * 3}, "a has 2 values, but f has 3"),
        ({"a": -1, "f": "p"}, "a is 0 or negative, and only"),
        ([[1, 0, 0]], "needs new rows by name"),
    ],
)
def test_bad_new_rows_are_refused(new, message):
    with pytest.raises(ValueError, match=message):
        lm("y ~ log(a) + f", trial()).predict(new)


def test_plain_columns_can_also_be_given_in_order():
    fit = lm("y ~ a + b", trial())
    assert_close(fit.predict([[1, 2]]), fit.predict({"b": 2, "a": 1}))


def test_the_intercept_alone_explains_exactly_nothing():
    for n in range(3, 40):
        assert lm("y ~ 1", {"y": np.sqrt(np.arange(n))}).r2 == 0
