"""The studio from a dropped file to its exports."""

import base64
import io
import re
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import LassoLars
from sklearn.preprocessing import StandardScaler

import fitscope
from support.accessibility import violations
from support.reference import reference_file
from support.saved_work import saved
from support.snippets import snippet_of, unpacked
from support.studio import COUNT_TRAFFIC, Studio
from support.tables import sheet_xml, xlsx
from support.widgets import Widget

HOSTILE = ["<img src=x onerror=alert(1)>", '=cmd|"a",b', "__proto__", "$array", "it's\n''' y"]

PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""

SURVEY_PICTURE = """async (bytes) => {
  const image = await createImageBitmap(await (await fetch(`data:;base64,${bytes}`)).blob());
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
  return { solid: pixels.every((pixel) => pixel >>> 24 === 255), colours: new Set(pixels).size };
}"""


def real(name):
    return reference_file(f"sets/{name}.csv")


def encoded(name, label=()):
    frame = pd.read_csv(real(name), na_values="?").drop(columns=list(label)).dropna()
    return pd.get_dummies(frame, prefix_sep=" = ", drop_first=True, dtype=float)


def least_squares(frame, response):
    X = frame.drop(columns=response).assign(**{"(intercept)": 1.0})
    return pytest.approx(dict(zip(X, np.linalg.lstsq(X, frame[response])[0], strict=True)))


def test_hitters_goes_from_a_drop_to_a_script_and_nothing_leaves_the_browser(site, page):
    requests = []
    page.context.on("request", lambda request: requests.append(request))
    studio = Studio(page, site).drop("hitters.csv", real("hitters").read_bytes())
    studio.shows("The model uses 263 rows, and leaves out 59 rows with a gap in Salary").settle()
    frame = encoded("hitters", ["Player"])
    assert studio.coefficients() == least_squares(frame, "Salary")

    # A point selected in a figure shows in the rows, and every view follows its exclusion.
    studio.click("Most influential")
    row = studio.section("rows").get_by_role("row", selected=True)
    expect(row).to_contain_text("Pete Rose")
    index = int(row.get_by_role("rowheader").inner_text()) - 1
    studio.click("Exclude").shows("60 rows are left out by choice or for a missing value")
    assert studio.coefficients() == least_squares(frame.drop(index), "Salary")
    for name in "fit", "diagnostics":
        assert Widget(page, f"fitscope-{name}").result["n"] == 262
    scatter = Widget(page, "fitscope-fit")
    for column in unpacked(snippet_of(scatter, site.url))["columns"]:
        assert set(column) <= {"name", "values", "dates"}
        assert column["values"]["values"][index] is None
    expect(scatter.element).to_contain_text("262 rows of the 2 columns in use")
    scatter.button("Embed").click()
    page.keyboard.press("Control+z")
    studio.shows("The model uses 263 rows").check("Lasso")

    coefficients, ran = studio.coefficients(), studio.script()
    assert [ran["intercept"], *ran["coef"]] == pytest.approx(list(coefficients.values()), abs=1e-4)
    expect(studio.section("comparison")).to_contain_text(f"{ran['rmse']:.1f}")
    paths = Widget(page, "fitscope-path")
    assert paths.result["lambda"] == paths.result["cv"]["lambdaMin"] == ran["LAMBDA"]
    paths.element.get_by_label("Picture").select_option("Cross-validated error")
    paths.button("λ-1se").click()
    expect(page.get_by_label("Choice of λ")).to_have_value("1se")
    assert list(studio.settle().coefficients().values())[1:] == paths.result["lasso"]["coef"]

    page.get_by_label("Value of Hits").fill("300")
    studio.shows("This lies outside the data in Hits")
    assert studio.table("Fitted values")[2][:4] == ["2", "3", "Alan Ashby", "475.0"]
    assert studio.table("Path")[0][:4] == ["penalty", "lambda", "(intercept)", "AtBat"]
    for name in "paths", "scatter", "diagnostics":
        picture = studio.download("Save as PNG", studio.section(name)).read_bytes()
        found = page.evaluate(SURVEY_PICTURE, base64.b64encode(picture).decode())
        assert picture.startswith(b"\x89PNG")
        assert found["solid"]
        assert found["colours"] > 50
    page.goto(studio.link())
    studio.shows("Also stored in this browser")

    sent = [request for request in requests if not request.url.startswith(("blob:", "data:"))]
    assert len(sent) > 10
    for request in sent:
        address = urlsplit(request.url)
        assert (request.method, request.post_data, address.query) == ("GET", None, "")
        assert request.url.startswith(site.url)
        assert site.body_of(address.path) is not None


