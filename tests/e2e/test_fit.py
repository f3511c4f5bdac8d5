import threading

import numpy as np
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect
from scipy.stats import linregress

from support.finger import Finger
from support.snippets import snippet_of
from support.views import typed_back_in
from support.widgets import Widget, only_worker

FIT = "<fitscope-fit></fitscope-fit>"
PLACES = [(0.2, 0.7), (0.4, 0.4), (0.6, 0.6), (0.8, 0.3)]


def place_of(fit, x, y):
    """Where a point of the data is, as shares of the plot."""
    return fit.element.evaluate(
        "({figure: {scatter: plot}}, [x, y]) => [plot.x(x) / plot.width, plot.y(y) / plot.height]",
        [x, y],
    )


def assert_fits_its_data(widget):
    result, data = widget.result, widget.data
    oracle = linregress(data["x"], data["y"])
    assert result["n"] == len(data["x"])
    assert [result["slope"], result["intercept"], result["r2"]] == pytest.approx(
        [oracle.slope, oracle.intercept, oracle.rvalue**2]
    )


def test_the_line_follows_clicks_drags_and_removals_with_undo(show):
    fit = show(FIT).wait_for("live")
    for place in PLACES:
        fit.click(*place)
    assert_fits_its_data(fit)
    placed = fit.data

    fit.drag(PLACES[1], (0.45, 0.15))
    assert fit.data["y"][1] > placed["y"][1] + 2
    assert_fits_its_data(fit)
    dragged = fit.data

    # The axes have not moved, so the first point is still where it was put.
    fit.page.mouse.dblclick(*fit.at(*PLACES[0]))
    assert fit.data["x"] == dragged["x"][1:]
    fit.button("Clear").click()
    assert fit.result["n"] == 0
    for expected in [dragged["x"][1:], dragged["x"], placed["x"]]:
        fit.button("Undo").click()
        assert fit.data["x"] == expected
    fit.button("Redo").click()
    assert fit.data == dragged

    fit.button("Points").click()
    fit.button("Add noise").click()
    fit.wait_until(f"w => w.data.y[0] !== {dragged['y'][0]}")
    assert fit.data["x"] == dragged["x"]
    assert_fits_its_data(fit)
    shown = fit.element.locator(".equation").inner_text().split("=")[1]
    exact = fit.result["intercept"] + 5 * fit.result["slope"]
    assert typed_back_in(shown, 5) == pytest.approx(exact, abs=0.01)

    fit.page.mouse.dblclick(*fit.at(0.1, 0.2))
    assert fit.result["n"] == 5


def test_points_placed_before_python_arrives_are_kept_and_fitted(site, show):
    arrived = threading.Event()
    site.faults[".wasm"] = lambda reply: arrived.wait(60)
    fit = show(FIT)
    assert fit.result["n"] == 0
    blank = fit.canvas.evaluate("canvas => canvas.toDataURL()")
    for place in PLACES:
        fit.click(*place)
    fit.wait_for("loading")
    assert fit.canvas.evaluate("canvas => canvas.toDataURL()") != blank
    expect(fit.element.locator(".notices")).to_contain_text("Downloading Python")
    arrived.set()
    fit.wait_for("live")
    assert_fits_its_data(fit)


def test_examples_toggles_and_the_working(show):
    fit = show('<fitscope-fit example="line"></fitscope-fit>').wait_for("live")
    result = fit.result
    assert [result["intercept"], result["slope"], result["r2"]] == pytest.approx(
        [7.172077, 2.816091, 0.843357], abs=1e-6
    )
    x, y = (np.array(fit.data[name]) for name in "xy")
    fit.button("Show the working").click()
    expect(fit.element.locator(".working").first).to_contain_text(f"{np.var(x):.6g}")

    fit.button("Options").click()
    pictures = {fit.canvas.evaluate("canvas => canvas.toDataURL()")}
    for name in ["Residuals", "Squares", "Bands", "Your line"]:
        fit.element.get_by_label(name, exact=True).check()
        assert fit.result["n"] == 100
        pictures.add(fit.canvas.evaluate("canvas => canvas.toDataURL()"))
    assert len(pictures) == 5

    bands = fit.element.evaluate(
        """({answers: {shown: {reply: {bands: {x, confidence: c, prediction: p}}}}}) =>
          [x, c.lower, c.upper, p.lower, p.upper].map(values => [...values])"""
    )
    oracle = sm.OLS(y, sm.add_constant(x)).fit().get_prediction(sm.add_constant(bands[0]))
    expected = np.hstack([oracle.conf_int(), oracle.conf_int(obs=True)]).T
    assert np.array(bands[1:]) == pytest.approx(expected)

    level = (y.min() + y.max()) / 2
    assert fit.result["yourRss"] == pytest.approx(((y - level) ** 2).sum())
    fit.canvas.focus()
    fit.press("n", "Shift+ArrowDown", "Shift+ArrowDown")
    assert fit.result["rss"] < fit.result["yourRss"] < ((y - level) ** 2).sum()

    for number in "1234":
        fit.element.get_by_label("Example").select_option(f"anscombe-{number}")
        fit.wait_until(f"w => w.table.example === 'anscombe-{number}'")
        assert [fit.result["slope"], fit.result["r2"]] == pytest.approx([0.5, 0.667], abs=1e-3)


