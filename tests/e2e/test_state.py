"""A figure is a function of one state, which snippets, Undo and links all use."""

import json
import re

import pytest
from playwright.sync_api import expect

from support.snippets import snippet_of, unpacked
from support.stress import TAGS, release_monkey
from support.widgets import Widget

OWN = {"x": [1, 2, 3, 4, 5, 6], "y": [2, 1, 5, 4, 8, 7]}
# Wide enough that the author's Embed button adds no line to the footer, even in a broad font.
SAME_LOOK = """
html { color-scheme: light; background: white }
[status] { width: 960px; color: black; font-family: sans-serif }"""

# What a reader sees of a figure, and its state less what is meant to stay with the author.
AS_IT_STANDS = """async (widget) => {
  const root = widget.shadowRoot;
  for (const focusable of root.querySelectorAll("[tabindex]")) {
    focusable.dispatchEvent(new Event("blur"));
  }
  await widget.updateComplete;
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  const { table, x, y, open = "", ...settings } = widget.state;
  const { names, columns, response, y: observed } = widget.answers.sample;
  const complete = (_, row) => [...columns, observed].every((all) => !Number.isNaN(all[row]));
  const all = (selector) => [...root.querySelectorAll(selector)];
  // The Embed panel stays with the author, and so do the other columns, which these menus offer.
  const inFigure = (element) => !element.closest(".fold")?.querySelector("textarea")
    && !element.matches(".fold label > select");
  const travels = ([name]) => !name.startsWith("snippet");
  const words = all(".sentence, .readouts, .equation, .selection, table, pre");
  return {
    settings: Object.fromEntries(Object.entries(settings).filter(travels)),
    open: open.split(" ").filter((name) => name && name !== "embed"),
    data: [[...names, response], [...columns, observed].map((all) => [...all.filter(complete)])],
    words: words.map((it) => it.textContent),
    controls: all("input, select").filter(inFigure).map((it) => [it.value, it.checked]),
    pictures: all("canvas").map((canvas) => canvas.toDataURL()),
  };
}"""
ALL_DRAWN = """(widget) => !!widget.answers?.previews
  && !/Loading…|Fetching/.test(widget.shadowRoot.textContent)"""
AT_REST = """({ status, figure, shadowRoot, answers: { main, panels } }) =>
  !figure.mixing && (status === "failed" || figure.pour?.from === undefined)
  && [main, ...panels].every((query) => !query.pending)
  && !shadowRoot.textContent.includes("Loading…")"""
# Random data or typing may be refused, and a full screen is of another size.
IS_COMPARABLE = """({ status, answers, shadowRoot }) =>
  status !== "failed" && !answers.panels.some((query) => query.refusal)
  && !document.fullscreenElement && !shadowRoot.querySelector("[aria-invalid=true]")"""


def as_it_stands(widget):
    widget.wait_until(ALL_DRAWN)
    return widget.element.evaluate(AS_IT_STANDS)


def state_of(widget):
    return widget.element.evaluate("({state: {table, ...settings}}) => settings")


@pytest.fixture
def republish(site, new_page):
    """Asserts that both snippets of a widget show it as it stands, to a reader with no Python."""
    reader = new_page(viewport={"width": 1000, "height": 2400})
    reader.context.route(re.compile(r"/worker-|\.wasm"), lambda route: route.abort())

    def check(author):
        author.element.evaluate("w => w.setState({snippetTheme: null, snippetNamesRows: null})")
        expected = as_it_stands(author)
        for form in ["element", "iframe"]:
            snippet = snippet_of(author, site.url, form)
            reader.goto(site.page(snippet))
            frame = reader.frames[-1]
            frame.add_style_tag(content=SAME_LOOK)
            seen = as_it_stands(Widget(frame, "[status]"))
            for part in expected:
                assert seen[part] == expected[part], (form, part, expected["settings"])

    return check


@pytest.mark.parametrize("tag", TAGS)
def test_after_random_gestures_a_snippet_is_the_figure_as_it_stands(show, republish, tag):
    author = show(
        f"<fitscope-{tag} embed load=eager></fitscope-{tag}>", f"<style>{SAME_LOOK}</style>"
    )
    author.wait_for("live")
    play = release_monkey(author.page, seed=TAGS.index(tag))
    compared = 0
    while compared < 2:
        # Each gesture waits for the last, so that a seed always gives the same ones.
        for _ in range(25):
            play(1)
            author.wait_until(AT_REST)
        if author.element.evaluate(IS_COMPARABLE):
            republish(author)
            compared += 1


