import re

import pytest
from playwright.sync_api import expect

from support.site import DIST
from support.widgets import SETTLED, Widget

CHAPTERS = [
    "Fit a line",
    "The normal equation",
    "How sure is a slope?",
    "Gradient descent",
    "Polynomials and overfitting",
    "Ridge and lasso",
    "Is the model any good?",
    "Practice",
]

SETTINGS = "w => ({ ...w.state, table: w.table?.example })"
IS_IN_SIGHT = """(canvas, words) => {
  const [plot, text] = [canvas, words].map((element) => element.getBoundingClientRect());
  const foot = text.right < plot.left ? innerHeight : text.top;
  return plot.top >= -1 && plot.top < foot - 150;
}"""


def scenes(page):
    """Each scene's figure, once it is drawn, and its phrases."""
    for scene in page.locator("fitscope-scene").all():
        widget = Widget(page, f"#{scene.evaluate('scene => scene.firstElementChild.id')}")
        widget.element.scroll_into_view_if_needed()
        widget.canvas.wait_for()
        phrases = scene.locator("fitscope-set")
        expect(phrases.last).to_have_attribute("role", "button")
        yield widget, phrases


@pytest.mark.parametrize(
    "quoted", ["7.17 + 2.82x", "38.2", "0.252", "8,292", "20.5", "588", "0.64"]
)
def test_the_prose_quotes_the_examples_known_numbers(quoted):
    assert quoted in (DIST / "index.html").read_text()
    assert quoted not in "".join(f.read_text() for f in (DIST.parent / "web/pages/tour").iterdir())


def test_the_chapters_in_order_with_formulas_and_nothing_loaded_for_those_off_screen(site, page):
    page.goto(site.url)
    Widget(page, "#fit").wait_for("live")
    expect(page.locator("section > h2")).to_have_text(CHAPTERS)
    expect(page.locator(".contents a")).to_have_text(CHAPTERS)
    assert page.locator("math").count() > 20
    assert not [path for path in site.requests if re.search("sine|sparse|descent|solvers", path)]
    # Once the line is live, the next figure that needs more of Python sends for it.
    expect(Widget(page, "#outlier").wait_for("live").element).not_to_be_in_viewport()

    # Tab does not pass by a figure that has yet to load.
    page.locator("#polynomials h2").evaluate(
        "h => { h.tabIndex = -1; h.focus({preventScroll: true}) }"
    )
    page.keyboard.press("Tab")
    expect(page.locator("#poly select").first).to_be_visible()
    page.keyboard.press("Tab")
    expect(page.locator("#poly select").first).to_be_focused()

    page.get_by_label("Site").get_by_role("link", name="Ridge and lasso").click()
    expect(page.locator("#diabetes input[type=range]").first).to_be_in_viewport()


def test_every_character_of_a_formula_is_in_the_maths_font_which_a_post_never_fetches(site, page):
    page.goto(site.page("<fitscope-path></fitscope-path><math><mi>x</mi></math>"))
    assert Widget(page, "fitscope-path").result
    assert not [path for path in site.requests if "maths" in path]

    site.faults["/worker-"] = lambda reply: setattr(reply, "body", b"")
    page.goto(site.url)
    page.evaluate("document.fonts.load('1em STIX2').then(() => document.body.offsetHeight)")
    (font,) = DIST.glob("assets/maths-*.woff2")
    assert font.stat().st_size < 25_000
    browser = page.context.new_cdp_session(page)
    browser.send("DOM.enable")
    browser.send("CSS.enable")
    root = browser.send("DOM.getDocument")["root"]["nodeId"]
    symbols = {"nodeId": root, "selector": "mi, mn, mo, [display=block] mtext"}
    used = {
        (font["familyName"], font["isCustomFont"])
        for node in browser.send("DOM.querySelectorAll", symbols)["nodeIds"]
        for font in browser.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]
    }
    assert used == {("STIX Two Math", True)}
    # Only the font's MATH table knows of the larger ∑ that a displayed formula takes.
    assert page.locator("[display=block] mo", has_text="∑").first.bounding_box()["height"] > 26
    assert "SIL Open Font License" in (DIST / "NOTICES.txt").read_text()


def press_and_see_its_plot(phrase, widget):
    """The plot comes into sight, and the phrase's own paragraph stays there."""
    phrase.evaluate("phrase => phrase.scrollIntoView({block: 'center'})")
    phrase.click()
    words = phrase.locator("..")
    expect(words).to_be_in_viewport(ratio=0.99)
    assert widget.canvas.evaluate(IS_IN_SIGHT, words.element_handle()), phrase.text_content()


def test_every_number_follows_its_figure_and_every_phrase_changes_it_in_sight(site, new_page):
    page = new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    page.goto(site.url)
    # What stands before the figure has come, or with no script, is what the figure opens on.
    for number in page.locator("fitscope-value").all():
        text = number.evaluate("n => (n.scrollIntoView({block: 'nearest'}), n.textContent)")
        expect(number.locator("[part=value]")).to_have_text(text)

    for widget, phrases in scenes(page):
        shown = None
        for phrase in phrases.all():
            press_and_see_its_plot(phrase, widget)
            expect(phrase).to_have_attribute("aria-current", "true")
            widget.wait_for("live").wait_until(SETTLED)
            before, shown = shown, widget.element.evaluate(SETTINGS)
            assert shown != before, phrase.text_content()
    expect(page.locator("[part=mistake]:visible, [data-fitscope-pinned]")).to_have_count(0)

    # Whatever the reader has done since, a phrase shows what its sentence says.
    poly = Widget(page, "#poly")
    poly.button("Clear").click()
    poly.wait_until("w => !w.table.example")
    page.get_by_role("button", name="A cubic").click()
    poly.wait_until("w => w.table.example === 'sine'")
    assert poly.result["testMse"] == pytest.approx(0.103, abs=5e-4)

    descent = Widget(page, "#descent")
    page.get_by_role("button", name="each step overshoots").click()
    descent.wait_until("w => w.result.status === 'diverged'")
    page.emulate_media(reduced_motion="no-preference")
    descent.button("Play").click()
    descent.wait_until("w => w.step > 12")
    page.get_by_role("button", name="this data").click()
    descent.wait_until("w => w.table.example === 'mixed-scales'")
    assert descent.result["step"] == descent.result["steps"] == 200


def test_on_a_phone_a_phrase_brings_its_plot_into_sight_and_keeps_its_words_there(site, new_page):
    page = new_page(viewport={"width": 360, "height": 700}, reduced_motion="reduce")
    site.faults["/worker-"] = lambda reply: setattr(reply, "body", b"")
    page.goto(site.url)
    for widget, phrases in scenes(page):
        # The longest paragraph leaves the least room, and the last is farthest from its figure.
        heights = phrases.evaluate_all("all => all.map(it => it.parentElement.offsetHeight)")
        for phrase in [phrases.nth(heights.index(max(heights))), phrases.last]:
            press_and_see_its_plot(phrase, widget)
            page.keyboard.press("Escape")
            expect(page.locator("[data-fitscope-pinned]")).to_have_count(0)