def test_undefined_results_are_null_and_explained_and_bad_data_loses_nothing(show):
    fit = show(FIT).wait_for("live")
    for x, y, undefined, reason in [
        ([1], [2], ["slope", "intercept", "r2"], "one point"),
        ([0.1] * 3, [1, 2, 4], ["slope", "intercept"], "same x"),
        ([1, 2, 3], [0.1] * 3, ["r2"], "same y"),
    ]:
        result = fit.set(data={"x": x, "y": y}).result
        assert [key for key in ["slope", "intercept", "r2"] if result[key] is None] == undefined
        expect(fit.element.locator(".sentence")).to_contain_text(reason)
        expect(fit.element.locator(".readouts")).to_contain_text("—")
    for data, cause in [
        ({"x": [1, 2], "y": [1]}, '"y" has 1 values'),
        ({"x": [1, 2, "two", 4], "y": [1, 2, 3, 4]}, "row 3"),
        ([1, 2], "named columns"),
    ]:
        fit.set(data=data)
        expect(fit.element.get_by_role("alert")).to_contain_text(cause)
        assert fit.data["x"] == [1, 2, 3]


def test_only_the_latest_state_fires_an_event(show):
    fit = show(FIT).wait_for("live")
    slopes = fit.element.evaluate("""async (widget) => {
      const slopes = [];
      const last = new Promise((resolve) => {
        document.addEventListener("fitscope-result", ({ detail }) => {
          slopes.push(detail.slope);
          if (detail.slope === 30) resolve();
        });
      });
      for (let slope = 1; slope <= 30; slope++) {
        widget.data = { x: [0, 1], y: [0, slope] };
        await widget.updateComplete;
      }
      await last;
      return slopes;
    }""")
    assert slopes == [30]


def test_the_keyboard_adds_selects_moves_and_deletes(show):
    fit = show(FIT).wait_for("live")
    fit.button("Full screen").focus()
    fit.press("Tab")
    expect(fit.canvas).to_be_focused()
    fit.press("Enter", "Shift+ArrowRight", "Shift+ArrowUp", "Enter", "Shift+ArrowRight", "Enter")
    before = fit.data
    fit.press("n", "ArrowDown", "ArrowDown")
    assert fit.data["x"] == before["x"]
    assert fit.data["y"][0] < before["y"][0]
    assert_fits_its_data(fit)
    expect(fit.element.get_by_role("status")).to_contain_text("R squared is")
    fit.press("Delete")
    assert fit.result["n"] == 2
    fit.press("Control+z", "Control+z")
    assert fit.data == before
    fit.press("Tab")
    expect(fit.element.get_by_label("Residuals")).to_be_focused()


def test_a_finger_taps_and_drags_but_a_swipe_on_empty_space_scrolls(show):
    phone = {"has_touch": True, "is_mobile": True, "viewport": {"width": 360, "height": 800}}
    fit = show(f'{FIT}<div style="height: 3000px"></div>', **phone).wait_for("live")
    for place in PLACES:
        Finger(fit.page).tap(fit.at(*place))
    placed = fit.data
    fit.swipe(PLACES[0], (0.2, 0.2))
    assert fit.data["y"][0] > placed["y"][0] + 3
    assert fit.page.evaluate("scrollY") == 0
    fit.swipe((0.85, 0.8), (0.85, 0.1))
    fit.page.wait_for_function("scrollY > 0")
    assert fit.result["n"] == 4


