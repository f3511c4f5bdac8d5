import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fitscope import inference, ols, polyfit
from fitscope.views import fit, noise
from fitscope.views.equation import equation
from support.closeness import assert_close
from support.data import linear_problem
from support.views import sample_of, typed_back_in

Y = [1, 3, 2, 5, 4]


def test_small_slopes_are_not_rounded_away():
    assert fit.view(sample_of(Y, x=range(1000, 6000, 1000)))["equation"] == "0.6 + 0.0008x"


def test_timestamps_keep_the_digits_that_the_intercept_needs():
    result = fit.view(sample_of(Y, x=1.7e12 + 1000 * np.arange(5)))
    assert result["equation"] == "−1359999998.6 + 0.0008x"


def test_a_parabola_in_years_reads_back():
    x, y = np.arange(2020.0, 2025), np.array([2.0, 3, 5, 9, 14])
    shown = equation(polyfit(x, y, 2).model.parameters.tolist(), [2020, 2024], [2, 14])
    assert round(typed_back_in(shown, 2022), 3) == 5.171


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.integers(-20, 20), st.integers(-20, 20), st.integers(0, 9), st.floats(-5, 5))
def test_the_equation_reproduces_the_line_in_any_units(x_unit, y_unit, offset, tilt):
    x = (10.0**offset + np.arange(5)) * 10.0**x_unit
    y = (np.array(Y) + tilt * np.arange(5)) * 10.0**y_unit
    shown = fit.view(sample_of(y, x=x))["equation"]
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
def test_no_slope_comes_with_its_reason(x, y, reason):
    result = fit.view(sample_of(y, x=x), span=[0, 1])
    assert "slope" not in result
    assert reason in result["notes"][0]


def test_constant_y_has_slope_zero_and_no_r2():
    result = fit.view(sample_of([0.1] * 3, x=[1, 2, 3]))
    assert (result["slope"], result["equation"]) == (0, "0.1")
    assert math.isnan(result["r2"])
    assert "R² is undefined" in result["notes"][0]


def test_a_missing_value_is_left_out_and_counted():
    result = fit.view(sample_of([1, 3, math.nan, 7, 9], x=range(5)))
    assert (result["n"], result["equation"]) == (4, "1 + 2x")
    assert result["notes"] == ["1 row is left out for a missing value."]


def test_the_working_and_the_readers_line():
    result = fit.view(sample_of(Y, x=range(1, 6)), yours=[0, 3, 1, 3], working=True)
    assert result["working"] == pytest.approx({"covariance": 1.6, "variance": 2})
    assert (result["rss"], result["your_rss"]) == pytest.approx((3.6, 10))


@pytest.mark.parametrize("n", [7, 3000])
@pytest.mark.parametrize(
    ("origin", "x_unit", "y_unit"), [(0, 1, 1), (1.7e15, 1, 1), (0, 1e200, 1e120), (0, 1e-200, 1)]
)
def test_every_number_is_that_of_ols(n, origin, x_unit, y_unit):
    X, y = linear_problem(1, n, 1)
    x, y = (origin + np.round(9 * X[:, 0])) * x_unit, y * y_unit
    low, high = float(x.min()), float(x.max())
    result = fit.view(sample_of(y, x=x), yours=[low, 0, high, y_unit], span=[low, high])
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


def test_a_slope_beyond_the_range_of_floats_is_refused():
    with pytest.raises(ValueError, match="beyond the range"):
        fit.view(sample_of([1e-200, 3e-200], x=[1e200, 2e200]))


def test_two_points_have_no_bands():
    result = fit.view(sample_of([2, 8], x=[1, 3]), span=[0, 4])
    assert "bands" not in result
    assert "no bands" in result["notes"][0]


def test_noise_is_seeded_normal_and_spares_incomplete_rows():
    x = np.ones(20_000)
    x[0] = math.nan
    sample = sample_of(np.zeros(20_000), x=x)
    noisy = noise.view(sample, seed=1, height=32)
    assert noisy[0] == 0
    assert (noisy == noise.view(sample, seed=1, height=32)).all()
    assert (noisy.mean(), noisy.std()) == pytest.approx((0, 1), abs=0.02)
    assert (abs(noisy) > 1.96).mean() == pytest.approx(0.05, abs=0.005)
