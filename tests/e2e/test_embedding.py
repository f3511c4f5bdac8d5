"""A widget on someone else's page."""

import re

import pytest
from playwright.sync_api import expect

from support.internals import HEAP_BYTES
from support.site import DIST
from support.snippets import documented_policy
from support.widgets import Widget, only_worker

LINE = '<fitscope-fit example="line"></fitscope-fit>'
PATH = '<fitscope-path example="diabetes"></fitscope-path>'
TAGS = ["fit", "path", "solvers", "descent", "poly", "diagnostics", "exercise"]
GAP = '<div style="height: 4000px"></div>'
WATCH_SHIFTS = """window.shift = 0;
new PerformanceObserver((list) => {
  for (const { value, sources } of list.getEntries()) {
    if (sources.some(({ node }) => node?.id === "after")) shift += value;
  }
}).observe({ type: "layout-shift", buffered: true })"""


def elements(tags, load):
    return "".join(f'<fitscope-{tag} load="{load}"></fitscope-{tag}>' for tag in tags)


def test_from_another_origin_under_the_documented_policy_and_loaded_twice(site, blog, page):
    blog.files["/post.html"] = f"""<!doctype html><link rel="icon" href="/post.html">
      <script type="module" src="{site.url}/fitscope.js"></script>
      <script type="module" src="{site.url}/fitscope.js?again"></script>
      <fitscope-fit load="eager"><script type="text/csv">
        x;y
        0,5;1,25
        1,5;1,75
        2,5;2,25
      </script></fitscope-fit>{elements(TAGS[1:], "eager")}"""
    policy = f"default-src 'none'; img-src 'self'; {documented_policy(site.url)}"
    blog.faults["/post"] = lambda reply: reply.headers.update({"Content-Security-Policy": policy})
    complaints = []
    page.on("console", lambda message: "Policy" in message.text and complaints.append(message.text))
    page.goto(f"{blog.url}/post.html")
    expect(page.locator("[status=live]")).to_have_count(len(TAGS), timeout=90_000)
    result = Widget(page, "fitscope-fit").result
    assert [result["intercept"], result["slope"]] == pytest.approx([1, 0.5])
    assert complaints == []


def test_ten_widgets_under_a_subpath_share_one_runtime(blog, page):
    blog.files |= {f"/a/b/{f.relative_to(DIST)}": f.read_bytes() for f in DIST.rglob("*.*")}
    widgets = elements((TAGS[:6] * 2)[:10], "eager")
    blog.files["/post.html"] = f'<script type="module" src="a/b/fitscope.js"></script>{widgets}'
    page.goto(f"{blog.url}/post.html")
    expect(page.locator("[status=live]")).to_have_count(10, timeout=60_000)
    assert only_worker(page).evaluate(HEAP_BYTES) < 100e6
    runtime = [path for path in blog.requests if path.endswith((".wasm", ".bin"))]
    assert len(runtime) == len(set(runtime)) == 5
    assert all(re.search(r"-\w{8,10}\.\w+$", file.name) for file in (DIST / "assets").iterdir())


def test_python_waits_until_a_widget_that_needs_it_is_near(site, show):
    path = show(PATH + GAP + LINE)
    assert path.result
    assert not [request for request in site.requests if "worker" in request or "line" in request]
    path.page.locator("fitscope-fit").scroll_into_view_if_needed()
    Widget(path.page, "fitscope-fit").wait_for("live")


@pytest.mark.parametrize("reason", ["attribute", "save-data"])
def test_intent_and_save_data_wait_for_the_reader(site, show, reason):
    saving = (
        "<script>Object.defineProperty(navigator.connection, 'saveData', {value: true})</script>"
    )
    html = LINE.replace(">", ' load="intent">', 1) if reason == "attribute" else LINE
    fit = show(f"<h1>A post</h1>{html}", head=saving if reason == "save-data" else "")
    assert fit.result["n"] == 100
    fit.wait_for("preview")
    assert not [request for request in site.requests if "worker" in request]
    fit.canvas.hover()
    fit.wait_for("live")