def test_a_snippet_keeps_axes_your_line_the_selection_and_the_open_panel(show, republish):
    fit = show("<fitscope-fit embed bands your-line></fitscope-fit>", f"<style>{SAME_LOOK}</style>")
    fit.wait_for("live")
    for place in [(0.3, 0.7), (0.4, 0.6), (0.5, 0.65), (0.5, 0.65)]:
        fit.click(*place)
        fit.click(place[0] + 0.05, 0.8)
    fit.canvas.press("Escape")
    fit.press("n", "Shift+ArrowUp", "n", "n")
    fit.button("Show the working").click()
    state = state_of(fit)
    assert state["xRange"] == state["yRange"] == [0, 10]
    assert state["handles"][1] > 5 and state["selected"] == 0
    republish(fit)


def test_a_snippet_keeps_the_zeros_panel_with_its_settings(show, republish):
    path = show(
        '<fitscope-path embed lambda="33.3" hide="cv" open="zeros"></fitscope-path>',
        f"<style>{SAME_LOOK}</style>",
    )
    path.element.get_by_label("Feature upwards").select_option("x2")
    path.element.get_by_label("Coordinate descent's steps").check()
    expect(path.element.locator(".fold .sentence")).to_contain_text("Coordinate descent")
    republish(path)


def test_only_diagnostics_publishes_the_names_of_rows_and_only_if_asked(site, show, republish):
    checks = show(
        "<fitscope-diagnostics embed link=a example=anscombe-3></fitscope-diagnostics>"
        "<fitscope-fit embed link=a></fitscope-fit>",
        f"<style>{SAME_LOOK}</style>",
    )
    towns = [f"{letter}ton" for letter in "ABCDEFGHIJK"]
    # Anscombe's third set, whose sentence names its outlier.
    data = {"town": towns, "mayor": list("abcdefghijk")} | checks.wait_for("live").data
    data["y"][1] = None
    checks.set(data=data, selected=2).wait_for("live")
    republish(checks)
    stored = unpacked(snippet_of(checks, site.url))
    assert stored["rowNames"] == {"name": "town", "values": ["Aton", "", *towns[2:]]}
    assert "mayor" not in json.dumps(stored)
    expect(checks.element.locator(".fold")).to_contain_text("the rows' names from “town”")

    expect(checks.element.locator(".sentence")).to_contain_text("Cton")
    checks.element.get_by_label("Rows' names").uncheck()
    for widget in [checks, Widget(checks.page, "fitscope-fit")]:
        widget.element.scroll_into_view_if_needed()
        snippet = snippet_of(widget, site.url)
        assert not re.search(r"\bCton\b", snippet + json.dumps(unpacked(snippet)))


def test_undo_brings_your_data_back_after_an_example_in_every_widget(show):
    page = show("".join(f"<fitscope-{tag} load=eager></fitscope-{tag}>" for tag in TAGS)).page
    suited = {"path": {"lambda": 0.7}, "descent": {"rate": 0.01}, "solvers": {"gap": 0.1}}
    suited["plane"] = {"x": "x,w", "lambda": 2}
    for tag in TAGS:
        widget = Widget(page, f"fitscope-{tag}").wait_for("live")
        widget.set(data={"w": [9, 1, 8, 2, 7, 4]} | OWN, **{"x": "x"} | suited.get(tag, {}))
        result, state = widget.result, state_of(widget)
        expect(widget.button("Undo").and_(page.locator("[aria-disabled=false]"))).to_have_count(0)

        menu = widget.element.get_by_label("Example")
        menu.select_option(index=2)
        widget.wait_until("w => !!w.table.example")
        example = widget.data
        widget.button("Undo").click()
        assert (widget.result, state_of(widget)) == (result, state), tag
        expect(menu).to_have_value("")

        # The focus is on Undo.
        widget.press("Control+Shift+Z")
        assert widget.data == example
        widget.press("Control+z")
        assert widget.data["w"] == [9, 1, 8, 2, 7, 4]


def test_undoing_fit_axes_leaves_the_sliders_where_they_are(show):
    poly = show('<fitscope-poly penalty="ridge" lambda="1"></fitscope-poly>').wait_for("live")
    axes = [-9, 9]
    poly.element.evaluate("(w, yRange) => w.setState({yRange})", axes)
    poly.button("Fit axes").click()
    expect(poly.button("Fit axes")).to_have_count(0)
    expect(poly.canvas).to_be_focused()
    assert "yRange" not in state_of(poly)
    poly.set(**{"lambda": 5}).button("Undo").click()
    assert (state_of(poly)["yRange"], poly.result["lambda"]) == (axes, 5)


