import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fitscope import huber, inference, ols, polyfit, quantile_regression
from fitscope.views import fit
from fitscope.views.equation import equation
from support.closeness import assert_close
from support.data import linear_problem
from support.views import sample_of, typed_back_in

Y = [1, 3, 2, 5, 4]


def test_small_slopes_are_not_rounded_away(line):
    assert line(range(1000, 6000, 1000), Y)["equation"] == "0.6 + 0.0008x"


def test_an_equation_has_no_stray_digits(line):
    for thousandths in range(1001, 10_000, 97):
        for scale in [-3, 0, 3]:
            height = float(f"{thousandths}e{scale - 3}")
            assert line([], [], yours=[0, height, 1, height])["your_equation"] == f"{height:.10g}"


def test_timestamps_keep_the_digits_that_the_intercept_needs(line):
    result = line(1.7e12 + 1000 * np.arange(5), Y)
    assert result["equation"] == "−1359999998.6 + 0.0008x"


def test_a_parabola_in_years_reads_back():
    x, y = np.arange(2020.0, 2025), np.array([2.0, 3, 5, 9, 14])
    shown = equation(polyfit(x, y, 2).model.parameters.tolist(), [2020, 2024], [2, 14])
    assert round(typed_back_in(shown, 2022), 3) == 5.171


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.integers(-20, 20), st.integers(-20, 20), st.integers(0, 9), st.floats(-5, 5))
def test_the_equation_reproduces_the_line_in_any_units(line, x_unit, y_unit, offset, tilt):
    x = (10.0**offset + np.arange(5)) * 10.0**x_unit
    y = (np.array(Y) + tilt * np.arange(5)) * 10.0**y_unit
    shown = line(x, y)["equation"]
    exact = (np.polyval([0.8 + tilt, 1.4], np.arange(5))) * 10.0**y_unit
    assert abs(typed_back_in(shown, x) - exact).max() <= 1.1e-3 * np.ptp(y)


@pytest.mark.parametrize(
    ("x", "y", "reason"),
    [
        ([], [], "no points"),
        ([1], [2], "one point"),
        ([0.1, 0.1, 0.1], [1, 2, 4], "same x"),
    ],
)
def test_no_slope_comes_with_its_reason(line, x, y, reason):
    result = line(x, y, span=[0, 1])
    assert "slope" not in result
    assert reason in result["notes"][0]


def test_constant_y_has_slope_zero_and_no_r2(line):
    result = line([1, 2, 3], [0.1] * 3)
    assert (result["slope"], result["equation"]) == (0, "0.1")
    assert math.isnan(result["r2"])
    assert "R² is undefined" in result["notes"][0]


def test_a_missing_value_is_left_out_and_counted(line):
    result = line(range(5), [1, 3, math.nan, 7, 9])
    assert (result["n"], result["equation"]) == (4, "1 + 2x")
    assert result["notes"] == ["1 row is left out for a missing value."]


def test_the_working_and_the_readers_line(line):
    result = line(range(1, 6), Y, yours=[0, 3, 1, 3], working=True)
    assert result["working"] == pytest.approx({"covariance": 1.6, "variance": 2})
    assert (result["rss"], result["your_rss"]) == pytest.approx((3.6, 10))


@pytest.mark.parametrize("n", [7, 3000])
@pytest.mark.parametrize(
    ("origin", "x_unit", "y_unit"), [(0, 1, 1), (1.7e15, 1, 1), (0, 1e200, 1e120), (0, 1e-200, 1)]
)
def test_every_number_is_that_of_ols(line, n, origin, x_unit, y_unit):
    X, y = linear_problem(1, n, 1)
    x, y = (origin + np.round(9 * X[:, 0])) * x_unit, y * y_unit
    low, high = float(x.min()), float(x.max())
    result = line(x, y, yours=[low, 0, high, y_unit], span=[low, high])
    expected, bands, centre = ols(x, y), result["bands"], result["centre"]
    for name in "intercept", "r2", "rss":
        assert_close(result[name], getattr(expected, name))
    assert_close(result["slope"], expected.coef[0])
    assert_close(centre["y"], expected.predict(centre["x"])[0])
    assert_close(result["your_rss"], np.sum((y - (x - low) / (high - low) * y_unit) ** 2))
    for name in "confidence", "prediction":
        interval = getattr(inference(expected), f"{name}_interval")(bands["x"])
        assert_close(
            [bands[name]["lower"], bands[name]["upper"]], interval, absolute=1e-12 * y_unit
        )


