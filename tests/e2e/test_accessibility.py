"""axe-core on the tour, with every widget drawn and every panel opened in turn."""

import pytest
from playwright.sync_api import expect

from support.accessibility import violations
from support.widgets import Widget


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_the_tour_and_its_panels_are_clean(site, new_page, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 900})
    page.goto(site.url)
    for name in page.locator("[embed]").evaluate_all("all => all.map(({ id }) => `#${id}`)"):
        widget = Widget(page, name)
        widget.element.scroll_into_view_if_needed()
        assert widget.wait_for("live").result
        for canvas in widget.element.locator("canvas").all():
            assert len(canvas.get_attribute("aria-label")) > 30
        if name in ["#squares", "#sparse"]:
            continue
        for opener in widget.element.locator(".footer button").all():
            opener.click()
            widget.wait_until(
                "w => !/^(Loading|Fetching)/.test(w.shadowRoot.querySelector('.fold').innerText)"
            )
            assert violations(page, {"fromShadowDom": [name, ".fold"]}) == []
        widget.set(open=None)
    page.locator("fitscope-exercise").scroll_into_view_if_needed()
    expect(page.locator("fitscope-exercise .cm-content")).to_be_visible()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_embed_page_is_clean(site, new_page, scheme):
    page = new_page(color_scheme=scheme)
    page.goto(f"{site.url}/embed.html#widget=path&example=diabetes")
    assert Widget(page, "fitscope-path").result
    assert violations(page) == []


def test_canvases_follow_forced_colours(show):
    path = show("<fitscope-path></fitscope-path>", forced_colors="active", color_scheme="dark")
    assert path.result
    colours = path.element.evaluate("w => w.figure.palette.colours")
    assert (colours["ink"], colours["paper"]) == ("rgb(255, 255, 255)", "rgb(0, 0, 0)")
    assert colours["ridge"] == "rgb(69, 208, 170)"


def test_controls_suit_a_finger(site, new_page):
    page = new_page(has_touch=True, is_mobile=True, viewport={"width": 320, "height": 20_000})
    site.faults["/worker-"] = lambda reply: setattr(reply, "body", b"")
    page.goto(site.url)
    for widget in page.locator("[embed], fitscope-exercise").all():
        expect(widget.locator(".footer")).to_be_visible()
        heights = widget.locator("button, select, label, [type=text]").evaluate_all(
            "all => all.filter(it => it.offsetHeight).map(it => [it.offsetHeight, it.innerText])"
        )
        assert min(heights)[0] >= 40, min(heights)
