"""<fitscope-code>, in a few journeys. What Python reports is tested in tests/py/practice."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from support.accessibility import violations
from support.cell_widget import Cell, cell_tag
from support.site import ROOT
from support.widgets import Widget

CODE = 'if 1 < 2 and 3 & 1:\n    print("<b>&amp;</b>")\n\n"done"'
INDENTED = "".join(f"\n      {line}" for line in CODE.split("\n")) + "\n   "
FAR = '<p style="height: 400vh"></p>'

LINE = """\
import fitscope
fit = fitscope.ols(X, y)
def predict(x):
    return fit.intercept + fit.coef[0] * x
len(y)"""


def downloads(site, name):
    return [path for path in site.requests if f"/{name}-" in path]


def test_the_code_arrives_as_written_costs_little_and_is_not_lost(site, page):
    ways = [
        f'<fitscope-code><script type="text/python">{INDENTED}</script></fitscope-code>',
        cell_tag(INDENTED),
        f"<fitscope-code>{INDENTED.replace('&', '&amp;').replace('<', '&lt;')}</fitscope-code>",
        # As a Markdown engine's highlighter writes it, with line numbers.
        "<fitscope-code><div><pre>1\n2</pre><pre><code><span>a = 1<br></span><span>a<br></span>"
        "</code></pre></div></fitscope-code>",
        "<fitscope-code>a = 2 <em>3</em> 4</fitscope-code>",
    ]
    page.goto(site.page(FAR + "".join(ways) + FAR + cell_tag(CODE) * 30))
    cells = [Cell(page, i) for i in range(len(ways))]
    expect(cells[0].element.locator(".listing")).to_have_text(CODE)
    assert not downloads(site, "figure") + downloads(site, "editor")
    height = cells[0].element.bounding_box()["height"]

    cells[2].element.scroll_into_view_if_needed()
    assert [cell.code for cell in cells[:4]] == [CODE] * 3 + ["a = 1\na"]
    expect(cells[4].element.get_by_role("alert")).to_contain_text("has been read as HTML")
    expect(page.locator(".cm-editor")).to_have_count(len(ways))
    assert cells[0].element.bounding_box()["height"] == pytest.approx(height, abs=2)

    # Tab passes through until the reader types, and then Escape lets it.
    cell = cells[1]
    cell.editor.focus()
    cell.press("Tab")
    expect(cell.button("Run")).to_be_focused()
    cell.write("mine")
    cell.press("Home", "Tab", "Escape", "Tab")
    expect(cell.button("Run")).to_be_focused()
    cell.element.evaluate("w => w.parentNode.insertBefore(w, w.nextSibling)")
    expect(cell.editor).to_have_text("    mine")

    cell.button("Reset").click()
    expect(cell.editor).to_contain_text("done")
    page.reload()
    cell.element.scroll_into_view_if_needed()
    cell.button("Undo reset").click()
    expect(cell.editor).to_have_text("    mine")
    page.reload()
    cell.element.scroll_into_view_if_needed()
    expect(cell.editor).to_have_text("    mine")
    assert cells[0].code == CODE
    assert not downloads(site, "worker")


def test_without_scripts_the_code_can_be_read(site, new_page):
    page = new_page(java_script_enabled=False)
    tags = '<fitscope-code><script type="text/python">a = 1\nb = 2</script></fitscope-code>'
    tags += "<fitscope-code>a = 1\nb = 2</fitscope-code>"
    page.goto(site.page(tags, '<link rel="stylesheet" href="/fitscope.css">'))
    assert page.locator("fitscope-code").all_inner_texts() == ["a = 1\nb = 2"] * 2


def test_cells_build_on_each_other_in_order_even_after_a_stop(site, page):
    shared = 'namespace="post"'
    first = cell_tag(
        "from fitscope import *\nimport numpy.random\ndef f(k):\n    return 6 / k", shared
    )
    rest = [cell_tag("n = 2", shared), cell_tag("f(n)", shared), cell_tag(CODE)]
    page.goto(site.page("<h1>A post</h1>" + first + FAR + "".join(rest)))
    page.evaluate("scrollTo(0, 1e6)")
    top, middle, last, alone = (Cell(page, i) for i in range(4))
    expect(last.sentence).to_contain_text("Run starts with 2 cells above")
    last.editor.focus()
    assert last.after(lambda: last.press("Shift+Enter"))["value"] == "3.0"
    expect(top.element).to_have_attribute("status", "live")

    # Output is text, and a cell with no namespace sees no other's names.
    assert alone.run()["value"] == "'done'"
    expect(alone.output).to_have_text("<b>&amp;</b>")
    assert alone.run("n")["error"]["kind"] == "NameError"
    # NumPy's integers are as wide as on a desktop.
    squares = "import numpy as np\nprint(np.array([60_000]) ** 2, np.arange(10**5).sum())"
    assert alone.run(squares)["output"] == "[3600000000] 4999950000\n"

    middle.write("n = 0")
    expect(last.sentence).to_contain_text("A cell above has changed")
    error = last.run("pass\nf(n)")["error"]
    assert re.findall(r'File "(.*)", line (\d)', error["traceback"]) == [
        ("cell 3", "2"),
        ("cell 1", "4"),
    ]
    expect(last.element.locator(".blamed")).to_have_text("f(n)")
    assert violations(page) == []

    middle.write("n = 3\nn.nothing")
    last.button("Run").click()
    expect(last.sentence).to_contain_text("Not run: a cell above that it builds on raised Attrib")
    last.button("Go to that cell").click()
    expect(middle.button("Run")).to_be_focused()

    middle.write("while True:\n    pass")
    last.button("Run").click()
    expect(middle.sentence).to_have_text("Running…")
    assert middle.after(last.button("Stop").click)["outcome"] == "stopped"
    middle.write("n = 3")
    assert last.run()["value"] == "2.0"

    endless = alone.set(timeLimit=0.2).run("while True:\n    print('again')")
    assert endless["error"]["kind"] == "TimeLimit"
    assert endless["output"].startswith("again\n") and len(endless["output"]) < 20_100
    page.evaluate("document.querySelector('main').replaceChildren()")
    while page.workers:
        with page.workers[0].expect_event("close"):
            pass


def test_a_predict_is_drawn_on_its_figure_and_is_honest_about_new_data(site, page):
    page.goto(
        site.page(
            '<fitscope-fit id="fit" example="few"></fitscope-fit>'
            + cell_tag(LINE, 'for="fit" label="mine"')
            + cell_tag(LINE, 'for="nothing"')
            + cell_tag(LINE, 'for="far"')
            + cell_tag("import fitscope\nfitscope.ols(X, y).coef.tolist()", 'for="plane"')
            + FAR
            + '<fitscope-plane id="plane" correlation="0.9" sample="3"></fitscope-plane>'
            + '<fitscope-path id="far" example="diabetes"></fitscope-path>'
        )
    )
    figure, cell, lost, far = Widget(page, "#fit"), Cell(page), Cell(page, 1), Cell(page, 2)

    def assert_lies_on_the_line(curve):
        line = figure.result
        expected = line["intercept"] + line["slope"] * np.array(curve["x"])
        assert curve["y"] == pytest.approx(expected)

    def expect_words(words):
        figure.wait_until(
            f"""w => {{
              const drawn = [], {{ plot }} = w.lend().overlays.on, {{ context }} = plot;
              context.fillText = (text) => drawn.push(text);
              plot.draw();
              delete context.fillText;
              return drawn.filter((text) => text.includes("mine")).join() === {words!r};
            }}"""
        )

    assert_lies_on_the_line(cell.run()["curve"])
    expect_words("mine")
    expect(figure.canvas).to_have_attribute(
        "aria-label", re.compile("curve from a code cell.*mine")
    )

    figure.click(0.3, 0.2)
    expect(cell.sentence).to_contain_text("data has changed since this run")
    expect_words("out of date: mine")
    assert cell.after(cell.element.get_by_label("Follow the data").check)["value"] == "8"
    followed = cell.after(lambda: figure.click(0.7, 0.8))
    assert followed["value"] == "9"
    assert_lies_on_the_line(followed["curve"])
    expect_words("mine")

    # The curve leaves the page with its cell, and comes back with it.
    away = cell.element.evaluate_handle("w => (w.remove(), w)")
    expect_words("")
    figure.element.evaluate("(figure, cell) => figure.after(cell)", away)
    expect_words("mine")

    # Only code that the reader has run is run again.
    cell.write("def predict(x):\n    return y")
    figure.set(example="anscombe-1").wait_until("w => w.table.example === 'anscombe-1'")
    expect_words("")
    expect(cell.sentence).to_contain_text("The code has changed")
    assert cell.run()["curve"] is None
    expect(cell.element.locator(".hint")).to_contain_text("it returned 11 numbers")

    lost.button("Run").click()
    expect(lost.element.get_by_role("alert")).to_contain_text('"nothing", which is not on this')
    assert far.run()["value"] == "442"
    expect(far.element.locator(".hint")).to_contain_text("only lends its data")

    # The plane lends the points on show, which are not those of its table.
    plane, on_plane = Widget(page, "#plane"), Cell(page, 3)
    assert json.loads(on_plane.run()["value"]) == pytest.approx(plane.result["coef"])
    plane.set(**{"lambda": 5}).wait_until("w => w.result.lambda === 5")
    assert not on_plane.element.evaluate("w => w.stale")


REACH = """\
import js
from pyodide.code import run_js
for way in [
    lambda: js.indexedDB, lambda: js.caches, lambda: js.navigator, lambda: js.BroadcastChannel,
    lambda: js.fetch, lambda: js.XMLHttpRequest, lambda: js.WebSocket, lambda: js.Worker,
    lambda: run_js("1"), lambda: js.Object.constructor("1"), lambda: js.setTimeout("1"),
]:
    try:
        print("reached", way())
    except Exception:
        print("refused")
