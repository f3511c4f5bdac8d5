import numpy as np
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect

from support.finger import Finger

MERITS = {
    "well-specified": [0.865553, 0.863495, 0.804998, 0.638421],
    "misspecified": [0.639303, 0.637481, 1.192340, 0.850644],
}
STORIES = {
    1: "plain noise",
    2: "residuals bend",
    3: "Row 3 has a Cook's",
    4: "Row 8 has leverage 1",
}

# Where a plot shows the selected point, as shares of its size, found by the marker's colour.
FIND_MARKER = """canvas => {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  const marked = (i) => data[4 * i] === 0x84 && data[4 * i + 1] === 0x45;
  for (let i = 0; i < width * height; i++) {
    const solid = [-2, 2, -2 * width, 2 * width, 0, width + 1].every((step) => marked(i + step));
    if (solid) return [(i % width) / width, Math.floor(i / width) / height];
  }
}"""


def failures(result):
    return [check["assumption"] for check in result["checks"] if check["verdict"] != "ok"]


def markers(widget):
    assert widget.result
    return [canvas.evaluate(FIND_MARKER) for canvas in widget.element.locator("canvas").all()]


def assert_agrees_with_statsmodels(widget):
    result, (*columns, y) = widget.result, widget.data.values()
    fit = sm.OLS(y, sm.add_constant(np.array(columns).T)).fit()
    influence, point = fit.get_influence(), result["selected"]
    expected = {
        "fitted": fit.fittedvalues,
        "residual": fit.resid,
        "studentized": influence.resid_studentized_internal,
        "leverage": influence.hat_matrix_diag,
        "cooks": influence.cooks_distance[0],
    }
    for name, values in expected.items():
        assert point[name] == pytest.approx(values[point["row"]])
    assert result["adjR2"] == pytest.approx(fit.rsquared_adj)
    assert result["influential"]["row"] == expected["cooks"].argmax()


def test_the_examples_tell_their_stories_and_a_drag_changes_them(show):
    widget = show("<fitscope-diagnostics></fitscope-diagnostics>").wait_for("live")
    menu, sentence = widget.element.get_by_label("Example"), widget.element.locator(".sentence")
    for name, merits in MERITS.items():
        menu.select_option(name)
        result = widget.result
        assert [result[k] for k in ("r2", "adjR2", "rmse", "mae")] == pytest.approx(
            merits, abs=1e-6
        )
        wrong = ["linearity", "normality"] * (name == "misspecified")
        assert failures(result) == wrong
        widget.button("Most influential").click()
        assert_agrees_with_statsmodels(widget)
    linearity = widget.element.get_by_role("listitem").first
    expect(linearity).to_have_text("Linearity: fails Residuals curve, p < 0.001")
    expect(sentence).to_contain_text("Try adding powers of x.")
    widget.button("Explain the verdicts").click()
    expect(widget.element.locator(".reasons dd").first).to_contain_text("Ramsey RESET")

    for number in (1, 2, 4, 3):
        menu.select_option(f"anscombe-{number}")
        assert widget.result["r2"] == pytest.approx(0.6665, abs=0.0005)
        expect(sentence).to_contain_text(STORIES[number])

    widget.button("Most influential").click()
    places = markers(widget)
    for plot, place in enumerate(places):
        widget.set(selected=None)
        assert markers(widget) == [None] * 5
        widget.click(*place, plot)
        assert widget.result["selected"]["row"] == 2
        assert all(markers(widget))

    widget.drag(places[0], (places[0][0], 0.5))
    assert widget.result["r2"] > 0.9
    assert_agrees_with_statsmodels(widget)
    widget.button("Undo").click()
    expect(sentence).to_contain_text(STORIES[3])


def test_rows_are_the_tables_own_and_can_be_reached_by_keyboard(show):
    widget = show(
        '<fitscope-diagnostics readonly hide="examples"></fitscope-diagnostics>', has_touch=True
    )
    table = {
        "town": ["Ash", "Birch", "<b>Cedar</b>", "Elm", "Fir", "Oak"],
        "a": [1, None, 3, 4, 5, 6],
        "b": [2, 1, 0, 3, 1, 2],
        "flat": [7] * 6,
        "y": [1, 9, 2, 5, 4, 9],
    }
    result = widget.set(data=table).wait_for("live").result
    assert result["n"] == 5
    assert "flat is constant" in result["notes"][0]
    selection = widget.element.locator(".selection")
    widget.element.locator("canvas").nth(1).focus()
    widget.press("Home", "ArrowRight")
    expect(selection).to_contain_text("<b>Cedar</b> (row 3) has residual")
    widget.press("End")
    place = markers(widget)[4]
    widget.press("Escape")
    assert widget.result["selected"] is None
    Finger(widget.page).tap(widget.at(*place, plot=4))
    expect(selection).to_contain_text("Oak (row 6)")

    assert widget.set(selected=1).result["selected"]["cooks"] is None
    expect(selection).to_contain_text("Birch (row 2) is left out")

    for rows in range(4):
        result = widget.set(data={"x": [1, 2, 3][:rows], "y": [2, 4, 6][:rows]}).result
        assert result["n"] == rows and result["notes"] and result["influential"] is None
        assert "NaN" not in widget.element.locator(".stage").inner_text()
