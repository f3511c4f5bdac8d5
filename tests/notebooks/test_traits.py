"""The anywidget, with no browser and no kernel."""

from datetime import date

import numpy as np
import polars as pl
import pytest
import traitlets

import fitscope

POINTS = {"x": [1, 2, 3, 4], "y": [2, 4, 7, 7]}


def test_an_observer_finds_every_trait_up_to_date():
    path, seen = fitscope.widget("path", example="diabetes"), []
    path.observe(lambda change: seen.append((change.new, path.result["lambda"])), "lambda_")
    path.lambda_ = 250
    path.set_state({"lambda_": 300})  # as `jslink` does
    assert seen == [(250, 250), (300, 300)]
    assert path.get_state()["result"] == path.result


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("sqares", True, "Did you mean squares"),
        ("squares", "perhaps", "must be one of true, false"),
        ("y", "price", "does not exist"),
        ("data", [1, 2], "must name its columns"),
    ],
)
def test_a_bad_assignment_changes_nothing(name, value, message):
    fit = fitscope.widget("fit", POINTS)
    before = fit.get_state()
    with pytest.raises(ValueError, match=message):
        setattr(fit, name, value)
    assert fit.get_state() == before


def test_open_is_spelled_with_an_underscore_but_works_without():
    fit = fitscope.widget("fit", POINTS, open="working")
    assert fit.open_ == "working"
    fit.open = "points"
    assert fit.open_ == "points"


def test_linked_widgets_share_their_data():
    fit, poly = fitscope.widget("fit", POINTS), fitscope.widget("poly", degree=1)
    traitlets.link((fit, "data"), (poly, "data"))
    assert poly.result["coef"] == pytest.approx([1.8])
    poly.data = {"x": [0, 1, 2], "y": [1, 4, 7]}
    assert fit.result["slope"] == pytest.approx(3)


def test_polars_keeps_its_gaps_dates_and_text():
    frame = pl.DataFrame(
        {
            "day": [date(2024, 1, 1), date(2024, 1, 2), None, date(2024, 1, 5), date(2024, 1, 7)],
            "shop": pl.Series(["a", None, "b", "b", "a"], dtype=pl.Categorical),
            "open": [True, None, False, True, True],
            "sales": [1, 3, 4, 9, None],
        }
    )
    fit = fitscope.widget("fit", frame.lazy())
    assert (fit.result["n"], fit.result["slope"]) == (3, pytest.approx(2))
    assert fit.data["shop"].tolist() == ["a", None, "b", "b", "a"]
    np.testing.assert_array_equal(fit.data["open"], [1, np.nan, 0, 1, 1])
    assert pl.DataFrame(fit.data)["day"].dt.date().equals(frame["day"])