js.console.reachable()"""


def test_a_snippet_brings_what_its_cell_needs_and_code_in_an_address_reaches_nothing(site, page):
    walk = (ROOT / "tests/support/reachable.js").read_bytes()
    site.faults["/worker-"] = lambda reply: setattr(reply, "body", reply.body + walk)
    page.goto(
        site.page(
            '<fitscope-fit id="fit" example="few" load="intent"></fitscope-fit>'
            + cell_tag("total = y.sum()", 'for="fit" namespace="a"')
            + cell_tag("total", 'namespace="a" embed open="embed"')
        )
    )
    author = Cell(page, 1)
    author.write('print(round(total), "</pre> *a* {{b}}")')
    snippet = author.element.get_by_role("textbox", name="Snippet")
    expect(snippet).to_have_value(re.compile("round"))
    expect(author.element).to_contain_text("contains the data: 7 rows")
    element = snippet.input_value().replace("/fitscope/", "/")
    author.element.get_by_label("Form of the snippet").select_option("iframe")
    expect(snippet).to_have_value(re.compile("iframe"))
    page.goto(site.page(element + snippet.input_value().replace("/fitscope/", "/")))
    framed = Cell(page.frames[1])
    assert framed.code == Cell(page).code
    framed.set(load="eager").editor.wait_for()
    expect(framed.element).to_have_attribute("status", "preview")
    assert not downloads(site, "numpy")
    assert framed.run()["output"] == "36 </pre> *a* {{b}}\n"

    result = framed.set(code=REACH).run()
    assert result["output"] == "refused\n" * 11
    assert re.fullmatch(r"'\d{4,} objects: '", result["value"])