def test_real_files_give_the_oracles_numbers(site, page):
    studio = Studio(page, site)
    assert studio.pick(real("penguins")).coefficients() == least_squares(
        encoded("penguins"), "body_mass_g"
    )
    assert studio.pick(real("auto_raw")).coefficients() == least_squares(
        encoded("auto_raw", ["name"]), "mpg"
    )
    german = pd.read_csv(real("mtcars")).rename(columns={"model": "Größe"})
    text = german.to_csv(index=False, sep=";", decimal=",", lineterminator="\r\n")
    studio.pick("autos.csv", text.encode("cp1252")).shows("Größe")
    assert studio.coefficients() == least_squares(encoded("mtcars", ["model"]), "mpg")

    studio.pick(real("gasoline")).shows("With 401 terms and only 60 rows")
    expect(page.get_by_label("Lasso", exact=True)).to_be_checked()
    frame, lam = encoded("gasoline"), Widget(page, "fitscope-path").result["lambda"]
    y, scaler = frame.pop("octane"), StandardScaler().fit(frame)
    oracle = LassoLars(lam / 120).fit(scaler.transform(frame), y).coef_ / scaler.scale_
    assert list(studio.coefficients().values())[1:] == pytest.approx(oracle, abs=1e-5)
    studio.check("Least squares").shows("passes through all 60 rows")
    assert not re.search("NaN|undefined,|Infinity", studio.element.inner_text())
    studio.click("Copy a link").shows("too large for a link")


def test_files_are_asked_about_reread_or_refused_and_the_work_stays(site, page):
    studio = Studio(page, site).click("Penguins").shows("Horst, Hill and Gorman")
    page.evaluate(PASTE, "dose\tyield\n0\t1\n1\t3\n2\toops\n3\t7\n4\t9\n" + "5\t11\n" * 8)
    studio.shows("“oops” on line 4").settle().check("Include row 2", False)
    before = studio.coefficients()
    assert before == pytest.approx({"(intercept)": 1, "dose": 2})

    studio.pick("paper.pdf", b"%PDF-1.7\n\x00\x01").shows("paper.pdf was not opened")
    studio.pick("wide.csv", ",".join("1" * 2001) + "\n").shows("limit of 2,000")
    studio.pick("dates.csv", "when,y\n03/04/2026,1\n05/04/2026,2\n07/04/2026,3\n")
    studio.shows("A question about dates.csv").shows("“03/04/2026”")
    assert studio.coefficients() == before
    studio.click("Cancel")

    studio.choose("Form of dose", "logarithm").shows("dose is 0 or negative in row 1")
    expect(studio.section("coefficients")).to_have_count(0)
    studio.click("Exclude that row").shows("log(dose)").click("List them")
    expect(studio.section("rows").get_by_role("rowheader")).to_have_text(["1", "2", "3"])

    page.locator("#reading summary").click()
    studio.choose("Type of dose", "Text").check("dose").shows("2 rows that you excluded")
    assert studio.coefficients() == pytest.approx({"(intercept)": 7, "dose = 4": 2, "dose = 5": 4})
    studio.choose("Separator", "Semicolon").shows("Pasted cells cannot be read this way")

    studio.pick("dates.csv", "when,y\n03/04/2026,1\n05/04/2026,2\n07/04/2026,3\n")
    studio.click("3 April 2026 (day first)").shows("The slope of when is per day")
    assert studio.coefficients()["when"] == pytest.approx(0.5)

    sheets = {
        name: sheet_xml([["x", "y"], [0, 0], [1, k], [2, 2 * k]])
        for name, k in [("A", 1), ("B", 5)]
    }
    assert studio.pick("book.xlsx", xlsx(sheets)).coefficients()["x"] == pytest.approx(1)
    assert studio.reload().choose("Sheet", "B").coefficients()["x"] == pytest.approx(5)


