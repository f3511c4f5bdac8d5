"""The studio from a dropped file to its exports."""

import io
import re
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import fitscope
from support.accessibility import violations
from support.reference import reference_file
from support.saved_work import saved
from support.snippets import snippet_of, unpacked
from support.studio import COUNT_TRAFFIC, Studio
from support.widgets import Widget

HOSTILE = ["<img src=x onerror=alert(1)>", '=cmd|"a",b', "__proto__", "$array", "it's\n''' y"]

PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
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
    plots = Widget(page, "fitscope-diagnostics")
    assert plots.result["n"] == 262
    # A snippet spells out the columns that the page never held.
    snapshot = unpacked(snippet_of(plots, site.url))
    embedded = pd.DataFrame({c["name"]: c["values"]["values"] for c in snapshot["columns"]})
    assert embedded.dropna().equals(frame.drop(index)[list(embedded)].astype(float))
    plots.button("Embed").click()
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
    page.goto(studio.link())
    studio.shows("Also stored in this browser")

    sent = [request for request in requests if not request.url.startswith(("blob:", "data:"))]
    assert len(sent) > 10
    for request in sent:
        address = urlsplit(request.url)
        assert (request.method, request.post_data, address.query) == ("GET", None, "")
        assert request.url.startswith(site.url)
        assert site.body_of(address.path) is not None


def cells(studio, section, name):
    row = studio.section(section).get_by_role("row")
    return row.filter(has=studio.page.get_by_role("rowheader", name=name, exact=True)).locator("td")


def test_a_model_is_typed_clicked_and_mended_with_its_controls_beside_it(site, new_page):
    page = new_page(viewport={"width": 1280, "height": 768})
    studio = Studio(page, site).pick(real("auto_raw"))
    box = studio.formula_box
    expect(page.locator(".results canvas").first).to_be_in_viewport(ratio=0.9)
    expect(studio.section("paths")).to_have_count(0)

    studio.formula("mpg ~ horsepwer * weight").shows("Did you mean horsepower?")
    expect(studio.section("model").locator("mark")).to_have_text("horsepwer")
    # R: summary(lm(mpg ~ horsepower * weight)), and drop1 of the model without the product.
    studio.formula("mpg~horsepower*weight")
    expect(box).to_have_value("mpg ~ horsepower * weight")
    expect(page.get_by_label("year", exact=True)).not_to_be_checked()
    expect(cells(studio, "coefficients", "horsepower:weight")).to_contain_text(
        ["5.3554e−5", "6.649e−6", "8.05", "< 0.0001"]
    )
    expect(studio.section("coefficients").locator("dd")).to_have_text(
        ["0.748", "0.746", "3.930", "384.8", "< 0.0001", "392"]
    )
    studio.shows("from −10.77 to 14.73, with quartiles −2.207, −0.2708 and 1.997")
    expect(cells(studio, "anova", "horsepower")).to_have_text(["327.39", "1", "21.20", "< 0.0001"])

    # Clicks write the formula, and so does a remedy, wherever the page is scrolled to.
    studio.click("Remove horsepower × weight").check("weight", False).click("Add horsepower²")
    expect(box).to_have_value("mpg ~ poly(horsepower, 2)")
    expect(box).to_be_in_viewport()
    studio.check("Robust standard errors").shows("Your robust standard errors allow for that")
    studio.check("year").element.get_by_text("Add an interaction").click()
    studio.click("Add").choose("Form of horsepower", "as it is").check("Intercept", False)
    expect(box).to_have_value("mpg ~ 0 + horsepower * year")
    studio.choose("Weights", "1 / x²")
    auto = encoded("auto_raw", ["name"])
    fit = fitscope.lm("mpg ~ 0 + horsepower * year", auto, weights=auto.horsepower**-2)
    assert list(studio.coefficients().values()) == pytest.approx(fit.coef)
    studio.choose("Weights", "formula")
    page.get_by_label("Formula of the weights").fill("year / weight")
    studio.click("Apply").check("Quantile").shows("Median regression puts about 50%")
    page.get_by_label("Share below").press("End")
    fit = fitscope.quantile_regression(
        fit.data.X, auto.mpg, 0.95, False, weights=auto.year / auto.weight
    )
    assert list(studio.settle().coefficients().values()) == pytest.approx(fit.coef)
    expect(studio.section("anova")).to_have_count(0)

    # A rule for λ outlasts a change of method or scale, and the paths' figure is the model's.
    studio.formula("mpg ~ .").choose("Weights", "equal").check("Ridge")
    studio.choose("Choice of λ", "Largest λ within one standard error")
    studio.choose("Scale of the response", "logarithm")
    X, y, paths = auto.drop(columns="mpg"), np.log(auto.mpg), Widget(page, "fitscope-path")
    for title, method, options in [
        ("Elastic net", "elastic_net", {"l1_ratio": 0.5}),
        ("Ridge", "ridge", {}),
    ]:
        lam = fitscope.cross_validate(X, y, method, **options).lambda_1se
        coef = getattr(fitscope, method)(X, y, lam, **options).coef
        assert list(studio.check(title).coefficients().values())[1:] == pytest.approx(coef, 1e-4)
        paths.wait_until(f"it => !it.stale && Math.abs(it.result?.lambda / {lam} - 1) < 1e-9")
        assert paths.result["lasso" if options else "ridge"]["coef"] == pytest.approx(coef, 1e-4)
    paths.element.get_by_role("slider").first.press("ArrowRight")
    expect(page.get_by_label("Choice of λ")).to_contain_text("set on the paths")
    assert list(studio.settle().coefficients().values())[1:] == paths.result["ridge"]["coef"]
    studio.click("Undo")
    expect(page.get_by_label("Choice of λ")).to_have_value("1se")
    paths.element.get_by_text("Why lasso gives zeros").click()
    expect(paths.element).to_contain_text("With these two features alone")

    studio.check("Least squares").choose("Scale of the response", "as it is")
    case, value = X.median(), page.get_by_label("Value of acceleration")
    expect(value).to_have_attribute("placeholder", "15.5")
    value.press_sequentially("13,1")
    case["acceleration"] = 13.1
    studio.shows(f"{fitscope.ols(X, auto.mpg).predict([case])[0]:.5g}")
    value.press_sequentially("00")
    studio.shows("Write 13100 or 13.100").click("Undo")
    expect(value).to_have_value("")

    studio.click("Most influential")
    page.get_by_role("button", name="Exclude", exact=True).dblclick()
    studio.settle().shows("The model uses 391 rows")

    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(8, 13))).add_prefix("c")
    studio.pick("wide.csv", wide.to_csv(index=False)).shows("With 12 terms and only 8 rows")
    expect(page.get_by_label("Lasso", exact=True)).to_be_checked()
    studio.check("Least squares").shows("passes through all 8 rows")
    expect(studio.section("diagnostics")).to_have_count(0)
    assert not re.search("NaN|undefined,|Infinity", studio.element.inner_text())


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
    expect(studio.formula_box).to_be_hidden()
    page.locator("#sheet-handle").click()
    page.set_viewport_size({"width": 320, "height": 740})
    right = "it => it.getBoundingClientRect().right"
    for control in [page.locator(".toolbar .button"), page.locator(".methods label").last]:
        assert control.evaluate(right) <= 320 - 14
    # The formula's own text reads back as the same model, whatever the names.
    text = studio.formula_box.input_value()
    expect(studio.formula(f"{text} + 1").formula_box).to_have_value(text)
    page.keyboard.press("Escape")
    expect(page.locator("#sheet-handle")).to_be_focused()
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
    assert Widget(page, "fitscope-diagnostics").result["n"] == 2999
    # After four changes of model, and every view of each, the one array sent is the excluded row.
    assert page.evaluate("takeTraffic()")["sent"]["arrays"] == 4

    # With no figure or row in sight, 19 more features come back as names and estimates alone.
    studio.choose("Form of x3", "up to x⁵").choose("Form of x4", "up to x⁵")
    studio.formula_box.focus()  # The selected row's notice is hidden while the grid has the focus.
    studio.click("Close")
    page.set_viewport_size({"width": 1000, "height": 600})
    page.get_by_role("link", name="Coefficients").click()
    studio.choose("Form of group", "as it is")
    Widget(page, "fitscope-diagnostics").wait_until("it => it.result && !it.stale")
    page.evaluate("takeTraffic()")
    studio.choose("Form of group", "categories")
    assert sum(page.evaluate("takeTraffic()")["received"].values()) < 8 * rows
    studio.click("Copy a link").shows("too large for a link")


