"""The straight line against certified and exact answers, on every interpreter."""

import json
import math
import types

import numpy as np
import pytest

from fitscope.methods import line as method
from fitscope.numerics.centring import DOUBLE_PRECISION
from support.closeness import assert_close
from support.data import linear_problem
from support.exact import exact_columns, exact_solution
from support.reference import reference_file

Y = [1, 3, 2, 5, 4]


def nist(name):
    problem = json.loads(reference_file(f"nist/{name}.json").read_text())
    certified = {key: np.array(value, dtype=float) for key, value in problem["certified"].items()}
    return np.array(problem["x"], dtype=float).ravel(), problem["y"], certified


def test_the_file_needs_nothing_but_python():
    assert not [each for each in vars(method).values() if isinstance(each, types.ModuleType)]
    homes = {each.__module__ for each in vars(method).values() if callable(each)}
    assert homes == {method.__name__}
    assert method.PRECISION == DOUBLE_PRECISION


def test_norris(line):
    x, y, certified = nist("Norris")
    fit = line(x, y, uncertainty=True, span=[0, 1])
    assert_close([fit["slope"], fit["r2"]], [certified["coef"][1], certified["r2"]], rel=1e-14)
    assert_close(fit["intercept"], certified["coef"][0], rel=1e-12)  # a 1,600th of the mean of y
    assert_close(math.sqrt(fit["rss"] / (len(x) - 2)), certified["residual_sd"], rel=1e-12)
    assert_close(fit["uncertainty"]["error"], certified["stderr"][1], rel=1e-12)
    at_zero = fit["bands"]["confidence"]["upper"][0] - fit["bands"]["confidence"]["lower"][0]
    t = 2.032244509317719  # R's qt(0.975, 34)
    assert_close(at_zero / (2 * t), certified["stderr"][0], rel=1e-12)


@pytest.mark.parametrize("name", ["NoInt1", "NoInt2"])
def test_nist_through_the_origin(line, name):
    x, y, certified = nist(name)
    fit = line(x, y, origin=True, uncertainty=True)
    assert_close([fit["slope"], fit["r2"]], [certified["coef"][0], certified["r2"]], rel=1e-14)
    assert_close(math.sqrt(fit["rss"] / (len(x) - 1)), certified["residual_sd"], rel=1e-13)
    assert_close(fit["uncertainty"]["error"], certified["stderr"][0], rel=1e-13)
    assert (fit["intercept"], fit["through"]) == (0, {"x": 0, "y": 0})


@pytest.mark.parametrize(
    ("origin", "step"), [(1.7e12, 1000), (1.7e15, 1), (1.7e18, 256), (1e-20, 1e-20)]
)
def test_timestamps_and_tiny_x(line, origin, step):
    fit = line(origin + step * np.arange(5), Y)
    expected = [0.8 / step, 1.4 - 0.8 * origin / step, 3.6, 0.64, 0.8]
    assert_close([fit[k] for k in ["slope", "intercept", "rss", "r2", "r"]], expected, rel=1e-14)


@pytest.mark.parametrize(("origin", "noise"), [(0, 1), (0, 1e-9), (1.7e15, 1), (1.7e15, 1e-5)])
def test_the_exact_solution_however_close_the_fit(line, origin, noise):
    X, errors = linear_problem(1, 40, 1)
    steps = np.round(100 * X[:, 0])
    x, y = origin + steps, 3 + steps / 7 + noise * errors
    expected, residuals = exact_solution(exact_columns(x[:, None]), y)
    fit = line(x, y)
    assert_close([fit["intercept"], fit["slope"]], expected, rel=1e-13)
    assert_close(fit["rss"], np.sum(np.square(residuals)), rel=1e-14 / noise)


@pytest.mark.parametrize("weights", [None, [1, 1, 1], [0.1, 0.1, 0.1]])
@pytest.mark.parametrize("x", [[0.1] * 3, [0.3, 0.1 + 0.2, 0.3], [1.7e18] * 3])
def test_values_that_differ_only_by_rounding_are_constant(line, x, weights):
    vertical, flat = line(x, [1, 2, 4], weights=weights), line([1, 2, 4], x, weights=weights)
    assert "slope" not in vertical
    assert_close([vertical["rss"], vertical["r2"]], [14 / 3 * (weights or [1])[0], 0])
    assert (flat["slope"], flat["intercept"]) == (0, x[0])
    assert math.isnan(flat["r2"])
    assert math.isnan(flat["r"])


def test_what_is_only_rounding_error_is_0(line):
    two = line([1.3, 4.7], [2.9, 8.1])
    assert (two["rss"], two["r2"]) == (0, 1)
    x = np.array([1.0, 2, 4, 9, 11, 12])
    assert line(x, x * 3 / 7)["intercept"] == 0
    assert line(x, x * 3 / 7, origin=True)["rss"] == 0
    level = line([0.1, 0.2, 0.3], [1, 2, 1])
    assert (level["slope"], level["r"]) == (0, 0)
