import math

import numpy as np
import pytest

from fitscope.views import diagnostics
from support.closeness import assert_close
from support.data import linear_problem
from support.views import sample_of

NAN = math.nan


def test_rows_are_those_of_the_table_when_some_are_left_out():
    result = diagnostics.view(sample_of([NAN, 1, 2, 3, 10], x=[5, 0, 0, 0, 1]))
    assert_close(result["rows"]["leverage"], [NAN, 1 / 3, 1 / 3, 1 / 3, 1])
    assert_close(result["rows"]["cooks"], [NAN, 0.375, 0, 0.375, NAN], absolute=1e-12)
    assert result["pinned"].tolist() == [4]
    assert result["influential"]["row"] in (1, 3)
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


def test_a_constant_predictor_has_no_line():
    result = diagnostics.view(sample_of([1, 2, 4], x=[0.1] * 3))
    assert "line" not in result
    assert "x is constant" in result["notes"][0]
    assert_close(result["rows"]["fitted"], 7 / 3)
