"""What the studio claims about methods, coefficients and predictions, by simulation."""

import numpy as np
import pytest

from support.data import linear_problem
from support.studio_views import Analysis, as_text


def analysis(X, y, **options):
    return Analysis(as_text(**{f"x{j}": column for j, column in enumerate(X.T)}, y=y), **options)


def comparisons(n, p, slopes, draws):
    rng = np.random.default_rng(0)
    for _ in range(draws):
        X = rng.normal(size=(n, p))
        yield analysis(X, X[:, : len(slopes)] @ slopes + rng.normal(size=n)).comparison


@pytest.mark.parametrize(("n", "p"), [(30, 100), (50, 40)])
def test_no_method_is_said_to_predict_pure_noise(n, p):
    assert sum(reply["beats_mean"] for reply in comparisons(n, p, [], 20)) <= 2


def test_a_few_real_predictors_among_many_are_a_win_for_the_lasso():
    wins = [
        reply["beats_mean"] and reply["best"] == "lasso" and reply["methods"][0]["is_behind"]
        for reply in comparisons(60, 45, [2, 2, 2], 10)
    ]
    assert sum(wins) >= 9


def test_methods_that_do_equally_well_are_not_told_apart():
    replies = list(comparisons(150, 3, [1, 1, 1], 10))
    assert all(reply["beats_mean"] for reply in replies)
    assert sum(any(each["is_behind"] for each in reply["methods"]) for reply in replies) <= 1


def test_intervals_that_are_clear_of_zero_are_set_beside_chance():
    rng = np.random.default_rng(3)
    X = rng.normal(size=(400, 100))
    clear = analysis(X, X[:, [4, 50, 90]].sum(axis=1) + rng.normal(size=400)).model["clear"]
    assert (clear["tested"], clear["by_chance"]) == (100, 5)
    assert len(clear["features"]) > 3
    assert sorted(clear["beyond_chance"]) == [4, 50, 90]
    assert "beyond_chance" not in analysis(*linear_problem(3, 30, 3)).model["clear"]


def people(**more):
    rng = np.random.default_rng(4)
    height = rng.uniform(150, 200, 120)
    weight = height - 100 + 4 * rng.normal(size=120)
    age = rng.uniform(20, 60, 120)
    y = age + weight + rng.normal(size=120)
    return as_text(height=height, age=age, weight=weight, **more, y=y)


@pytest.mark.parametrize("method", ["ols", "lasso"])
@pytest.mark.parametrize("more", [{}, {"town": ["a"] * 60 + ["b"] * 57 + ["c", "c", "d"]}])
def test_values_that_are_each_in_range_can_be_outside_the_data_together(more, method):
    found, rest = Analysis(people(**more), method=method), [None] * len(more)
    reply = found.predict(156, 40, 90, *rest)
    assert (reply["outside"], reply["unusual"]) == (None, "height and weight")
    assert found.predict(None, None, None, *rest)["unusual"] is None
    assert found.predict(156, 40, 300, *rest)["outside"] == "weight"
    for row in range(120):
        own = [found.columns[term["column"]]["values"][row] for term in found.predictors]
        assert found.predict(*own)["unusual"] is None


def test_values_that_break_an_exact_relation_are_outside_the_data():
    a, other, noise = np.random.default_rng(5).uniform(size=(3, 30))
    found = Analysis(as_text(a=a, other=other, twice=2 * a, y=a + noise))
    assert found.predict(0.5, 0.5, 1.0)["unusual"] is None
    assert found.predict(0.5, 0.5, 1.2)["unusual"] == "a and twice"