def test_hostile_names_stay_text_on_an_accessible_page_of_any_width(site, new_page):
    page = new_page(viewport={"width": 360, "height": 740}, color_scheme="dark")
    studio = Studio(page, site)
    assert violations(page) == []
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 5)), columns=HOSTILE)
    frame.insert(0, "<b>who</b>", [f"=HYPERLINK({k})<script>" for k in range(30)])
    studio.pick("<i>.csv", frame.to_csv(index=False)).click("Most influential")
    page.locator("#reading summary").click()
    studio.shows(HOSTILE[0])
    assert page.locator("main img, main script, h1 i, th b").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert violations(page) == []
    page.set_viewport_size({"width": 320, "height": 740})
    right = "it => it.getBoundingClientRect().right"
    for control in [page.locator(".toolbar .button"), page.locator(".methods label").last]:
        assert control.evaluate(right) <= studio.element.evaluate(right)
    page.emulate_media(color_scheme="light")
    page.set_viewport_size({"width": 1280, "height": 900})
    assert violations(page) == []

    coefficients, ran = studio.coefficients(), studio.script()
    assert list(coefficients)[1:] == [HOSTILE[0], f"'{HOSTILE[1]}", *HOSTILE[2:4]]
    assert list(ran["features"]) == HOSTILE[:4]
    assert ran["coef"] == pytest.approx(list(coefficients.values())[1:])
    assert studio.table("Fitted values")[1][2] == "'=HYPERLINK(0)<script>"


def test_the_table_crosses_once_and_only_what_is_drawn_comes_back(site, page):
    rows, random = 3000, np.random.default_rng(0)
    columns = {f"x{j}": random.uniform(1, 2, rows) for j in range(8)}
    columns |= {"group": np.arange(rows) % 20, "y": random.normal(size=rows) + columns["x0"]}
    page.add_init_script(COUNT_TRAFFIC)
    studio = Studio(page, site).pick("groups.fitscope", saved("groups", columns))
    studio.check("x1", False)
    page.evaluate("takeTraffic()")

    studio.check("x1").choose("Form of x2", "up to x⁵").choose("Form of group", "categories")
    studio.check("Include row 1", False).shows("The model uses 2,999 rows")
    assert Widget(page, "fitscope-fit").result["n"] == 2999
    assert len(Widget(page, "fitscope-path").result["names"]) == 31
    # After four changes of model, and every view of each, the one array sent is the excluded row.
    assert page.evaluate("takeTraffic()")["sent"]["arrays"] == 4

    # With no figure or row in sight, 19 more features come back as names and estimates alone.
    page.evaluate("scrollTo(0, 0)")
    studio.choose("Form of x3", "up to x⁵").choose("Form of x4", "up to x⁵")
    studio.click("Close").choose("Form of group", "as it is")
    page.evaluate("takeTraffic()")
    studio.choose("Form of group", "categories")
    assert sum(page.evaluate("takeTraffic()")["received"].values()) < 8 * rows


def test_the_choices_on_the_page_mean_what_they_say(site, page):
    studio = Studio(page, site).pick(real("mtcars")).check("Ridge")
    rule, paths = page.get_by_label("Choice of λ"), Widget(page, "fitscope-path")
    X = encoded("mtcars", ["model"])
    y = X.pop("mpg")

    def assert_is_at_one_standard_error(method, y):
        expect(page.get_by_label(method.title(), exact=True)).to_be_checked()
        expect(rule).to_have_value("1se")
        fit = getattr(fitscope, method)(X, y, fitscope.cross_validate(X, y, method).lambda_1se)
        assert list(studio.settle().coefficients().values())[1:] == pytest.approx(fit.coef)
        assert paths.result[method]["coef"] == pytest.approx(fit.coef)

    studio.choose("Choice of λ", "Largest λ within one standard error").check("Lasso")
    assert_is_at_one_standard_error("lasso", y)
    studio.check("on a log scale")
    assert_is_at_one_standard_error("lasso", np.log(y))
    studio.check("Ridge")
    assert_is_at_one_standard_error("ridge", np.log(y))
    studio.click("Undo")
    assert_is_at_one_standard_error("lasso", np.log(y))

    studio.check("on a log scale", False).check("Least squares")
    case, fit, box = X.median(), fitscope.ols(X, y), page.get_by_label("Value of wt")
    expect(box).to_have_attribute("placeholder", "3.325")
    studio.shows(f"{fit.predict([case])[0]:.5g}")
    box.press_sequentially("3,1")
    case["wt"] = 3.1
    studio.shows(f"{fit.predict([case])[0]:.5g}")
    box.press_sequentially("00")
    studio.shows("Write 3100 or 3.100").click("Undo")
    expect(box).to_have_value("")

    studio.click("Most influential")
    page.get_by_role("button", name="Exclude", exact=True).dblclick()
    studio.settle().shows("The model uses 31 rows")

    # A snippet spells out the columns that the page never held, and the zeros panel takes two.
    paths.element.get_by_text("Why lasso gives zeros").click()
    expect(paths.element).to_contain_text("With these two features alone")
    for name in "path", "diagnostics":
        snapshot = unpacked(snippet_of(Widget(page, f"fitscope-{name}"), site.url))
        embedded = pd.DataFrame({c["name"]: c["values"]["values"] for c in snapshot["columns"]})
        kept = embedded.dropna()
        assert len(kept) == 31
        assert kept.equals(X.assign(mpg=y).astype(float).loc[kept.index])


