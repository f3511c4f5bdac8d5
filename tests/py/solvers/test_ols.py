import math
import random

import numpy as np
import pytest

from fitscope import diagnostics, elastic_net, inference, ols, polyfit
from support.closeness import assert_close
from support.data import linear_problem, normal, shuffled
from support.exact import exact_columns, exact_solution

Y = np.array([1.0, 3, 2, 5, 4])


def parameters(fit):
    return [fit.intercept, *fit.coef]


@pytest.mark.parametrize(
    ("origin", "step"), [(1.7e12, 1000), (1.7e15, 1), (1.7e18, 256), (-9e9, 2)]
)
def test_timestamps(origin, step):
    x = origin + step * np.arange(5)
    fit = ols(x, Y)
    assert_close(parameters(fit), [1.4 - 0.8 * origin / step, 0.8 / step], rel=1e-15)
    assert_close(fit.r2, 0.64)
    assert_close(fit.predict(x), [1.4, 2.2, 3, 3.8, 4.6])
    assert_close(ols(np.arange(5), origin + step * Y).residuals / step, Y - fit.fitted)


@pytest.mark.parametrize("x_unit", [1e-200, 1e-20, 1, 1e200])
@pytest.mark.parametrize("y_unit", [1e-100, 1, 1e100])
def test_any_magnitude(x_unit, y_unit):
    fit = ols(np.arange(1, 6) * x_unit, Y * y_unit)
    assert_close(parameters(fit), [0.6 * y_unit, 0.8 * y_unit / x_unit], rel=1e-14)
    assert_close([fit.r2, inference(fit).t[1]], [0.64, 4 / math.sqrt(3)])


@pytest.mark.parametrize("unit", [1e-300, 1e-200, 1e200, 1e300])
def test_errors_whose_squares_cannot_be_stored(unit):
    fit = ols(np.arange(1, 6) * unit, Y * unit)
    assert_close([fit.coef[0], fit.r2, fit.rmse / unit], [0.8, 0.64, math.sqrt(0.72)])


@pytest.mark.parametrize("n", [3, 50, 5000])
def test_an_exact_line_through_the_origin_has_an_intercept_of_0(n):
    x = np.arange(n) + 7.0
    assert_close(parameters(ols(x, 3 * x)), [0, 3], absolute=0 if n < 100 else 1e-20)


@pytest.mark.parametrize("value", [0.1, 0.0, 1e-300, 1.7e12 + 0.1, 1e308])
@pytest.mark.parametrize("copies", [1, 7001])
def test_vertical_points_have_no_slope(value, copies):
    fit = ols([value] * 3 * copies, [1, 2, 4] * copies, names=["height"])
    assert (fit.coef[0], fit.rank) == (0, 1)
    assert_close([fit.intercept, fit.fitted[0]], [7 / 3, 7 / 3])
    assert "height is constant" in fit.notes[0]


def shares(n, parts, dtype=float):
    amounts = np.exp(normal(parts, n * parts)).reshape(n, parts).astype(dtype)
    return amounts / amounts.sum(axis=1, keepdims=True)


@pytest.mark.parametrize(("unit", "dtype"), [(1, float), (1e-200, float), (100, np.float32)])
@pytest.mark.parametrize(("n", "parts"), [(30, 3), (4000, 12)])
def test_a_column_that_differs_only_by_rounding_is_constant(n, parts, unit, dtype):
    X, y = linear_problem(1, n, 1)
    X = X.astype(dtype)
    total = shares(n, parts, dtype).sum(axis=1) * unit
    assert np.ptp(total) > 0
    fit = ols(np.column_stack([X, total]), y)
    assert_close(parameters(fit), [*parameters(ols(X, y)), 0])
    assert "x2 is constant" in fit.notes[0]
    assert (ols(total, y).coef[0], ols(total, y).rank) == (0, 1)


@pytest.mark.parametrize("dtype", [float, np.float32])
def test_a_response_that_differs_only_by_rounding_is_constant(dtype):
    fit = ols(np.arange(30), shares(30, 5, dtype).sum(axis=1))
    assert (fit.coef[0], math.isnan(fit.r2), fit.is_perfect) == (0, True, True)


def test_float32_shares_that_sum_to_1_are_collinear():
    X, y = shares(200, 4, np.float32), normal(1, 200)
    fit = ols(X, y)
    assert fit.rank == 4
    assert_close(fit.fitted, ols(X[:, :3], y).fitted, absolute=1e-5)


