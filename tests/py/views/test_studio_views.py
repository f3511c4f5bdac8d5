import csv
import io
import math
from fractions import Fraction

import numpy as np
import pytest

from fitscope.views.studio import compare
from fitscope.views.studio.spreadsheet import as_csv
from support.studio_views import Analysis, as_text

Y = [1, 3, 2, 5, 4, 8]


def test_categories_are_measured_against_a_baseline_that_is_in_use():
    text = as_text(group="aabbcc", y=Y)
    assert Analysis(text).model["estimate"] == pytest.approx([2, 1.5, 4])
    chosen = Analysis(text, {"group": {"baseline": 2}})
    assert chosen.names == ["group = a", "group = b"]
    assert chosen.model["estimate"] == pytest.approx([6, -4, -2.5])
    emptied = Analysis(text, excluded=[0, 1])
    assert emptied.names == ["group = c"]
    assert emptied.model["estimate"] == pytest.approx([3.5, 2.5])


def test_rows_keep_their_numbers_and_their_reason_for_being_out():
    found = Analysis(as_text(x=[0, 1, "", 3, 4, ""], y=[1, 3, 5, 70, 9, 0]), excluded=[3, 5])
    assert found.design["status"].tolist() == [0, 0, 1, 2, 0, 2]
    assert found.design["gaps"] == [("x", 1)]
    assert found.model["estimate"] == pytest.approx([1, 2])
    assert np.isnan(found.model["fitted"]).nonzero()[0].tolist() == [2, 3, 5]


def test_a_logarithm_names_the_rows_that_have_none_and_drops_nothing_by_itself():
    text, settings = as_text(x=[1, 0, 2, -4, 8, 16], y=Y), {"x": {"form": "log"}}
    refused = Analysis(text, settings).design
    assert "x is 0 or negative in 2 rows, starting with row 2" in refused["problem"]
    assert refused["culprits"].tolist() == [1, 3]
    found = Analysis(text, settings, log=True, excluded=[1, 3, 4, 5])
    assert found.model["estimate"] == pytest.approx([0, 1], abs=1e-14)
    assert found.predict(10)["value"] == pytest.approx(10)
    assert found.predict(10)["outside"] == "x"
    with pytest.raises(ValueError, match="x must be above 0"):
        found.predict(0)


@pytest.mark.parametrize(("start", "step"), [(2000, 1), (1_700_000_000_000, 1000), (-(10**6), 1)])
def test_powers_of_a_column_far_from_zero_stay_accurate(start, step):
    curve = [Fraction(k**5 - 9 * k**3 + 7, 8) for k in range(13)]
    text = as_text(x=[start + step * k for k in range(12)], y=map(float, curve[:12]))
    found = Analysis(text, {"x": {"degree": 5}})
    assert found.model["estimate"][-1] == pytest.approx(1 / 8 / step**5, rel=1e-11)
    assert found.predict(start + step * 12)["value"] == pytest.approx(float(curve[12]), rel=1e-11)


def test_powers_of_dates_count_days_from_a_named_date():
    days = [f"2026-03-{day}" for day in range(13, 19)]
    found = Analysis(as_text(day=days, y=[(k - 3) ** 2 for k in range(6)]), {"day": {"degree": 2}})
    assert found.names == ["(day − 2026-03-16)", "(day − 2026-03-16)²"]
    assert found.model["estimate"] == pytest.approx([0, 0, 1], abs=1e-12)


def test_powers_that_no_float_can_hold_are_refused():
    text = as_text(x=[f"{k}e80" for k in Y], y=Y)
    assert "too large to store" in Analysis(text, {"x": {"degree": 5}}).design["problem"]


def test_the_limits_hold_after_categories_are_encoded():
    text = as_text(who=[f"p{k}" for k in range(2100)], y=range(2100))
    problem = Analysis(text, {"who": {"use": True}}).design["problem"]
    assert "limit of 2,000. who alone makes 2,099 columns" in problem


def test_a_derived_name_never_clashes_with_a_column():
    text = as_text(**{"x": Y, "log(x)": range(6), "y": [2, 1, 7, 4, 4, 5]})
    assert Analysis(text, {"x": {"form": "log"}}).names == ["log(x)", "log(x) (2)"]


def test_constant_and_collinear_columns_are_named():
    text = as_text(a=range(6), twice=range(0, 12, 2), flat=[7] * 6, y=Y)
    notes = " ".join(Analysis(text).model["notes"])
    assert "flat is constant" in notes
    assert "a and twice are collinear" in notes


def test_few_rows_are_left_out_one_at_a_time():
    reply = compare.view(Analysis(as_text(x=range(1, 6), y=Y[:5])).sample)
    assert reply["folds"] == 5
    assert reply["methods"][0]["rmse"] ** 2 == pytest.approx(1.811480, abs=1e-6)
    assert reply["mean_rmse"] == pytest.approx(math.sqrt(2) * 5 / 4)


@pytest.mark.parametrize("method", ["ols", "ridge", "lasso"])
def test_a_constant_response_is_an_ordinary_result(method):
    found = Analysis(as_text(x=[1] * 6, y=[2] * 6), method=method)
    assert found.model["estimate"].tolist() == [2, 0]
    assert found.predict(None)["value"] == 2
    assert [each["rmse"] for each in compare.view(found.sample)["methods"]] == [0, 0, 0]


def test_text_in_a_csv_is_never_a_formula_and_numbers_keep_every_digit():
    texts = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "a;=1", 'say "a",\nb', "a = b"]
    numbers = np.array([-0.1, 1 / 3, 1e-300, np.nan, np.inf, 0, 1, 2, 3])
    content = as_csv([("=name", texts), ("value", numbers)]).decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(content, newline=""))
    assert header == ["'=name", "value"]
    assert [row[0] for row in rows] == [f"'{text}" for text in texts[:6]] + ["a;'=1", *texts[7:]]
    assert [row[1] for row in rows[:5]] == ["-0.1", repr(1 / 3), "1e-300", "", ""]
