"""Huber and quantile regression: R's answers, their optimality conditions, and awkward input."""

import itertools
import math
import random

import numpy as np
import pytest

from fitscope import diagnostics, huber, quantile_regression
from support.closeness import assert_close
from support.data import linear_problem, normal

X = np.array([range(1, 13), [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]], dtype=float).T
Y = np.array([4.1, 3.9, 8.3, 7.2, 30, 15.1, 11.8, 16.4, 17.1, 16.2, 2, 23.9])
W = np.array([1, 2, 1, 3, 1, 2, 2, 1, 4, 1, 2, 1])
both = pytest.mark.parametrize("method", [huber, quantile_regression])


def codes(fit):
    return [note.code for note in fit.notes]


def with_outliers(seed, n, p):
    X, y = linear_problem(seed, n, p)
    y[::7] += 30 * normal(seed, len(y[::7]))
    return X, y


def loss(residuals, q, weights=1):
    return np.sum(weights * residuals * (q - (residuals < 0)))


def test_huber_is_rlm():
    # rlm(y ~ x1 + x2, acc = 1e-14, maxit = 999); with 0 +; with weights = w, wt.method = "case"
    assert_close(huber(X, Y).parameters, [0.6851219932709, 1.3524131889497, 0.7970518718604], 1e-10)
    assert_close(huber(X, Y, False).parameters, [1.3944959469920, 0.8710676593909], 1e-10)
    weighted = huber(X, Y, weights=W).parameters
    assert_close(weighted, [0.7587533540903, 1.3792269331702, 0.7266428518006], 1e-10)


def test_quantile_regression_is_rq():
    # rq(y ~ x1 + x2, 0.5); rq(y ~ x1 + x2, 0.8, weights = w); rq(y ~ 0 + x1 + x2, 0.25)
    assert_close(quantile_regression(X, Y).parameters, [0.296, 1.416, 0.796])
    weighted = quantile_regression(X, Y, 0.8, weights=W).parameters
    assert_close(weighted, [1.0631578947368, 1.3315789473684, 0.8105263157895])
    assert_close(quantile_regression(X, Y, 0.25, False).coef, [1.3958333333333, 0.7472222222222])


