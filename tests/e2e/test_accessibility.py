"""axe-core on the tour, with every widget drawn and each kind of panel open."""

import pytest
from playwright.sync_api import expect

from support.accessibility import violations
from support.widgets import Widget

SHARED_PANELS = {"Show the Python", "Embed"}
"""Every element has the same code for these."""
PANELS_ARE_READY = """w => [...w.shadowRoot.querySelectorAll(".fold")]
  .every(fold => !/^(Loading|Fetching)/.test(fold.innerText))"""


def test_the_tour_and_its_panels_are_clean_wide_and_light_or_narrow_and_dark(site, new_page):
    page = new_page(viewport={"width": 1280, "height": 900}, reduced_motion="reduce")
    page.goto(site.url)
    ids = page.locator("[embed]").evaluate_all("all => all.map(({ id }) => id)")
    widgets, opened = [Widget(page, f"#{name}") for name in ids], set()
    for widget in widgets:
        widget.element.scroll_into_view_if_needed()
        assert widget.wait_for("live").result
        labels = widget.element.locator("canvas").evaluate_all("all => all.map(c => c.ariaLabel)")
        assert min(map(len, labels)) > 30
        tag = widget.element.evaluate("w => w.localName")
        for opener in widget.element.locator(".footer button[aria-expanded]").all():
            name = opener.text_content()
            panel = name if name in SHARED_PANELS else (tag, name)
            if panel not in opened and opener.get_attribute("aria-expanded") == "false":
                opener.dispatch_event("click")
                expect(opener).to_have_attribute("aria-expanded", "true")
            opened.add(panel)
        widget.wait_until(PANELS_ARE_READY)
    assert opened > SHARED_PANELS
    page.locator("fitscope-exercise").scroll_into_view_if_needed()
    expect(page.locator("fitscope-exercise .cm-content")).to_be_visible()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 1280

    page.set_viewport_size({"width": 320, "height": 900})
    page.emulate_media(color_scheme="dark")
    for widget in [*widgets, Widget(page, "fitscope-exercise")]:
        expect(widget.element.locator(".frame")).to_have_attribute("data-scheme", "dark")
    page.wait_for_function("document.documentElement.scrollWidth <= 320")
    assert violations(page) == []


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
        widget.scroll_into_view_if_needed()
        expect(widget.locator(".footer")).to_be_visible()
        heights = widget.locator("button, select, label, [type=text]").evaluate_all(
            "all => all.filter(it => it.offsetHeight).map(it => [it.offsetHeight, it.innerText])"
        )
        assert min(heights)[0] >= 40, min(heights)