@pytest.mark.parametrize("width", [320, 640, 1280])
def test_nothing_shifts(site, new_page, width):
    page = new_page(viewport={"width": width, "height": 9000})
    page.add_init_script(WATCH_SHIFTS)
    site.faults["/worker-"] = lambda reply: setattr(reply, "body", b"")
    widgets = elements(TAGS, "intent")
    page.goto(
        site.page(
            f'{widgets}<p id="after">After</p>', '<link rel="stylesheet" href="/fitscope.css">'
        )
    )
    for tag in TAGS:
        widget = Widget(page, f"fitscope-{tag}")
        expect(widget.element.locator(".footer")).to_be_visible()
        assert tag == "exercise" or widget.result
        heights = widget.element.evaluate(
            "w => [w.offsetHeight, w.kind.heights[+(w.offsetWidth < 600)]]"
        )
        assert (tag, heights[0]) == (tag, heights[1])
    assert page.evaluate("shift") == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_hostile_css_a_dark_page_and_theming(show):
    css = """<style>
      body { background: #111; color: #eee; font: italic 40px/4 Georgia; letter-spacing: 9px }
      * { box-sizing: content-box; text-transform: uppercase; white-space: pre }
      canvas, button, input, p, div { display: none !important }
      main { font-family: Georgia !important; direction: rtl }
    </style>"""
    fit = show(LINE.replace(">", ' load="intent">', 1), head=css)
    assert fit.result["n"] == 100
    style = fit.element.locator(".equation").evaluate(
        "p => (({fontFamily, letterSpacing, color}) => [fontFamily, letterSpacing, color])"
        "(getComputedStyle(p))"
    )
    assert style == ["Georgia", "normal", "rgb(111, 183, 255)"]
    assert fit.element.bounding_box()["height"] == fit.element.evaluate("w => w.kind.heights[0]")

    fit.page.add_style_tag(content="fitscope-fit { --fitscope-fit: rgb(255, 0, 255) }")
    fit.wait_until("""(w) => {
      const canvas = w.shadowRoot.querySelector("canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).includes(0xffff00ff);
    }""")


def test_hidden_scaled_in_a_form_moved_and_set_before_definition(site, page):
    page.goto(
        site.page("""<form hidden onsubmit="window.sent = true"
          style="transform: scale(0.5); transform-origin: 0 0"><fitscope-fit></fitscope-fit></form>
        <script>
          Object.assign(document.querySelector("fitscope-fit"), {
            data: { b: new Float32Array([0, 5, 10]), a: [0, 5, 10], note: ["p", "q", "r"] },
            y: "b",
            hide: "noise, clear",
          });
        </script>""")
    )
    fit = Widget(page, "fitscope-fit")
    page.locator("form").evaluate("form => { form.hidden = false }")
    assert fit.wait_for("live").result["slope"] == pytest.approx(1)
    expect(fit.button("Clear")).to_have_count(0)
    fit.click(0.5, 0.25)
    scaled = fit.data
    fit.button("Undo").click()
    assert page.evaluate("window.sent") is None

    fit.element.evaluate("w => { w.remove(); document.querySelector('main').append(w) }")
    fit.click(0.5, 0.25)
    assert fit.result["n"] == 4
    assert fit.data["note"] == ["p", "q", "r", ""]
    assert [fit.data[k][3] for k in "ab"] == pytest.approx([scaled[k][3] for k in "ab"], abs=0.1)


def test_linked_widgets_share_data_edits_and_selection(show):
    checks = show("""<fitscope-diagnostics link="a"></fitscope-diagnostics>
      <fitscope-fit link="a"><script type="application/json">
        {"x": [1, 2, 3, 4, 5], "y": [1, 3, 2, 5, 4]}
      </script></fitscope-fit>""").wait_for("live")
    assert checks.result["r2"] == pytest.approx(0.64)
    fit = Widget(checks.page, "fitscope-fit")
    assert fit.result["n"] == 5
    fit.drag((0.2, 0.2), (0.25, 0.25))
    checks.wait_until("w => w.result.n === 6 && w.result.selected?.row === 5")
    assert checks.result["r2"] == pytest.approx(fit.result["r2"])


def test_a_bad_attribute_or_source_is_named_in_place(site, page):
    cases = {
        'fit example="lien"': 'example attribute is "lien"',
        'fit example="line" y="price"': 'y attribute names the column "price"',
        'fit hide="everything"': 'hide attribute is "everything"',
        'fit load="soon"': 'load attribute is "soon"',
        'path lambda="-1"': 'lambda attribute is "-1"',
        'path standardize="maybe"': 'standardize attribute is "maybe"',
        'poly degree="99"': 'degree attribute is "99"',
        'fit src="gone.csv"': 'src="gone.csv"',
    }
    site.faults["/worker-"] = lambda reply: setattr(reply, "body", b"")
    page.set_viewport_size({"width": 1000, "height": 6000})
    page.goto(site.page("".join(f"<fitscope-{c}></fitscope-{c.split()[0]}>" for c in cases)))
    for index, cause in enumerate(cases.values()):
        widget = page.locator("main > *").nth(index)
        expect(widget.get_by_role("alert")).to_contain_text(cause)
        expect(widget).to_have_attribute("status", "failed")


@pytest.mark.parametrize("name", ["index", "studio", "practice", "embed"])
def test_a_page_opened_as_a_file_says_how_to_serve_it(page, name):
    page.goto((DIST / f"{name}.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("fitscope serve")
