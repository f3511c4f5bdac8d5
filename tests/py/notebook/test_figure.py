"""A notebook's figure with no browser: its data, its checks, its result and its snippet."""

import multiprocessing
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import fitscope
from fitscope.notebook import front_end_files, headless
from fitscope.notebook.figure import Figure
from support.names import AWKWARD
from support.site import ROOT
from support.snippets import unpacked
from support.widgets import ELEMENTS

POINTS = {"x": [1, 2, 3, 4], "y": [2, 4, 7, 7]}


def figure(name, data=None, **attributes):
    return Figure(name, data, attributes)


def snippet(shown, **options):
    return shown.snippet(**{"folder": "/fitscope", "form": "element", "row_names": True} | options)


@pytest.fixture
def houses():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"area": rng.normal(90, 20, 40), "age": rng.normal(30, 9, 40)})
    frame["town"] = pd.Categorical(
        rng.choice(["Évry", "ayr", "Bath"], 40), ["Zug", "Évry", "ayr", "Bath"]
    )
    frame["price"] = 3 * frame.area - frame.age + rng.normal(0, 20, 40)
    frame.loc[3, "age"] = np.nan
    return frame


@pytest.mark.parametrize("name", [tag.removeprefix("fitscope-") for tag in ELEMENTS])
def test_every_element_gives_a_result_and_a_snippet_or_says_why_not(name, houses):
    if name not in headless.elements():
        with pytest.raises(ValueError, match=r"a kernel is no such place|must name a figure"):
            figure(name)
        return
    for shown in [figure(name, open="source"), figure(name, houses, y="price")]:
        assert shown.result
        assert f"<fitscope-{name}" in snippet(shown)
        assert {"x", "y", "hide", "open_", "theme", "example"} <= shown.attributes.keys()


@pytest.mark.parametrize("name", ["plane", "path"])
def test_awkward_names_stay_text_in_a_result_and_a_snippet(name):
    rng = np.random.default_rng(0)
    shown = figure(name, dict(zip(AWKWARD[:3], rng.normal(size=(3, 12)), strict=True)))
    assert shown.result["names"] == AWKWARD[:2]
    assert "<blink" not in snippet(shown)
    assert [column["name"] for column in unpacked(snippet(shown))["columns"]] == AWKWARD[:3]


def test_a_result_is_the_librarys_as_soon_as_an_attribute_is_set(houses):
    path = figure("path", houses, y="price", x=["area", "age"], lambda_=np.float64(40))
    rows = houses.dropna()
    for lam in [40, 700]:
        path.change(None, {"lambda": lam})
        lasso = fitscope.lasso(rows[["area", "age"]], rows.price, lam, standardize=True)
        assert path.result["lasso"]["coef"] == pytest.approx(lasso.coef)
        assert path.attributes["lambda_"] == path.result["lambda"] == lam


def test_text_becomes_indicators_of_the_categories_that_occur(houses):
    path = figure("path", houses, y="price")
    assert path.result["names"] == ["area", "age", "town = Bath", "town = Évry"]
    assert path.data["town"].tolist() == houses.town.tolist()
    assert any("1 row is left out" in note for note in path.result["notes"])


def test_dates_in_an_index_are_days_and_come_back_as_dates():
    days = pd.to_datetime(["2024-01-01 00:00", "2024-01-02 12:00", None, "2024-01-05 00:00"])
    fit = figure("fit", pd.Series([0, 3, 5, 8], days, name="sales"))
    assert (fit.result["n"], fit.result["slope"]) == (3, pytest.approx(2))
    np.testing.assert_array_equal(fit.data["index"], days.to_numpy())


def test_a_summary_by_month_has_a_date_axis_and_plain_names():
    days = pd.to_datetime(["2023-01-05", "2023-01-20", "2023-02-11", "2023-02-12"])
    sales = pd.DataFrame({"month": days.to_period("M"), "sales": [1, 3, 60, 68]})
    fit = figure("fit", sales.groupby("month").agg(["mean", "max"]), x="month", y="sales mean")
    assert list(fit.data) == ["month", "sales mean", "sales max"]
    assert fit.result["slope"] == pytest.approx((64 - 2) / 31)


def test_an_index_is_no_predictor_unless_it_is_named(houses):
    frame = houses.set_index(pd.Index(range(1990, 2030), name="year"))
    assert "year" not in figure("path", frame).result["names"]
    assert figure("path", frame, x="year, area").result["names"] == ["year", "area"]


def test_a_file_a_table_and_columns_agree(tmp_path):
    file = tmp_path / "points.csv"
    file.write_text("Trial 7\nx;y\n1;2\n2;4\n3;7\n4;7\n5;-99\n")
    read = {"missing": {"y": [-99]}}
    table = fitscope.read_table(file.read_bytes(), file.name, **read)
    shown = [figure("fit", file, read=read), figure("fit", table), figure("fit", POINTS)]
    assert [fit.result["slope"] for fit in shown] == pytest.approx([1.8] * 3)


