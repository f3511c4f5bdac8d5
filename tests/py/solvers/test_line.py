"""The plain-Python line, on its own sums and on NumPy's."""

import json
import math
import types

import numpy as np
import pytest

from fitscope import inference, ols
from fitscope.methods import line
from fitscope.methods.line import best_line, extra_error, goodness_of_fit, standard_errors
from fitscope.numerics.centring import DOUBLE_PRECISION
from fitscope.numerics.sums import ArraySums
from support.closeness import assert_close
from support.data import linear_problem
from support.exact import exact_columns, exact_solution
from support.reference import reference_file

Y = [1, 3, 2, 5, 4]


@pytest.fixture(params=["plain", "NumPy"])
def sums_of(request):
    def sums(x, y):
        x, y = np.array(x, dtype=float), np.array(y, dtype=float)
        if request.param == "plain":
            return line.PlainSums(x.tolist(), y.tolist())
        return ArraySums(x, y)

    return sums


def test_the_file_needs_nothing_but_python():
    assert not [each for each in vars(line).values() if isinstance(each, types.ModuleType)]
    homes = {each.__module__ for each in vars(line).values() if callable(each)}
    assert homes == {line.__name__}
    assert line.PRECISION == DOUBLE_PRECISION


def test_norris(sums_of):
    problem = json.loads(reference_file("nist/Norris.json").read_text())
    certified = {key: np.array(value, dtype=float) for key, value in problem["certified"].items()}
    sums = sums_of(np.array(problem["x"], dtype=float).ravel(), problem["y"])
    slope, intercept, _, _ = best_line(sums)
    rss, r2 = goodness_of_fit(sums, slope)
    assert_close([slope, r2], [certified["coef"][1], certified["r2"]], rel=1e-14)
    assert_close(intercept, certified["coef"][0], rel=1e-12)  # It is a 1,600th of the mean of y.
    assert_close(math.sqrt(rss / (sums.n - 2)), certified["residual_sd"], rel=1e-12)
    assert_close(standard_errors(sums, rss, -sums.x_mean)[0], certified["stderr"][0], rel=1e-12)


@pytest.mark.parametrize(
    ("origin", "step"), [(1.7e12, 1000), (1.7e15, 1), (1.7e18, 256), (1e-20, 1e-20)]
)
def test_timestamps_and_tiny_x(sums_of, origin, step):
    sums = sums_of(origin + step * np.arange(5), Y)
    slope, intercept, _, _ = best_line(sums)
    assert_close([slope, intercept], [0.8 / step, 1.4 - 0.8 * origin / step], rel=1e-14)
    assert_close(goodness_of_fit(sums, slope), [3.6, 0.64], rel=1e-14)


@pytest.mark.parametrize(("origin", "noise"), [(0, 1), (0, 1e-9), (1.7e15, 1), (1.7e15, 1e-5)])
def test_the_exact_solution_however_close_the_fit(sums_of, origin, noise):
    X, errors = linear_problem(1, 40, 1)
    steps = np.round(100 * X[:, 0])
    x, y = origin + steps, 3 + steps / 7 + noise * errors
    expected, residuals = exact_solution(exact_columns(x[:, None]), y)
    sums = sums_of(x, y)
    slope, intercept, _, _ = best_line(sums)
    assert_close([intercept, slope], expected, rel=1e-13)
    assert_close(goodness_of_fit(sums, slope)[0], np.sum(np.square(residuals)), rel=1e-14 / noise)


@pytest.mark.parametrize("x", [[0.1] * 3, [0.3, 0.1 + 0.2, 0.3], [1.7e18] * 3])
def test_values_that_differ_only_by_rounding_are_constant(sums_of, x):
    vertical, flat = sums_of(x, [1, 2, 4]), sums_of([1, 2, 4], x)
    assert math.isnan(best_line(vertical)[0])
    assert_close(goodness_of_fit(vertical, 0.0), [14 / 3, 0])
    assert best_line(flat)[:2] == (0, x[0])
    assert math.isnan(goodness_of_fit(flat, 0.0)[1])


def test_what_is_only_rounding_error_is_0(sums_of):
    two = sums_of([1.3, 4.7], [2.9, 8.1])
    assert goodness_of_fit(two, best_line(two)[0]) == (0, 1)
    x = np.array([1.0, 2, 4, 9, 11, 12])
    assert best_line(sums_of(x, x * 3 / 7))[1] == 0
    assert best_line(sums_of([0.1, 0.2, 0.3], [1, 2, 1]))[0] == 0


def test_another_line_and_the_standard_errors_agree_with_ols(sums_of):
    X, y = linear_problem(2, 30, 1)
    x, fit = X[:, 0], ols(X, y)
    sums = sums_of(x, y)
    other = fit.fitted + 0.7 - 0.3 * (x - x.mean())
    assert_close(fit.rss + extra_error(sums, 0.7, -0.3), np.sum((y - other) ** 2))
    assert_close(standard_errors(sums, fit.rss, -x.mean())[0], inference(fit).stderr[0])
