import math

import numpy as np
import pytest

from fitscope.views import diagnostics
from support.closeness import assert_close
from support.data import linear_problem, normal
from support.views import sample_of

NAN = math.nan


def test_rows_are_those_of_the_table_when_some_are_left_out():
    result = diagnostics.view(sample_of([NAN, 1, 2, 3, 10], x=[5, 0, 0, 0, 1]))
    assert_close(result["rows"]["leverage"], [NAN, 1 / 3, 1 / 3, 1 / 3, 1])
    assert_close(result["rows"]["cooks"], [NAN, 0.375, 0, 0.375, NAN], absolute=1e-12)
    assert result["pinned"].tolist() == [4]
    assert result["influential"]["row"] == 4
    assert result["notes"][0].startswith("Row 5 has leverage 1")
    assert result["notes"][1] == "1 row is left out for a missing value."


def test_a_point_lies_beyond_a_contour_just_if_its_cooks_distance_is_larger():
    X, y = linear_problem(0, 60, 2)
    result = diagnostics.view(sample_of(y, a=X[:, 0], b=X[:, 1]))
    rows, cooks = result["rows"], result["cooks"]
    lowest = cooks["contours"][0]
    edge = np.interp(rows["leverage"], cooks["leverage"], lowest["studentized"])
    beyond = abs(rows["studentized"]) > edge
    assert beyond.any()
    assert (beyond == (rows["cooks"] > lowest["level"])).all()


@pytest.mark.parametrize(
    ("x", "y", "reason"),
    [
        ([], [], "no points"),
        ([1], [2], "One point"),
        ([1, 3], [2, 8], "cannot miss"),
        ([1, 2, 3], [0.1] * 3, "response is constant"),
        ([0.1, 0.2, 0.3, 0.7], [0.3, 0.6, 0.9, 2.1], "perfect"),
    ],
)
def test_with_no_errors_to_examine_it_says_why(x, y, reason):
    result = diagnostics.view(sample_of(y, x=x))
    assert reason in result["notes"][0]
    assert "influential" not in result
    assert not x or not result["rows"]["residual"].any()


def test_a_curve_is_the_story_beside_a_category_of_one_row():
    x = np.arange(1.0, 31)
    result = diagnostics.view(sample_of(x * x, x=x, alone=x == 12))
    assert result["story"]["about"] == "linearity"
    assert result["checks"][0].predictor == "x"
    assert result["story"]["remedy"] == "Try adding powers of x."


def test_a_curve_that_one_point_makes_is_blamed_on_the_point():
    x = np.arange(14.0)
    y = x + np.cos(2 * x) - 7 * (x == 13)
    result = diagnostics.view(sample_of(y, x=x))
    assert result["story"]["about"] == "point"
    assert result["story"]["remedy"] == "Check that point, or fit without it."
    assert result["influential"]["row"] == 13
    assert result["checks"][0].remedy.code == "check-influential"


def test_a_curve_is_still_the_story_where_a_point_at_its_end_is_influential():
    x = np.array([*range(12), 20.0])
    result = diagnostics.view(sample_of(x * x + normal(2, 13), x=x))
    assert result["influential"]["cooks"] > 1 and result["influential"]["is_large"]
    assert result["story"]["about"] == "linearity"


def test_the_point_that_sets_the_slope_alone_is_the_most_influential():
    result = diagnostics.view(sample_of([*normal(3, 12), 30], x=[2] * 12 + [9]))
    assert (result["influential"]["row"], result["story"]["about"]) == (12, "leverage one")


def test_a_wild_point_is_more_influential_than_a_category_of_one_row():
    x = np.arange(20.0)
    result = diagnostics.view(sample_of(x + normal(4, 20) + 30 * (x == 19), x=x, alone=x == 5))
    assert (result["influential"]["row"], result["story"]["about"]) == (19, "point")


def test_residuals_are_drawn_against_the_predictor_that_shows_the_fault():
    a, t, noise = normal(5, 3, 200)
    y = 20 * a + t * t + noise
    y[7] = NAN
    result = diagnostics.view(sample_of(y, a=a, t=t))
    plot = result["residual_plot"]
    assert plot["predictor"] == "t"
    assert_close(plot["values"], np.where(np.isnan(y), NAN, t))
    assert min(plot["trend"].y[[0, -1]]) > plot["trend"].y[30] + 2
    assert "predictor" not in result["scale_plot"]


def test_a_constant_predictor_has_no_line():
    result = diagnostics.view(sample_of([1, 2, 4], x=[0.1] * 3))
    assert "line" not in result
    assert "x is constant" in result["notes"][0]
    assert_close(result["rows"]["fitted"], 7 / 3)