def test_a_million_rows_can_all_be_reached_and_unseen_views_wait(site, page):
    x = np.arange(1_000_000.0)
    studio = Studio(page, site).drop("long", saved("long", {"x": x, "y": 2 * x + x % 7}))
    studio.shows("The model uses all 1,000,000 rows").settle()
    expect(page.locator("fitscope-diagnostics")).to_have_count(0)

    grid = page.get_by_role("grid")
    expect(grid).to_have_attribute("aria-rowcount", "1000002")
    page.locator(".scroller").evaluate("box => box.scrollTop = box.scrollHeight")
    expect(grid.get_by_role("rowheader").nth(-2)).to_have_text("1,000,000")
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
def endless(sample, mix, progress):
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
    studio.click("Retry", page.locator("#in-use")).shows("λ with the least")
    expect(result).to_have_attribute("aria-busy", "false")

    # The data changes while a cross-validation runs that would never end.
    stall_the_next_cross_validation()
    page.get_by_label("Ridge", exact=True).check()
    expect(page.get_by_role("progressbar", name="Cross-validating")).to_be_visible()
    page.get_by_label("Include row 1", exact=True).uncheck()
    studio.shows("The model uses 49 rows").check("Least squares")
    assert studio.coefficients() == least_squares(data[1:], "y")
    Widget(page, "fitscope-diagnostics").wait_until("widget => widget.result?.n === 49")

    page.workers[-1].evaluate("setTimeout(() => close())")
    page.get_by_label("b", exact=True).uncheck()
    studio.shows("Python is not running")
    expect(result).to_have_count(0)
    studio.click("Retry", page.locator("#in-use"))
    assert studio.coefficients() == least_squares(data[1:].drop(columns="b"), "y")
    fitted = pd.read_csv(io.BytesIO(studio.download("Fitted values").read_bytes()))
    assert fitted.status.tolist() == ["excluded"] + ["used"] * 49