def test_the_data_is_a_copy_and_cannot_be_changed_in_place():
    x = np.array([1.0, 2, 3, 4])
    fit = figure("fit", {"x": x, "y": POINTS["y"]})
    x[0] = 100
    assert fit.data["x"][0] == 1
    with pytest.raises(ValueError, match="read-only"):
        fit.data["x"][0] = 100


def test_a_column_that_cannot_be_read_matters_only_if_it_is_named():
    data = {**POINTS, "ratio": [1, np.inf, 2, 3], "lists": [{}, {}, {}, {}]}
    assert figure("fit", data).result["slope"] == pytest.approx(1.8)
    with pytest.raises(ValueError, match="row 2 of ratio is infinite"):
        figure("fit", data, y="ratio")


@pytest.mark.parametrize(
    ("name", "data", "attributes", "message"),
    [
        ("pth", None, {}, "Did you mean path?"),
        (POINTS, None, {}, "must name a figure, but it is a dict"),
        ("path", None, {"lam": 1}, "Did you mean lambda_?"),
        ("path", None, {"lambda_": -1}, "must be a number of at least 0"),
        ("path", None, {"lambda_": np.nan}, "must be a number of at least 0"),
        ("fit", None, {"theme": "blue"}, "one of light, dark"),
        ("fit", None, {"example": "lines"}, "must be one of"),
        ("fit", None, {"src": "a.csv"}, "Give the file's path as data"),
        ("fit", POINTS, {"example": "line"}, "not both"),
        ("fit", POINTS, {"y": "price"}, "The columns are x, y"),
        ("fit", POINTS, {"weights": np.ones((2, 2)).view(complex)}, "it is a complex"),
        ("fit", None, POINTS, "y takes the name of one column"),
        ("fit", "diabetes", {}, "There is no file 'diabetes'"),
        ("fit", np.eye(2), {}, "must name its columns"),
        ("fit", {"x": [1, 2], "y": [1]}, {}, "x has 2 values, but y has 1"),
        ("fit", {"x": np.zeros(1_000_001)}, {}, "more rows than the limit"),
        ("descent", dict(enumerate(np.eye(102))), {}, "at most 100 predictors"),
    ],
)
def test_bad_input_names_its_cause(name, data, attributes, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        Figure(name, data, attributes)


def test_a_refused_change_changes_nothing():
    fit = figure("fit", POINTS, y="y")
    before = fit.published
    with pytest.raises(ValueError, match="does not exist"):
        fit.change({"a": [1, 2], "b": [3, 5]}, {"squares": True})
    assert fit.published == before
    fit.change({"a": [1, 2], "b": [3, 5]}, {"y": "b"})
    assert fit.result["slope"] == 2


def test_an_interrupted_view_leaves_the_figure_working(monkeypatch):
    fit = figure("fit", POINTS)

    def interrupted(**_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("fitscope.views.fit.view", interrupted)
        fit.change(None, {"origin": True})
    fit.change(None, {"uncertainty": True})
    assert fit.result["slope"] == pytest.approx(1.8)


def slope_through(y):
    return figure("fit", {"x": [0, 1], "y": [0, y]}).result["slope"]


def test_threads_each_get_their_own_result():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(slope_through, range(6))) == pytest.approx(range(6))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks by default.")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_process_forked_after_the_first_figure_can_make_its_own():
    assert slope_through(2) == pytest.approx(2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(slope_through, [3]).get(60) == pytest.approx(3)


@pytest.mark.parametrize("text", ['");throw 1;("', "${x}`\u2028", "__proto__", "</script><b>"])
def test_names_and_categories_stay_text(text):
    path = figure("path", {text: [1, 2, 3, 5], "g": [text, "zz"] * 2, "y": POINTS["y"]})
    assert path.result["names"] == [text, "g = zz"]
    assert "<b>" not in snippet(path)


def test_a_snippet_holds_only_what_is_on_show(houses):
    frame = houses.drop(columns="town").set_index(pd.Index([f"<b>{i}" for i in range(40)]))
    shown = figure("diagnostics", frame, x="area")
    stored = unpacked(snippet(shown))
    assert [column["name"] for column in stored["columns"]] == ["area", "price"]
    assert stored["rowNames"]["values"][:2] == ["<b>0", "<b>1"]
    assert "rowNames" not in unpacked(snippet(shown, row_names=False))
    with pytest.raises(ValueError, match="too much data for a snippet"):
        snippet(figure("fit", {"x": np.arange(30_001), "y": np.arange(30_001)}))


def test_widget_says_what_is_missing(monkeypatch, tmp_path):
    monkeypatch.setattr(front_end_files, "FOLDER", tmp_path)
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ImportError, match=r"takes Node 20.*needs anywidget\..*fitscope\[notebook]"):
        fitscope.widget("fit")


def test_the_library_imports_nothing_for_notebooks():
    code = "import sys, fitscope; from fitscope import *; fitscope.widget; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "py", text=True)
    assert not {"anywidget", "traitlets", "quickjs"} & set(modules.split())
