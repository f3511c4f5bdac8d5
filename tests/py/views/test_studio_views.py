import csv
import io
import math
import weakref

import numpy as np
import pytest

from fitscope import cross_validate
from fitscope.views import diagnostics, path, zeros
from fitscope.views.sample import Sample
from fitscope.views.studio import figure, points
from fitscope.views.studio.resolved import resolve
from fitscope.views.studio.spreadsheet import as_csv
from support.closeness import assert_close
from support.data import normal
from support.studio_views import Analysis, as_text, reply_of

Y = [1, 3, 2, 5, 4, 8]


def test_categories_are_measured_against_a_baseline_that_is_in_use():
    text = as_text(group="aabbcc", y=Y)
    assert Analysis(text).model["estimate"] == pytest.approx([2, 1.5, 4])
    chosen = Analysis(text, baselines=[(0, 2)])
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
    assert np.isnan(found.fitted["fitted"]).nonzero()[0].tolist() == [2, 3, 5]


def test_a_logarithm_names_the_rows_that_have_none_and_drops_nothing_by_itself():
    text = as_text(x=[1, 0, 2, -4, 8, 16], y=Y)
    refused = Analysis(text, "y ~ log(x)").design
    assert "x is 0 or negative in 2 rows, starting with row 2" in refused["problem"]
    assert refused["culprits"].tolist() == [1, 3]
    found = Analysis(text, "log(y) ~ log(x)", excluded=[1, 3, 4, 5])
    assert found.model["estimate"] == pytest.approx([0, 1], abs=1e-14)
    assert found.predict(10)["value"] == pytest.approx(10)
    assert found.predict(10)["outside"] == "x"
    with pytest.raises(ValueError, match="x is 0 or negative, and only a positive"):
        found.predict(0)


def test_powers_of_dates_count_days_from_a_named_date():
    days = [f"2026-03-{day}" for day in range(13, 19)]
    found = Analysis(as_text(day=days, y=[(k - 3) ** 2 for k in range(6)]), "y ~ poly(day, 2)")
    assert found.names == ["(day − 2026-03-16)", "(day − 2026-03-16)²"]
    assert found.model["estimate"] == pytest.approx([0, 0, 1], abs=1e-12)


def test_the_limits_hold_after_categories_are_encoded():
    text = as_text(who=[f"p{k}" for k in range(2100)], y=range(2100))
    problem = Analysis(text, "y ~ who").design["problem"]
    assert "limit of 2,000. who alone makes 2,099 columns" in problem


def test_constant_and_collinear_columns_are_named():
    text = as_text(a=range(6), twice=range(0, 12, 2), flat=[7] * 6, y=Y)
    notes = " ".join(Analysis(text).model["notes"])
    assert "flat is constant" in notes
    assert "a and twice are collinear" in notes


def test_few_rows_are_left_out_one_at_a_time():
    reply = Analysis(as_text(x=range(1, 6), y=Y[:5])).comparison
    assert reply["testing"]["folds"] == 5
    assert reply["methods"][0]["rmse"] ** 2 == pytest.approx(1.811480, abs=1e-6)
    assert reply["mean"]["rmse"] == pytest.approx(math.sqrt(2) * 5 / 4)


@pytest.mark.parametrize("method", ["ols", "ridge", "lasso"])
def test_a_constant_response_is_an_ordinary_result(method):
    found = Analysis(as_text(x=[1] * 6, z=[3] * 6, y=[2] * 6), method=method)
    assert found.model["estimate"].tolist() == [2, 0, 0]
    assert found.predict(None, None)["value"] == 2
    assert [each["rmse"] for each in found.comparison["methods"]] == [0, 0, 0]


def noisy_file(unit=1.0):
    a, b, noise = 10 + normal(3, 3, 40)
    return as_text(a=a, b=b, group=("uvw" * 14)[:40], y=(a + 2 * noise) * unit)


@pytest.mark.parametrize("method", ["ridge", "lasso"])
@pytest.mark.parametrize("rule", ["min", "1se"])
def test_lambda_is_the_librarys_and_the_paths_figure_marks_the_same(method, rule):
    found = Analysis(noisy_file(), method=method, penalty=rule)
    expected = getattr(cross_validate(found.sample.X, found.sample.y, method), f"lambda_{rule}")
    assert found.model["lam"] == expected
    drawn = figure.view(found.description, "path", found.names, validate=method)
    assert drawn[method]["cv"][f"lambda_{rule}"] == expected