def test_the_tour_opens_on_a_whole_figure_that_is_ready_to_drag(site, new_page):
    page = new_page(viewport={"width": 1280, "height": 768})
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(site.url)
    fit = Widget(page, "fitscope-fit").wait_for("live")
    expect(fit.element).to_be_in_viewport(ratio=1)
    assert fit.element.locator("button, select, input").count() <= 11
    expect(page.locator("#fit ~ fitscope-path ~ #fit-a-line")).to_be_attached()
    before = fit.result
    fit.drag(place_of(fit, 9, 7.4), place_of(fit, 9, 2))
    assert fit.result["n"] == before["n"] == 7
    assert fit.result["slope"] < before["slope"] - 0.3
    assert only_worker(page)
    assert all(url.startswith(site.url) for url in requests)


def settings_of(fit):
    return fit.element.evaluate("({state: {table, ...settings}}) => settings")


def test_a_class_guesses_the_line_on_a_projector_and_meets_simpsons_paradox(site, show):
    projector = {"viewport": {"width": 1920, "height": 1080}}
    fit = show('<fitscope-fit example="few" embed></fitscope-fit>', **projector).wait_for("live")
    stage, sentence = fit.element.locator(".stage"), fit.element.locator(".sentence")
    line_of_type = sentence.bounding_box()["height"]
    fit.button("Full screen").click()
    expect(fit.button("Leave full screen")).to_be_visible()
    assert sentence.bounding_box()["height"] == pytest.approx(2 * line_of_type, abs=1)
    expect(fit.element.locator(".footer")).to_be_in_viewport()

    fit.button("Guess the line").click()
    assert fit.result["yourRss"] == pytest.approx(((np.array(fit.data["y"]) - 5.1) ** 2).sum())
    expect(stage).to_contain_text("Your line: y = 5.1")
    told = stage.inner_text() + fit.canvas.get_attribute("aria-label")
    assert not [number for number in ["0.6999", "0.917", "0.841", "4.762"] if number in told]
    fit.drag(place_of(fit, 1.752, 5.1), place_of(fit, 2, 3))
    assert settings_of(fit)["handles"][:2] == pytest.approx([2, 3], abs=0.02)
    fit.button("Reveal").click()
    expect(stage).to_contain_text("y = 1.674 + 0.6999x")
    expect(sentence).to_contain_text("cannot go below 4.762")
    fit.button("Hide your line").click()
    fit.button("Leave full screen").click()

    fit.element.get_by_label("Example").select_option("Simpson’s paradox")
    expect(sentence).to_contain_text("within each species it rises")
    # lm(bill_depth_mm ~ bill_length_mm), on all the penguins and on each species.
    slopes = {"Adélie": 0.17883, "Chinstrap": 0.22221, "Gentoo": 0.20484}
    assert fit.result["slope"] == pytest.approx(-0.08502, abs=1e-5)
    groups = {group["name"]: group["slope"] for group in fit.result["groups"]}
    assert groups == pytest.approx(slopes, abs=1e-5)
    fit.click(*place_of(fit, 52, 13))
    assert fit.data["species"][-1] == "Gentoo"
    edited, rows = fit.result, fit.element.locator(".lines").inner_text()

    snippet = snippet_of(fit, site.url)
    fit.page.goto(site.page(snippet))
    assert (fit.result, fit.element.locator(".lines").inner_text()) == (edited, rows)
    fit.page.set_viewport_size({"width": 360, "height": 700})
    cut_short = "cells => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).length"
    assert fit.element.locator(".lines td").evaluate_all(cut_short) == 0


