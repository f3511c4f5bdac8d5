"""Take the README's picture."""

from playwright.sync_api import sync_playwright

from support.site import ROOT, Site, launch_chromium
from support.widgets import Widget

HTML = """<style>
  main { display: grid; grid-template-columns: 1fr 1.25fr; gap: 36px; max-width: none !important;
    padding: 16px; --fitscope-height: 620px }
</style>
<fitscope-fit example="anscombe-1" squares bands hide="remove axes"></fitscope-fit>
<fitscope-path example="diabetes"></fitscope-path>"""

with sync_playwright() as playwright, Site() as site:
    page = launch_chromium(playwright).new_page(viewport={"width": 1480, "height": 800})
    page.goto(site.page(HTML))
    for tag in ["fitscope-fit", "fitscope-path"]:
        assert Widget(page, tag).result
    page.locator("main").screenshot(path=ROOT / "docs" / "screenshot.png")
