"""Live prose on an author's own page."""

import json

import numpy as np
from playwright.sync_api import expect

from support.accessibility import violations
from support.widgets import Widget

DATA = {"x": [1, 2, 3, 4], "y": [2, 3, 7, 8], "kind": ["<b>a</b>", "<b>a</b>", "b", "b"]}
FIT = f"""<fitscope-fit id="fit" residuals>
<script type="application/json">{json.dumps(DATA)}</script></fitscope-fit>"""
ROOM = '<div style="height: 2000px"></div>'


def number(page, name):
    return page.locator(f"#{name} [part=value]")


def phrase(page, words):
    return page.get_by_role("button", name=words)


def test_phrases_arrange_a_figure_that_numbers_follow_and_undo_brings_back_points(show):
    fit = show(f"""<h1>A post</h1>{FIT}<p>
      <fitscope-set for="fit" example="anscombe-3" squares class="mine">An outlier</fitscope-set>
      <fitscope-set for="fit" group="kind">By kind</fitscope-set>
      <fitscope-set for="fit" keep bands>With bands</fitscope-set>
      <fitscope-set for="fit" example="empty">Nothing</fitscope-set>
      <fitscope-value id="slope" for="fit" of="slope" format=".4f">about 2</fitscope-value>
      <fitscope-value id="kind" for="fit" of="groups.0.name"></fitscope-value></p>""")
    page, slope = fit.page, number(fit.page, "slope")
    expect(slope).to_have_text("2.2000")
    assert "about" not in page.locator("#slope").aria_snapshot()
    fit.click(0.2, 0.2)
    fit.wait_until("w => w.result.n === 5")
    mine = fit.data
    my_slope = f"{np.polyfit(mine['x'], mine['y'], 1)[0]:.4f}"
    expect(slope).to_have_text(my_slope)

    phrase(page, "With bands").press("Space")
    fit.wait_until("w => w.bands && w.data.x.length === 5")
    phrase(page, "An outlier").press("Enter")
    expect(slope).to_have_text("0.4997")
    fit.wait_until("w => w.squares && w.residuals && !w.bands")
    expect(page.locator("[aria-current]")).to_have_text("An outlier")
    expect(fit.element.get_by_role("status")).to_contain_text("0.4997")
    fit.button("Undo").click()
    expect(slope).to_have_text(my_slope)
    expect(page.locator("[aria-current]")).to_have_count(0)

    # With no example it is the page's data, as the page gave it.
    phrase(page, "By kind").click()
    expect(slope).to_have_text("2.2000")
    expect(number(page, "kind")).to_have_text("<b>a</b>")
    phrase(page, "Nothing").click()
    expect(slope).to_have_text("—")
    assert violations(page) == []
    for _ in range(2):
        fit.button("Undo").click()
    expect(slope).to_have_text(my_slope)
    assert fit.data == mine


def test_mistakes_are_named_and_what_a_router_adds_later_works(site, page):
    page.goto(
        site.page("""<p id="text">
      <fitscope-set for="path" lambda="-1">a</fitscope-set>
      <fitscope-set for="path" lamda="1">b</fitscope-set>
      <fitscope-set for="path" example="iris">c</fitscope-set>
      <fitscope-set for="text">d</fitscope-set>
      <fitscope-set>e</fitscope-set>
      <fitscope-value for="path" of="lasso.R2">f</fitscope-value>
      <fitscope-value for="path" of="lambda" format="two">g</fitscope-value></p>""")
    )
    mistakes = page.locator("[part=mistake]:visible")
    expect(mistakes.first).to_have_text('<fitscope-set>: No figure has the id "path".')
    add = "(main, html) => main.insertAdjacentHTML('beforeend', html)"
    page.locator("main").evaluate(
        add,
        """<fitscope-path id="path"></fitscope-path>
        <fitscope-set for="path" example="diabetes">Diabetes</fitscope-set>
        <fitscope-value id="first" for="path" of="order.0">soon</fitscope-value>""",
    )
    expect(mistakes).to_contain_text(
        [
            'lambda is "-1", but must be a number',
            'no setting called "lamda"',
            '"iris", but must be one of',
            "is that of a <p>",
            'It needs for="…"',
            'result.lasso has no "R2"',
            'The format "two"',
        ]
    )

    site.faults["/diabetes-"] = lambda reply: setattr(reply, "status", 404)
    site.faults["-diabetes-"] = site.faults["/diabetes-"]
    phrase(page, "Diabetes").click()
    expect(phrase(page, "Diabetes")).to_contain_text("404. Press it again")
    site.faults.clear()
    phrase(page, "Diabetes").click()
    expect(number(page, "first")).to_have_text("bmi")
    expect(mistakes).to_have_count(7)

    page.locator("#path").evaluate("w => w.outerHTML = '<fitscope-path id=path></fitscope-path>'")
    expect(number(page, "first")).to_have_text(Widget(page, "#path").result["order"][0])


def test_a_phrase_brings_a_far_figure_into_sight_and_leaves_a_way_back(show):
    page = show(
        f"""<p><fitscope-set for="path" example="diabetes">Below</fitscope-set></p>{ROOM}
        <fitscope-path id="path"></fitscope-path>{ROOM}
        <p>{"Many words. " * 200}<fitscope-set for="path">Above</fitscope-set></p>""",
        viewport={"width": 360, "height": 700},
        reduced_motion="reduce",
    ).page
    path = Widget(page, "#path")
    phrase(page, "Below").click()
    path.wait_until("w => w.result?.names.length === 10")
    expect(path.canvas).to_be_in_viewport(ratio=0.9)
    expect(phrase(page, "Below")).to_be_in_viewport()

    phrase(page, "Above").click()
    path.wait_until("w => w.result.names.length === 6")
    expect(path.canvas).to_be_in_viewport(ratio=0.9)
    phrase(page, "Back to the text").click()
    expect(phrase(page, "Above")).to_be_focused()
    expect(phrase(page, "Above")).to_be_in_viewport()
    expect(phrase(page, "Back to the text")).to_have_count(0)

    # It names no setting, so any change is one away from what it says.
    expect(phrase(page, "Above")).to_have_attribute("aria-current", "true")
    path.element.get_by_role("slider").first.press("ArrowLeft")
    expect(page.locator("[aria-current]")).to_have_count(0)
