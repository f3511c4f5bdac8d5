"""The post in docs/writing.md, built as it is printed."""

import numpy as np
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from support.site import ROOT
from support.widgets import Widget

COLUMN = "<style>main { width: 680px } p { margin-block: 200px }</style>"


def post():
    markdown = MarkdownIt("commonmark")
    tokens = markdown.parse((ROOT / "docs" / "writing.md").read_text(encoding="utf-8"))
    steps = [token.content for token in tokens if token.info == "markdown"]
    return markdown.render("\n".join(steps)).replace('"/fitscope/', '"/')


def test_the_post_has_live_words_beside_a_figure_that_stays_and_code_that_runs(site, new_page):
    page = new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    page.goto(site.page(post(), COLUMN))
    fit, numbers = Widget(page, "#line"), page.locator("fitscope-value [part=value]")
    expect(numbers).to_have_text(["0.50", "67%"])

    curve = page.get_by_role("button", name="a curve")
    curve.evaluate("phrase => phrase.scrollIntoView({block: 'center'})")
    expect(page.locator("h1")).not_to_be_in_viewport()
    expect(fit.element).to_be_in_viewport(ratio=1)
    curve.click()
    fit.wait_until("w => w.table.example === 'anscombe-2'")
    page.get_by_role("button", name="the squares").click()
    fit.wait_until("w => w.squares && w.table.example === 'anscombe-2'")
    assert fit.result["n"] == 11
    expect(numbers).to_have_text(["0.50", "67%"])
    expect(page.locator("[part=mistake]:visible, [data-fitscope-pinned]")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 1280

    cell = Widget(page, "fitscope-code")
    cell.element.scroll_into_view_if_needed()
    cell.button("Run").click()
    expected = np.polyfit(fit.data["x"], fit.data["y"], 2).round(2)
    expect(cell.element.locator("[part=output]")).to_contain_text(str(expected), timeout=60_000)
