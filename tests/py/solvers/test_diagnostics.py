import math

import numpy as np
import pytest

from fitscope import diagnostics, ols, polyfit
from support.closeness import assert_close
from support.data import linear_problem, normal, shuffled


@pytest.mark.parametrize("shift", [0, 1e12])
def test_vif_ignores_large_means(shift):
    X = shift + np.array([[101, 51], [101, 49], [99, 51], [99, 49]])
    assert_close(diagnostics(ols(X, [1, 2, 4, 3])).vif, [1, 1])


def test_vif_of_collinear_and_constant_columns():
    X = [[1, 2, 1, 5], [1, 2, -1, 5], [-1, -2, 1, 5], [-1, -2, -1, 5]]
    assert_close(diagnostics(ols(X, [1, 2, 4, 3])).vif, [math.inf, math.inf, 1, math.nan])


@pytest.mark.parametrize(("shift", "unit"), [(0, 1), (0.7, 0.1), (1.7e12, 1000), (0, 1e-200)])
def test_leverage_1(shift, unit):
    report = diagnostics(ols(shift + unit * np.array([0, 0, 0, 1]), [1, 2, 3, 10]))
    assert_close(report.leverage, [1 / 3, 1 / 3, 1 / 3, 1])
    assert_close(report.cooks, [0.375, 0, 0.375, math.nan], absolute=1e-14)
    assert "Row 4 has leverage 1" in report.notes[0]


def test_the_only_member_of_a_category_has_leverage_1_among_many_rows():
    X, y = linear_problem(1, 20_000, 2)
    X[:, 1] = np.arange(20_000) == 77
    assert np.isnan(diagnostics(ols(X, y)).cooks).nonzero()[0].tolist() == [77]


def test_qq_quantiles_follow_the_ranks():
    report = diagnostics(ols([1, 1, 1], [5, 1, 2]))
    assert_close(report.qq, [0.869423773, -0.869423773, 0], rel=1e-9)


def test_quartile_means():
    pattern = np.array([1, 1, -1, -1, -1, -1, 1, 1])
    order = shuffled(1, 8)
    report = diagnostics(ols(order, (np.arange(8) + pattern)[order]))
    assert_close(report.quartile_means, [1, -1, -1, 1])


@pytest.mark.parametrize("n", [60, 6000])
def test_trends_follow_the_residuals_in_any_row_order(n):
    x = np.round(np.linspace(-1, 1, n), 2)
    y, order = x + x * x + 0.01 * normal(1, n), shuffled(1, n)
    trend = diagnostics(ols(x, y)).residual_trend
    assert_close(trend.y, (trend.x - 1 / 3) ** 2 - 1 / 3, absolute=0.15)
    assert_close(diagnostics(ols(x[order], y[order])).residual_trend.y, trend.y, absolute=1e-10)
    spread = diagnostics(ols(x, x + (1.1 + x) * normal(2, n))).scale_trend
    assert spread.y[-1] > 2 * spread.y[0]


@pytest.mark.parametrize("seed", range(5))
def test_the_trend_of_a_few_points_has_no_kinks(seed):
    report = diagnostics(ols(np.arange(11), normal(seed, 11)))
    assert abs(np.diff(report.residual_trend.y, 2)).max() < 0.02 * report.fit.rmse


def test_one_fitted_value_beside_a_point_of_leverage_1_has_no_spreads_to_compare():
    check = diagnostics(ols([8] * 10 + [19], normal(1, 11))).equal_variance
    assert check.verdict == "undefined"
    assert check.message.startswith("Too few points differ in fitted value")


def verdicts(fit):
    return {check.assumption: check.verdict for check in diagnostics(fit).checks}


@pytest.mark.parametrize("n", [200, 6000])
def test_each_check_finds_its_own_fault(n):
    x, noise = normal(1, n), normal(2, n)
    faults = {
        "linearity": x * x + noise,
        "independence": noise + np.roll(noise, 1),
        "normality": np.exp(noise),
        "equal variance": np.exp(x / 2) * noise,
    }
    for assumption, errors in faults.items():
        assert verdicts(ols(x, x + errors))[assumption] == "violated"


def test_alternating_errors_are_found():
    noise = normal(2, 200)
    assert verdicts(ols(range(200), noise - np.roll(noise, 1)))["independence"] == "violated"


def test_a_curve_is_found_when_the_slope_is_0():
    x = np.arange(-10.0, 11)
    assert verdicts(ols(x, x * x))["linearity"] == "violated"
    assert verdicts(polyfit(x, x**4, 3))["linearity"] == "violated"


def test_a_spread_is_found_along_a_column_that_has_no_effect():
    X = normal(3, 300, 2)
    y = X[:, 0] + np.exp(X[:, 1] / 2) * normal(4, 300)
    assert verdicts(ols(X, y))["equal variance"] == "violated"


def test_a_curve_is_named_and_its_remedy_mends_it():
    X = normal(3, 300, 12)
    y = 9 * X[:, 0] + X[:, 10] ** 2 + normal(4, 300)
    check = diagnostics(ols(X, y, names=list("abcdefghijkl"))).linearity
    assert check.predictor == check.remedy.predictor == "k"
    assert check.remedy.code == "add-powers"
    assert verdicts(ols(np.column_stack([X, X[:, 10] ** 2]), y))["linearity"] == "ok"


@pytest.mark.parametrize(
    ("assumption", "code", "response"),
    [
        ("linearity", "log-response", lambda a, b, e: np.exp((a + b) / 2 + e / 20)),
        ("linearity", "add-interactions", lambda a, b, e: a + b + a * b + e),
        ("equal_variance", "log-response", lambda a, b, e: (9 + a + b) * np.exp(e / 4)),
        ("equal_variance", "robust-errors", lambda a, b, e: a + np.exp(b / 2) * e),
        ("normality", "log-response", lambda a, b, e: 1 + a / 9 + np.exp(e)),
        ("normality", "robust-fit", lambda a, b, e: a + e**3),
        ("normality", "mend-curve", lambda a, b, e: a * a + e / 9),
        ("independence", "add-lag", lambda a, b, e: a + e + np.roll(e, 1)),
    ],
)
def test_the_remedy_suits_the_fault(assumption, code, response):
    X = normal(5, 600, 2)
    report = diagnostics(ols(X, response(*X.T, normal(6, 600))))
    assert getattr(report, assumption).remedy.code == code
    assert all((check.verdict == "violated") == bool(check.remedy) for check in report.checks)


def test_the_caller_can_say_whether_the_rows_have_an_order():
    X, y = linear_problem(5, 100, 2)
    fit = ols(X[np.argsort(y)], np.sort(y))
    assert diagnostics(fit, ordered=True).independence.verdict != "undefined"
    assert diagnostics(ols(X, y), ordered=False).independence.verdict == "undefined"
    with pytest.raises(ValueError, match="ordered must be"):
        diagnostics(fit, ordered="time")


def test_sorting_by_the_response_is_not_taken_for_dependence():
    X, y = linear_problem(5, 100, 2)
    order = np.argsort(-y)
    check = diagnostics(ols(X[order], y[order])).independence
    assert check.verdict == "undefined"
    assert "sorted by the response" in check.message


@pytest.mark.parametrize(
    ("x", "y", "reason"),
    [(range(5), [1, 3, 2, 5, 4], "too few rows"), (range(30), 0.1 * np.arange(30), "perfect")],
)
def test_checks_say_when_they_cannot_tell(x, y, reason):
    for check in diagnostics(ols(x, y)).checks:
        assert check.verdict == "undefined"
        assert math.isnan(check.p)
        assert reason in check.message
