"""Ridge, lasso and elastic net at one λ: known answers, hard cases and bad input."""

import math

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fitscope
from fitscope import elastic_net, lasso, ridge
from support.closeness import assert_close
from support.data import linear_problem, normal, reference_set, shuffled
from support.optimality import correlated, kkt_violation, powers

A, B = np.array([1.0, 1, -1, -1]), np.array([1.0, -1, 1, -1])
Y = [1, 3, 2, 5, 4]
MIXES = [0.0, 0.4, 1.0]


def exact_ridge(X, y, lam):
    """Ridge on raw columns, in 150 digits."""
    with mpmath.workdps(150):
        n, p = X.shape
        centring = mpmath.eye(n) - mpmath.ones(n) / n
        Z = centring * mpmath.matrix(X.tolist())
        w = mpmath.lu_solve(Z.T * Z + lam * mpmath.eye(p), Z.T * mpmath.matrix(y.tolist()))
        return np.array([float(value) for value in w])


def test_tied_columns_share_the_fit():
    assert_close(lasso(np.c_[A, B], [4, 0, 0, -4], 4).coef, [1.5, 1.5])


def test_duplicates_split_evenly_under_the_elastic_net_but_not_the_lasso():
    X, y = np.c_[A, A, B], [4, 2, -2, -4]
    assert_close(lasso(X, y, 4).coef, [2.5, 0, 0.5])
    fit = elastic_net(X, y, 6, 2 / 3)
    assert_close(fit.coef, [1, 1, 1 / 3])
    assert fit.rank == 3
    assert_close(fit.df, 1 + 8 / 10 + 4 / 6)


@pytest.mark.parametrize("unit", [1e-200, 1e-9, 1e200])
def test_a_lasso_has_no_absolute_tolerance(unit):
    fit = lasso(np.c_[A, B], np.array([4, 2, -2, -4]) * unit, 4 * unit)
    assert_close(fit.coef, [2.5 * unit, 0.5 * unit])


@pytest.mark.parametrize("mix", MIXES)
@pytest.mark.parametrize(("origin", "step"), [(1.7e12, 1000), (0, 1e-20), (0, 1e-200), (0, 1e200)])
def test_one_column_follows_the_closed_form_at_any_magnitude(mix, origin, step):
    fit = elastic_net(origin + step * np.arange(5), Y, 2, mix)
    slope = (8 / 2**0.5 - mix) / (5 + 2 * (1 - mix)) / 2**0.5
    assert_close(fit.coef, [slope / step])
    assert_close(fit.fitted, 3 + slope * np.arange(-2, 3))


@pytest.mark.parametrize("mix", MIXES)
@pytest.mark.parametrize("standardize", [True, False])
def test_constants_get_zero_and_a_note(mix, standardize):
    X = np.array([[1, 0.1], [2, 0.1], [3, 0.1]])
    fit = elastic_net(X, [1, 2, 4], 0.5, mix, standardize, names=["a", "b"])
    assert fit.coef[1] == 0
    assert_close(fit.coef[:1], elastic_net(X[:, 0], [1, 2, 4], 0.5, mix, standardize).coef)
    assert "b is constant" in fit.notes[0]

    for lam in (0, 1):
        vertical = elastic_net([0.1] * 3, [1, 2, 4], lam, mix, standardize)
        assert_close(vertical.fitted, 7 / 3)
        flat = elastic_net([1, 2, 3], [0.1] * 3, lam, mix, standardize)
        assert (flat.intercept, flat.coef[0], math.isnan(flat.r2)) == (0.1, 0, True)
        assert elastic_net([[1, 2]], [5], lam, mix, standardize).intercept == 5


@pytest.mark.parametrize("mix", MIXES)
def test_no_penalty_is_least_squares_to_the_last_digit(mix):
    X, y = powers(np.arange(12), 7), normal(0, 12)
    fit = elastic_net(X, y, 0, mix)
    assert fit.coef.tolist() == fitscope.ols(X, y).coef.tolist()
    assert not fit.penalized


def test_ridge_leads_to_the_least_squares_fit_of_least_norm():
    fit = ridge([[1, 0, 0, 2], [0, 1, 0, 1], [0, 0, 1, 0]], [1, 2, 6], 0)
    assert_close([fit.intercept, *fit.coef], [4, -1, -1, 2, -1])
    assert "no unique answer" in fit.notes[0]


@pytest.mark.parametrize("mix", MIXES)
def test_columns_that_differ_only_by_rounding_count_as_collinear(mix):
    celsius, y = 20 + normal(0, 40) / 10, normal(1, 40)
    fit = elastic_net(np.c_[celsius, celsius + 273.15], y, 0, mix)
    assert_close(fit.coef.sum(), fitscope.ols(celsius, y).coef[0], rel=1e-9)
    assert fit.coef[0] * fit.coef[1] >= 0