@pytest.mark.parametrize(("n", "p"), [(9, 1), (40, 3), (3000, 6)])
def test_hubers_clipped_residuals_are_orthogonal_to_every_column(n, p):
    X, y = with_outliers(n, n, p)
    r = huber(X, y).residuals
    size = np.sort(abs(r))
    limit = 1.345 * (size[(n - 1) // 2] + size[n // 2]) / 2 / 0.6745
    assert abs(np.clip(r, -limit, limit) @ np.c_[np.ones(n), X]).max() < 1e-10 * n


@pytest.mark.parametrize("q", [1e-9, 0.1, 0.5, 0.97])
@pytest.mark.parametrize(("n", "p"), [(9, 1), (40, 12), (3000, 6)])
def test_the_points_on_a_quantiles_plane_can_balance_the_rest(n, p, q):
    X, y = with_outliers(n, n, p)
    weights, A = np.exp(normal("weights", n)), np.c_[np.ones(n), X]
    r = quantile_regression(X, y, q, weights=weights).residuals
    on = abs(r) < 1e-11
    assert on.sum() == p + 1
    pull = (weights * np.where(r > 0, q, q - 1))[~on] @ A[~on]
    forces = np.linalg.solve(A[on].T, -pull) / weights[on]
    assert (forces >= q - 1 - 1e-9).all()
    assert (forces <= q * (1 + 1e-9)).all()


@pytest.mark.parametrize("seed", range(40))
def test_among_ties_no_corner_is_better_and_a_claim_of_equals_is_true(seed):
    rng = random.Random(seed)
    n, p, q = rng.randint(5, 9), rng.randint(1, 2), rng.choice([0.25, 0.5, 0.5, 2 / 3])
    cells = np.array([[rng.randrange(3) / 10 for _ in range(p + 1)] for _ in range(n)])
    cells[: p + 1, :p] = np.eye(p + 1, p) / 10
    A, y = np.c_[np.ones(n), cells[:, :p]], cells[:, p]
    subsets = (list(rows) for rows in itertools.combinations(range(n), p + 1))
    corners = [np.linalg.solve(A[r], y[r]) for r in subsets if abs(np.linalg.det(A[r])) > 1e-9]
    losses = np.array([loss(y - A @ corner, q) for corner in corners])
    fit = quantile_regression(A[:, 1:], y, q)
    assert_close(loss(fit.residuals, q), losses.min(), absolute=1e-14)
    if "equally-good-fits" in codes(fit):
        assert np.ptp(np.array(corners)[losses < losses.min() + 1e-12], axis=0).max() > 1e-6


def test_the_median_of_an_even_count_is_said_not_to_be_unique():
    assert codes(quantile_regression([0, 0, 1, 1], [1, 2, 3, 5])) == ["equally-good-fits"]
    assert codes(quantile_regression(X, Y)) == []


def test_thousands_of_tied_rows_give_each_groups_own_quantile():
    rng = random.Random(1)
    groups = np.array([rng.randrange(6) for _ in range(3000)])
    y = np.array([rng.choice([0, 1, 1, 1, 2]) + group % 3 for group in groups.tolist()])
    fit = quantile_regression(np.eye(6)[groups, 1:], y)
    assert fit.parameters.tolist() == [1, 1, 2, 0, 1, 2]


@both
@pytest.mark.parametrize("intercept", [True, False])
def test_whole_weights_are_repeated_rows_and_a_weight_of_0_is_no_row(method, intercept):
    X, y = with_outliers("repeats", 31, 3)
    weights = np.arange(31) % 4
    fit = method(X, y, intercept=intercept, weights=weights / 7)
    repeated = method(X.repeat(weights, axis=0), y.repeat(weights), intercept=intercept)
    assert_close(fit.parameters, repeated.parameters, 1e-9)
    assert (fit.n, len(fit.residuals)) == (23, 31)


@both
@pytest.mark.parametrize("row", [0, 4])
def test_how_far_an_outlier_lies_makes_no_difference(method, row):
    near, far = Y.copy(), Y.copy()
    near[row], far[row] = 1e3, 9.99e30
    assert_close(method(X, far).parameters, method(X, near).parameters, 1e-9)
    assert_close(method(X, far).fitted, method(X, near).fitted, 1e-9)


@both
def test_a_line_with_one_stray_point_is_found_exactly(method):
    fit = method([1, 2, 3, 4, 5, 6, 7], [2, 4, 6, 50, 10, 12, 14])
    assert fit.parameters.tolist() == [0, 2]
    assert fit.converged
    assert codes(fit) == (["zero-scale"] if method is huber else [])


@both
@pytest.mark.parametrize(
    ("shift", "x_unit", "y_unit"),
    [(1.7e12, 1000, 1), (0, 1e-20, 1), (0, 1, 1e-200), (0, 1e150, 1e200)],
)
def test_units_and_origins_change_nothing(method, shift, x_unit, y_unit):
    fit, plain = method(shift + X * x_unit, Y * y_unit), method(X, Y)
    assert_close(fit.coef, plain.coef * (y_unit / x_unit), 1e-10)
    assert_close(fit.fitted, plain.fitted * y_unit, 1e-10)


@both
def test_what_the_data_do_not_determine_is_named(method):
    vertical = method([0.1, 0.1, 0.1], [1, 2, 3])
    assert (vertical.coef.tolist(), codes(vertical)) == ([0], ["constant-columns"])
    assert_close(vertical.fitted, 2)

    copied = method(np.c_[X, X[:, 0]], Y)
    assert codes(copied) == ["collinear-columns"]
    assert_close(copied.fitted, method(X, Y).fitted, 1e-10)

    wide = method([[1, 0, 0, 2], [0, 1, 0, 1], [0, 0, 1, 0]], [1, 2, 6])
    assert codes(wide) == ["too-few-rows", "no-residual-df"]
    assert_close(wide.parameters, [4, -1, -1, 2, -1])


@both
def test_the_smallest_problems(method):
    assert method([1, 3], [2, 8]).parameters.tolist() == [-1, 3]
    assert method([5], [7]).parameters.tolist() == [7, 0]
    assert method([0, 0], [1, 2], intercept=False).coef.tolist() == [0]
    flat = method([1, 2, 3], [0.1, 0.1, 0.1])
    assert (flat.parameters.tolist(), codes(flat)) == ([0.1, 0], ["constant-response"])


@both
def test_nothing_of_least_squares_theory_is_offered(method):
    fit = method([1, 2, 3, 4, 5, 6, 7], [2, 4, 6, 50, 10, 12, 14])
    assert math.isnan(fit.aic)
    assert math.isnan(fit.bic)
    with pytest.raises(ValueError, match="needs a fit from ols"):
        diagnostics(fit)


@pytest.mark.parametrize("q", [0, 1, 50, -0.1, math.nan, "half"])
def test_a_bad_quantile_is_refused(q):
    with pytest.raises(ValueError, match="q must be"):
        quantile_regression(X, Y, q)
