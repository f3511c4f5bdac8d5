"""Walk the gallery. Run as a script, this saves a picture of every option."""

import itertools
import re
import sys

from playwright.sync_api import expect, sync_playwright

from support.site import ROOT, Site, launch_chromium
from support.widgets import Widget

FOLDER = ROOT / ".cache" / "gallery"
WIDTHS = [360, 768, 1280]

DRAWN = """async (widget) => {
  await widget.updateComplete;
  const root = widget.shadowRoot;
  const isAtWork = root.querySelector('[aria-busy="true"], progress') || widget.stale;
  const isAnswered = widget.result || !("data" in widget);
  return widget.status === "failed" || (!!root.querySelector(".footer") && isAnswered && !isAtWork);
}"""


def sections_of(page):
    return page.locator("main > section").evaluate_all("all => all.map(({ id }) => id)")


def walk(page, section):
    """Yield a section's figure as its tag gives it, and then with each option, once it is drawn."""
    figure = Widget(page, f"#{section} fitscope-scene > div > *")
    figure.element.scroll_into_view_if_needed()
    figure.wait_until(DRAWN)
    yield figure, ""
    for option in page.locator(f"#{section} fitscope-set:has(code)").all():
        expect(option).to_have_attribute("role", "button")
        option.dispatch_event("click")
        expect(option).to_have_attribute("aria-current", "true")
        figure.wait_until(DRAWN)
        yield figure, option.text_content()


def save_pictures(sections):
    with sync_playwright() as playwright, Site() as site:
        page = launch_chromium(playwright).new_page(reduced_motion="reduce")
        for width, theme in itertools.product(WIDTHS, ["light", "dark"]):
            page.set_viewport_size({"width": width, "height": 900})
            page.emulate_media(color_scheme=theme)
            # Another address, so that no figure opens as the last round left it.
            page.goto(f"{site.url}/gallery.html?{width}-{theme}")
            for section in sections or sections_of(page):
                for figure, option in walk(page, section):
                    page.keyboard.press("Escape")
                    name = "-".join(re.findall(r"[\w.]+", f"{section} {option}"))
                    figure.element.screenshot(path=FOLDER / f"{width}-{theme}" / f"{name}.png")
    print(f"The pictures are in {FOLDER}")


if __name__ == "__main__":
    save_pictures(sys.argv[1:])