def test_a_lab_types_and_pastes_points_sets_the_axes_and_goes_on_to_the_studio(show):
    fit = show(
        '<fitscope-fit open="points options"></fitscope-fit>',
        permissions=["clipboard-read", "clipboard-write"],
    ).wait_for("live")
    page, control = fit.page, lambda name: fit.element.get_by_label(name, exact=True)

    def paste(cell, text):
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        control(cell).press("Control+v")

    control("x, new row").click()
    page.keyboard.type("1\n2,5\n20\n41\n30\nsixty\n")
    expect(control("y, row 3")).to_have_attribute("aria-invalid", "true")
    paste("y, row 3", "60,0\n7,5\n")
    expect(control("y, row 3")).to_have_attribute("aria-invalid", "false")
    fit.button("Remove row 4").click()
    assert fit.data == {"x": [1, 20, 30], "y": [2.5, 41, 60]}
    assert_fits_its_data(fit)
    paste("y, row 2", "40\n61\n")
    fit.wait_until("w => w.data.y[2] === 61")

    text = "dose\tsignal\tn\n1\t2.1\t4\n2\t3.8\t1\n4\t8.5\t2\n8\t15.2\t3\n"
    paste("x, row 1", text)
    control("Weights").select_option("n")
    for name in ["Through the origin", "Slope’s error and interval"]:
        control(name).check()
    x, y, weights = (np.array(values) for values in fit.data.values())
    oracle = sm.WLS(y, x, weights).fit()
    assert [fit.result["slope"], *fit.result["uncertainty"].values()] == pytest.approx(
        [*oracle.params, *oracle.bse, *oracle.conf_int()[0]]
    )
    fit.button("Copy the table").click()
    assert page.evaluate("navigator.clipboard.readText()") == text
    link = fit.element.get_by_role("link", name="Open in the studio").get_attribute("href")

    control("Log x").check()
    control("Log y").check()
    control("End of the x axis").fill("100")
    control("Title of the y axis").fill("Signal (mV)")
    fit.press("Enter")
    logs = sm.WLS(np.log10(y), sm.add_constant(np.log10(x)), weights).fit()
    assert fit.result["slope"] == pytest.approx(logs.params[1])
    expect(fit.element.locator(".sentence")).to_contain_text("multiplies the predicted Signal (mV)")
    assert place_of(fit, 100, 10)[0] > 0.98
    fit.drag(place_of(fit, 8, 15.2), place_of(fit, 50, 10))
    assert [fit.data["dose"][3], fit.data["signal"][3]] == pytest.approx([50, 10], rel=0.02)

    left = fit.data, settings_of(fit)
    page.reload()
    expect(fit.button("Start afresh")).to_be_visible()
    assert (fit.data, settings_of(fit)) == left
    for _ in range(3):
        fit.button("Undo").click()
    assert not {"xLimits", "yTitle"} & settings_of(fit).keys()

    start, end = control("Start of the y axis"), control("End of the y axis")
    for box, typed in [(start, "2"), (end, "2O")]:
        box.fill(typed)
        fit.press("Enter")
    expect(end).to_have_attribute("aria-invalid", "true")
    fit.button("Fit axes").click()
    expect(start).to_have_value("")
    expect(end).to_have_value("")
    expect(end).to_have_attribute("aria-invalid", "false")

    page.goto(link)
    expect(page.locator("fitscope-studio")).to_contain_text(f"{oracle.params[0]:.3f}")


def test_the_points_panel_lists_nothing_of_data_that_gives_no_points(show):
    fit = show('<fitscope-fit example="few" open="points"></fitscope-fit>').wait_for("live")
    points = fit.element.get_by_role("table", name="Points")
    expect(points).to_be_visible()
    fit.set(data={"kind": ["a", "b"], "y": [1, 2]}).wait_for("failed")
    expect(points).to_be_hidden()
    fit.set(data={"x": [1, 2], "y": [1, 2]}).wait_for("live")
    expect(points).to_be_visible()


def test_the_points_panel_does_not_colour_its_headings_as_code(show):
    fit = show('<fitscope-fit example="few" open="points"></fitscope-fit>').wait_for("live")
    headings = fit.element.get_by_role("table", name="Points").locator("thead th")
    expect(headings).to_have_count(3)
    colours = headings.evaluate_all("cells => cells.map(cell => getComputedStyle(cell).color)")
    assert len(set(colours)) == 1


def test_the_studio_fits_the_same_lines_on_log_axes_with_groups(show):
    points = {"x": [0, 1, 2, 3, 1, 2, 3], "y": [0, 2, 5, 9, 7, 8, 12], "g": list("aaaabbb")}
    fit = show('<fitscope-fit log-y open="points"></fitscope-fit>').set(data=points, group="g")
    expect(fit.element.locator(".lines")).to_contain_text("0.3266")  # log₁₀(9 / 2) / 2
    fit.page.goto(fit.element.get_by_role("link", name="Open in the studio").get_attribute("href"))
    expect(fit.page.locator("fitscope-studio")).to_contain_text("0.3266")