def test_a_million_rows_can_all_be_reached_and_unseen_views_wait(site, page):
    x = np.arange(1_000_000.0)
    studio = Studio(page, site).drop("long", saved("long", {"x": x, "y": 2 * x + x % 7}))
    studio.shows("The model uses all 1,000,000 rows").settle()
    expect(page.locator("fitscope-path, fitscope-diagnostics, fitscope-fit")).to_have_count(0)

    grid = page.get_by_role("grid")
    expect(grid).to_have_attribute("aria-rowcount", "1000001")
    page.locator(".scroller").evaluate("box => box.scrollTop = box.scrollHeight")
    expect(grid.get_by_role("rowheader").last).to_have_text("1,000,000")
    page.get_by_label("Go to row").fill("654321")
    page.keyboard.press("Enter")
    grid.focus()
    for key in "ArrowDown", "PageDown", "ArrowRight", "ArrowRight", "Space":
        page.keyboard.press(key)
    expect(grid.get_by_role("row", selected=True)).to_have_attribute("aria-rowindex", "654335")
    active = grid.get_attribute("aria-activedescendant")
    expect(page.locator(f"#{active}")).to_have_text(str(2 * 654333 + 654333 % 7))
    studio.shows("The model uses 999,999 rows")
    assert grid.get_by_role("row").count() == 13

    # A result that goes out of date while it is out of sight is not reported as work in progress.
    studio.section("predict").scroll_into_view_if_needed()
    studio.shows("Least squares predicts y").check("Ridge")
    expect(page.locator(".dock").get_by_role("progressbar")).to_have_count(0)


def test_long_work_can_be_cancelled_or_killed_and_nothing_stale_passes_for_current(site, page):
    data = pd.DataFrame(np.random.default_rng(0).normal(size=(50, 3)), columns=["a", "b", "y"])
    studio = Studio(page, site).pick("abc.csv", data.to_csv(index=False))
    result = studio.section("coefficients").locator(".result")

    def stall_the_next_cross_validation():
        page.workers[-1].evaluate(
            """pyodide.runPython(`
import fitscope.views.studio.fitting as fitting
def endless(sample, method, progress):
    progress(0.25)
    while True: pass
fitting.validation = endless`)"""
        )

    expect(studio.section("comparison")).to_contain_text("The mean alone")
    stall_the_next_cross_validation()
    page.get_by_label("Lasso", exact=True).check()
    expect(page.get_by_role("progressbar", name="Cross-validating")).to_have_attribute(
        "value", "0.25"
    )
    expect(result).to_have_attribute("aria-busy", "true")
    expect(page.get_by_role("button", name="Download the script")).to_be_disabled()
    studio.click("Cancel", page.locator(".dock"))
    expect(result).to_have_count(0)
    studio.click("Retry", studio.section("coefficients")).shows("λ with the least")
    expect(result).to_have_attribute("aria-busy", "false")

    # The data changes while a cross-validation runs that would never end.
    stall_the_next_cross_validation()
    page.get_by_label("Ridge", exact=True).check()
    expect(page.get_by_role("progressbar", name="Cross-validating")).to_be_visible()
    page.get_by_label("Include row 1", exact=True).uncheck()
    studio.shows("The model uses 49 rows").check("Least squares")
    assert studio.coefficients() == least_squares(data[1:], "y")
    for name in "fit", "diagnostics":
        Widget(page, f"fitscope-{name}").wait_until("widget => widget.result?.n === 49")

    page.workers[-1].evaluate("setTimeout(() => close())")
    page.get_by_label("b", exact=True).uncheck()
    studio.shows("Python is not running")
    expect(result).to_have_count(0)
    studio.click("Retry", studio.section("model"))
    assert studio.coefficients() == least_squares(data[1:].drop(columns="b"), "y")
    fitted = pd.read_csv(io.BytesIO(studio.download("Fitted values").read_bytes()))
    assert fitted.status.tolist() == ["excluded"] + ["used"] * 49
