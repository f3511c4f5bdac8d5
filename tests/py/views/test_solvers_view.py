import numpy as np
import pytest

from fitscope.views.solvers import GAPS, TwinProblem, view
from support.data import linear_problem
from support.views import sample_of

X, Y = linear_problem("solvers", 60, 3)
COLUMNS = {f"x{j + 1}": column for j, column in enumerate(X.T)}
LEAST_SQUARES = ["inverse", "pseudoinverse", "ols"]


@pytest.fixture(scope="module")
def solutions():
    stops = view(sample_of(Y, **COLUMNS))["stops"]
    return {gap: stop["solutions"] for gap, stop in zip(GAPS, stops, strict=True)}


def test_the_twin_goes_from_independent_to_exactly_double():
    x, y = linear_problem("twin", 2000, 1)
    study = TwinProblem(sample_of(y, x=50 + x[:, 0]), twin=True)
    for gap, correlation in (1, 0), (0.3, 0.954):
        assert np.corrcoef(study.design(gap).T)[0, 1] == pytest.approx(correlation, abs=0.05)
    assert (study.design(0)[:, 1] == 2 * (50 + x[:, 0])).all()


def test_near_collinearity_explodes_every_least_squares_solver_but_not_ridge(solutions):
    for solver in LEAST_SQUARES:
        assert not solutions[1][solver]["exploded"]
        assert solutions[1e-4][solver]["exploded"]
        assert not solutions[1e-4][solver]["lost"]
    assert not any(stop["ridge"]["exploded"] for stop in solutions.values())


def test_only_the_inverse_loses_the_minimum(solutions):
    # The columns span the same space at every gap above 0, so the minimum never changes.
    least = solutions[1]["ols"]["rss"]
    for gap in GAPS[:-1]:
        for solver in "pseudoinverse", "ols":
            assert solutions[gap][solver]["rss"] == pytest.approx(least, rel=1e-5)
            assert not solutions[gap][solver]["lost"]
    assert any(stop["inverse"]["lost"] for stop in solutions.values())


def test_an_exact_twin_is_shared_by_two_different_rules(solutions):
    slope = np.linalg.lstsq(np.column_stack([np.ones(60), X]), Y)[0][1]
    for solver, shares in ("pseudoinverse", [1 / 5, 2 / 5]), ("ols", [1 / 2, 1 / 4]):
        parameters = solutions[0][solver]["parameters"]
        assert [parameters[1] / slope, parameters[4] / slope] == pytest.approx(shares)
        assert solutions[0][solver]["combined"] == pytest.approx(slope)


def test_data_that_has_its_twin_opens_there():
    reply = view(sample_of(Y, **COLUMNS, double=2 * X[:, 0]), every=False)
    assert (reply["names"], reply["opening"]) == (["x1", "x2", "x3", "double"], 0)
    assert reply["stops"][-1]["rank"] == 4


def test_large_data_solves_only_the_stops_asked_for():
    sample = sample_of(Y, **COLUMNS)
    view(sample, every=False, gap=0.011)
    stops = view(sample, every=False, gap=1e-6)["stops"]
    assert [gap for gap, stop in zip(GAPS, stops, strict=True) if stop] == [1, 0.01, 1e-6]


def test_timestamps_defeat_the_textbook_but_not_ols():
    sample = sample_of([1, 3, 2, 5, 4], t=1.7e12 + 1000 * np.arange(5))
    (stop,) = view(sample, twin=False)["stops"]
    assert stop["solutions"]["ols"]["parameters"] == pytest.approx([-1359999998.6, 0.0008])
    assert [stop["solutions"][solver]["lost"] for solver in LEAST_SQUARES] == [True, True, False]


def test_a_constant_column_is_passed_over_and_named():
    reply = view(sample_of([1, 3, 2, 5, 4], c=[1] * 5, a=[1, 2, np.nan, 4, 7]), every=False)
    assert reply["pair"] == [2, 3]
    assert "c is constant" in reply["notes"][0]
    assert "1 row is left out" in reply["notes"][1]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"x": [1, np.nan]}, "at least 2 complete rows"),
        ({"x": [3, 3]}, "Every feature is constant"),
        ({"x": [1e200, 3]}, "The values of x reach 1.0e.200"),
        ({f"x{j}": [1, j] for j in range(101)}, "at most 100 predictors"),
    ],
)
def test_a_refusal_names_its_cause(columns, cause):
    with pytest.raises(ValueError, match=cause):
        view(sample_of([1, 2], **columns))
