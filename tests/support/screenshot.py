"""Take the pictures in docs/pictures. The studio's come from following docs/walk-through.md."""

from playwright.sync_api import expect, sync_playwright

from support.gallery import DRAWN
from support.site import ROOT, Site, launch_chromium
from support.studio import Studio
from support.widgets import Widget

FOLDER = ROOT / "docs" / "pictures"

PAIR = """<style>
  main { display: grid; grid-template-columns: 1fr 1.25fr; gap: 36px; max-width: none !important;
    padding: 16px; --fitscope-height: 620px }
</style>
<fitscope-fit example="anscombe-1" squares bands hide="remove axes"></fitscope-fit>
<fitscope-path example="diabetes"></fitscope-path>"""

ATTRIBUTES = {
    "fit": 'example="penguin-bills" group="species"',
    "path": "",
    "plane": 'correlation="0.95"',
    "solvers": 'gap="0"',
    "descent": 'step="10"',
    "poly": 'degree="9"',
    "diagnostics": 'example="misspecified"',
    "sampling": "",
    "exercise": 'exercise="ridge"',
}

CELL = """<fitscope-fit id="points" example="anscombe-2" style="--fitscope-height: 380px"
  hide="equation readouts sentence guess"></fitscope-fit>
<fitscope-code for="points" label="a parabola"><pre>
import numpy as np

coef = np.polyfit(x, y, 2)

def predict(x):
    return np.polyval(coef, x)
</pre></fitscope-code>"""

BIRD = {"flipper_length_mm": "220", "bill_length_mm": "48", "bill_depth_mm": "15"}

PADDING = "<style>main { padding: 12px }</style>"


def show(page, site, body, width):
    page.set_viewport_size({"width": width, "height": 1000})
    page.goto(site.page(body, PADDING))
    for figure in page.locator("main > [status]").all():
        Widget(page, figure.evaluate("figure => figure.localName")).wait_until(DRAWN)


def save(element, name):
    element.screenshot(path=FOLDER / f"{name}.webp", quality=80)


def take_figures(page, site):
    main = page.locator("main")
    show(page, site, PAIR, 1480)
    save(main, "readme")
    for name, attributes in ATTRIBUTES.items():
        show(page, site, f"<fitscope-{name} {attributes}></fitscope-{name}>", 820)
        save(main, name)
    show(page, site, CELL, 820)
    cell = Widget(page, "fitscope-code")
    cell.button("Run").click()
    cell.wait_until("cell => cell.result?.curve")
    save(main, "code")


def read(studio, name, words):
    section = studio.section(name)
    section.scroll_into_view_if_needed()
    expect(section).to_contain_text(words)
    studio.settle()
    return section


def take_studio(page, site):
    """It waits for what the walk-through says will be seen, and so fails if that changes."""
    page.set_viewport_size({"width": 1200, "height": 820})
    studio = Studio(page, site).pick(ROOT / "py" / "fitscope" / "examples" / "penguins.csv")
    studio.shows("explains 76% of the variation")
    save(page, "studio")

    # Tall enough for a whole section to clear the bar that sticks to the top.
    page.set_viewport_size({"width": 1200, "height": 1300})
    save(read(studio, "diagnostics", "the model has the wrong shape"), "studio-diagnostics")

    studio.click("Pin this model").click("Add bill_length_mm × bill_depth_mm")
    read(studio, "comparison", "Model B predicts best, by more than luck.")
    read(studio, "diagnostics", "The residuals curve along flipper_length_mm.")
    studio.click("Pin this model").click("Add flipper_length_mm²")
    read(studio, "comparison", "Model C predicts better than A, but not clearly better than B.")
    read(studio, "diagnostics", "The residuals curve along the fitted values.")
    model_b = studio.section("comparison").get_by_role("row").filter(has_text="367.9").first
    model_b.get_by_role("button", name="Use").click()
    for column, value in BIRD.items():
        studio.section("predict").get_by_label(column).first.fill(value)
    read(studio, "predict", "4,483.9 to 5,928.8")
    studio.download("Download the report")


with sync_playwright() as playwright, Site() as site:
    page = launch_chromium(playwright, "--disable-lcd-text").new_page(reduced_motion="reduce")
    take_studio(page, site)
    take_figures(page, site)