@pytest.mark.parametrize("unit", [1e-25, 1e25])
def test_the_comparison_is_in_proportion_to_the_response(unit):
    usual, scaled = (Analysis(noisy_file(each)).comparison["methods"] for each in (1, unit))
    for key in "rmse", "se":
        assert [each[key] / unit for each in scaled] == pytest.approx([e[key] for e in usual], 0.02)


def test_a_figure_of_a_described_model_is_that_of_its_columns_spelt_out():
    found = Analysis(noisy_file(), "log(y) ~ a + log(b) + group", excluded=[4])
    *features, y = reply_of(points, model=found.description)["columns"]
    assert [each["name"] for each in features] == ["a", "log(b)", "group = v", "group = w"]
    observed = np.where(np.arange(40) == 4, np.nan, np.log(found.columns[3]["values"]))
    assert_close(y["values"], observed)

    def check(module, places, **options):
        names, columns = ([features[j][key] for j in places] for key in ("name", "values"))
        sample = Sample.of_columns(names, columns, "log(y)", y["values"], gaps="by choice")
        described = figure.view(found.description, module.__name__.split(".")[-1], names, **options)
        spelt_out = module.view(sample, **options)
        spelt_out.get("story", {}).pop("remedy", None)  # The studio gives its own advice.
        assert repr(described) == repr(spelt_out)

    check(diagnostics, range(4))
    check(path, range(4), validate="ridge")
    check(zeros, [3, 1], lam=1.0, standardize=True, mix=1.0)


def test_a_model_is_remembered_until_another_comes_or_the_page_lets_it_go():
    description = Analysis(noisy_file()).description
    first = weakref.ref(resolve(description))
    assert resolve(dict(description)) is first()
    second = weakref.ref(resolve(description | {"formula": "log(y) ~ a"}))
    assert first() is None
    assert second().design.response_name == "log(y)"
    del description["excluded"]
    assert second() is None


def test_an_empty_box_is_the_median_of_the_rows_in_use():
    text = as_text(x=[9, 1, 4, 2, 100], y=[18, 2, 8, 4, 200])
    assert Analysis(text).predict(None)["value"] == pytest.approx(8)
    even = Analysis(text, excluded=[4])
    assert even.predictors[0]["typical"] == 3
    assert even.predict(None)["value"] == pytest.approx(6)
    days = as_text(day=[f"1970-01-{day}" for day in (13, 14, 17, 19)], y=Y[:4])
    assert Analysis(days).predictors[0]["typical"] == 14


def test_the_fitted_values_keep_every_observed_response_in_its_own_units():
    text = as_text(x=[0, 1, "", 3, 2, 5], y=[1, 2, 7, 8, -4, ""])
    rows = list(csv.DictReader(io.StringIO(Analysis(text, excluded=[4]).csv("fitted"))))
    assert [row["y"] for row in rows] == ["1.0", "2.0", "7.0", "8.0", "-4.0", ""]

    content = Analysis(text, "log(y) ~ x", excluded=[4]).csv("fitted")
    rows = list(csv.DictReader(io.StringIO(content)))
    names = ["y", "log(y)", "exp(fitted)", "fitted"]
    column = {name: [float(row[name] or "nan") for row in rows] for name in names}
    assert_close(column["y"], [1, 2, 7, 8, -4, np.nan])
    assert_close(column["log(y)"], np.log([1, 2, 7, 8, np.nan, np.nan]))
    assert_close(column["exp(fitted)"], [1, 2, np.nan, 8, np.nan, np.nan])
    assert_close(column["fitted"], np.log(column["exp(fitted)"]), absolute=1e-15)


def test_text_in_a_csv_is_never_a_formula_and_numbers_keep_every_digit():
    texts = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "a;=1", 'say "a",\nb', "a = b"]
    numbers = np.array([-0.1, 1 / 3, 1e-300, np.nan, np.inf, 0, 1, 2, 3])
    content = as_csv([("=name", texts), ("value", numbers)]).decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(content, newline=""))
    assert header == ["'=name", "value"]
    assert [row[0] for row in rows] == [f"'{text}" for text in texts[:6]] + ["a;'=1", *texts[7:]]
    assert [row[1] for row in rows[:5]] == ["-0.1", repr(1 / 3), "1e-300", "", ""]
