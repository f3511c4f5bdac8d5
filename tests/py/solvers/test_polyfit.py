import math

import numpy as np
import pytest

from fitscope import diagnostics, inference, leave_one_out, ols, polyfit
from support.closeness import assert_close
from support.data import normal
from support.exact import exact_columns, exact_solution

LAYOUTS = {
    "even": np.linspace(0, 2 * math.pi, 20),
    "normal": normal(1, 20),
    "years": np.arange(2005.0, 2025),
    "timestamps": 1.7e12 + 1000.0 * np.arange(20),
    "outlier": np.append(np.linspace(0, 1, 19), 1e6),
    "geometric": 2.0 ** np.arange(20),
    "clusters": np.append(np.arange(10) / 1024, 5 + np.arange(10) / 1024),
}


@pytest.mark.parametrize(("degree", "intercept"), [(1, True), (4, False), (7, True), (15, True)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_exact_solution_wherever_the_points_lie(layout, degree, intercept):
    x, y = np.round(LAYOUTS[layout] * 1024) / 1024, normal(2, 20)
    fit = polyfit(x, y, degree, intercept)
    expected, residuals = exact_solution(exact_columns(x, degree, intercept), y)
    assert_close(inference(fit).estimates, expected, rel=1e-14)
    assert_close(fit.residuals, residuals, absolute=1e-12)
    assert_close(fit.predict(x), fit.fitted, absolute=1e-12)


def test_a_narrow_range_far_from_0():
    fit = polyfit([1000, 1000.01, 1000.02, 1000.03, 1000.04], [5, 2, 1, 2, 5], 2)
    x = np.array([999.9, 1000.015, 1000.1])
    assert_close(fit.predict(x), 1 + 10000 * (x - 1000.02) ** 2, rel=1e-9)
    assert_close(fit.coef, [-20000400, 10000], rel=1e-9)


def test_integer_powers_do_not_overflow():
    fit = polyfit(np.arange(6) * 100_000, [0, 1, 16, 81, 256, 625], 4)
    assert_close([fit.intercept, *fit.coef], [0, 0, 0, 0, 1e-20], rel=1e-15)


def test_a_degree_too_high_gives_the_lowest_that_fits_best():
    fit = polyfit([0, 1, 1], [1, 2, 4], 5)
    assert_close(fit.fitted, [1, 3, 3])
    assert_close([fit.intercept, *fit.coef, fit.rank], [1, 2, 0, 0, 0, 0, 2])
    assert "only 2 distinct values" in fit.notes[0]
    assert "not unique" in fit.notes[0]
    result = inference(fit)
    assert np.isnan(result.stderr).all()
    assert np.isnan(result.confidence_interval([0, 0.5, 1]).lower).tolist() == [False, True, False]


@pytest.mark.parametrize(
    ("x", "degree"), [([1, 2, 3], 0), ([0.1] * 3, 2), ([0.3, 0.1 + 0.2, 0.3], 2)]
)
def test_a_flat_polynomial_is_the_mean(x, degree):
    fit = polyfit(x, [1, 2, 6], degree)
    assert_close([fit.intercept, *fit.coef, *fit.predict([9])], [3, *[0] * degree, 3])


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_coefficients_beyond_the_range_of_floats_are_flagged(unit):
    x, y = np.arange(8.0), normal(3, 8)
    fit = polyfit(x * unit, y, 3)
    assert_close(fit.predict([2.5 * unit]), polyfit(x, y, 3).predict([2.5]))
    assert "too large or too small" in fit.notes[0]
    assert polyfit(x * unit, y, 1).notes == []


def test_it_agrees_with_ols_on_powers():
    x, y = 2 + normal(4, 30), normal(5, 30)
    curve, plane = polyfit(x, y, 3), ols(x[:, None] ** [1, 2, 3], y)
    assert curve.names == ("x", "x²", "x³")
    assert_close(inference(curve).stderr, inference(plane).stderr, rel=1e-10)
    assert_close(diagnostics(curve).vif, diagnostics(plane).vif, rel=1e-10)


@pytest.mark.parametrize("degree", [0, 1, 8, 15])
def test_leave_one_out_equals_refitting_even_at_leverages_near_1(degree):
    x, y = LAYOUTS["normal"], normal(6, 20)
    refitted = [
        y[i] - polyfit(np.delete(x, i), np.delete(y, i), degree).predict(x[i])[0] for i in range(20)
    ]
    assert_close(
        leave_one_out(polyfit(x, y, degree)).residuals, refitted, rel=1e-4 if degree == 15 else 1e-9
    )


def test_leave_one_out_of_a_line():
    assert_close(leave_one_out(ols(range(1, 6), [1, 3, 2, 5, 4])).mse, 1.811480, absolute=5e-7)


@pytest.mark.parametrize(
    "fit", [ols([0, 0, 0, 1], [1, 2, 3, 10]), polyfit([0, 0, 1, 1, 3], range(5), 2)]
)
def test_leave_one_out_is_undefined_at_leverage_1(fit):
    result = leave_one_out(fit)
    assert math.isnan(result.mse)
    assert f"Row {fit.n} has leverage 1" in result.notes[0]


@pytest.mark.parametrize("degree", [-1, 1.5, math.nan, "two", 101])
def test_a_bad_degree_is_refused(degree):
    with pytest.raises(ValueError, match="degree must be"):
        polyfit([1, 2], [1, 2], degree)
