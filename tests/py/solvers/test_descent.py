import numpy as np
import pytest

from fitscope import gradient_descent, ols
from support.closeness import assert_close
from support.data import linear_problem

X, Y = [100, 200, 300], [3, 5, 7]


def test_the_largest_stable_rate_is_the_edge():
    edge = gradient_descent(X, Y, 1e-6, 0, standardize=False).max_stable_rate
    assert_close(edge, 2.1428e-5, absolute=5e-10)
    assert gradient_descent(X, Y, 0.99 * edge, 500, standardize=False).status == "running"
    assert gradient_descent(X, Y, 1.01 * edge, 500, standardize=False).status == "diverged"


@pytest.mark.parametrize("rate", [0.01, 1e10, 1e308])
def test_divergence_stays_finite_and_is_explained(rate):
    run = gradient_descent(X, Y, rate, 1000, standardize=False)
    assert (run.status, run.fit.converged) == ("diverged", False)
    assert np.isfinite([*run.losses, *run.iterates.ravel(), *run.gradients.ravel()]).all()
    assert "largest stable rate" in str(run)


def test_a_stall_is_not_convergence():
    run = gradient_descent(X, Y, 2e-5, 1000, standardize=False)
    assert (run.status, len(run.losses)) == ("running", 1001)
    assert "not reached the minimum" in run.notes[0]


def test_a_flat_loss_far_down_a_valley_is_not_convergence():
    columns, _ = linear_problem(1, 30, 2)
    columns[:, 1] = columns[:, 0] + 1e-8 * columns[:, 1]
    assert gradient_descent(columns, columns[:, 0], 0.2, 500).status == "running"


@pytest.mark.parametrize("n", [10, 3000])
def test_each_step_is_the_textbook_step(n):
    columns, y = linear_problem(2, n, 2)
    run = gradient_descent(columns, y, 0.1, 5, standardize=False, start=[1, -2, 3])
    A, theta = np.column_stack([np.ones(n), columns]), np.array([1.0, -2, 3])
    for iterate, loss, gradient in zip(run.iterates, run.losses, run.gradients, strict=True):
        assert_close(iterate, theta)
        assert_close([loss, run.landscape.loss(theta)], [np.mean((A @ theta - y) ** 2)] * 2)
        assert_close(gradient, 2 / n * A.T @ (A @ theta - y))
        assert_close(gradient, run.landscape.hessian @ (theta - run.landscape.minimum))
        theta = theta - 0.1 * gradient


@pytest.mark.parametrize("y_unit", [1e-100, 1, 1e100])
def test_standardized_descent_reaches_ols_in_the_users_units(y_unit):
    columns, y = linear_problem(3, 500, 3)
    columns = columns * [1e-20, 10, 1000] + [0, 5, 1.7e12]
    run, best = gradient_descent(columns, y * y_unit, 0.1, 200), ols(columns, y * y_unit)
    assert (run.status, run.notes) == ("converged", [])
    assert_close(run.iterates[-1], [best.intercept, *best.coef], rel=1e-10)
    assert_close([*run.fit.coef, run.losses[-1]], [*best.coef, best.rmse**2], rel=1e-10)
    assert gradient_descent(columns, y * y_unit, 0.1, 20).status == "running"


def test_a_start_is_given_in_the_users_units():
    assert_close(gradient_descent(X, Y, 0.1, 3, start=[4, -0.5]).iterates[0], [4, -0.5])
    assert gradient_descent(X, Y, 0.1, 0, start=[1, 0.02]).status == "converged"


def test_constant_and_duplicate_columns_converge():
    run = gradient_descent([[1, 1, 5], [2, 2, 5], [3, 3, 5]], Y, 0.1, 200)
    assert run.status == "converged"
    assert_close(run.iterates[-1], [1, 1, 1, 0])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rate": 0}, "rate"),
        ({"steps": -1}, "steps"),
        ({"steps": 1e9}, "steps"),
        ({"start": [1]}, "start"),
    ],
)
def test_bad_settings_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=f"{cause} must"):
        gradient_descent(X, Y, **({"rate": 0.1, "steps": 5} | arguments))