def test_a_slope_beyond_the_range_of_floats_is_refused(line):
    with pytest.raises(ValueError, match="beyond the range"):
        line([1e200, 2e200], [1e-200, 3e-200])


def test_two_points_have_no_bands(line):
    result = line([1, 3], [2, 8], span=[0, 4])
    assert "bands" not in result
    assert "no bands" in result["notes"][0]


@pytest.mark.parametrize("origin", [False, True])
def test_weights_and_the_origin_agree_with_ols(line, origin):
    X, y = linear_problem(3, 30, 1)
    x, weights = X[:, 0] + 2, np.append(0, 1000 * np.exp(X[1:, 0]))
    options = {"origin": origin, "uncertainty": True, "span": [-1, 5], "yours": [0, 1, 1, 3]}
    result = line(x, y, weights=weights, **options)
    expected = ols(x, y, intercept=not origin, weights=weights)
    tests, bands = inference(expected), result["bands"]
    for name in "n", "intercept", "r2", "rss":
        assert_close(result[name], getattr(expected, name))
    assert_close(result["slope"], expected.coef[0])
    assert_close(result["uncertainty"]["error"], tests.stderr[-1])
    assert_close(
        [result["uncertainty"][end] for end in ["lower", "upper"]],
        tests.intervals[-1],
    )
    assert_close(result["your_rss"], weights @ (y - 1 - 2 * x) ** 2)
    covariances = np.cov(x, y, aweights=weights)
    assert_close(result["r"], covariances[0, 1] / np.sqrt(covariances.diagonal().prod()))
    of_mean_weight = np.full(len(bands["x"]), weights[1:].mean())
    for name, interval in [
        ("confidence", tests.confidence_interval(bands["x"])),
        ("prediction", tests.prediction_interval(bands["x"], weights=of_mean_weight)),
    ]:
        assert_close([bands[name]["lower"], bands[name]["upper"]], interval)
    assert result["notes"][0] == "1 row is left out for a weight of 0."


@pytest.mark.parametrize(
    ("y", "weights", "cause"),
    [
        (Y, [1, -2, 1, 1, 1], "w holds -2"),
        (Y, [1, math.inf, 1, 1, 1], "w holds inf"),
        ([1, math.inf, 2, 3, 4], None, "y holds an infinite value"),
    ],
)
def test_bad_values_are_refused(line, y, weights, cause):
    with pytest.raises(ValueError, match=cause):
        line(range(5), y, weights=weights)


def test_every_reason_to_leave_out_a_row_is_counted_once(line):
    x, weights = [1, 2, 4, math.nan, 5, 6, 7, -8], [1, 1, 1, 0, math.nan, 1, 0, 1]
    result = line(x, range(8), weights=weights, group=[*"aaaaa", None, *"aa"], log_x=True)
    assert result["n"] == 3
    assert [(note.code, note[0]) for note in result["notes"]] == [
        ("rows-left-out", "3"),
        ("zero-weights", "1"),
        ("not-positive", "1"),
    ]
    assert line([1, 2], [1, 2], weights=[0, 0])["notes"][0].code == "no-points"


