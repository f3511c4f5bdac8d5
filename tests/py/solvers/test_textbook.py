import math

import numpy as np
import pytest

from fitscope import (
    conditioning,
    linear_regression_normal_equation,
    ols,
    solve_normal_equation,
    solve_pseudoinverse,
    solve_qr,
)
from support.closeness import assert_close
from support.data import linear_problem


def test_the_list_solver_returns_plain_floats():
    line = linear_regression_normal_equation([[1], [2], [3], [4]], [3, 5, 7, 9])
    assert line == [1, 2]
    assert {type(value) for value in line} == {float}
    assert linear_regression_normal_equation([[0], [1], [2]], [1, 1, 1]) == [1, 0]


@pytest.mark.parametrize("solve", [solve_normal_equation, solve_pseudoinverse, solve_qr])
def test_all_agree_on_a_well_conditioned_problem(solve):
    X, y = linear_problem(1, 40, 4)
    fit, best = solve(X, y), ols(X, y)
    assert_close([fit.intercept, *fit.coef, fit.rss], [best.intercept, *best.coef, best.rss], 1e-10)
    assert (fit.rank, fit.notes) == (5, [])


def test_only_the_explicit_inverse_loses_the_minimum_near_collinearity():
    X, y = linear_problem(2, 40, 3)
    X[:, 2] = 2 * X[:, 0] + 1e-9 * X[:, 2]
    least = ols(X, y).rss
    assert_close([solve_pseudoinverse(X, y).rss, solve_qr(X, y).rss], [least] * 2, rel=1e-6)
    assert not solve_normal_equation(X, y).rss < 1.0001 * least


def test_the_pseudoinverse_has_the_least_norm_in_raw_units():
    fit = solve_pseudoinverse([[1, 2], [2, 4], [3, 6]], [6, 11, 16])
    assert_close([fit.intercept, *fit.coef, fit.rank], [1, 1, 2, 2])


def test_a_singular_matrix_gives_no_answer_and_says_so():
    fit = solve_normal_equation([[1, 2], [2, 4], [3, 6], [2, 4]], [6, 11, 16, 0])
    assert np.isnan([*fit.coef, fit.rss]).all()
    assert "singular" in str(fit)


def test_conditioning():
    result = conditioning([-10, 10])
    assert_close(result.gram, [[2, 0], [0, 200]])
    assert_close([result.rank, result.condition, result.gram_condition], [2, 10, 100])
    assert conditioning([[1, 2]]).condition == math.inf