@pytest.mark.parametrize("mix", [0, 0.5, 1])
def test_a_float32_constant_stays_constant_when_a_penalty_is_0(mix):
    X, y = linear_problem(1, 30, 1)
    X = np.column_stack([X.astype(np.float32), shares(30, 3, np.float32).sum(axis=1)])
    assert_close(parameters(elastic_net(X, y, 0, mix)), [*parameters(ols(X[:, 0], y)), 0])


def test_a_float32_constant_has_no_polynomial():
    fit = polyfit(shares(30, 3, np.float32).sum(axis=1), normal(1, 30), 2)
    assert (fit.coef.tolist(), fit.rank) == ([0, 0], 1)


def test_whole_numbers_in_float32_are_exact():
    fit = ols(np.float32(16_000_000) + np.arange(5, dtype=np.float32), Y)
    assert_close(fit.coef, [0.8])


def test_a_column_that_varies_in_its_fourteenth_digit_is_not_constant():
    fit = ols([1, 1, 1 + 2**-46], [1, 1, 2])
    assert_close(fit.coef, [2.0**46])
    assert_close(fit.fitted, [1, 1, 2])


def test_a_constant_column_gets_0_and_costs_no_degree_of_freedom():
    fit = ols([[1, 0.1], [2, 0.1], [3, 0.1]], [1, 2, 4])
    assert_close([*parameters(fit), fit.r2, fit.df_residual], [-2 / 3, 1.5, 0, 27 / 28, 1])
    assert "x2 is constant" in fit.notes[0]


def test_constant_y():
    fit = ols([1, 2, 3], [0.1] * 3)
    assert parameters(fit) == [0.1, 0]
    assert math.isnan(fit.r2)
    assert "R² is undefined" in fit.notes[0]


def test_one_point():
    fit = ols([2], [5])
    assert (parameters(fit), fit.rank, fit.rmse) == ([5, 0], 1, 0)


def test_no_intercept_gives_an_uncentred_r2_and_says_so():
    fit = ols([1, 2, 3], [11, 10, 12], intercept=False)
    assert_close(parameters(fit), [0, 67 / 14])
    assert_close(fit.r2, 0.878474, absolute=5e-7)
    assert "uncentred" in fit.notes[0]


def test_more_columns_than_rows():
    fit = ols([[1, 0, 0, 2], [0, 1, 0, 1], [0, 0, 1, 0]], [1, 2, 6])
    assert_close(parameters(fit), [4, -1, -1, 2, -1])
    assert fit.rank == 3
    assert "not unique" in fit.notes[0]


@pytest.mark.parametrize("n", [12, 5000])
@pytest.mark.parametrize(
    "combine",
    [
        lambda a, b: 2 * a,
        lambda a, b: 1.8 * a + 273.15,
        lambda a, b: 1e-9 * a + 1.7,
        lambda a, b: 0.1 * a - 30 * b,
        lambda a, b: np.array([float(f"{v:.15g}") for v in a + b + 10]),
    ],
)
def test_collinear_columns_are_named_despite_rounding(combine, n):
    X, y = linear_problem(1, n, 3)
    extra = combine(X[:, 0], X[:, 1])
    fit = ols(np.column_stack([X, extra]), y, names=["a", "b", "free", "made"])
    assert fit.rank == 4
    assert fit.notes[0].startswith(("a and made are collinear", "a, b and made are collinear"))
    assert_close(fit.fitted, ols(X, y).fitted, absolute=1e-5)


def test_duplicates_share_the_effect_equally_on_standardized_columns():
    X, y = linear_problem(2, 30, 2)
    b, w1, w2 = parameters(ols(X, y))
    assert_close(parameters(ols(np.column_stack([X, 2 * X[:, 0]]), y)), [b, w1 / 2, w2, w1 / 4])


def test_a_full_set_of_indicators_on_many_sorted_rows():
    groups = np.repeat([0, 1, 2], [30_000, 50_001, 19_999])
    fit = ols(groups[:, None] == np.arange(3), 0.1 * groups**2)
    assert (fit.rank, fit.is_perfect) == (3, True)
    assert "x1, x2 and x3 are collinear" in fit.notes[0]


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    ("x", "degree"),
    [
        (np.arange(2000.0, 2025), 4),
        (1.7e9 + 3600.0 * np.arange(30), 2),
        (np.linspace(-9, -3, 40), 10),
        (np.linspace(0.1, 6.2, 20), 15),
    ],
)
def test_raw_powers_get_their_exact_solution(x, degree, intercept):
    X, y = x[:, None] ** np.arange(1, degree + 1), normal(degree, len(x))
    fit = ols(X, y, intercept)
    expected, residuals = exact_solution(exact_columns(X, intercept=intercept), y)
    assert fit.rank == degree + intercept
    assert_close(inference(fit).estimates, expected, rel=1e-13 if degree < 15 else 1e-9)
    assert_close(fit.residuals, residuals, absolute=1e-12)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("closeness", range(13))