def test_each_group_slopes_down_while_the_pooled_line_slopes_up(line):
    group = ["Adélie"] * 3 + ["🐧"] * 3 + ["lone"]
    x, y = [1, 2, 3, 7, 8, 9, 5], [3, 2, 1, 11, 9, 7, 5]
    result = line(x, y, group=group)
    first, lone, last = result["groups"]
    assert (first["name"], first["equation"], first["r"]) == ("Adélie", "4 − 1x", pytest.approx(-1))
    assert (last["name"], last["equation"], last["x_range"]) == ("🐧", "25 − 2x", [7, 9])
    assert (lone["n"], "slope" in lone) == (1, False)
    assert result["slope"] == pytest.approx(57 / 58)
    assert not result["is_simpsons_paradox"]  # A lone point has no slope to oppose it with.
    assert line(x[:6], y[:6], group=group[:6])["is_simpsons_paradox"]
    assert not line(x[:6], [3, 2, 1, 7, 9, 11], group=group[:6])["is_simpsons_paradox"]
    with pytest.raises(ValueError, match="g has 13 groups"):
        line(range(13), range(13), group=list("abcdefghijklm"))


def test_log_axes_find_a_power_law_and_a_steady_growth(line):
    x = np.array([1.0, 2, 5, 30, 400])
    power = line(x, 70 * x**0.75, log_x=True, log_y=True)
    assert (power["left"], power["equation"]) == ("log₁₀(y)", "1.845 + 0.75 × log₁₀(x)")
    assert (power["unlogged"], power["effect"]) == ("70 × x^0.75", pytest.approx(2**0.75))
    assert line(x, 3 + np.log2(x), log_x=True)["effect"] == pytest.approx(1)

    years = np.arange(2000.0, 2010)
    growth = line(years, 50 * 1.0312345 ** (years - 2000), log_y=True, origin=True)
    assert growth["effect"] == pytest.approx(1.0312345)
    assert typed_back_in(growth["unlogged"].replace("^", "**"), 2000) == pytest.approx(50, 1e-3)
    assert [note.code for note in growth["notes"]] == ["no-origin"]


def test_the_readers_equation_needs_no_points(line):
    assert line([], [], yours=[2, 1, 6, -1])["your_equation"] == "2 − 0.5x"


def test_one_point_fixes_a_line_through_the_origin_unless_it_is_at_0(line):
    result = line([2], [3], origin=True, uncertainty=True)
    assert (result["equation"], result["notes"][-1].code) == ("1.5x", "no-residual-df")
    assert "slope" not in line([0, 0], [1, 2], origin=True)


@pytest.mark.parametrize("origin", [False, True])
def test_robust_lines_are_the_librarys_and_resist_an_outlier(origin):
    x, weights = np.arange(1.0, 12), 1 + np.arange(11.0) % 3
    y = np.append(2 * x[:-1] + np.sin(x[:-1]) / 4, -40)
    sample = sample_of(y, x=x)
    sample.weights = weights
    result = fit.view(sample, origin=origin, robust=["least-absolute", "huber"])
    assert result["slope"] < 1
    for robust, solve in zip(result["robust"], [quantile_regression, huber], strict=True):
        expected = solve(x, y, intercept=not origin, weights=weights)
        assert robust["slope"] == expected.coef[0] == pytest.approx(2, abs=0.1)
        assert_close(robust["through"]["y"], expected.predict([robust["through"]["x"]])[0])


def test_noise_is_seeded_normal_and_spares_incomplete_rows(line):
    x, y = np.append(math.nan, np.ones(9999)), np.zeros(10_000)
    noisy, again, other = (
        np.array(line(x, y, view="noise", seed=seed, height=32)) for seed in [0, 0, 1]
    )
    assert noisy[0] == 0
    assert (noisy == again).all()
    assert abs(np.corrcoef(noisy, other)[0, 1]) < 0.03
    assert (noisy.mean(), noisy.std()) == pytest.approx((0, 1), abs=0.02)
    assert (abs(noisy) > 1.96).mean() == pytest.approx(0.05, abs=0.005)