@pytest.mark.parametrize(("n", "p", "decades"), [(20, 6, 2), (20, 7, 30), (6, 9, 20), (35, 28, 16)])
def test_raw_ridge_keeps_its_digits_on_columns_of_any_scales(n, p, decades):
    X, y = linear_problem(p, n, p)
    X *= np.logspace(-decades / 2, decades / 2, p)[shuffled(0, p)]
    assert_close(ridge(X, y, 0.3, standardize=False).coef, exact_ridge(X, y, 0.3), rel=1e-9)


def test_ridge_does_not_square_the_condition_number():
    X, y = powers(np.linspace(0.05, 1, 20), 15), normal(0, 20)
    assert_close(ridge(X, y, 1e-14, standardize=False).coef, exact_ridge(X, y, 1e-14), rel=1e-6)


def test_ridge_matches_the_published_hitters_fit():
    X, y, names = reference_set("hitters", "Salary", drop=["Player", "name", ""])
    assert X.shape == (263, 19)
    fit = ridge(X, y, 263 * 11497.57 / y.std(), names=names)
    coef = dict(zip(fit.names, fit.coef, strict=True))
    found = [fit.intercept, coef["AtBat"], coef["Hits"], coef["DivisionW"]]
    assert_close(found, [407.35605, 0.036957, 0.138180, -6.215441], rel=5e-5)
    lam = 263 * 11497.57 / y.std()
    assert_close(fitscope.equivalents(y, lam, 0).glmnet_lambda, 11497.57)


@pytest.mark.parametrize("mix", [0.01, 0.5])
@pytest.mark.parametrize(("n", "p"), [(300, 110), (20, 150)])
def test_the_elastic_net_is_optimal_with_many_columns(mix, n, p):
    X, y = correlated(0, n, p, 0.3)
    assert kkt_violation(X, y, elastic_net(X, y, 3, mix).coef, 3, mix) < 1e-7


@pytest.mark.parametrize("mix", [0.0, 0.5])
def test_df_is_the_sensitivity_of_the_fitted_values_to_y(mix):
    X, y = correlated(1, 12, 5, 0.8)
    fit = elastic_net(X, y, 4, mix, standardize=False)
    moved = [elastic_net(X, y + 1e-6 * row, 4, mix, False).fitted @ row for row in np.eye(12)]
    assert_close(fit.df, (moved - fit.fitted).sum() / 1e-6, rel=1e-6)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(
    seed=st.integers(0, 999),
    shape=st.sampled_from([(25, 4), (8, 12)]),
    mix=st.sampled_from(MIXES),
    decades=st.integers(0, 60),
)
def test_units_shifts_and_order_change_nothing(seed, shape, mix, decades):
    n, p = shape
    X, y = linear_problem(seed, n, p)
    rows, columns = shuffled(seed, n), shuffled(seed, p)
    units = np.sign(normal(seed, p)) * 10.0 ** (decades * np.tanh(normal(seed + 1, p)))
    y_unit = 1.0 if 0 < mix < 1 else 10.0**-decades
    moved = elastic_net(
        ((X + 100) * units)[rows][:, columns], (y[rows] - 50) * y_unit, 5 * y_unit**mix, mix
    )
    fit = elastic_net(X, y, 5, mix)
    assert_close(moved.coef, (fit.coef / units * y_unit)[columns], rel=1e-8)
    assert_close([moved.r2, moved.df], [fit.r2, fit.df], rel=1e-9)


def test_a_penalized_fit_has_no_p_values():
    with pytest.raises(ValueError, match="penalized"):
        fitscope.inference(lasso(*linear_problem(0, 20, 3), 1))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ridge(A, B, -1), "λ must not be negative"),
        (lambda: lasso(A, B, math.nan), "λ must be a finite number"),
        (lambda: lasso(A, [1, 2, math.nan, 4], 1), "y contains NaN"),
        (lambda: elastic_net(A, B, 1, 1.5), "l1_ratio must be from 0"),
        (lambda: ridge(A * 1e100, B, 1, standardize=False), "spread of x1"),
        (lambda: fitscope.path(A, B, "l2"), "penalty must be"),
        (lambda: fitscope.path(A, B, "elastic_net"), "needs an l1_ratio"),
        (lambda: fitscope.path(A, B, "ridge", l1_ratio=0.5), 'needs penalty="elastic_net"'),
        (lambda: fitscope.path(A, B).over([1, -1]), "λ must not be negative"),
        (lambda: fitscope.path(A, B).over([]), "lambdas is empty"),
        (lambda: fitscope.path(A, B).lambda_for_df(1), "Only a ridge path"),
        (lambda: fitscope.path(A, B, "ridge").lambda_for_df(0), "df must be above 0"),
        (lambda: fitscope.coordinate_descent(A, B, 1, start=[1, 2]), "start has 2"),
        (lambda: fitscope.equivalents([], 1), "empty"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
