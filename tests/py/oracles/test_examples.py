"""The built-in examples give the numbers that lessons quote."""

import numpy as np
import pytest

import fitscope
from fitscope.examples import all_examples
from fitscope.examples.facts import facts

EXAMPLES = all_examples()


def data(name):
    *columns, y = (column["values"] for column in EXAMPLES[name]["columns"])
    return np.column_stack(columns), y


def parameters(fit):
    return [fit.intercept, *fit.coef]


def to_six_places(*values):
    return pytest.approx(list(values), abs=5.1e-7)


def test_least_squares():
    line = fitscope.ols(*data("line"))
    assert [*parameters(line), line.r2] == to_six_places(7.172077, 2.816091, 0.843357)
    assert parameters(fitscope.ols(*data("five-features"))) == to_six_places(
        4.063922, 2.974965, -1.466447, 0.006478, 2.027007, 0.020785
    )


def test_the_pseudoinverse_shares_a_doubled_column():
    X, y = data("collinear")
    assert fitscope.conditioning(X).gram_condition > 1e16
    assert fitscope.solve_pseudoinverse(X, y).coef[[0, 5]] == to_six_places(0.594993, 1.189986)


def test_descent_on_mixed_scales():
    X, y = data("mixed-scales")
    raw = fitscope.gradient_descent(X, y, 1e-5, 2000, standardize=False)
    scaled = fitscope.gradient_descent(X, y, 0.1, 200)
    assert [raw.losses[-1], raw.max_stable_rate, scaled.losses[-1]] == pytest.approx(
        [38.1911, 9.95225e-5, 0.252171], rel=2e-6
    )


@pytest.mark.parametrize(
    ("degree", "train", "test"),
    [
        (1, 0.234291, 0.201247),
        (3, 0.067278, 0.013127),
        (5, 0.065369, 0.014140),
        (10, 0.036424, 0.374568),
        (15, 0.008189, 20.3079),
    ],
)
def test_polynomials_through_a_sine(degree, train, test):
    fit, grid = fitscope.polyfit(*data("sine"), degree), np.linspace(0, 2 * np.pi, 200)
    errors = [fit.rmse**2, np.mean((fit.predict(grid) - np.sin(grid)) ** 2)]
    assert errors == pytest.approx([train, test], rel=3e-6, abs=5.1e-7)


def test_penalties_on_sparse_weights():
    X, y = data("sparse")
    assert parameters(fitscope.ridge(X, y, 10, standardize=False)) == to_six_places(
        1.105438, 3.402364, -1.842375, 2.689285, 0.010765, 0.092122, 0.129066
    )
    assert parameters(fitscope.lasso(X, y, 10, standardize=False)) == to_six_places(
        1.037677, 3.860227, -1.984398, 2.944911, 0, 0.043104, 0
    )
    path = fitscope.path(X, y, standardize=False)
    assert [move.column + 1 for move in path.moves] == [3, 1, 2, 5, 4, 6]
    assert path.knots == to_six_places(
        587.423318, 515.439703, 400.585879, 20.441828, 8.044009, 7.815105
    )


@pytest.mark.parametrize(
    ("name", "figures", "verdict"),
    [
        ("well-specified", (0.865553, 0.863495, 0.804998, 0.638421), "ok"),
        ("misspecified", (0.639303, 0.637481, 1.192340, 0.850644), "violated"),
    ],
)
def test_residual_patterns(name, figures, verdict):
    fit = fitscope.ols(*data(name))
    assert [fit.r2, fit.adj_r2, fit.rmse, fit.mae] == to_six_places(*figures)
    assert fitscope.diagnostics(fit).linearity.verdict == verdict


def test_the_limits_that_the_tour_quotes_hold_at_their_very_ends():
    quoted = facts()

    def kept(name):
        fit = fitscope.lasso(*data("sparse"), float(quoted[name]), standardize=False)
        return np.flatnonzero(fit.coef).tolist()

    assert kept("sparse.clean") == kept("sparse.loses") == [0, 1, 2]
    assert kept("sparse.empty") == []
    assert quoted["raw.limit"] == "9.95 × 10⁻⁵"