def test_a_page_that_shows_an_example_keeps_its_run_and_the_menu_starts_afresh(show):
    descent = show('<fitscope-descent rate="0.01" steps="30"></fitscope-descent>')
    descent.element.evaluate("w => w.showExample('diabetes')")
    descent.wait_until("w => w.table?.example === 'diabetes'")
    assert state_of(descent) == {"rate": 0.01, "steps": 30}
    descent.element.get_by_label("Example").select_option("line")
    descent.wait_until("w => w.table.example === 'line'")
    assert state_of(descent) == {}


def test_the_handles_of_your_line_stay_in_the_plot_and_a_move_can_be_undone(show):
    fit = show('<fitscope-fit example="anscombe-3" your-line></fitscope-fit>').wait_for("live")
    level = fit.result["yourRss"]
    fit.canvas.focus()
    fit.press("n", *["Shift+ArrowUp"] * 9)
    assert state_of(fit)["handles"][1] > 13
    fit.press("Control+z")
    assert fit.result["yourRss"] == level
    fit.press("Control+y")

    fit.set(example="anscombe-2").wait_until("w => w.table.example === 'anscombe-2'")
    y = fit.data["y"]
    middle = (min(y) + max(y)) / 2
    assert fit.result["yourRss"] == pytest.approx(sum((value - middle) ** 2 for value in y))


def test_a_linked_widget_that_is_put_back_catches_up_and_overwrites_nothing(show):
    fit = show(
        "<fitscope-fit link=a example=anscombe-1></fitscope-fit>"
        "<fitscope-diagnostics link=a readonly></fitscope-diagnostics>"
    ).wait_for("live")
    checks = Widget(fit.page, "fitscope-diagnostics")
    assert checks.result["n"] == 11
    fit.click(0.2, 0.2)
    expect(checks.button("Undo")).to_have_count(0)
    away = checks.element.evaluate_handle("w => (w.remove(), w)")
    fit.click(0.3, 0.2)
    away.evaluate("w => document.querySelector('main').append(w)")
    assert checks.result["n"] == 13
    checks.button("Most influential").click()
    assert fit.result["n"] == 13
    assert state_of(fit)["selected"] == checks.result["selected"]["row"]

    # Whichever comes back first, the later table wins.
    away.evaluate("w => w.remove()")
    fit.click(0.4, 0.2)
    fit.element.evaluate(
        "(w, other) => { const main = w.parentNode; w.remove(); main.append(other, w) }", away
    )
    assert checks.result["n"] == fit.result["n"] == 14


def test_attributes_are_views_of_the_state_and_a_mended_one_clears_its_message(site, show):
    path = show(
        '<h1>A post</h1><fitscope-path load="Intent" validate="LASSO" open="Zeros"></fitscope-path>'
    )
    assert path.result["cv"]["of"] == "lasso"
    assert state_of(path) == {"validate": "lasso", "open": "zeros"}
    assert not [request for request in site.requests if "worker" in request]
    path.element.evaluate("w => { w.state = {lambda: '10'} }")
    assert path.result["lambda"] == path.element.evaluate("w => w.lambda") == 10
    assert path.element.evaluate("w => w.open") is None

    for name, bad in [
        ("open", "bogus"),
        ("example", "lien"),
        ("lambda", "-1"),
        ("src", "gone.csv"),
    ]:
        path.element.evaluate("(w, [name, bad]) => w.setAttribute(name, bad)", [name, bad])
        if name == "src":
            path.canvas.hover()
        expect(path.element.get_by_role("alert")).to_contain_text(bad)
        path.element.evaluate("(w, name) => w.removeAttribute(name)", name)
        expect(path.element.get_by_role("alert")).to_have_count(0)
        assert len(path.result["names"]) == 6


def test_a_preview_is_a_result_after_python_has_failed(site, show):
    site.faults["/worker-"] = lambda reply: setattr(reply, "status", 404)
    fit = show('<fitscope-fit example="anscombe-1"></fitscope-fit>').wait_for("failed")
    fit.set(example="line").wait_until("w => w.table.example === 'line'")
    assert fit.result["n"] == len(fit.data["y"]) != 11


def test_removing_a_bad_first_example_shows_the_default(show):
    path = show('<fitscope-path example="lien"></fitscope-path>').wait_for("failed")
    path.element.evaluate("w => w.removeAttribute('example')")
    assert len(path.wait_for("preview").result["names"]) == 6