def test_nearly_collinear_columns_get_their_exact_solution(closeness, intercept):
    X, y = linear_problem(closeness, 12, 3)
    X[:, 2] = X[:, 0] + 10.0**-closeness * X[:, 2]
    expected, _ = exact_solution(exact_columns(X, intercept=intercept), y)
    assert_close(inference(ols(X, y, intercept)).estimates, expected, rel=1e-13)


@pytest.mark.parametrize("seed", range(26))
def test_units_and_shifts_change_nothing_else(seed):
    exponents, shift = random.Random(seed).choices(range(-100, 101), k=4), seed % 13
    X, y = (np.round(64 * values) for values in linear_problem(seed, 25, 3))
    *units, y_unit = 2.0 ** (3 * np.array(exponents))
    plain, moved = ols(X, y), ols((X + 10.0**shift) * units, (y - 10.0**shift) * y_unit)
    assert_close(moved.coef * units / y_unit, plain.coef)
    assert_close(moved.residuals / y_unit, plain.residuals, absolute=1e-11)
    assert_close(inference(moved).p[1:], inference(plain).p[1:], rel=1e-9)
    for after, before in zip(diagnostics(moved).checks, diagnostics(plain).checks, strict=True):
        assert_close(after.p, before.p, rel=1e-7)


@pytest.mark.parametrize("seed", range(24))
def test_the_order_of_rows_and_columns_changes_nothing_else(seed):
    n, p = random.Random(seed).randint(2, 20), 1 + seed % 8
    X, y = linear_problem(seed, n, p)
    rows, columns = shuffled(seed, n), shuffled(seed, p)
    plain, mixed = ols(X, y), ols(X[rows][:, columns], y[rows])
    assert_close(mixed.coef, plain.coef[columns], rel=1e-10)
    assert_close(diagnostics(mixed).cooks, diagnostics(plain).cooks[rows], rel=1e-6)


@pytest.mark.parametrize("copies", [100, 10_000])
def test_many_correlated_rows_keep_their_digits(copies):
    X, y = linear_problem(3, 12, 3)
    X[:, 2] = X[:, 0] + 0.02 * X[:, 2]
    expected, _ = exact_solution(exact_columns(X), y)
    assert_close(parameters(ols(np.tile(X, (copies, 1)), np.tile(y, copies))), expected)


@pytest.mark.parametrize("outlier", [0, 1e3, 1e9])
def test_a_long_line_is_exact_wherever_an_outlier_falls(outlier):
    X, y = linear_problem(4, 600, 1)
    X[300] += outlier
    assert_close(parameters(ols(X, y)), exact_solution(exact_columns(X), y)[0], rel=1e-13)


def test_editing_the_inputs_later_does_not_change_the_fit():
    x, y = np.arange(5.0), Y.copy()
    fit = ols(x, y)
    x[0] = y[1] = 99
    assert_close([fit.coef[0], fit.r2], [0.8, 0.64])


def test_held_out_r2_can_be_negative():
    assert_close(ols([0, 1, 2], [0, 1, 2]).r2_on([0, 2], [2, 0]), -3)


def test_predict_takes_a_lone_row_or_number():
    assert_close(ols([[0, 0], [1, 0], [0, 1]], [1, 3, 4]).predict([1, 1]), [6])
    assert_close(ols([0, 1], [1, 3]).predict(2), [5])
    with pytest.raises(ValueError, match="1 column, not 2"):
        ols([0, 1], [1, 3]).predict([[1, 2]])


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([1, math.nan], [1, 2], "X contains NaN .* row 2"),
        ([1, 2], [1, None], "y contains NaN .* row 2"),
        ([[1, 2], [3, math.inf]], [1, 2], "infinity in row 2, column 2"),
        ([1, 2, 3], [1, 2], "3 rows but y has 2"),
        ([1e200, 2e200], [1e-200, 3e-200], "beyond the range"),
        ([], [], "empty"),
        ([[], []], [1, 2], "no columns"),
        ([[1], [2, 3]], [1, 2], "same length"),
        (["a", "b"], [1, 2], "only numbers"),
        ([1j, 2], [1, 2], "real numbers"),
        ([[[1]]], [1], "shape"),
        ([1, 2], [[1, 2], [3, 4]], "y must have shape"),
    ],
)
def test_bad_input_names_its_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        ols(X, y)
